#pragma once

#include <glm/mat4x4.hpp>

#include "base/embedded.hpp"

namespace gloam {

enum class LightKind { Directional, Point, Spot, Area };

/// It shines along its -Z. An area light is a one-sided rectangle in its XY plane.
struct Light {
    LightKind kind = LightKind::Point;
    glm::mat4 world_from_light{1};  ///< without scale
    glm::vec3 intensity{1};         ///< lux if directional, cd/m^2 if an area, else candela
    float range = 0;                ///< metres; 0 is no limit
    float inner_angle = 0;          ///< of a spot: radians from its axis
    float outer_angle = 0.7853982f;
    glm::vec2 size{1};  ///< of an area, in metres
    bool shadows = true;
    bool on_camera = false;  ///< its "world" is the camera's space, and a bake leaves it out

    glm::vec3 position() const { return world_from_light[3]; }
    glm::vec3 direction() const { return -world_from_light[2]; }
    /// The `cone` of cone_falloff. For all but spots it lets everything through.
    glm::vec2 cone() const;
};

// Defined in falloff.glsl, which the shaders use too.
float distance_falloff(float distance_squared, float range);
float cone_falloff(float cosine, glm::vec2 cone);

/// This folder's GLSL, for the renderer.
std::span<const EmbeddedFile> scene_shaders();

}  // namespace gloam
