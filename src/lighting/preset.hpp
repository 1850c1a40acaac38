#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "base/image.hpp"
#include "color/harmonics.hpp"

namespace gloam {

struct Sun {
    glm::vec3 direction{0, 1, 0};  ///< towards it; unit length
    glm::vec3 color{1};            ///< of luminance 1
    float lux = 0;                 ///< on a surface that faces it
    float diameter = 0.53f;        ///< degrees
};

/// Each level is Rgba16f, with Vulkan's faces +X, -X, +Y, -Y, +Z, -Z one below the other, and half the side of the
/// last.
struct CubeMap {
    std::vector<Image> levels;
    float unit = 1;  ///< the cd/m^2 that 1 stands for, chosen so that half floats hold the sky
};

/// Distant light in real units, +Y up. The sun is in none of the other parts.
struct LightingPreset {
    std::string name;
    float ev100 = 0;
    std::optional<Sun> sun;
    Harmonics harmonics{};
    CubeMap background;         ///< one level
    CubeMap specular;           ///< level k of n is prefiltered for glTF's roughness k / (n - 1)
    std::filesystem::path lut;  ///< a grade that goes with it; may be empty
    std::string lut_space;      ///< what that takes, as the lut effect's `space`
    std::string digest;         ///< of all that it was made from, if that is known
};

/// A built-in preset's name, the name of one in the user's library, a preset's folder, or a panorama.
std::shared_ptr<const LightingPreset> load_lighting(const std::string& name_or_path);

/// The built-in presets, and then those of the user's library.
std::vector<std::string> lighting_names();

}  // namespace gloam
