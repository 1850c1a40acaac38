gloam_library(color PUBLIC gloam_base)
gloam_embed(gloam_color color_shaders *.glsl)
