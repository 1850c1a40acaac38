pkg_check_modules(simpleini REQUIRED IMPORTED_TARGET simpleini)
gloam_library(reshade PUBLIC gloam_look PRIVATE PkgConfig::simpleini)
