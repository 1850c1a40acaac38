#pragma once

#include "lighting/preset.hpp"
#include "scene/model.hpp"

namespace gloam {

/// A model's part in a bake.
struct BakeRole {
    bool baked = true;  ///< if not, it is left out of the bake, and probes light it
    bool bounce = true;
    bool emission = true;
    int lightmap_resolution = 0;  ///< texels on a side; 0 leaves it to the baker
    int shadow_resolution = 0;
};

struct Placement {
    std::string name;
    std::shared_ptr<const Model> model;
    std::vector<Material> materials;  ///< the model's, with the edits saved beside it
    glm::mat4 world_from_model{1};
    bool on_camera = false;  ///< its "world" is the camera's space; it is never baked and casts no shadow
    bool shadows = true;
    BakeRole bake;
};

struct Medium {
    float density = 0;  ///< extinction per metre
    glm::vec3 albedo{1};
};

struct FogVolume {
    Medium medium;
    glm::mat4 world_from_volume{1};  ///< of the cube or sphere from -1 to 1
    bool is_round = false;
    float softness = 0;  ///< the outer share over which it fades
};

struct Fog {
    Medium medium;             ///< at `height` and below
    float height = 0;          ///< metres
    float height_falloff = 0;  ///< per metre above `height`
    float anisotropy = 0;
    float distance = 100;  ///< metres from the camera at which it ends
    float ambient = 1;     ///< the share of the sky's light that reaches it
    std::vector<FogVolume> volumes;

    bool empty() const { return medium.density <= 0 && volumes.empty(); }
};

/// Distant light: a preset, as the level turns it.
struct Sky {
    std::shared_ptr<const LightingPreset> preset;  ///< none is black
    float rotation = 0;                            ///< degrees about +Y, counter-clockwise from above
    std::optional<Sun> own_sun;                    ///< in place of the preset's; it turns with it
    float background_blur = 0;                     ///< as a roughness
    float background_stops = 0;

    glm::mat3 world_from_preset() const;
    /// In world space.
    std::optional<Sun> sun() const;
};

/// Which side of a one-sided triangle a baked ray passes through.
enum class RayCulling { None, Back, Front };

struct BakeSettings {
    float diffuse_boost = 1;  ///< multiplies the albedo of bounces
    RayCulling culling = RayCulling::None;
    float texels_per_metre = 0;  ///< 0 leaves it to the baker
    int samples = 0;             ///< for each texel; 0 goes on until the noise is low
    int seed = 0;
};

/// A level with its files loaded: all that the renderer and the baker see. Copies share the heavy parts.
struct Scene {
    std::vector<Placement> placements;
    std::vector<Light> lights;  ///< the level's, and those in its models
    std::vector<SceneCamera> cameras;
    std::vector<glm::vec3> probes;  ///< none leaves their places to the baker
    Sky sky;
    Fog fog;
    BakeSettings bake;
    std::optional<float> ev100;
    std::string look;  ///< a shipped look's name, or a path; may be empty
    std::vector<std::filesystem::path> files;
    std::vector<std::string> notes;

    /// Of all that is not fixed to the camera.
    Box bounds() const;
};

}  // namespace gloam
