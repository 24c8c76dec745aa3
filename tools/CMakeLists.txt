scoot_part(scoot_logs
    SOURCES logs/capture.c logs/cells.c logs/columns.c logs/cvml.c logs/dates.c logs/documents.c
            logs/frame_rate.c logs/frames.c logs/guess.c logs/identify.c logs/layout.c logs/lines.c
            logs/median.c logs/mot.c logs/names.c logs/obsmat.c logs/occupancy.c logs/openptrack.c
            logs/oscdump.c logs/paths.c logs/picture.c logs/reading.c logs/recorded_samples.c
            logs/samples.c logs/summary.c logs/survey.c logs/table.c logs/xml_stream.c
    USES scoot_driver PkgConfig::jansson PkgConfig::libpng)

scoot_part(scoot_feed
    SOURCES feed/faults.c feed/patterns.c feed/recording.c feed/voice_mapped.c feed/replay.c feed/voice.c
    USES scoot_logs scoot_world scoot_wire)

file(GLOB rehearsal CONFIGURE_DEPENDS rehearsal/*.c)
scoot_part(scoot_rehearsal SOURCES ${rehearsal} USES scoot_feed)

scoot_embed(STARTER_SHOW ${PROJECT_SOURCE_DIR}/server/shows/starter.xml)
file(GLOB commands CONFIGURE_DEPENDS cli/*.c)
add_executable(scoot ${commands} ${CMAKE_CURRENT_BINARY_DIR}/STARTER_SHOW.c)
target_link_libraries(scoot PRIVATE scoot_rehearsal PkgConfig::jansson)
