# Every NAME_test.c is a cmocka program, and every NAME_test.sh drives the built programs. A test that lacks
# what it needs exits with 77, and is reported as skipped.

file(GLOB support CONFIGURE_DEPENDS support/*.c)
scoot_part(scoot_test_support SOURCES ${support} USES scoot_web scoot_analysis scoot_rehearsal scoot_player scoot_sensing PkgConfig::cmocka)
target_compile_definitions(scoot_test_support PUBLIC SCOOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# cmocka compares everything as its widest unsigned integer.
target_compile_options(scoot_test_support PUBLIC -Wno-conversion -Wno-double-promotion)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c *_test.sh)
foreach(file ${tests})
    string(REGEX REPLACE "_test\\.(c|sh)$" "" name ${file})
    if(file MATCHES "\\.c$")
        string(REPLACE "/" "_" target test_${name})
        add_executable(${target} ${file})
        target_link_libraries(${target} PRIVATE scoot_test_support)
        set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        add_test(NAME ${name} COMMAND ${target})
    else()
        add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    endif()
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900
        ENVIRONMENT LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt)
endforeach()
