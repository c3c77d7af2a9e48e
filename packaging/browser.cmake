# The package myriad-web, which the browser's build makes: the page, for a server of the same version.
install(DIRECTORY ${MYRIAD_PAGE_FOLDER}/ DESTINATION share/myriad/web)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/myriad-web RENAME copyright)
# The page holds these libraries' code, and so carries their terms.
file(GLOB libraries RELATIVE ${MYRIAD_LIBRARY_SOURCES} ${MYRIAD_LIBRARY_SOURCES}/*)
foreach(library IN LISTS libraries)
    install(FILES ${MYRIAD_LIBRARY_SOURCES}/${library}/debian/copyright DESTINATION share/doc/myriad-web
            RENAME copyright.${library} OPTIONAL)
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/debian_common.cmake)
set(CPACK_PACKAGE_NAME myriad-web)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE all)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "myriad-server (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The client for browsers, which myriad-server offers on its --web-port.")
include(CPack)
