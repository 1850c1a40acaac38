gloam_library(graph PUBLIC gloam_look)
gloam_embed(gloam_graph graph_shaders *.glsl)
