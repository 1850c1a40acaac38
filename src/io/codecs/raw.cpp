#include "io/codecs/raw.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

#include "base/error.hpp"

namespace gloam::codecs {
namespace {

std::uint32_t append_byte(std::uint32_t number, char byte) {
    return number << 8 | static_cast<std::uint8_t>(byte);
}

}  // namespace

std::uint32_t big_endian(std::string_view bytes) {
    return std::accumulate(bytes.begin(), bytes.end(), 0u, append_byte);
}

std::uint32_t little_endian(std::string_view bytes) {
    return std::accumulate(bytes.rbegin(), bytes.rend(), 0u, append_byte);
}

Extent checked_extent(std::int64_t width, std::int64_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > max_image_side) {
        fail("the size is {}x{}, but each side must be from 1 to {} pixels", width, height, max_image_side);
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

void copy_strided(const void* from, std::ptrdiff_t from_step, void* to, std::ptrdiff_t to_step, std::size_t count,
                  int size) {
    const auto copy = [&](auto bytes) {
        for (std::ptrdiff_t i = 0; std::cmp_less(i, count); ++i) {
            std::memcpy(static_cast<char*>(to) + i * to_step, static_cast<const char*>(from) + i * from_step, bytes);
        }
    };
    // A size known when compiling turns the call to memcpy into a move.
    switch (size) {
        case 1: return copy(std::integral_constant<int, 1>());
        case 2: return copy(std::integral_constant<int, 2>());
        case 3: return copy(std::integral_constant<int, 3>());
        case 4: return copy(std::integral_constant<int, 4>());
        case 6: return copy(std::integral_constant<int, 6>());
        default: return copy(size);
    }
}

void pack_row(const Image& image, int y, bool with_alpha, void* to) {
    const int sample = traits(image.format()).sample_bytes;
    if (with_alpha) {
        std::memcpy(to, image.row(y).data(), image.row_bytes());
    } else {
        copy_strided(image.row(y).data(), 4 * sample, to, 3 * sample, image.size().width, 3 * sample);
    }
}

void make_opaque(Image& image) {
    const int sample = traits(image.format()).sample_bytes;
    Image white({1, 1}, image.format());
    white.set(0, 0, glm::vec4(1));
    copy_strided(white.bytes().data(), 0, &image.bytes()[3 * sample], 4 * sample, image.size().area(), sample);
}

void spread_gray(Image& image) {
    const int sample = traits(image.format()).sample_bytes;
    std::byte* red = image.bytes().data();
    for (const int channel : {1, 2}) {
        copy_strided(red, 4 * sample, red + channel * sample, 4 * sample, image.size().area(), sample);
    }
}

}  // namespace gloam::codecs
