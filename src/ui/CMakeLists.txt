find_path(IMGUI_FOLDER imgui.h PATH_SUFFIXES imgui REQUIRED)
# Only ImGui's core is linked, and statically, with the font rasteriser that it needs.
find_library(IMGUI_ARCHIVE libimgui.a REQUIRED)
find_library(STB_ARCHIVE libstb.a REQUIRED)
gloam_library(ui PUBLIC gloam_grading ${IMGUI_ARCHIVE} ${STB_ARCHIVE})
target_include_directories(gloam_ui SYSTEM PUBLIC ${IMGUI_FOLDER})
gloam_embed(gloam_ui ui_shaders *.glsl)
