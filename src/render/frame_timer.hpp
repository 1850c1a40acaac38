#pragma once

#include "render/renderer.hpp"

namespace gloam {

/// Milliseconds on the device, in the order of the passes.
using PassTimes = std::vector<std::pair<std::string, double>>;

/// Runs Renderer::record. The times are summed over the samples; a device without a timer gives none.
std::pair<Renderer::Recorded, PassTimes> timed_frame(OwnDevice& device, Renderer& renderer, const View& view,
                                                     const RenderTarget& target);

/// Each pass's median milliseconds on the device. The camera moves, so that cascades are drawn in every frame.
PassTimes time_frames(OwnDevice& device, Renderer& renderer, const Scene& scene, View view, const RenderTarget& target);

}  // namespace gloam
