#include "grading/scopes.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gloam {
namespace {

constexpr std::array<glm::vec3, 3> channel_colors = {{{1, 0.25f, 0.2f}, {0.25f, 1, 0.3f}, {0.3f, 0.45f, 1}}};

/// The vectorscope's width, in Cb. Pure green and magenta are 0.54 from the centre.
constexpr float chroma_span = 1.2f;

/// Which of `count` cells holds `value`. NaN is in the first.
int cell_of(float value, int count) {
    return value > 0 ? static_cast<int>(std::lrint(std::min(value, 1.0f) * static_cast<float>(count - 1))) : 0;
}

glm::vec3 luma_weights(const Encoding& encoding) {
    return encoding.primaries == Primaries::Rec2020 ? glm::vec3(0.2627f, 0.678f, 0.0593f)
                                                    : glm::vec3(0.2126f, 0.7152f, 0.0722f);
}

/// Like a phosphor: one sample shows, and many saturate slowly.
float glow(float count, float typical) {
    return count > 0 ? 0.15f + 0.85f * std::sqrt(count / (count + 4 * typical)) : 0;
}

void add_levels(Scope& scope, bool is_upright) {
    for (int percent = 0; percent <= 100; percent += 25) {
        const float level = static_cast<float>(percent) / 100;
        scope.graticule.push_back(is_upright ? Scope::Line{{level, 0}, {level, 1}}
                                             : Scope::Line{{0, 1 - level}, {1, 1 - level}});
        if (percent != (is_upright ? 100 : 0))
            scope.labels.push_back(
                {is_upright ? glm::vec2(level, 0) : glm::vec2(0, 1 - level), std::to_string(percent)});
    }
}

void draw_histogram(Scope& scope, const SignalPicture& picture) {
    const auto [width, height] = scope.trace.size();
    const int bins = std::clamp(width, 3, 256);
    std::vector<glm::ivec3> counts(bins, glm::ivec3(0));
    for (const glm::vec3 sample : picture.samples) {
        for (int channel = 0; channel < 3; ++channel) ++counts[cell_of(sample[channel], bins)][channel];
    }
    // Clipped pixels pile up at the ends, and would flatten the rest.
    int tallest = 1;
    for (int bin = 1; bin + 1 < bins; ++bin) tallest = std::max({tallest, counts[bin].r, counts[bin].g, counts[bin].b});
    for (int x = 0; x < width; ++x) {
        const glm::vec3 bars = glm::vec3(counts[x * bins / width]) * (0.9f * height / tallest);
        for (int y = 0; y < height; ++y)
            scope.trace.set(x, height - 1 - y, {0.75f * glm::vec3(glm::greaterThan(bars, glm::vec3(y))), 1});
    }
    add_levels(scope, true);
}

/// The picture's columns, squeezed between `left` and `right`, with `weights` times each sample as its height.
void draw_waveform(Image& trace, const SignalPicture& picture, int left, int right, glm::vec3 weights,
                   glm::vec3 color) {
    const int height = trace.size().height;
    const auto [columns, rows] = picture.size;
    for (int x = left; x < right; ++x) {
        const int first = (x - left) * columns / (right - left);
        const int last = std::max(first + 1, (x + 1 - left) * columns / (right - left));
        std::vector<int> counts(height);
        for (int row = 0; row < rows; ++row) {
            for (int column = first; column < last; ++column)
                ++counts[cell_of(glm::dot(weights, picture.samples[row * columns + column]), height)];
        }
        const float typical = static_cast<float>((last - first) * rows) / height;
        for (int y = 0; y < height; ++y) trace.set(x, height - 1 - y, {color * glow(counts[y], typical), 1});
    }
}

/// Cb to the right and Cr upwards, as a place on the trace.
glm::vec2 chroma_place(glm::vec3 rgb, glm::vec3 weights) {
    const float luma = glm::dot(rgb, weights);
    return 0.5f + glm::vec2((rgb.b - luma) / (1 - weights.b), (luma - rgb.r) / (1 - weights.r)) / (2 * chroma_span);
}

void add_targets(Scope& scope, glm::vec3 weights) {
    const auto ring = [&](glm::vec2 center, float radius, int sides) {
        const auto corner = [&](int i) {
            const float angle = 2 * std::numbers::pi_v<float> * (i + 0.5f) / sides;
            return center + radius * glm::vec2(std::cos(angle), std::sin(angle));
        };
        for (int i = 0; i < sides; ++i) scope.graticule.push_back({corner(i), corner(i + 1)});
    };
    ring(glm::vec2(0.5f), 0.5f, 48);
    constexpr std::array<const char*, 6> names = {"R", "G", "Yl", "B", "Mg", "Cy"};
    for (int bits = 1; bits <= 6; ++bits) {
        const glm::vec2 bar = chroma_place(0.75f * glm::vec3(bits & 1, bits >> 1 & 1, bits >> 2), weights);
        ring(bar, 0.025f, 4);
        scope.labels.push_back({bar + 0.015f, names.at(bits - 1)});
    }
    const float skin_angle = glm::radians(123.0f);
    scope.graticule.push_back({glm::vec2(0.5f), 0.5f + 0.5f * glm::vec2(std::cos(skin_angle), -std::sin(skin_angle))});
}

void draw_vectorscope(Scope& scope, const SignalPicture& picture) {
    const int side = scope.trace.size().height;
    const glm::vec3 weights = luma_weights(picture.encoding);
    std::vector<glm::vec4> sums(scope.trace.size().area(), glm::vec4(0));
    for (const glm::vec3 stored : picture.samples) {
        const glm::vec3 sample = glm::clamp(stored, 0.0f, 1.0f);
        const glm::vec2 place = chroma_place(sample, weights);
        sums[cell_of(place.y, side) * side + cell_of(place.x, side)] += glm::vec4(sample, 1);
    }
    const float typical = 4 * static_cast<float>(picture.samples.size()) / sums.size();
    for (int i = 0; i < side * side; ++i) {
        const glm::vec3 hue = glm::vec3(sums[i]) / std::max({sums[i].r, sums[i].g, sums[i].b, 1e-6f});
        scope.trace.set(i % side, i / side, {(0.2f + 0.8f * hue) * glow(sums[i].a, typical), 1});
    }
    add_targets(scope, weights);
}

}  // namespace

