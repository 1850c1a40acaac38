gloam_library(look PUBLIC gloam_color)
gloam_embed(gloam_look shipped_looks ${PROJECT_SOURCE_DIR}/looks/*.toml)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
target_include_directories(gloam_look SYSTEM PRIVATE ${TOML_INCLUDE_DIR})
