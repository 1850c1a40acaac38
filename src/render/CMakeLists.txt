gloam_library(render PUBLIC gloam_scene gloam_host PRIVATE gloam_grading)
gloam_embed(gloam_render render_shaders *.glsl)
# The work is on the device.
target_compile_options(gloam_render PRIVATE -O1)
