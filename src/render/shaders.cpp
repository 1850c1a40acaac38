#include "render/shaders.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "color/transfer.hpp"
#include "graph/glsl_module.hpp"
#include "scene/light.hpp"
#include "scene/material_edits.hpp"

namespace gloam {

std::span<const EmbeddedFile> render_shaders();

namespace render {
namespace {

std::string with_place(std::string_view file, int line, std::string_view text) {
    return fmt::format("#line {} \"{}\"\n{}\n", line, file, text);
}

/// `definitions` and the files that every shader has, and then `names` from this folder.
std::string joined_files(std::string_view definitions, std::initializer_list<std::string_view> names) {
    std::vector<EmbeddedFile> files = {
        find_embedded(color_shaders(), "transfer.glsl"), find_embedded(color_shaders(), "harmonics.glsl"),
        find_embedded(scene_shaders(), "falloff.glsl"), find_embedded(render_shaders(), "clusters.glsl"),
        find_embedded(render_shaders(), "scene_data.glsl")};
    for (const std::string_view name : names) files.push_back(find_embedded(render_shaders(), name));
    std::string glsl =
        fmt::format("#version 450\n#extension GL_GOOGLE_cpp_style_line_directive : enable\n{}", definitions);
    for (const EmbeddedFile& file : files) glsl += with_place(file.name, 1, file.text);
    return glsl;
}

std::vector<const Parameter*> declared_by(const Effect& surface) {
    std::vector<const Parameter*> keys;
    for (const Parameter& key : surface.type().parameters) {
        if (key.name.starts_with(surface_prefix)) keys.push_back(&key);
    }
    return keys;
}

/// What `params.NAME` or `options.NAME` stands for.
std::string surface_value(const Effect& surface, const NameUse& use) {
    const std::vector<const Parameter*> keys = declared_by(surface);
    const auto found = std::ranges::find(keys, std::string(surface_prefix).append(use.member), &Parameter::name);
    const Parameter& key = **found;
    if (key.type == ParameterType::Flag) return surface.flag(key.name) ? "true" : "false";
    if (key.type == ParameterType::Choice) return fmt::format("user_{}_{}", use.member, surface.text(key.name));
    if (use.name == "options") return std::to_string(surface.integer(key.name));
    const auto* numbers = std::get_if<Numbers>(&surface.value(key.name));
    const std::string_view type = numbers != nullptr                   ? (numbers->size() == 2 ? "vec2" : "vec3")
                                  : key.type == ParameterType::Integer ? "int"
                                                                       : "float";
    return fmt::format("{}(material.params[{}])", type, found - keys.begin());
}

}  // namespace

std::string vertex_glsl(const MeshShader& shader) {
    if (shader.is_solid) return joined_files("", {"caster_vertex.glsl"});
    return joined_files(fmt::format("#define VARYING out\n#define HAS_LIGHTMAP {:d}\n", shader.has_lightmap),
                        {"varyings.glsl", "vertex.glsl"});
}

std::string fragment_glsl(const MeshShader& shader) {
    const std::string definitions = fmt::format(
        "#define VARYING in\n#define MAPS {}\n#define IS_MASKED {:d}\n#define HAS_BAKE {:d}\n#define HAS_LIGHTMAP "
        "{:d}\n"
        "#define HAS_PROBES {:d}\n#define HAS_SURFACE {:d}\n",
        shader.maps, shader.is_masked, shader.has_bake, shader.has_lightmap, shader.has_probes,
        !shader.surface.empty());
    if (shader.pass == MeshPass::Forward) {
        return joined_files(definitions + "#define HAS_AREA_LIGHTS 1\n#define HAS_FOG 1\n",
                            {"varyings.glsl", "texel.glsl", "material.glsl", "brdf.glsl", "shadow.glsl", "shade.glsl",
                             "forward.glsl"}) +
               shader.surface;
    }
    const std::string_view last = shader.pass == MeshPass::Shadow ? "caster.glsl" : "gbuffer.glsl";
    return joined_files(definitions, {"varyings.glsl", "texel.glsl", "material.glsl", last}) + shader.surface;
}

std::string brdf_table_glsl() {
    return joined_files("", {"brdf.glsl", "brdf_table.glsl"});
}

std::string froxels_glsl() {
    return joined_files("", {"shadow.glsl", "froxels.glsl"});
}

std::string deferred_glsl(bool has_bake, bool has_area_lights, bool has_fog) {
    return joined_files(fmt::format("#define HAS_BAKE {:d}\n#define HAS_AREA_LIGHTS {:d}\n#define HAS_FOG {:d}\n",
                                    has_bake, has_area_lights, has_fog),
                        {"texel.glsl", "brdf.glsl", "shadow.glsl", "shade.glsl", "deferred.glsl"});
}

std::string average_glsl() {
    return joined_files("", {"average.glsl"});
}

std::string surface_glsl(const Effect& surface) {
    const GlslModule module(surface.type().shader, surface.type().user_text);
    std::set<std::string_view> own_names;
    for (const Declaration& declaration : module.declarations()) own_names.insert(declaration.name);
    const auto rename = [&](const NameUse& use) -> std::optional<std::string> {
        if (!use.member.empty()) return surface_value(surface, use);
        return own_names.contains(use.name) ? std::optional(fmt::format("user_{}", use.name)) : std::nullopt;
    };
    std::string glsl;
    for (const Declaration& declaration : module.declarations())
        glsl += with_place(module.name(), declaration.line, declaration.rewritten(rename));
    return glsl;
}

std::vector<glm::vec4> surface_params(const Effect& surface) {
    std::vector<glm::vec4> values;
    for (const Parameter* key : declared_by(surface)) {
        glm::vec4& value = values.emplace_back(0);
        if (const auto* number = std::get_if<float>(&surface.value(key->name))) value.x = *number;
        if (const auto* numbers = std::get_if<Numbers>(&surface.value(key->name)))
            std::ranges::copy(*numbers, &value.x);
    }
    return values;
}

}  // namespace render
}  // namespace gloam
