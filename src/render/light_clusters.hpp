#pragma once

#include "render/lens.hpp"
#include "render/scene_data.hpp"

namespace gloam::render {

/// `clusters` of scene_data.glsl: which lights can reach each cell of the view (Olsson et al. 2012).
std::vector<std::uint32_t> cluster_lights(std::span<const LightData> lights, const Lens& lens,
                                          const glm::mat4& view_from_world);

}  // namespace gloam::render
