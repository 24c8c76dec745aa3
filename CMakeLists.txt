cmake_minimum_required(VERSION 3.18)
project(scoot VERSION 0.1.0 DESCRIPTION "A tracking-driven installation server" LANGUAGES C)

option(SCOOT_SERVER "Build scootd and scoot" ON)
option(SCOOT_RENDER "Build scoot-render" ON)
option(SCOOT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SCOOT_STRICT "Treat warnings as errors" OFF)

include(tools/cmake/Settings.cmake)

add_subdirectory(proto)
if(SCOOT_SERVER)
    add_subdirectory(server)
    add_subdirectory(tools)
endif()
if(SCOOT_RENDER)
    add_subdirectory(render)
endif()

pkg_check_modules(cmocka QUIET IMPORTED_TARGET cmocka)
if(cmocka_FOUND AND SCOOT_SERVER AND SCOOT_RENDER)
    enable_testing()
    add_subdirectory(tests)
endif()
