#include "io/alpha.hpp"

#include <glm/vec3.hpp>

#include <algorithm>

#include "base/parallel.hpp"

namespace gloam {
namespace {

void scale_translucent(Image& pixels, float (*factor_of)(float alpha)) {
    Image white({1, 1}, pixels.format());
    white.set(0, 0, glm::vec4(1));
    const int sample = traits(pixels.format()).sample_bytes;
    const std::span<const std::byte> opaque = white.bytes().last(sample);
    parallel_for(pixels.size().height, [&](int y) {
        const std::byte* alphas = &pixels.row(y)[3 * sample];
        for (int x = 0; x < pixels.size().width; ++x) {
            // Most pixels are opaque, and their bytes show it faster than their value.
            if (std::equal(opaque.begin(), opaque.end(), alphas + 4 * sample * x)) continue;
            const glm::vec4 pixel = pixels.at(x, y);
            if (pixel.a >= 0 && pixel.a < 1) pixels.set(x, y, {glm::vec3(pixel) * factor_of(pixel.a), pixel.a});
        }
    });
}

}  // namespace

void premultiply(Image& pixels) {
    scale_translucent(pixels, [](float alpha) { return alpha; });
}

void unpremultiply(Image& pixels) {
    scale_translucent(pixels, [](float alpha) { return alpha > 0 ? 1 / alpha : 1; });
}

}  // namespace gloam
