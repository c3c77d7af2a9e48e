# Two components, and a .deb of each: all that needs no display, and the window.
set(server_programs myriad-server myriad-bot myriad-soak myriad-map myriad-replay)
set(window_programs myriad)
set(server_data units.json maps scenarios)
# Programs look for their data at ../share/myriad, so these two folders are not for the installer to choose.
set(bin bin)
set(data share/myriad)

find_program(MYRIAD_HELP2MAN help2man)
find_program(MYRIAD_GZIP gzip)

function(install_manual program component)
    set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.6)
    add_custom_command(OUTPUT ${page}.gz
                       COMMAND ${MYRIAD_HELP2MAN} --no-info --section=6 --source=Myriad --locale=C.UTF-8
                               --include=${CMAKE_CURRENT_SOURCE_DIR}/manual-ending.h2m
                               "--name=${summary_of_${program}}" --output=${page} $<TARGET_FILE:${program}>
                       COMMAND ${MYRIAD_GZIP} -9nf ${page}
                       DEPENDS ${program} manual-ending.h2m VERBATIM)
    add_custom_target(${program}-manual ALL DEPENDS ${page}.gz)
    add_dependencies(programs ${program}-manual)
    install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT ${component})
endfunction()

set(summary_of_myriad "play or watch very large real-time battles")
set(summary_of_myriad-server "host Myriad matches")
set(summary_of_myriad-bot "play or watch a Myriad match without a window")
set(summary_of_myriad-soak "run a Myriad match headless, check it and time it")
set(summary_of_myriad-map "inspect, preview and generate Myriad maps")
set(summary_of_myriad-replay "inspect and verify Myriad match files")

function(install_component component package)
    foreach(program IN LISTS ${component}_programs)
        if(NOT TARGET ${program})
            continue()
        endif()
        install(TARGETS ${program} DESTINATION ${bin} COMPONENT ${component})
        if(MYRIAD_HELP2MAN AND MYRIAD_GZIP AND NOT MYRIAD_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
            install_manual(${program} ${component})
        endif()
    endforeach()
    foreach(entry IN LISTS ${component}_data)
        if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/data/${entry})
            install(DIRECTORY ../data/${entry} DESTINATION ${data} COMPONENT ${component})
        else()
            install(FILES ../data/${entry} DESTINATION ${data} COMPONENT ${component})
        endif()
    endforeach()
    install(FILES ../LICENSE DESTINATION share/doc/${package} RENAME copyright COMPONENT ${component})
endfunction()

install_component(server myriad-server)
# The manual keeps the layout of the source, so that its links hold.
install(FILES ../CONTRIBUTING.md ../SECURITY.md DESTINATION share/doc/myriad-server COMPONENT server)
install(DIRECTORY ../docs ../examples DESTINATION share/doc/myriad-server USE_SOURCE_PERMISSIONS COMPONENT server
        PATTERN __pycache__ EXCLUDE)
install(FILES systemd/myriad-server.service DESTINATION lib/systemd/system COMPONENT server)

if(MYRIAD_WINDOW)
    set(window_data ${data_entries})
    list(REMOVE_ITEM window_data ${server_data} art) # the atlas is built from the art
    install_component(window myriad)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/${data}/atlas DESTINATION ${data} COMPONENT window)
    install(FILES desktop/myriad.desktop DESTINATION share/applications COMPONENT window)
    install(FILES desktop/myriad.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT window)
endif()

include(debian.cmake)
