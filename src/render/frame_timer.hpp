#pragma once

#include "render/renderer.hpp"

namespace gloam {

/// Each pass's median milliseconds on the device. The camera moves, so that cascades are drawn in every frame.
std::vector<std::pair<std::string, double>> time_frames(OwnDevice& device, Renderer& renderer, const Scene& scene, View view,
                                                        const RenderTarget& target);

}  // namespace gloam
