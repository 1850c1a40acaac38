#pragma once

// Joins this folder's GLSL files, and a user's surface function, into whole shaders.

#include <compare>

#include "scene/material.hpp"

namespace gloam::render {

enum class MeshPass { Shadow, Gbuffer, Forward };

/// What makes one material's shaders differ from another's.
struct MeshShader {
    MeshPass pass = MeshPass::Gbuffer;
    unsigned maps = 0;      ///< a bit for each Map that it has
    bool is_solid = false;  ///< in a shadow pass: it needs no fragment shader
    bool is_masked = false;
    bool has_bake = false;  ///< the scene, that is
    bool has_lightmap = false;
    bool has_probes = false;
    std::string surface;  ///< from surface_glsl; may be empty

    auto operator<=>(const MeshShader&) const = default;
};

std::string vertex_glsl(const MeshShader& shader);
std::string fragment_glsl(const MeshShader& shader);

std::string brdf_table_glsl();
std::string froxels_glsl();
std::string deferred_glsl(bool has_bake, bool has_area_lights, bool has_fog);
std::string average_glsl();

/// The user's code, with names of its own. It reads its numbers from where surface_params puts them.
std::string surface_glsl(const Effect& surface);
std::vector<glm::vec4> surface_params(const Effect& surface);

}  // namespace gloam::render
