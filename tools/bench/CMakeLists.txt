# It is for developers, and is not installed.
add_executable(scoot-bench baselines.c bodies.c draw.c intake.c live.c main.c nature.c race.c script.c stage.c step.c stream.c ../cli/http.c ../cli/program.c)
target_link_libraries(scoot-bench PRIVATE scoot_web scoot_feed scoot_player ${CMAKE_DL_LIBS})
