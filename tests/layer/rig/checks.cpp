#include "layer/rig/checks.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>

#include "color/transfer.hpp"
#include "layer/client/scene.hpp"

namespace gloam::test {
namespace {

constexpr float scrgb_unit = 80;

template <class Paint>
Image paint(Extent size, Paint color_at) {
    Image image(size, PixelFormat::Rgba32f);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.set(x, y, {glm::vec3(color_at(x, y)), 1});
    }
    return image;
}

/// The first box over a pixel's centre, or null.
const client::Box* box_at(std::span<const client::Box> boxes, Extent size, int x, int y) {
    const auto found = std::ranges::find_if(
        boxes, [&](const client::Box& box) { return box.covers((x + 0.5f) / size.width, (y + 0.5f) / size.height); });
    return found == boxes.end() ? nullptr : &*found;
}

float view_of(float metres) {
    return std::clamp(std::log2(10 * metres) / std::log2(10 * client::far_plane), 0.0f, 1.0f);
}

bool has_match(glm::vec3 actual, const Image& expected, int x, int y, Tolerance tolerance) {
    const Extent size = expected.size();
    for (int v = std::max(y - tolerance.pixels, 0); v <= std::min(y + tolerance.pixels, size.height - 1); ++v) {
        for (int u = std::max(x - tolerance.pixels, 0); u <= std::min(x + tolerance.pixels, size.width - 1); ++u) {
            const glm::vec3 wanted = expected.at(u, v);
            const glm::vec3 allowed = tolerance.value * glm::max(glm::abs(wanted), 1.0f);
            if (std::isnan(wanted.r) || glm::all(glm::lessThanEqual(glm::abs(actual - wanted), allowed))) return true;
        }
    }
    return false;
}

std::string text_of(glm::vec3 color) {
    return fmt::format("({:.4f}, {:.4f}, {:.4f})", color.r, color.g, color.b);
}

bool is_changed(const GameFrame& frame, int x, int y) {
    return glm::vec3(frame.drawn.at(x, y)) != glm::vec3(frame.presented.at(x, y));
}

}  // namespace

testing::AssertionResult matches(const Image& actual, const Image& expected, Tolerance tolerance) {
    if (actual.size() != expected.size()) return testing::AssertionFailure() << "the sizes differ";
    for (int y = tolerance.first_row; y < actual.size().height; ++y) {
        for (int x = 0; x < actual.size().width; ++x) {
            if (has_match(actual.at(x, y), expected, x, y, tolerance)) continue;
            return testing::AssertionFailure() << fmt::format("pixel {}, {} is {} instead of {}", x, y,
                                                              text_of(actual.at(x, y)), text_of(expected.at(x, y)));
        }
    }
    return testing::AssertionSuccess();
}

double changed_share(const GameFrame& frame, int first_row) {
    const Extent size = frame.drawn.size();
    double changed = 0;
    for (int y = first_row; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) changed += is_changed(frame, x, y) ? 1 : 0;
    }
    return changed / (size.width * (size.height - first_row));
}

float brightest_change(const GameFrame& frame, const Encoding& encoding) {
    float brightest = 0;
    for (int y = 0; y < frame.drawn.size().height; ++y) {
        for (int x = 0; x < frame.drawn.size().width; ++x) {
            if (!is_changed(frame, x, y)) continue;
            brightest = std::max(brightest, luminance(to_light(frame.presented.at(x, y), encoding)));
        }
    }
    return brightest;
}

glm::vec3 to_light(glm::vec3 stored, const Encoding& encoding) {
    if (encoding.transfer == Transfer::Srgb) return srgb_decode(stored);
    const glm::vec3 nits = encoding.transfer == Transfer::Pq ? pq_decode(stored) : stored * scrgb_unit;
    return primaries_conversion(encoding.primaries, Primaries::Rec709) * nits / encoding.white_luminance;
}

glm::vec3 to_stored(glm::vec3 light, const Encoding& encoding) {
    if (encoding.transfer == Transfer::Srgb) return srgb_encode(light);
    const glm::vec3 nits =
        primaries_conversion(Primaries::Rec709, encoding.primaries) * light * encoding.white_luminance;
    return encoding.transfer == Transfer::Pq ? pq_encode(nits) : nits / scrgb_unit;
}

Image exposed(const Image& drawn, float factor, const Encoding& encoding) {
    return paint(drawn.size(), [&](int x, int y) {
        // What becomes of colours outside Rec.709 is each effect's own affair.
        const glm::vec3 light = to_light(drawn.at(x, y), encoding);
        return glm::any(glm::lessThan(light, glm::vec3(0))) ? glm::vec3(NAN) : to_stored(factor * light, encoding);
    });
}

Image scene_depth_view(Extent size) {
    return paint(size, [&](int x, int y) {
        const client::Box* box = box_at(client::scene_boxes, size, x, y);
        return view_of(box != nullptr ? box->metres : client::far_plane);
    });
}

Image depth_view(const Image& metres) {
    return paint(metres.size(), [&](int x, int y) { return view_of(metres.at(x, y).r); });
}

Image with_hud(const Image& picture, const Image& drawn) {
    return paint(drawn.size(), [&](int x, int y) {
        return (box_at(client::hud_boxes, drawn.size(), x, y) != nullptr ? drawn : picture).at(x, y);
    });
}

Check untouched(int first_row) {
    return [=](const GameFrame& frame) { return matches(frame.presented, frame.drawn, {.first_row = first_row}); };
}

Check exposed_by(float factor, const Encoding& encoding) {
    return [=](const GameFrame& frame) {
        return matches(frame.presented, exposed(frame.drawn, factor, encoding), {one_code});
    };
}

Check scene_depth(int pixels) {
    return [=](const GameFrame& frame) {
        return matches(frame.presented, scene_depth_view(frame.drawn.size()), {one_code, pixels});
    };
}

Outline compare_outlines(const Image& color, const Image& metres) {
    const Extent size = color.size();
    const Image depth = resized(metres, size);
    Outline outline;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const bool has_depth = depth.at(x, y).r < 0.99f * client::far_plane;
            const bool has_color = glm::vec3(color.at(x, y)) != glm::vec3(color.at(0, 0));
            outline.covered += has_depth ? 1.0 / size.area() : 0;
            outline.disagreement += has_depth != has_color ? 1.0 / size.area() : 0;
        }
    }
    return outline;
}

}  // namespace gloam::test
