scoot_require(icu-i18n icu-uc)

scoot_folder(scoot_logs logs USES scoot_recorder PkgConfig::icu-i18n PkgConfig::icu-uc PkgConfig::jansson)
scoot_folder(scoot_analysis analysis USES scoot_logs)
scoot_folder(scoot_feed feed USES scoot_logs scoot_world scoot_wire)
scoot_folder(scoot_rehearsal rehearsal USES scoot_feed)

set(shows ${PROJECT_SOURCE_DIR}/server/shows)
file(GLOB pieces CONFIGURE_DEPENDS ${shows}/*/*)
scoot_embed(PIECES ${pieces} FROM ${shows})
file(GLOB commands CONFIGURE_DEPENDS cli/*.c)
add_executable(scoot ${commands} ${CMAKE_CURRENT_BINARY_DIR}/PIECES.c)
target_link_libraries(scoot PRIVATE scoot_analysis scoot_image scoot_ledger scoot_rehearsal PkgConfig::jansson)
