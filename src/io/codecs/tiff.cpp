#include <algorithm>
#include <bit>
#include <vector>

#include "base/error.hpp"
#include "io/alpha.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/color_tags.hpp"
#include "io/codecs/icc.hpp"
#include "io/codecs/orientation.hpp"
#include "io/codecs/raw.hpp"
#include "io/codecs/tiff_file.hpp"

namespace gloam::codecs {
namespace {

struct Layout {
    Extent size;
    int bits = 0;
    int samples = 0;  ///< per pixel
    int sample_format = 0;
    int photometric = 0;
    int orientation = 0;
    bool planar = false;

    bool is_gray() const { return photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_MINISWHITE; }
    bool is_cmyk() const { return photometric == PHOTOMETRIC_SEPARATED; }
    int colors() const { return is_gray() || photometric == PHOTOMETRIC_PALETTE ? 1 : is_cmyk() ? 4 : 3; }
    bool has_alpha() const { return samples > colors(); }
};

Layout layout_of(const TiffFile& tiff) {
    const auto field = [&](std::uint32_t tag, std::uint16_t fallback) { return tiff.field(tag, fallback); };
    const int samples = field(TIFFTAG_SAMPLESPERPIXEL, 1);
    const Layout layout{
        .size = checked_extent(tiff.field(TIFFTAG_IMAGEWIDTH, 0u), tiff.field(TIFFTAG_IMAGELENGTH, 0u)),
        .bits = field(TIFFTAG_BITSPERSAMPLE, 1),
        .samples = samples,
        .sample_format = field(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT),
        .photometric = field(TIFFTAG_PHOTOMETRIC, samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB),
        .orientation = field(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT),
        .planar = field(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE};

    switch (layout.photometric) {
        case PHOTOMETRIC_MINISWHITE:
        case PHOTOMETRIC_MINISBLACK:
        case PHOTOMETRIC_RGB:
        case PHOTOMETRIC_PALETTE:
        case PHOTOMETRIC_YCBCR: break;
        case PHOTOMETRIC_SEPARATED:
            if (samples == 4 && field(TIFFTAG_INKSET, INKSET_CMYK) == INKSET_CMYK) break;
            fail("CMYK TIFF with alpha or other inks is not supported; save it as RGB");
        case PHOTOMETRIC_CIELAB: fail("Lab TIFF is not supported; save it as RGB");
        default: fail("TIFF photometric interpretation {} is not supported; save it as RGB", layout.photometric);
    }
    constexpr int most_samples = 64;
    if (samples < layout.colors() || samples > most_samples) fail("the TIFF has {} samples a pixel", samples);
    return layout;
}

PixelFormat format_of(const Layout& layout) {
    const bool is_float = layout.sample_format == SAMPLEFORMAT_IEEEFP;
    const bool is_unsigned = layout.sample_format == SAMPLEFORMAT_UINT;
    if (is_unsigned && layout.bits == 8) return PixelFormat::Rgba8;
    if (is_unsigned && layout.bits == 16) return PixelFormat::Rgba16;
    if (is_float && layout.bits == 16) return PixelFormat::Rgba16f;
    if (is_float && layout.bits == 32) return PixelFormat::Rgba32f;
    const char* integer = is_unsigned ? "integer" : "signed or complex";
    fail("TIFF with {}-bit {} samples is not supported", layout.bits, is_float ? "float" : integer);
}

/// The size of a tile or a strip.
Extent block_size(const TiffFile& tiff, Extent image) {
    if (TIFFIsTiled(tiff.get())) {
        return checked_extent(tiff.field(TIFFTAG_TILEWIDTH, 0u), tiff.field(TIFFTAG_TILELENGTH, 0u));
    }
    return checked_extent(image.width, std::min<std::uint32_t>(tiff.field(TIFFTAG_ROWSPERSTRIP, ~0u), image.height));
}

/// Unlike a vector, it costs memory only as far as it is written.
auto block_buffer(tmsize_t bytes) {
    return owned(_TIFFmalloc(bytes), _TIFFfree);
}

void require_last_block(const TiffFile& tiff, Extent image) {
    if (std::max(image.area(), block_size(tiff, image).area()) <= trusted_area) return;
    TIFF* handle = tiff.get();
    const bool is_tiled = TIFFIsTiled(handle) != 0;
    const tmsize_t bytes = is_tiled ? TIFFTileSize(handle) : TIFFStripSize(handle);
    const std::uint32_t last = (is_tiled ? TIFFNumberOfTiles(handle) : TIFFNumberOfStrips(handle)) - 1;
    tiff.check(bytes > 0);
    tiff.check((is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(handle, last, block_buffer(bytes).get(), bytes) >
               0);
}

/// Copies one of the file's samples from every tile or strip that holds it, or all of them if they are interleaved.
void read_plane(const TiffFile& tiff, const Layout& layout, int plane, Image& image) {
    TIFF* handle = tiff.get();
    const Extent block = block_size(tiff, layout.size);
    const int sample_bytes = layout.bits / 8;
    const int step = (layout.planar ? 1 : layout.samples) * sample_bytes;
    const int used_samples = layout.planar ? 1 : layout.colors() + layout.has_alpha();
    std::vector<std::byte> buffer(block.area() * step);

    for (int top = 0; top < layout.size.height; top += block.height) {
        const int rows = std::min(block.height, layout.size.height - top);
        for (int left = 0; left < layout.size.width; left += block.width) {
            const tmsize_t read = TIFFIsTiled(handle)
                                      ? TIFFReadEncodedTile(handle, TIFFComputeTile(handle, left, top, 0, plane),
                                                            buffer.data(), std::ssize(buffer))
                                      : TIFFReadEncodedStrip(handle, TIFFComputeStrip(handle, top, plane),
                                                             buffer.data(), std::ssize(buffer));
            const std::ptrdiff_t row_bytes = block.width * step;
            tiff.check(read >= rows * row_bytes);
            for (int y = 0; y < rows; ++y) {
                for (int sample = 0; sample < used_samples; ++sample) {
                    const int channel = plane + sample < layout.colors() ? plane + sample : 3;
                    copy_strided(&buffer[y * row_bytes + sample * sample_bytes], step,
                                 &image.row(top + y)[(4 * left + channel) * sample_bytes], 4 * sample_bytes,
                                 std::min(block.width, layout.size.width - left), sample_bytes);
                }
            }
        }
    }
}

/// From amounts of ink to the light that they leave.
void invert(Image& image, bool alpha_too) {
    for (int y = 0; y < image.size().height; ++y) {
        for (int x = 0; x < image.size().width; ++x) {
            const glm::vec4 ink = image.at(x, y);
            image.set(x, y, {1 - ink.r, 1 - ink.g, 1 - ink.b, alpha_too ? 1 - ink.a : ink.a});
        }
    }
}

Image read_samples(const TiffFile& tiff, const Layout& layout) {
    Image image(layout.size, format_of(layout));
    const int planes = layout.planar ? layout.colors() + layout.has_alpha() : 1;
    for (int plane = 0; plane < planes; ++plane) read_plane(tiff, layout, plane, image);
    if (layout.is_cmyk()) {
        invert(image, true);
        return converted(image, PixelFormat::Rgba8);
    }
    if (!layout.has_alpha()) make_opaque(image);
    if (layout.is_gray()) spread_gray(image);
    if (layout.photometric == PHOTOMETRIC_MINISWHITE) invert(image, false);
    return image;
}

/// Palettes, YCbCr and grey of under 8 bits, which libtiff expands itself.
Image read_expanded(const TiffFile& tiff, const Layout& layout) {
    static_assert(std::endian::native == std::endian::little, "libtiff packs red into a word's low byte");
    if (layout.has_alpha()) fail("TIFF with alpha is supported only as RGB or grey of 8 bits or more");
    Image image(layout.size, PixelFormat::Rgba8);
    // Asking for the file's own orientation keeps libtiff from flipping; it cannot transpose.
    tiff.check(TIFFReadRGBAImageOriented(tiff.get(), layout.size.width, layout.size.height,
                                         reinterpret_cast<std::uint32_t*>(image.bytes().data()), layout.orientation,
                                         1) == 1);
    return image;
}

int alpha_kind(const TiffFile& tiff) {
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    return TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds) && count > 0 ? kinds[0]
                                                                                       : EXTRASAMPLE_UNSPECIFIED;
}

std::string_view profile_of(const TiffFile& tiff) {
    std::uint32_t size = 0;
    const char* data = nullptr;
    TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &size, &data);
    return {data, size};
}

}  // namespace

Picture decode_tiff(std::string file, Content content) {
    const TiffFile tiff(std::move(file), "r");
    const Layout layout = layout_of(tiff);
    require_last_block(tiff, layout.size);
    const bool is_plain =
        layout.bits >= 8 && (layout.is_gray() || layout.is_cmyk() || layout.photometric == PHOTOMETRIC_RGB);
    Image pixels = is_plain ? read_samples(tiff, layout) : read_expanded(tiff, layout);
    const bool is_float = traits(pixels.format()).is_float;
    const auto noted = encoding_of_comment(tiff.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""));
    if (layout.is_cmyk()) {
        convert_from_cmyk(pixels, profile_of(tiff));
    } else if (content == Content::Color) {
        if (!is_float && alpha_kind(tiff) == EXTRASAMPLE_ASSOCALPHA) unpremultiply(pixels);
        if (is_float && alpha_kind(tiff) == EXTRASAMPLE_UNASSALPHA) premultiply(pixels);
        if (!noted) convert_from_profile(pixels, profile_of(tiff));
    }
    return {upright(std::move(pixels), layout.orientation),
            noted.value_or(is_float ? Encoding::scene_linear() : Encoding::sdr()), layout.has_alpha()};
}

