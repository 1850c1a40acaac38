#pragma once

#include "scene/scene.hpp"

namespace gloam {

/// What to multiply the default lighting by, at most 1, so that it does not drown the scene's own lights and emission.
/// glTF carries no exposure, and its makers use anything from 1 to 100,000 for "bright".
float share_for_scene(const LightingPreset& lighting, const Scene& scene);

LightingPreset dimmed(LightingPreset lighting, float share);

}  // namespace gloam
