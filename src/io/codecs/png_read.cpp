#include <libdeflate.h>
#include <spng.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "base/error.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/color_tags.hpp"
#include "io/codecs/icc.hpp"
#include "io/codecs/orientation.hpp"
#include "io/codecs/raw.hpp"

namespace gloam::codecs {
namespace {

struct Chunk {
    std::string_view type;
    std::string_view data;
};

/// Every chunk up to the last, with checksums verified.
std::vector<Chunk> chunks_of(std::string_view file) {
    constexpr std::size_t signature_bytes = 8;
    constexpr std::size_t frame_bytes = 12;  // length, type and checksum
    std::vector<Chunk> chunks;
    file.remove_prefix(std::min(file.size(), signature_bytes));
    while (chunks.empty() || chunks.back().type != "IEND") {
        const std::size_t length = big_endian(file.substr(0, 4));
        if (file.size() < frame_bytes || length > file.size() - frame_bytes) fail("the PNG is truncated");
        if (libdeflate_crc32(0, &file[4], 4 + length) != big_endian(file.substr(8 + length, 4))) {
            fail("the PNG is damaged: a checksum is wrong");
        }
        chunks.push_back({file.substr(4, 4), file.substr(8, length)});
        file.remove_prefix(frame_bytes + length);
    }
    return chunks;
}

std::optional<std::string_view> find_chunk(std::span<const Chunk> chunks, std::string_view type) {
    const auto found = std::ranges::find(chunks, type, &Chunk::type);
    return found == chunks.end() ? std::nullopt : std::optional(found->data);
}

void check(int status) {
    if (status != SPNG_OK) fail("the PNG is damaged: {}", spng_strerror(status));
}

// One pixel in the low half of a vector register, widened so that differences fit. Compilers make poor code of
// vectors narrower than the register.
using Pixel [[gnu::vector_size(16)]] = std::int16_t;
using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
using Words [[gnu::vector_size(16)]] = std::uint32_t;
static_assert(std::endian::native == std::endian::little);

Pixel load_pixel(const void* from) {
    std::uint32_t word = 0;
    std::memcpy(&word, from, sizeof word);
    const auto bytes = std::bit_cast<Bytes>(Words{word});
    return std::bit_cast<Pixel>(
        __builtin_shufflevector(bytes, Bytes{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

void store_pixel(void* to, Pixel pixel) {
    const auto wide = std::bit_cast<Bytes>(pixel);
    const Bytes bytes = __builtin_shufflevector(wide, wide, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    std::memcpy(to, &bytes, sizeof(std::uint32_t));
}

Pixel paeth(Pixel left, Pixel above, Pixel corner) {
    const auto max = [](Pixel a, Pixel b) { return a > b ? a : b; };
    const auto distance = [&](Pixel a, Pixel b) { return max(a - b, b - a); };
    const Pixel to_left = distance(above, corner);
    const Pixel to_above = distance(left, corner);
    const Pixel to_corner = distance(left, corner + corner - above);
    const Pixel nearer = to_above < to_corner ? to_above : to_corner;
    return to_left > nearer ? (to_above > to_corner ? corner : above) : left;
}

/// Undoes one row's filter, and widens it to RGBA. Reads one byte past an RGB row.
void unfilter_row(const char* row, int channels, const std::byte* row_above, std::span<std::byte> out) {
    const auto unfilter = [&](auto predict) {
        const Pixel opaque{0, 0, 0, static_cast<std::int16_t>(channels == 3 ? 255 : 0)};
        const char* from = row + 1;
        Pixel left{};
        Pixel corner{};
        for (std::size_t i = 0; i < out.size(); i += 4, from += channels) {
            const Pixel above = load_pixel(row_above + i);
            left = (load_pixel(from) + predict(left, above, corner)) & 255;
            corner = above;
            store_pixel(&out[i], left | opaque);
        }
    };
    switch (row[0]) {
        case SPNG_FILTER_NONE: return unfilter([](Pixel, Pixel, Pixel) { return Pixel{}; });
        case SPNG_FILTER_SUB: return unfilter([](Pixel left, Pixel, Pixel) { return left; });
        case SPNG_FILTER_UP: return unfilter([](Pixel, Pixel above, Pixel) { return above; });
        case SPNG_FILTER_AVERAGE: return unfilter([](Pixel left, Pixel above, Pixel) { return (left + above) >> 1; });
        case SPNG_FILTER_PAETH: return unfilter([](Pixel a, Pixel b, Pixel c) { return paeth(a, b, c); });
        default: check(SPNG_EFILTER);
    }
}

/// Plain 8-bit RGB and RGBA, as nearly all frames are: libdeflate is much faster than the zlib under libspng.
/// Returns false if the stream is irregular, which leaves the verdict to libspng.
bool decode_truecolor(std::span<const Chunk> chunks, int channels, Image& image) {
    std::string stream;
    stream.reserve(chunks.back().data.data() - chunks.front().data.data());
    for (const Chunk& chunk : chunks) {
        if (chunk.type == "IDAT") stream += chunk.data;
    }
    const std::size_t row_bytes = 1 + image.size().width * channels;
    std::string rows(row_bytes * image.size().height, '\0');  // its terminator is the byte past the last row
    const auto inflater = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (libdeflate_zlib_decompress(inflater.get(), stream.data(), stream.size(), rows.data(), rows.size(), nullptr) !=
        LIBDEFLATE_SUCCESS) {
        return false;
    }
    const std::vector<std::byte> zeros(image.row_bytes());
    for (int y = 0; y < image.size().height; ++y) {
        unfilter_row(&rows[y * row_bytes], channels, y > 0 ? image.row(y - 1).data() : zeros.data(), image.row(y));
    }
    return true;
}

/// The four bytes are ITU-T H.273 code points: primaries, transfer function, matrix and full range.
Encoding encoding_from_cicp(std::string_view cicp) {
    if (cicp.size() != 4) fail("the PNG is damaged: its cICP chunk has the wrong size");
    const int primaries = static_cast<std::uint8_t>(cicp[0]);
    const int transfer = static_cast<std::uint8_t>(cicp[1]);
    if (cicp[2] != 0 || cicp[3] != 1) fail("narrow-range and YCbCr PNG are not supported; save it as full-range RGB");
    if (const auto encoding = encoding_of(CodePoints{primaries, transfer})) return *encoding;
    fail("this colour space (cICP primaries {}, transfer {}) is not supported; save it as sRGB, or Rec.2020 PQ or HLG",
         primaries, transfer);
}

std::optional<Encoding> encoding_from_text(std::span<const Chunk> chunks) {
    for (const Chunk& chunk : chunks) {
        if (chunk.type != "tEXt") continue;
        if (const auto encoding = encoding_of_comment(chunk.data.substr(chunk.data.find('\0') + 1))) return encoding;
    }
    return std::nullopt;
}

}  // namespace

Picture decode_png(std::string_view file, Content content) {
    const std::vector<Chunk> chunks = chunks_of(file);
    const auto png = owned(spng_ctx_new(0), spng_ctx_free);
    check(spng_set_png_buffer(png.get(), file.data(), file.size()));
    spng_ihdr header{};
    check(spng_get_ihdr(png.get(), &header));

    const bool is_deep = header.bit_depth == 16;
    const bool has_key = find_chunk(chunks, "tRNS").has_value();
    const bool is_rgb = header.color_type == SPNG_COLOR_TYPE_TRUECOLOR;
    const bool is_rgba = header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    const Extent size = checked_extent(header.width, header.height);
    constexpr std::size_t best_deflate_ratio = 1032;
    const int samples = is_rgba ? 4 : is_rgb ? 3 : 1;
    if (size.area() * samples * header.bit_depth / 8 > file.size() * best_deflate_ratio)
        fail("the PNG is damaged: it is too short for {}x{} pixels", size.width, size.height);
    Picture picture{.pixels{size, is_deep ? PixelFormat::Rgba16 : PixelFormat::Rgba8},
                    .encoding = Encoding::sdr(),
                    .has_alpha = has_key || is_rgba || header.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA};

    const bool is_plain = (is_rgb || is_rgba) && !is_deep && !has_key && header.interlace_method == 0;
    if (!is_plain || !decode_truecolor(chunks, is_rgb ? 3 : 4, picture.pixels)) {
        const auto out = picture.pixels.bytes();
        check(spng_decode_image(png.get(), out.data(), out.size(), is_deep ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8,
                                SPNG_DECODE_TRNS));
    }

    if (content == Content::Color) {
        if (const auto cicp = find_chunk(chunks, "cICP")) {
            picture.encoding = encoding_from_cicp(*cicp);
        } else if (const auto noted = encoding_from_text(chunks); noted && noted->transfer == Transfer::Log) {
            picture.encoding = *noted;
        } else if (find_chunk(chunks, "iCCP")) {
            spng_iccp icc{};
            if (spng_get_iccp(png.get(), &icc) != SPNG_OK) fail("the embedded ICC profile is damaged");
            convert_from_profile(picture.pixels, {icc.profile, icc.profile_len});
        }
    }
    if (content == Content::Texture) return picture;
    picture.pixels = upright(std::move(picture.pixels), exif_orientation(find_chunk(chunks, "eXIf").value_or("")));
    return picture;
}

}  // namespace gloam::codecs
