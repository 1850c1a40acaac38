#include "studio/rig/screen.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/file.hpp"

namespace gloam::test {

Image read_screen(const std::filesystem::path& file, glm::ivec4 area) {
    const std::string dump = read_file(file);
    const auto word = [&](std::size_t offset) {
        std::uint32_t value = 0;
        std::memcpy(&value, &dump.at(offset), sizeof value);
        return value;
    };
    // An X window dump: a big-endian header, a colour map, and then the pixels.
    enum Field { HeaderBytes = 0, RowBytes = 12, RedMask = 14, Colors = 19 };
    const auto field = [&](int index) { return std::byteswap(word(4 * index)); };
    const std::size_t start = field(HeaderBytes) + 12 * field(Colors);
    Image image({area.z, area.w}, PixelFormat::Rgba16);
    for (int i = 0; i < area.z * area.w; ++i) {
        const std::uint32_t pixel = word(start + (area.y + i / area.z) * field(RowBytes) + 4 * (area.x + i % area.z));
        glm::vec4 color(1);
        for (int channel = 0; channel < 3; ++channel) {
            const std::uint32_t mask = field(RedMask + channel);
            color[channel] = static_cast<float>(pixel & mask) / static_cast<float>(mask);
        }
        image.set(i % area.z, i / area.z, color);
    }
    return image;
}

float largest_difference(const Image& one, const Image& other) {
    if (one.size() != other.size()) return 1;
    float largest = 0;
    for (int y = 0; y < one.size().height; ++y) {
        for (int x = 0; x < one.size().width; ++x) {
            const glm::vec4 gap = glm::abs(one.at(x, y) - other.at(x, y));
            largest = std::max({largest, gap.r, gap.g, gap.b});
        }
    }
    return largest;
}

}  // namespace gloam::test
