scoot_require(fontconfig libuv sdl2 SDL2_image SDL2_ttf x11 xrandr)
find_package(Threads REQUIRED)

scoot_part(scoot_canvas
    SOURCES canvas/cpu.c canvas/gpu.c canvas/mesh.c
    USES scoot_os PkgConfig::sdl2)
scoot_lanes(scoot_canvas canvas/raster.c)

scoot_part(scoot_paint
    SOURCES paint/font.c paint/lines.c paint/overlay.c paint/painter.c paint/shade.c paint/sprites.c
            paint/testcard.c paint/textures.c
    USES scoot_canvas scoot_image scoot_stream PkgConfig::fontconfig PkgConfig::SDL2_ttf)

scoot_part(scoot_player
    SOURCES capture.c desktop.c lodging.c output.c playback.c player.c source_file.c source_net.c source_spool.c
            timing.c video.c window.c
    USES scoot_paint PkgConfig::libuv PkgConfig::SDL2_image PkgConfig::x11 PkgConfig::xrandr Threads::Threads)

add_executable(scoot-render main.c)
target_link_libraries(scoot-render PRIVATE scoot_player)
