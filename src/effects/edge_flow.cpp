#include "effects/edge_flow.hpp"

namespace gloam::effects {
namespace {

constexpr int max_reach = 8;  ///< half-size texels

}  // namespace

ImageId edge_flow(Builder& builder, ImageId image, float sigma) {
    // Halving the tensor and enlarging it again blur it by about this variance, in square pixels.
    constexpr float resampling_variance = 0.75f;
    const float spread = std::sqrt(std::max(sigma * sigma - resampling_variance, 1e-4f)) / 2;
    const int reach = std::min(static_cast<int>(2 * spread + 0.4f), max_reach);
    const auto weight = [&](int x) { return x > reach ? 0 : std::exp(-0.5f * x * x / (spread * spread)); };

    // A bilinear read takes two texels at once. The weights need no common scale, since the result is a ratio.
    std::vector<glm::vec4> taps(max_reach + 1);
    for (int i = 0; i <= reach; ++i) {
        const int x = 2 * i - reach;
        const float both = weight(x) + weight(x + 1);
        taps[i] = {x + weight(x + 1) / both, both, 0, 0};
    }

    const Extent size = builder.size().divided(2);
    const ImageId tensor = builder.add(Stage(shader("edge_flow"), "structure_tensor")
                                           .filtered("source", image, 9)
                                           .size(size)
                                           .precision(Precision::Half));
    return builder.add(Stage(shader("edge_flow"), "edge_flow")
                           .filtered("tensor", tensor, 9)
                           .uniform("taps", taps)
                           .uniform("tap_count", reach + 1)
                           .size(size)
                           .precision(Precision::Half));
}

Parameter flow_blur_parameter() {
    return number("flow_blur", 2, "px", {0, 5}, {0, 10},
                  "The direction of edges is averaged over this distance. More gives longer, calmer curves.");
}

}  // namespace gloam::effects
