scoot_require(libavcodec libavformat libavutil libswscale)

file(GLOB parts CONFIGURE_DEPENDS */*.c)
scoot_part(scoot_sensing SOURCES sensor.c ${parts}
    USES scoot_image scoot_os scoot_wire PkgConfig::libavcodec PkgConfig::libavformat PkgConfig::libavutil PkgConfig::libswscale)

add_executable(scoot-sense main.c)
target_link_libraries(scoot-sense PRIVATE scoot_sensing)
