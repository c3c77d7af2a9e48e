# The page: the client with its data, and each file compressed beside itself, in MYRIAD_PAGE_FOLDER.
set(MYRIAD_ATLAS_FOLDER ${PROJECT_SOURCE_DIR}/build/release/share/myriad/atlas CACHE PATH "A native build's atlas")
set(MYRIAD_PAGE_FOLDER ${PROJECT_SOURCE_DIR}/build/release/share/myriad/web CACHE PATH "Where a server finds the page")
find_program(MYRIAD_OPTIPNG optipng REQUIRED)

# The pictures are most of the download, and the atlas tool writes them quickly rather than small.
set(packed ${CMAKE_CURRENT_BINARY_DIR}/atlas)
foreach(picture atlas.png ground.png)
    add_custom_command(OUTPUT ${packed}/${picture}
                       COMMAND ${MYRIAD_OPTIPNG} -quiet -clobber -nx -zc6 -zm9 -zs0 -f0,5 -dir ${packed}
                               ${MYRIAD_ATLAS_FOLDER}/${picture}
                       DEPENDS ${MYRIAD_ATLAS_FOLDER}/${picture} VERBATIM)
endforeach()

set(data_files ${packed}/atlas.png ${packed}/ground.png ${MYRIAD_ATLAS_FOLDER}/atlas.index)
set(preloads "")
foreach(file IN LISTS data_files)
    get_filename_component(name ${file} NAME)
    list(APPEND preloads "SHELL:--preload-file '${file}@/share/myriad/atlas/${name}'")
endforeach()
list(REMOVE_ITEM data_entries art scenarios) # only the atlas tool and the server read these
foreach(entry IN LISTS data_entries)
    file(GLOB_RECURSE inside CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/${entry}/*)
    list(APPEND data_files ${PROJECT_SOURCE_DIR}/data/${entry} ${inside})
    list(APPEND preloads "SHELL:--preload-file '${PROJECT_SOURCE_DIR}/data/${entry}@/share/myriad/${entry}'")
endforeach()

# In a file, since no quoting gets a dollar sign through both Ninja and the shell.
set(needed_by_sdl ${CMAKE_CURRENT_BINARY_DIR}/needed_by_sdl.txt)
file(CONFIGURE OUTPUT ${needed_by_sdl} CONTENT "$autoResumeAudioContext\n$dynCall\n")

add_custom_target(page_data DEPENDS ${data_files})
myriad_program(myriad myr_scenes)
add_dependencies(myriad page_data)
set_target_properties(myriad PROPERTIES LINK_DEPENDS "${data_files}")
target_link_options(myriad PRIVATE -g0 --no-entry ${preloads} -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createMyriad
                    -sEXPORTED_RUNTIME_METHODS=ccall,FS -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sMEMORY_GROWTH_LINEAR_STEP=8MB -lwebsocket.js
                    -sDEFAULT_LIBRARY_FUNCS_TO_INCLUDE=@${needed_by_sdl})

add_custom_command(OUTPUT ${MYRIAD_PAGE_FOLDER}/index.html
                   COMMAND ${CMAKE_COMMAND} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR} -DBUILT=$<TARGET_FILE_DIR:myriad>
                           -DATLAS=${MYRIAD_ATLAS_FOLDER} -DPAGE=${MYRIAD_PAGE_FOLDER}
                           -P ${PROJECT_SOURCE_DIR}/cmake/write_page.cmake
                   DEPENDS myriad index.html page.js ${PROJECT_SOURCE_DIR}/cmake/write_page.cmake VERBATIM)
add_custom_target(page DEPENDS ${MYRIAD_PAGE_FOLDER}/index.html)
add_dependencies(programs page)

include(${PROJECT_SOURCE_DIR}/packaging/browser.cmake)
