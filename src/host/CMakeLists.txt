find_package(SPIRV-Tools-opt REQUIRED)
find_package(glslang REQUIRED)
gloam_library(host PUBLIC gloam_gpu gloam_effects gloam_io gloam_reshade
    PRIVATE glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits Threads::Threads ${CMAKE_DL_LIBS})
file(RELATIVE_PATH modules_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/gloam)
set_source_files_properties(module.cpp PROPERTIES COMPILE_DEFINITIONS
    "GLOAM_MODULES_FROM_PROGRAM=\"${modules_from_program}\";GLOAM_VERSION=\"${PROJECT_VERSION}\"")
pkg_check_modules(sha256 REQUIRED IMPORTED_TARGET libmd)
target_link_libraries(gloam_host PRIVATE PkgConfig::sha256)
