scoot_part(scoot_logs
    SOURCES logs/capture.c logs/cells.c logs/columns.c logs/cvml.c logs/dates.c logs/documents.c logs/frames.c
            logs/guess.c logs/identify.c logs/layout.c logs/lines.c logs/median.c logs/mot.c logs/names.c
            logs/obsmat.c logs/occupancy.c logs/openptrack.c logs/oscdump.c logs/paths.c
            logs/reading.c logs/survey.c logs/table.c logs/xml_stream.c
    USES scoot_track PkgConfig::jansson)

scoot_part(scoot_feed
    SOURCES feed/faults.c feed/patterns.c feed/replay.c feed/voice.c
    USES scoot_logs scoot_world scoot_wire)

add_executable(scoot
    cli/check.c cli/feed_flags.c cli/http.c cli/main.c cli/outlet.c cli/program.c cli/progress.c cli/reference.c cli/run.c
    cli/send.c cli/sim.c cli/status.c cli/verify.c)
target_link_libraries(scoot PRIVATE scoot_driver scoot_feed PkgConfig::jansson)
