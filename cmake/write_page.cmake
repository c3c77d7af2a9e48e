# Run with SOURCE, BUILT, ATLAS and PAGE set. Puts the files that server/web/page.c lists into PAGE.
file(REMOVE_RECURSE ${PAGE})
file(COPY ${BUILT}/myriad.js ${BUILT}/myriad.wasm ${BUILT}/myriad.data ${ATLAS}/icon.png DESTINATION ${PAGE}
     NO_SOURCE_PERMISSIONS)
file(SIZE ${PAGE}/myriad.wasm wasm_size)
file(SIZE ${PAGE}/myriad.data data_size)
configure_file(${SOURCE}/page.js ${PAGE}/page.js @ONLY)
configure_file(${SOURCE}/index.html ${PAGE}/index.html COPYONLY)
execute_process(COMMAND gzip -9nk index.html page.js myriad.js myriad.wasm myriad.data WORKING_DIRECTORY ${PAGE}
                COMMAND_ERROR_IS_FATAL ANY)
