#include "base/image.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "base/error.hpp"

namespace gloam {
namespace {

template <class Sample>
Sample load(const std::byte* from) {
    Sample sample;
    std::memcpy(&sample, from, sizeof sample);
    return sample;
}

template <class Sample>
void store(std::byte* to, Sample sample) {
    std::memcpy(to, &sample, sizeof sample);
}

float load_sample(const std::byte* from, const FormatTraits& format) {
    if (format.sample_bytes == 4) return load<float>(from);
    if (format.sample_bytes == 1) return glm::unpackUnorm1x8(load<std::uint8_t>(from));
    const auto bits = load<std::uint16_t>(from);
    return format.is_float ? glm::unpackHalf1x16(bits) : glm::unpackUnorm1x16(bits);
}

void store_sample(std::byte* to, float value, const FormatTraits& format) {
    if (format.sample_bytes == 4) return store(to, value);
    if (format.sample_bytes == 1) return store(to, glm::packUnorm1x8(value));
    store(to, format.is_float ? glm::packHalf1x16(value) : glm::packUnorm1x16(value));
}

}  // namespace

FormatTraits traits(PixelFormat format) {
    switch (format) {
        case PixelFormat::R8: return {"r8", 1, 1, false};
        case PixelFormat::R16f: return {"r16f", 1, 2, true};
        case PixelFormat::R32f: return {"r32f", 1, 4, true};
        case PixelFormat::Rg16f: return {"rg16f", 2, 2, true};
        case PixelFormat::Rg32f: return {"rg32f", 2, 4, true};
        case PixelFormat::Rgba8: return {"rgba8", 4, 1, false};
        case PixelFormat::Rgba16: return {"rgba16", 4, 2, false};
        case PixelFormat::Rgba16f: return {"rgba16f", 4, 2, true};
        case PixelFormat::Rgba32f: return {"rgba32f", 4, 4, true};
    }
    throw std::logic_error("unknown pixel format");
}

Image::Image(Extent size, PixelFormat format) : size_(size), format_(format) {
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_image_side) {
        fail("the size is {}x{}, but each side must be from 1 to {} pixels", size.width, size.height, max_image_side);
    }
    bytes_.resize(size.height * row_bytes());
}

glm::vec4 Image::at(int x, int y) const {
    const FormatTraits format = traits(format_);
    const std::byte* pixel = row(y).data() + x * format.pixel_bytes();
    glm::vec4 value(0, 0, 0, 1);
    for (int c = 0; c < format.channels; ++c) value[c] = load_sample(pixel + c * format.sample_bytes, format);
    return value;
}

void Image::set(int x, int y, glm::vec4 value) {
    const FormatTraits format = traits(format_);
    std::byte* pixel = row(y).data() + x * format.pixel_bytes();
    for (int c = 0; c < format.channels; ++c) store_sample(pixel + c * format.sample_bytes, value[c], format);
}

Image converted(const Image& image, PixelFormat format) {
    if (image.format() == format) return image;
    Image result(image.size(), format);
    for (int y = 0; y < image.size().height; ++y) {
        for (int x = 0; x < image.size().width; ++x) result.set(x, y, image.at(x, y));
    }
    return result;
}

Image resized(const Image& image, Extent size) {
    Image result(size, image.format());
    const int pixel_bytes = traits(image.format()).pixel_bytes();
    const auto nearest = [](int index, int from, int to) { return (2 * index + 1) * from / (2 * to); };
    for (int y = 0; y < size.height; ++y) {
        const auto from = image.row(nearest(y, image.size().height, size.height));
        const auto to = result.row(y);
        for (int x = 0; x < size.width; ++x) {
            const int source_x = nearest(x, image.size().width, size.width);
            std::memcpy(&to[x * pixel_bytes], &from[source_x * pixel_bytes], pixel_bytes);
        }
    }
    return result;
}

Image side_by_side(const Image& left, const Image& right) {
    Image result({2 * left.size().width, left.size().height}, left.format());
    for (int y = 0; y < left.size().height; ++y) {
        const auto middle = std::ranges::copy(left.row(y), result.row(y).begin()).out;
        std::ranges::copy(right.row(y), middle);
    }
    return result;
}

}  // namespace gloam
