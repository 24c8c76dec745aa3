# Each NAME_fuzzer.c is a libFuzzer program with SCOOT_FUZZ. Without, it is a test that replays its seeds, and
# the inputs in cases/NAME, each of which once found a bug.

add_library(scoot_fuzz OBJECT fuzz.c)
target_link_libraries(scoot_fuzz PUBLIC scoot_feed)
target_compile_definitions(scoot_fuzz PUBLIC SCOOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
file(GLOB writers CONFIGURE_DEPENDS seeds/*.c)
add_executable(fuzz_seeds ${writers})
target_link_libraries(fuzz_seeds PRIVATE scoot_fuzz)
add_custom_target(fuzzers DEPENDS fuzz_seeds)
add_test(NAME fuzz/seeds COMMAND fuzz_seeds ${seeds})
set_tests_properties(fuzz/seeds PROPERTIES FIXTURES_SETUP seeds)

file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.c)
foreach(source ${sources})
    string(REGEX REPLACE ".*/(.*)_fuzzer.c" "\\1" name ${source})
    add_executable(fuzz_${name} ${name}_fuzzer.c)
    target_link_libraries(fuzz_${name} PRIVATE scoot_fuzz)
    add_dependencies(fuzzers fuzz_${name})
    if(SCOOT_FUZZ)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(fuzz_${name} PRIVATE replay.c)
        add_test(NAME fuzz/${name} COMMAND fuzz_${name} ${seeds}/${name} ${CMAKE_CURRENT_SOURCE_DIR}/cases/${name})
        set_tests_properties(fuzz/${name} PROPERTIES FIXTURES_REQUIRED seeds TIMEOUT 300)
    endif()
endforeach()
target_link_libraries(fuzz_stream PRIVATE scoot_player)
target_link_libraries(fuzz_sensor PRIVATE scoot_sensing)
target_link_libraries(fuzz_texts PRIVATE scoot_gl)
target_link_libraries(fuzz_equipment PRIVATE scoot_daemon)
target_link_libraries(fuzz_state PRIVATE scoot_daemon)
target_link_libraries(fuzz_web PRIVATE scoot_web)

# Painting the layers' own pictures reads no input, and tracing it would take most of the time.
if(SCOOT_FUZZ)
    file(GLOB art ${PROJECT_SOURCE_DIR}/server/world/art/*.c)
    set_source_files_properties(${art} ${PROJECT_SOURCE_DIR}/proto/base/bitmap.c
        TARGET_DIRECTORY scoot_world scoot_base PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
endif()
