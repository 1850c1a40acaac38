find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)
gloam_library(scene PUBLIC gloam_effects gloam_io gloam_lighting PRIVATE ${TINYGLTF_LIBRARY})
gloam_embed(gloam_scene scene_shaders *.glsl)
