#include "lighting/panorama.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <atomic>
#include <numbers>

#include "base/error.hpp"
#include "color/transfer.hpp"
#include "io/image_file.hpp"
#include "lighting/cube.hpp"

namespace gloam {
namespace {

constexpr float brightest = 1e12f;  ///< far above the sun, and far enough below overflow

/// The solid angle between two latitudes, which are given as fractions from the top, over 2 std::numbers::pi_v<float>.
double band(double top, double bottom) {
    return std::cos(top * std::numbers::pi) - std::cos(bottom * std::numbers::pi);
}

/// Averages one row into a shorter one, and gives the number of infinite samples.
int reduce_row(std::span<const glm::vec4> from, std::span<glm::vec3> to) {
    int infinite = 0;
    const auto cleaned = [&](glm::vec3 pixel) {
        if (std::min({pixel.r, pixel.g, pixel.b}) >= 0 && pixel.r + pixel.g + pixel.b < brightest) return pixel;
        infinite += std::max({0.0f, pixel.r, pixel.g, pixel.b}) >= brightest;
        for (int c = 0; c < 3; ++c) pixel[c] = pixel[c] >= brightest ? largest_half : std::max(0.0f, pixel[c]);
        return pixel;
    };
    // A source pixel is `to.size()` steps wide, and a result `from.size()`.
    const int source_steps = static_cast<int>(to.size());
    const int result_steps = static_cast<int>(from.size());
    const float per_step = 1.0f / result_steps;
    auto result = to.begin();
    glm::vec3 sum(0);
    int room = result_steps;
    for (const glm::vec4& stored : from) {
        const glm::vec3 pixel = cleaned(stored);
        sum += pixel * static_cast<float>(std::min(source_steps, room));
        room -= source_steps;
        if (room > 0) continue;
        *result++ = sum * per_step;
        sum = pixel * static_cast<float>(-room);
        room += result_steps;
    }
    return infinite;
}

/// Shares a row of a taller panorama between the one or two rows that it overlaps.
void add_row(Panorama& panorama, std::span<const glm::vec3> row, int y, int height) {
    const double rows = panorama.size.height;
    const double top = static_cast<double>(y) / height;
    const double bottom = (y + 1.0) / height;
    for (int to = y * panorama.size.height / height; to * height < (y + 1) * panorama.size.height; ++to) {
        const float share =
            band(std::max(top, to / rows), std::min(bottom, (to + 1) / rows)) / band(to / rows, (to + 1) / rows);
        for (std::size_t x = 0; x < row.size(); ++x) panorama.pixels[to * row.size() + x] += row[x] * share;
    }
}

/// The sum over all pixels of luminance times solid angle times `weight(y)`.
float integral(const Panorama& panorama, const auto& weight) {
    double total = 0;
    for (int y = 0; y < panorama.size.height; ++y) {
        glm::dvec3 row(0);
        for (int x = 0; x < panorama.size.width; ++x) row += panorama.pixels[y * panorama.size.width + x];
        total += luminance(row) * panorama.solid_angle(y) * weight(y);
    }
    return static_cast<float>(total);
}

}  // namespace

glm::vec3 Panorama::direction(glm::vec2 position) const {
    const float longitude = (position.x / size.width - 0.5f) * 2 * std::numbers::pi_v<float>;
    const float from_top = position.y / size.height * std::numbers::pi_v<float>;
    return {std::sin(from_top) * std::cos(longitude), std::cos(from_top), std::sin(from_top) * std::sin(longitude)};
}

glm::vec2 Panorama::position(glm::vec3 direction) const {
    return {(std::atan2(direction.z, direction.x) / (2 * std::numbers::pi_v<float>)+0.5f) * size.width,
            std::acos(std::clamp(direction.y, -1.0f, 1.0f)) / std::numbers::pi_v<float> * size.height};
}

float Panorama::solid_angle(int y) const {
    return band(static_cast<double>(y) / size.height, (y + 1.0) / size.height) * 2 * std::numbers::pi_v<float> /
           size.width;
}

glm::vec3 Panorama::at(glm::vec3 direction) const {
    const glm::vec2 center = position(direction) + 0.5f;  // one more than the pixel's index, so never negative
    const glm::ivec2 high(center);
    const glm::vec2 share = center - glm::vec2(high);
    const auto along = [&](int y) {
        const glm::vec3* row = &pixels[std::clamp(y, 0, size.height - 1) * size.width];
        return glm::mix(row[(high.x + size.width - 1) % size.width], row[high.x % size.width], share.x);
    };
    return glm::mix(along(high.y - 1), along(high.y), share.y);
}

float Panorama::ground_lux() const {
    return integral(*this, [&](int y) { return std::max(direction({0, y + 0.5f}).y, 0.0f); });
}

float Panorama::mean_luminance() const {
    return integral(*this, [](int) { return 1 / (4 * std::numbers::pi_v<float>); });
}

Cube Panorama::to_cube(int side) const {
    // Samples lie closer together than pixels do, so that a small lamp keeps its light.
    const int across = size.width * 9 / (20 * side) + 1;
    Cube cube(side);
    cube.fill([&](int x, int row) {
        glm::vec3 sum(0);
        for (int v = 0; v < across; ++v) {
            for (int u = 0; u < across; ++u) {
                sum += at(cube.point(x, row, (glm::vec2(u, v) + 0.5f) / static_cast<float>(across)).direction());
            }
        }
        return sum / static_cast<float>(across * across);
    });
    return cube;
}

Panorama read_panorama(const std::filesystem::path& path, int widest, std::vector<std::string>& notes) {
    Panorama panorama({});
    std::atomic<int> infinite = 0;
    std::vector<glm::vec3> rows;
    read_float_strips(path, [&](Extent whole, int top, std::span<const glm::vec4> strip) {
        if (top == 0) {
            if (whole.height < 2 || std::abs(whole.width - 2 * whole.height) > whole.width / 50) {
                fail("it is {}x{}, but a panorama is twice as wide as it is high", whole.width, whole.height);
            }
            panorama = Panorama({std::min(whole.width, widest), std::min(whole.height, widest / 2)});
        }
        const int width = panorama.size.width;
        const int count = static_cast<int>(strip.size() / whole.width);
        rows.resize(count * width);
        const auto row = [&](int y) { return std::span(rows).subspan(y * width, width); };
        parallel_for(
            count, [&](std::size_t y) { infinite += reduce_row(strip.subspan(y * whole.width, whole.width), row(y)); });
        for (int y = 0; y < count; ++y) add_row(panorama, row(y), top + y, whole.height);
    });
    if (infinite > 0) {
        notes.push_back(
            fmt::format("{}: {} pixels are infinite, and were read as {}; if they are the sun, give its lux",
                        path.string(), infinite.load(), largest_half));
    }
    return panorama;
}

}  // namespace gloam
