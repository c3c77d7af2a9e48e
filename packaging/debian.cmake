include(${CMAKE_CURRENT_LIST_DIR}/debian_common.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
# Left to itself, CPack names the package of a lone component after the project.
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME myriad-server)
set(CPACK_DEBIAN_SERVER_PACKAGE_RECOMMENDS myriad-web)
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/debian/postinst
                                              ${CMAKE_CURRENT_LIST_DIR}/debian/prerm)
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_SERVER_DESCRIPTION
    "The server, the bot, and the tools for soaks, maps and match files.\nNone of them needs a display.")

set(CPACK_DEBIAN_WINDOW_PACKAGE_NAME myriad)
set(CPACK_DEBIAN_WINDOW_DESCRIPTION "The window, for playing and for watching replays.")
# The window starts a server for a skirmish. SDL loads GL at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_WINDOW_PACKAGE_DEPENDS "myriad-server (= ${PROJECT_VERSION}), libgl1, libegl1, libgl1-mesa-dri")

include(CPack)
