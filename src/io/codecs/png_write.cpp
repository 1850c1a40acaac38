#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <vector>

#include "io/codecs/codecs.hpp"
#include "io/codecs/color_tags.hpp"
#include "io/codecs/raw.hpp"

namespace gloam::codecs {
namespace {

using namespace std::string_literals;

enum class Filter : char { None = 0, Sub = 1 };

struct Compression {
    Filter filter = Filter::Sub;
    int level = 1;
};

/// Appends rows as PNG stores them before compression: the filter's number, then big-endian samples.
void append_rows(std::string& rows, const Picture& picture, int first, int count, Filter filter) {
    const int sample_bytes = traits(picture.pixels.format()).sample_bytes;
    const std::size_t pixel_bytes = (picture.has_alpha ? 4 : 3) * sample_bytes;
    const std::size_t row_bytes = pixel_bytes * picture.pixels.size().width;
    std::vector<char> padded(pixel_bytes + row_bytes);  // the first pixel has zeros to its left
    const std::span row = std::span(padded).subspan(pixel_bytes);

    std::size_t at = rows.size();
    rows.resize(at + count * (1 + row_bytes));
    for (int y = first; y < first + count; ++y, at += 1 + row_bytes) {
        pack_row(picture.pixels, y, picture.has_alpha, row.data());
        if (sample_bytes == 2 && std::endian::native == std::endian::little) {
            for (std::size_t i = 0; i < row_bytes; i += 2) std::swap(row[i], row[i + 1]);
        }
        rows[at] = static_cast<char>(filter);
        if (filter == Filter::Sub) {
            std::ranges::transform(row, std::span(padded).first(row_bytes), &rows[at + 1], std::minus());
        } else {
            std::ranges::copy(row, &rows[at + 1]);
        }
    }
}

/// A zlib stream. Its buffer is left unset, so that the pages that it never reaches cost nothing.
class Deflated {
public:
    Deflated(std::string_view bytes, int level) {
        const auto deflater = owned(libdeflate_alloc_compressor(level), libdeflate_free_compressor);
        const std::size_t bound = libdeflate_zlib_compress_bound(deflater.get(), bytes.size());
        buffer_ = owned(std::malloc(bound), std::free);
        size_ = libdeflate_zlib_compress(deflater.get(), bytes.data(), bytes.size(), buffer_.get(), bound);
    }

    std::string_view bytes() const { return {static_cast<const char*>(buffer_.get()), size_}; }

private:
    std::unique_ptr<void, void (*)(void*)> buffer_{nullptr, nullptr};
    std::size_t size_ = 0;
};

/// The fastest setting that beats what most programs write: unfiltered rows, searched deeply for repeats. Shaded
/// pictures do so as differences at level 1; dithered and patterned ones may not at any. A few rows tell which.
Compression choose_compression(const Picture& picture) {
    constexpr int band_rows = 4;
    constexpr int band_spacing = 270;
    constexpr double sampling_margin = 1.04;
    const int height = picture.pixels.size().height;
    const auto trial_ratio = [&](Compression compression) {
        std::string rows;
        for (int y = std::min(band_spacing, height) / 2; y < height; y += band_spacing) {
            append_rows(rows, picture, y, std::min(band_rows, height - y), compression.filter);
        }
        return static_cast<double>(Deflated(rows, compression.level).bytes().size()) / rows.size();
    };
    constexpr Compression thorough{Filter::None, 7};
    const double ratio_to_beat = trial_ratio(thorough);
    // Flat pictures repeat over more rows than a trial sees, and cost little at any level.
    const bool is_flat = ratio_to_beat < 0.15;
    for (const int level : {1, 3, 6}) {
        if (is_flat && level < 6) continue;
        if (trial_ratio({Filter::Sub, level}) * sampling_margin < ratio_to_beat) return {Filter::Sub, level};
    }
    return thorough;
}

std::string big_endian_bytes(std::uint32_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    file.append(big_endian_bytes(data.size())).append(type).append(data);
    const std::size_t checked = type.size() + data.size();
    file += big_endian_bytes(libdeflate_crc32(0, &file[file.size() - checked], checked));
}

void append_color_tags(std::string& file, const Encoding& encoding) {
    if (encoding.transfer == Transfer::Srgb) return append_chunk(file, "sRGB", "\0"s);
    const auto points = code_points_of(encoding);
    if (!points) return append_chunk(file, "tEXt", "Comment\0"s + comment_for(encoding));
    append_chunk(file, "cICP",
                 std::string{static_cast<char>(points->primaries), static_cast<char>(points->transfer), 0, 1});
    if (encoding.transfer != Transfer::Pq) return;

    // The mastering display: Rec.2020 and D65 in steps of 0.00002, and its peak and black in 0.0001 cd/m^2.
    std::string display;
    for (const auto& [x, y] : {std::pair(35400u, 14600u), {8500u, 39850u}, {6550u, 2300u}, {15635u, 16450u}})
        display += big_endian_bytes(x << 16 | y);
    append_chunk(file, "mDCV", display + big_endian_bytes(encoding.peak_luminance * 1e4) + big_endian_bytes(1));
}

}  // namespace

std::string encode_png(const Picture& picture) {
    const auto [width, height] = picture.pixels.size();
    const Compression compression = choose_compression(picture);
    std::string file;
    append_rows(file, picture, 0, height, compression.filter);
    const Deflated stream(file, compression.level);

    const char bit_depth = picture.pixels.format() == PixelFormat::Rgba16 ? 16 : 8;
    const char color_type = picture.has_alpha ? 6 : 2;
    file.assign("\x89PNG\r\n\x1a\n");  // reuses the rows' memory
    append_chunk(file, "IHDR", big_endian_bytes(width) + big_endian_bytes(height) + bit_depth + color_type + "\0\0\0"s);
    append_color_tags(file, picture.encoding);
    constexpr std::size_t longest_chunk = 1 << 22;  // readers limit a chunk's size
    for (std::size_t at = 0; at < stream.bytes().size(); at += longest_chunk) {
        append_chunk(file, "IDAT", stream.bytes().substr(at, longest_chunk));
    }
    append_chunk(file, "IEND", "");
    return file;
}

}  // namespace gloam::codecs
