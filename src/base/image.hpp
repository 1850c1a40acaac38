#pragma once

#include <glm/vec4.hpp>

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace gloam {

struct Extent {
    int width = 0;
    int height = 0;

    std::size_t area() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
    /// The size that covers this one with cells of `factor` pixels.
    Extent divided(int factor) const { return {(width + factor - 1) / factor, (height + factor - 1) / factor}; }
    bool operator==(const Extent&) const = default;
};

/// The longest side that gloam takes; every desktop Vulkan driver supports it.
inline constexpr int max_image_side = 16384;

/// Formats without an `f` are unsigned and normalised to 0..1. Samples are in the machine's byte order.
enum class PixelFormat { R8, R16f, R32f, Rg16f, Rg32f, Rgba8, Rgba16, Rgba16f, Rgba32f };

struct FormatTraits {
    std::string_view name;  ///< as GLSL spells it in a layout qualifier
    int channels = 0;
    int sample_bytes = 0;
    bool is_float = false;

    int pixel_bytes() const { return channels * sample_bytes; }
};

FormatTraits traits(PixelFormat format);

/// Pixels in memory: rows from the top, without padding.
class Image {
public:
    Image() = default;
    /// A zeroed image. Throws if a side is not within 1..max_image_side.
    Image(Extent size, PixelFormat format);

    Extent size() const { return size_; }
    PixelFormat format() const { return format_; }
    std::size_t row_bytes() const { return static_cast<std::size_t>(size_.width) * traits(format_).pixel_bytes(); }
    std::span<std::byte> bytes() { return bytes_; }
    std::span<const std::byte> bytes() const { return bytes_; }
    std::span<std::byte> row(int y) { return bytes().subspan(y * row_bytes(), row_bytes()); }
    std::span<const std::byte> row(int y) const { return bytes().subspan(y * row_bytes(), row_bytes()); }

    /// One pixel as floats; missing channels read (0, 0, 0, 1). For bulk work use the rows.
    glm::vec4 at(int x, int y) const;
    /// Rounds to the format, and clamps where it is normalised.
    void set(int x, int y, glm::vec4 value);

    bool operator==(const Image&) const = default;

private:
    Extent size_;
    PixelFormat format_ = PixelFormat::Rgba8;
    std::vector<std::byte> bytes_;
};

/// The same numbers in another format.
Image converted(const Image& image, PixelFormat format);

/// The image at another size, by nearest pixel.
Image resized(const Image& image, Extent size);

/// Two images of one size and format, left and right.
Image side_by_side(const Image& left, const Image& right);

}  // namespace gloam
