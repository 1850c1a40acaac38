find_package(SPIRV-Tools-opt REQUIRED)
find_package(glslang REQUIRED)
gloam_library(host PUBLIC gloam_gpu gloam_effects gloam_io gloam_reshade
    PRIVATE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits Threads::Threads ${CMAKE_DL_LIBS})