SignalPicture signal_of(const Image& image, const Encoding& encoding) {
    const Extent whole = image.size();
    const int step = (std::max(whole.width, whole.height) + 4095) / 4096;
    SignalPicture picture{whole.divided(step), encoding};
    picture.samples.reserve(picture.size.area());
    for (int y = 0; y < whole.height; y += step) {
        for (int x = 0; x < whole.width; x += step) {
            const glm::vec3 stored = image.at(x, y);
            picture.samples.push_back(glm::mix(glm::clamp(stored, 0.0f, 1.0f), glm::vec3(0), glm::isnan(stored)));
        }
    }
    return picture;
}

Scope make_scope(ScopeKind kind, const SignalPicture& picture, Extent size) {
    if (kind == ScopeKind::Vectorscope) size.width = size.height;
    Scope scope{Image(size, PixelFormat::Rgba8)};
    switch (kind) {
        case ScopeKind::Histogram: draw_histogram(scope, picture); break;
        case ScopeKind::Vectorscope: draw_vectorscope(scope, picture); break;
        case ScopeKind::Waveform:
            draw_waveform(scope.trace, picture, 0, size.width, luma_weights(picture.encoding), {0.85f, 1, 0.85f});
            add_levels(scope, false);
            break;
        case ScopeKind::Parade:
            for (int channel = 0; channel < 3; ++channel) {
                draw_waveform(scope.trace, picture, channel * size.width / 3, (channel + 1) * size.width / 3,
                              glm::mat3(1)[channel], channel_colors.at(channel));
            }
            add_levels(scope, false);
            break;
    }
    return scope;
}

}  // namespace gloam
