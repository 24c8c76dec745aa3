scoot_require(gdk-pixbuf-2.0 glib-2.0 jansson liblo libuv libwebsockets lua5.4 pangocairo pangoft2)

scoot_part(scoot_assets SOURCES assets/asset.c assets/wording.c USES scoot_image)
# The engine does not link this.
scoot_part(scoot_files
    SOURCES assets/convert.c assets/files.c assets/store.c assets/typeset.c
    USES scoot_assets scoot_os PkgConfig::gdk-pixbuf-2.0 PkgConfig::pangocairo PkgConfig::pangoft2)

scoot_folder(scoot_show show USES scoot_assets scoot_stream scoot_wire PkgConfig::jansson PkgConfig::liblo)
scoot_folder(scoot_track track USES scoot_show)
scoot_embed(FILTERS ${CMAKE_CURRENT_SOURCE_DIR}/world/layers/bloom.fs ${CMAKE_CURRENT_SOURCE_DIR}/world/layers/trails.fs)
scoot_embed(PRELUDE ${CMAKE_CURRENT_SOURCE_DIR}/world/script/prelude.lua)
find_library(STATIC_LUA liblua5.4.a HINTS ${lua5.4_LIBRARY_DIRS} REQUIRED)
scoot_folder(scoot_world world
    SOURCES ${CMAKE_CURRENT_BINARY_DIR}/FILTERS.c ${CMAKE_CURRENT_BINARY_DIR}/PRELUDE.c
    USES scoot_show ${STATIC_LUA} m WITHOUT kernels.c fluids.c)
target_include_directories(scoot_world SYSTEM PUBLIC ${lua5.4_INCLUDE_DIRS})
# See world/script/insides.h.
foreach(name luaH_getn luaT_gettm luaO_tostring luaL_tolstring luaL_checknumber pow lua_topointer lua_geti
        luaG_traceexec luaF_newproto)
    target_link_options(scoot_world PUBLIC LINKER:--wrap=${name})
endforeach()
scoot_lanes(scoot_world world/kernels.c)
scoot_lanes(scoot_world world/fluids.c)

scoot_folder(scoot_logic logic USES scoot_world)
scoot_folder(scoot_engine engine USES scoot_logic scoot_track scoot_world)

# What every driver of the engine needs, without the daemon's libraries.
set(shows ${CMAKE_CURRENT_SOURCE_DIR}/shows)
scoot_embed(BUILT_IN_SHOW ${shows}/default.xml ${shows}/pond/koi.lua ${shows}/pond/lilies.lua ${shows}/garden/garden.lua
    FROM ${shows})
scoot_part(scoot_driver
    SOURCES driver/listen_flags.c driver/script_news.c driver/show_file.c driver/spare.c driver/wall_clock.c
            driver/words.c ${CMAKE_CURRENT_BINARY_DIR}/BUILT_IN_SHOW.c
    USES scoot_engine scoot_files)

scoot_folder(scoot_recorder record USES scoot_driver scoot_record)
scoot_folder(scoot_ledger ledger USES scoot_driver PkgConfig::jansson)
scoot_folder(scoot_net net USES scoot_show scoot_os PkgConfig::libuv)
scoot_folder(scoot_inputs inputs USES scoot_net scoot_engine PkgConfig::libwebsockets)
scoot_folder(scoot_outputs outputs USES scoot_net scoot_driver PkgConfig::glib-2.0)
scoot_folder(scoot_daemon daemon USES scoot_inputs scoot_ledger scoot_outputs scoot_recorder)

file(GLOB console CONFIGURE_DEPENDS console/*.html console/*.css console/*.js console/*.svg)
scoot_embed(CONSOLE_FILES ${console})
scoot_folder(scoot_web web
    SOURCES ${CMAKE_CURRENT_BINARY_DIR}/CONSOLE_FILES.c
    USES scoot_daemon PkgConfig::jansson PkgConfig::libwebsockets)

add_executable(scootd main.c)
target_link_libraries(scootd PRIVATE scoot_web)
