#include "effects/blur.hpp"

#include <bit>
#include <numeric>

namespace gloam::effects {
namespace {

/// An odd number of weights, centred on the pixel, that add up to 1.
using Weights = std::vector<double>;

int reach_of(const Weights& weights) {
    return static_cast<int>(weights.size() / 2);
}

Weights convolved(const Weights& a, const Weights& b) {
    Weights result(a.size() + b.size() - 1);
    for (std::size_t i = 0; i < a.size(); ++i) {
        for (std::size_t j = 0; j < b.size(); ++j) result[i + j] += a[i] * b[j];
    }
    return result;
}

Weights weights_of(const Blur& blur) {
    Weights single;
    for (int x = -blur.radius; x <= blur.radius; ++x)
        single.push_back(std::exp(-0.5 * std::pow(x / std::max<double>(blur.sigma, 1e-3), 2)));
    const double sum = std::reduce(single.begin(), single.end());
    for (double& weight : single) weight /= sum;

    Weights all = single;
    for (int i = 1; i < blur.repeats; ++i) all = convolved(all, single);
    return all;
}

/// How often the image is halved first. A single box starts later, since halving softens its ends.
int halvings_for(const Blur& blur) {
    const int reach = blur.radius * blur.repeats;
    if (reach < (std::isinf(blur.sigma) && blur.repeats == 1 ? 8 : 6)) return 0;
    return std::max<int>(1, std::bit_width(static_cast<unsigned>(reach / 16)));
}

/// The filter for an image `factor` times smaller, narrowed by as much as the trip there and back blurs.
Weights reduced(const Weights& weights, int factor) {
    const int reach = reach_of(weights);
    double variance = 0;
    for (int x = -reach; x <= reach; ++x) variance += weights[reach + x] * x * x;
    // Halving adds (f² - 1)/4, sharing weights between texels f²/6, and enlarging f²/6 + 1/12.
    const double added = (7.0 * factor * factor - 2) / 12;
    const double scale = std::sqrt(1 - added / std::max(variance, added)) / factor;

    const int new_reach = (reach + factor - 1) / factor;
    Weights result(2 * new_reach + 1);
    for (int x = -reach; x <= reach; ++x) {
        const double position = new_reach + x * scale;
        const int left = std::min(static_cast<int>(position), 2 * new_reach - 1);
        result[left] += weights[reach + x] * (left + 1 - position);
        result[left + 1] += weights[reach + x] * (position - left);
    }
    return result;
}

/// One bilinear read serves two weights. Each tap is an offset in uv, and a weight.
std::vector<glm::vec4> taps_of(const Weights& weights, glm::vec2 texel) {
    std::vector<glm::vec4> taps;
    for (int i = 0; i < std::ssize(weights); i += 2) {
        const double second = i + 1 < std::ssize(weights) ? weights[i + 1] : 0;
        const double both = weights[i] + second;
        const double offset = i - reach_of(weights) + (both > 0 ? second / both : 0);
        taps.emplace_back(texel * static_cast<float>(offset), both, 0);
    }
    return taps;
}

}  // namespace

ImageId blurred(Builder& builder, const BlurSource& source, const Blur& blur) {
    if (blur.radius == 0) return source.image;
    ImageId image = source.image;
    Extent size = source.size;
    const auto filter = [&](Extent new_size, glm::vec2 texels_per_pixel, const std::vector<glm::vec4>& taps) {
        const auto count = static_cast<int>(taps.size());
        image = builder.add(Stage(shader("blur"), "filter_" + std::to_string(source.channels))
                                .filtered("source", image, count)
                                .option("tap_count", count)
                                .uniform("taps", taps)
                                .uniform("step", texels_per_pixel / glm::vec2(size.width, size.height))
                                .size(new_size)
                                .precision(source.precision)
                                .cost(6.0f * count));
        size = new_size;
    };

    const int halvings = halvings_for(blur);
    for (int i = 0; i < halvings; ++i) {
        // These four reads give the 4x4 binomial filter.
        const float x = 0.75f / size.width;
        const float y = 0.75f / size.height;
        filter(size.divided(2), {2, 2}, {{-x, -y, 0.25f, 0}, {x, -y, 0.25f, 0}, {-x, y, 0.25f, 0}, {x, y, 0.25f, 0}});
    }
    const Weights weights = halvings > 0 ? reduced(weights_of(blur), 1 << halvings) : weights_of(blur);
    filter(size, {1, 1}, taps_of(weights, {1.0f / size.width, 0}));
    filter(size, {1, 1}, taps_of(weights, {0, 1.0f / size.height}));
    if (halvings > 0) filter(source.size, glm::vec2(1.0f / (1 << halvings)), {{0, 0, 1, 0}});
    return image;
}

}  // namespace gloam::effects
