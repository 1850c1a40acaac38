gloam_library(link PUBLIC gloam_look)
target_include_directories(gloam_link PUBLIC ${PROJECT_SOURCE_DIR}/apps)
