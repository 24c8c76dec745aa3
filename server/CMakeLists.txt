find_package(Threads REQUIRED)
scoot_require(libuv libwebsockets)

scoot_part(scoot_assets SOURCES assets/asset.c USES scoot_image)

scoot_part(scoot_show
    SOURCES show/param.c show/programme.c show/schema.c show/show.c
            show/source.c show/mapping.c show/outputs.c show/param_format.c show/path.c show/edit.c
            show/screen.c show/week.c
    USES scoot_assets scoot_stream scoot_wire)

file(GLOB dialects CONFIGURE_DEPENDS track/dialects/*.c)
scoot_part(scoot_track
    SOURCES ${dialects} track/anonymous.c track/dialect.c track/frames.c track/nodes.c track/point.c
            track/report.c track/routing.c track/sender.c track/tracker.c track/tracker_archive.c
            track/unmapped.c
    USES scoot_show)

file(GLOB layers CONFIGURE_DEPENDS world/layers/*.c world/art/*.c)
scoot_part(scoot_world
    SOURCES ${layers} world/crowd.c world/director.c world/gaze.c world/grid.c world/layer.c world/marks.c
            world/objects.c world/pictures.c world/placement.c world/scene.c world/trails.c world/verlet.c
            world/workshop.c world/world.c
    USES scoot_show)
scoot_lanes(scoot_world world/kernels.c)

scoot_part(scoot_engine
    SOURCES control.c engine.c events.c
    USES scoot_track scoot_world)

# What every driver of the engine needs, without the daemon's libraries.
scoot_embed(BUILT_IN_SHOW ${CMAKE_CURRENT_SOURCE_DIR}/shows/default.xml)
scoot_part(scoot_driver
    SOURCES assets/store.c record/annex.c record/journal.c record/recorder.c record/replayer.c record/seek.c record/shelf.c
            driver/listen_flags.c driver/show_file.c driver/spare.c
            ${CMAKE_CURRENT_BINARY_DIR}/BUILT_IN_SHOW.c
    USES scoot_engine scoot_os scoot_record Threads::Threads)

file(GLOB console CONFIGURE_DEPENDS console/*.html console/*.css console/*.js console/*.svg)
scoot_embed(CONSOLE_FILES ${console})
file(GLOB web CONFIGURE_DEPENDS io/web/*.c)
scoot_part(scoot_io
    SOURCES io/announcer.c io/builder.c io/daemon.c io/dialer.c io/flow.c io/health.c io/intake.c io/keeper.c io/ledger.c
            io/links.c io/lookup.c io/memo.c io/multicast.c io/pacer.c io/port.c io/renderers.c io/ticker.c io/verdict.c
            ${web} ${CMAKE_CURRENT_BINARY_DIR}/CONSOLE_FILES.c
    USES scoot_driver PkgConfig::jansson PkgConfig::libuv PkgConfig::libwebsockets)

add_executable(scootd main.c)
target_link_libraries(scootd PRIVATE scoot_io)
