# myriad_kernels(LIBRARY): compiles the files in the `kernels` folders of a library once for each back end of
# shared/simd/wide.h.

set(myriad_back_ends scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT EMSCRIPTEN)
    list(APPEND myriad_back_ends avx2 avx512)
    set(myriad_avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
    if(CMAKE_C_COMPILER_ID STREQUAL GNU)
        # Otherwise gcc builds every wide constant from a general register, in three instructions.
        list(APPEND myriad_avx2_flags -mtune-ctrl=^inter_unit_moves_to_vec)
    endif()
    set(myriad_avx512_flags ${myriad_avx2_flags} -mavx512f -mavx512dq -mavx512vl -mavx512bw)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    list(APPEND myriad_back_ends neon)
endif()

function(myriad_kernels library)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
    list(FILTER sources INCLUDE REGEX "/kernels/[^/]*$")
    foreach(back_end IN LISTS myriad_back_ends)
        string(TOUPPER ${back_end} upper)
        add_library(${library}_${back_end} OBJECT ${sources})
        target_compile_definitions(${library}_${back_end} PRIVATE MYR_SIMD_${upper})
        target_compile_options(${library}_${back_end} PRIVATE ${myriad_${back_end}_flags})
        target_sources(${library} PRIVATE $<TARGET_OBJECTS:${library}_${back_end}>)
    endforeach()
endfunction()
