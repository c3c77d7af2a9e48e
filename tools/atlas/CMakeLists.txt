myriad_library(myr_atlas_tool myr_render)
myriad_program(myriad-atlas myr_atlas_tool)

find_file(MYRIAD_FONT DejaVuSans.ttf REQUIRED
          PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
file(GLOB art CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/art/*.json)
set(atlas ${PROJECT_BINARY_DIR}/share/myriad/atlas)
add_custom_command(OUTPUT ${atlas}/atlas.index ${atlas}/atlas.ktx ${atlas}/atlas.png ${atlas}/ground.png
                          ${atlas}/icon.png
                   COMMAND myriad-atlas --font ${MYRIAD_FONT} --out ${atlas} ${art}
                   DEPENDS myriad-atlas ${art} ${MYRIAD_FONT}
                   COMMENT "Building the atlas" VERBATIM)
add_custom_target(atlas ALL DEPENDS ${atlas}/atlas.index)
