gloam_library(effects PUBLIC gloam_graph)
gloam_embed(gloam_effects effect_shaders *.glsl)

# Every FAMILY/NAME.cpp defines `EffectType effects::NAME()`, so an effect needs no entry in any list.
file(GLOB definitions CONFIGURE_DEPENDS */*.cpp)
set(list "")
foreach(path IN LISTS definitions)
    get_filename_component(name ${path} NAME_WE)
    string(APPEND list "GLOAM_EFFECT(${name})\n")
endforeach()
file(CONFIGURE OUTPUT effect_list.inc CONTENT "${list}")
target_include_directories(gloam_effects PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Each effect is a few lines that run once per edit, and includes the same headers.
target_precompile_headers(gloam_effects PRIVATE effect_kit.hpp)
set_target_properties(gloam_effects PROPERTIES UNITY_BUILD OFF)  # each has a build() of its own
target_compile_options(gloam_effects PRIVATE -O1)
