gloam_library(reshade PUBLIC gloam_look)
find_path(SIMPLEINI_INCLUDE_DIR SimpleIni.h REQUIRED)
target_include_directories(gloam_reshade SYSTEM PRIVATE ${SIMPLEINI_INCLUDE_DIR})
