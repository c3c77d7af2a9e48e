# One library to a folder, each after those that it uses.
foreach(part simd base map defs world orders ai stream matchfile net transports)
    add_subdirectory(${part})
endforeach()
