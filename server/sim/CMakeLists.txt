myriad_library(myr_sim myr_shared)

# The kernels are compiled once for each back end of shared/simd/wide.h.
function(add_kernels back_end)
    file(GLOB sources CONFIGURE_DEPENDS kernels/*.c)
    string(TOUPPER ${back_end} upper)
    add_library(myr_kernels_${back_end} OBJECT ${sources})
    target_compile_definitions(myr_kernels_${back_end} PRIVATE MYR_SIMD_${upper})
    target_compile_options(myr_kernels_${back_end} PRIVATE ${ARGN})
    target_compile_definitions(myr_sim PRIVATE MYR_HAS_${upper})
    target_sources(myr_sim PRIVATE $<TARGET_OBJECTS:myr_kernels_${back_end}>)
endfunction()

add_kernels(scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_kernels(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    add_kernels(neon)
endif()
