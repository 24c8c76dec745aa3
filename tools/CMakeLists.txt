scoot_part(scoot_logs
    SOURCES logs/cells.c logs/columns.c logs/dates.c logs/layout.c logs/lines.c logs/paths.c logs/reading.c
            logs/table.c
    USES scoot_base)

scoot_part(scoot_feed
    SOURCES feed/faults.c feed/patterns.c feed/replay.c feed/voice.c
    USES scoot_logs scoot_world scoot_wire)

add_executable(scoot
    cli/check.c cli/feed_flags.c cli/http.c cli/main.c cli/outlet.c cli/program.c cli/progress.c cli/reference.c cli/run.c
    cli/send.c cli/sim.c cli/status.c cli/verify.c)
target_link_libraries(scoot PRIVATE scoot_driver scoot_feed PkgConfig::jansson)
