# It is for developers, and is not installed.
add_executable(scoot-bench baselines.c draw.c intake.c live.c main.c race.c step.c stream.c ../cli/http.c ../cli/program.c)
target_link_libraries(scoot-bench PRIVATE scoot_web scoot_feed scoot_player)

find_library(CHIPMUNK chipmunk)
if(CHIPMUNK)
    target_compile_definitions(scoot-bench PRIVATE HAS_CHIPMUNK)
    target_link_libraries(scoot-bench PRIVATE ${CHIPMUNK})
endif()