std::string encode_tiff(const Picture& picture) {
    constexpr int strip_rows = 32;
    constexpr std::size_t classic_limit = 0xf000'0000;  // offsets have 32 bits, unless the file is BigTIFF
    const auto [width, height] = picture.pixels.size();
    const FormatTraits format = traits(picture.pixels.format());
    const int samples = picture.has_alpha ? 4 : 3;

    TiffFile tiff({}, picture.pixels.bytes().size() < classic_limit ? "w" : "w8");
    const auto set = [&](std::uint32_t tag, auto... values) { tiff.check(TIFFSetField(tiff.get(), tag, values...)); };
    set(TIFFTAG_IMAGEWIDTH, width);
    set(TIFFTAG_IMAGELENGTH, height);
    set(TIFFTAG_SAMPLESPERPIXEL, samples);
    set(TIFFTAG_BITSPERSAMPLE, 8 * format.sample_bytes);
    set(TIFFTAG_SAMPLEFORMAT, format.is_float ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_ROWSPERSTRIP, strip_rows);
    set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    set(TIFFTAG_ZIPQUALITY, 1);
    set(TIFFTAG_PREDICTOR, format.is_float ? PREDICTOR_FLOATINGPOINT : PREDICTOR_HORIZONTAL);
    const std::uint16_t kind = format.is_float ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA;
    if (picture.has_alpha) set(TIFFTAG_EXTRASAMPLES, 1, &kind);
    if (const std::string comment = comment_for(picture.encoding); !comment.empty())
        set(TIFFTAG_IMAGEDESCRIPTION, comment.c_str());
    if (picture.encoding.primaries == Primaries::Rec2020) {
        const std::string profile = hdr_profile(picture.encoding);
        set(TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(profile.size()), profile.data());
    }

    const std::ptrdiff_t row_bytes = width * samples * format.sample_bytes;
    std::vector<std::byte> strip(strip_rows * row_bytes);
    for (int top = 0; top < height; top += strip_rows) {
        const int rows = std::min(strip_rows, height - top);
        for (int y = 0; y < rows; ++y) pack_row(picture.pixels, top + y, picture.has_alpha, &strip[y * row_bytes]);
        tiff.check(TIFFWriteEncodedStrip(tiff.get(), top / strip_rows, strip.data(), rows * row_bytes) >= 0);
    }
    return tiff.close();
}

}  // namespace gloam::codecs
