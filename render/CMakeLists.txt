scoot_require(alsa epoxy fontconfig libavcodec libavformat libavutil libswresample libswscale libuv sdl2 SDL2_ttf x11 xrandr)

scoot_folder(scoot_media media USES scoot_image scoot_os scoot_stream
    PkgConfig::libavcodec PkgConfig::libavformat PkgConfig::libavutil PkgConfig::libswscale)

scoot_folder(scoot_sound sound USES scoot_media PkgConfig::alsa PkgConfig::libswresample PkgConfig::sdl2)

scoot_folder(scoot_cpu cpu USES scoot_media PkgConfig::sdl2 WITHOUT raster.c)
scoot_lanes(scoot_cpu cpu/raster.c)

file(GLOB glsl CONFIGURE_DEPENDS gl/*.glsl)
scoot_embed(GLSL_FILES ${glsl})
scoot_folder(scoot_gl gl
    SOURCES ${CMAKE_CURRENT_BINARY_DIR}/GLSL_FILES.c
    USES scoot_media PkgConfig::epoxy PkgConfig::sdl2)

scoot_folder(scoot_player player
    USES scoot_cpu scoot_gl scoot_sound PkgConfig::fontconfig PkgConfig::libuv
         PkgConfig::SDL2_ttf PkgConfig::x11 PkgConfig::xrandr)

add_executable(scoot-render main.c)
target_link_libraries(scoot-render PRIVATE scoot_player)
