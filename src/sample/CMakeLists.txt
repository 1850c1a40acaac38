gloam_library(sample PUBLIC gloam_render PRIVATE ${TINYGLTF_LIBRARY})
gloam_embed(gloam_sample demo_levels *.toml)
