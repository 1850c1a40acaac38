gloam_library(look PUBLIC gloam_color)
gloam_embed(gloam_look shipped_looks ${PROJECT_SOURCE_DIR}/looks/*.toml)
gloam_headers(gloam_look PRIVATE toml++/toml.h)
