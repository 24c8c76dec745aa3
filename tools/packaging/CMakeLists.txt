# What `cmake --install` delivers, and the Debian package of it. A partial build delivers only its own part.
include(GNUInstallDirs)

set(package)
set(programs)
set(depends)
set(recommends)
if(SCOOT_SERVER)
    list(APPEND programs scootd scoot)
    # gdk-pixbuf loads its readers at run time.
    list(APPEND depends librsvg2-common webp-pixbuf-loader heif-gdk-pixbuf)
    list(APPEND recommends fonts-noto-color-emoji fonts-noto-core)
    # From 4.1 its libuv glue is a plugin, loaded at run time, where dpkg-shlibdeps cannot see it.
    if(libwebsockets_VERSION VERSION_GREATER_EQUAL 4.1)
        list(APPEND depends libwebsockets-evlib-uv)
    endif()
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/server/shows DESTINATION ${CMAKE_INSTALL_DATADIR}/scoot)
    # Not LIBDIR, which may be lib64 or name the architecture: systemd looks only in lib.
    install(FILES systemd/scootd.service DESTINATION lib/systemd/system)
    install(FILES systemd/sysusers.conf DESTINATION lib/sysusers.d RENAME scoot.conf)
    foreach(script postinst prerm postrm)
        list(APPEND CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/${script})
    endforeach()
    list(APPEND package scoot-server)
    list(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS scoot-sense)
endif()
if(SCOOT_RENDER)
    list(APPEND programs scoot-render)
    # SDL loads OpenGL at run time. Without it the renderer draws on the CPU.
    list(APPEND recommends libgl1 libegl1 libgl1-mesa-dri)
    list(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
    install(FILES systemd/scoot-render.service systemd/scoot-render@.service DESTINATION lib/systemd/user)
    list(APPEND package scoot-render)
endif()
if(SCOOT_SERVER OR SCOOT_RENDER)
    list(APPEND depends fonts-dejavu-core)
endif()
if(SCOOT_SENSE)
    list(APPEND programs scoot-sense)
    list(REMOVE_ITEM CPACK_DEBIAN_PACKAGE_SUGGESTS scoot-sense)
    list(APPEND package scoot-sense)
endif()
if(NOT programs)
    return()
elseif(package MATCHES ";")
    set(package scoot)
endif()
list(JOIN CPACK_DEBIAN_PACKAGE_SUGGESTS ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
install(TARGETS ${programs})
list(JOIN recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)

# Man pages and completion come from the programs' own --help, which a cross build cannot ask for.
if(NOT CMAKE_CROSSCOMPILING)
    set(described ${CMAKE_CURRENT_BINARY_DIR}/described)
    list(TRANSFORM programs PREPEND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ OUTPUT_VARIABLE paths)
    add_custom_command(OUTPUT described.stamp
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${described}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/describe.sh ${described} ${paths}
        COMMAND ${CMAKE_COMMAND} -E touch described.stamp
        DEPENDS ${programs} describe.sh man.awk
        COMMENT "Writing the man pages and the completion"
        VERBATIM)
    add_custom_target(descriptions ALL DEPENDS described.stamp)
    add_dependencies(programs descriptions)
    install(DIRECTORY ${described}/man1 DESTINATION ${CMAKE_INSTALL_MANDIR})
    install(DIRECTORY ${described}/completions DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion)
endif()

# The manual keeps the checkout's shape, so that its links to pictures and example shows still lead there.
set(manual ${CMAKE_INSTALL_DATADIR}/doc/${package})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${manual})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${manual} RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${manual})
if(SCOOT_SERVER)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/server)
    file(CREATE_LINK ../../../scoot/shows ${CMAKE_CURRENT_BINARY_DIR}/server/shows SYMBOLIC)
    install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/server DESTINATION ${manual})
endif()

# The parts can be installed side by side, but none beside the whole.
if(package STREQUAL scoot)
    set(CPACK_DEBIAN_PACKAGE_CONFLICTS "scoot-render, scoot-sense, scoot-server")
else()
    set(CPACK_DEBIAN_PACKAGE_CONFLICTS scoot)
endif()
set(CPACK_DEBIAN_PACKAGE_REPLACES ${CPACK_DEBIAN_PACKAGE_CONFLICTS})

list(JOIN programs ", " contents)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_NAME ${package})
set(CPACK_PACKAGE_CONTACT "The Scoot authors")
set(CPACK_PACKAGE_DESCRIPTION "A tracker sends the positions of people in a room, a daemon lets them push
and pull what is on the screen, and renderers draw it.

This package holds ${contents}.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
