#include "io/codecs/orientation.hpp"

#include "io/codecs/raw.hpp"

namespace gloam::codecs {

int exif_orientation(std::string_view exif) {
    constexpr std::uint32_t orientation_tag = 0x112;
    constexpr std::size_t entry_bytes = 12;
    const auto number = [&](std::size_t offset, std::size_t bytes) -> std::uint32_t {
        if (offset + bytes > exif.size()) return 0;
        return (exif.starts_with("II") ? little_endian : big_endian)(exif.substr(offset, bytes));
    };
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0; i < number(directory, 2); ++i) {
        const std::size_t entry = directory + 2 + i * entry_bytes;
        if (number(entry, 2) == orientation_tag) return static_cast<int>(number(entry + 8, 2));
    }
    return 1;
}

Image upright(Image stored, int orientation) {
    if (orientation < 2 || orientation > 8) return stored;
    const bool transposed = orientation >= 5;
    const bool from_last_column = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_last_row = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;

    const auto [width, height] = stored.size();
    const int pixel = traits(stored.format()).pixel_bytes();
    const std::byte* corner = &stored.row(from_last_row ? height - 1 : 0)[from_last_column ? (width - 1) * pixel : 0];
    std::ptrdiff_t x_step = from_last_column ? -pixel : pixel;
    std::ptrdiff_t y_step = (from_last_row ? -width : width) * pixel;
    if (transposed) std::swap(x_step, y_step);

    Image result(transposed ? Extent{height, width} : stored.size(), stored.format());
    for (int y = 0; y < result.size().height; ++y) {
        copy_strided(corner + y * y_step, x_step, result.row(y).data(), pixel, result.size().width, pixel);
    }
    return result;
}

}  // namespace gloam::codecs
