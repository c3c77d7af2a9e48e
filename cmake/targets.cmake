# Each function builds the C files of the folder that calls it.
include(GNUInstallDirs)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include_directories(${PROJECT_SOURCE_DIR})

# The build folder has the layout of an installed tree, so programs find their data in one way.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/myriad)
file(GLOB data_entries CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/data data/*)
foreach(entry IN LISTS data_entries)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data/${entry} ${PROJECT_BINARY_DIR}/share/myriad/${entry} SYMBOLIC)
endforeach()

add_custom_target(programs) # all but the tests

# myriad_library(NAME dependency... [NATIVE dependency...]): of the folders `native` and `browser`, it takes only
# the platform's own.
function(myriad_library name)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "" NATIVE)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
    list(FILTER sources EXCLUDE REGEX "(^|/)(main\\.c|kernels/[^/]*)$")
    if(EMSCRIPTEN)
        list(FILTER sources EXCLUDE REGEX "(^|/)native/")
        unset(given_NATIVE)
    else()
        list(FILTER sources EXCLUDE REGEX "(^|/)browser/")
    endif()
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${given_UNPARSED_ARGUMENTS} ${given_NATIVE})
endfunction()

# myriad_program(NAME dependency...): main.c alone, so that tests can link the rest.
function(myriad_program name)
    add_executable(${name} main.c)
    target_link_libraries(${name} PRIVATE ${ARGN})
    add_dependencies(programs ${name})
endfunction()

# myriad_suite(NAME dependency...): a Criterion suite, with the helpers of tests/support.
function(myriad_suite name)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    add_executable(test_${name} ${sources})
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
    target_link_libraries(test_${name} PRIVATE ${ARGN} myr_test_support)
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

# myriad_fuzzer(NAME dependency...): fuzz_NAME.c, as tests/fuzz/fuzz.h describes it.
function(myriad_fuzzer name)
    add_executable(fuzz_${name} fuzz_${name}.c)
    set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz-bin)
    target_link_libraries(fuzz_${name} PRIVATE ${ARGN} myr_fuzz)
    if(NOT MYRIAD_FUZZ)
        add_test(NAME fuzz_${name} COMMAND fuzz_${name})
    endif()
endfunction()
