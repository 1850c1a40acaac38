#include <cstdio>  // jpeglib.h needs it first

#include <jerror.h>
#include <jpeglib.h>

#include <array>
#include <cstdlib>

#include "base/error.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/icc.hpp"
#include "io/codecs/orientation.hpp"
#include "io/codecs/raw.hpp"

namespace gloam::codecs {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int icc_marker = JPEG_APP0 + 2;

/// libjpeg is written to be left by a jump from here, so an exception leaves nothing behind either.
[[noreturn]] void throw_message(j_common_ptr codec) {
    if (codec->err->msg_code == JWRN_JPEG_EOF) fail("the JPEG is truncated");
    std::array<char, JMSG_LENGTH_MAX> text{};
    codec->err->format_message(codec, text.data());
    fail("the JPEG is damaged or unsupported: {}", text.data());
}

/// libjpeg only warns about missing or corrupt data, and fills the gap with grey.
void throw_if_damaged(j_common_ptr codec, int level) {
    const int code = codec->err->msg_code;
    const bool in_header = codec->is_decompressor && reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number == 0;
    const bool harmless =
        code == JWRN_JFIF_MAJOR || code == JWRN_NOT_SEQUENTIAL || (code == JWRN_EXTRANEOUS_DATA && in_header);
    if (level < 0 && !harmless) throw_message(codec);
}

/// A libjpeg compressor or decompressor that throws, and prints nothing.
template <class State>
class Codec : public State {
public:
    Codec() : State{} {
        this->err = jpeg_std_error(&errors_);
        errors_.error_exit = throw_message;
        errors_.emit_message = throw_if_damaged;
    }
    ~Codec() { jpeg_destroy(reinterpret_cast<j_common_ptr>(static_cast<State*>(this))); }
    Codec(const Codec&) = delete;
    Codec& operator=(const Codec&) = delete;

private:
    jpeg_error_mgr errors_{};
};

/// Collects a compressor's output.
struct Destination : jpeg_destination_mgr {
    std::string bytes;

    Destination() : jpeg_destination_mgr{} {
        init_destination = [](j_compress_ptr jpeg) { grow(jpeg); };
        empty_output_buffer = grow;
        term_destination = [](j_compress_ptr) {};
    }

    static boolean grow(j_compress_ptr jpeg) {
        auto& self = *static_cast<Destination*>(jpeg->dest);
        self.free_in_buffer = 1 << 16;
        self.bytes.resize(self.bytes.size() + self.free_in_buffer);
        self.next_output_byte = reinterpret_cast<JOCTET*>(&self.bytes[self.bytes.size() - self.free_in_buffer]);
        return TRUE;
    }
};

int orientation_of(const jpeg_decompress_struct& jpeg) {
    constexpr std::string_view exif_prefix("Exif\0\0", 6);
    for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker; marker = marker->next) {
        const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (data.starts_with(exif_prefix)) return exif_orientation(data.substr(exif_prefix.size()));
    }
    return 1;
}

std::string profile_of(jpeg_decompress_struct& jpeg) {
    JOCTET* data = nullptr;
    unsigned size = 0;
    if (!jpeg_read_icc_profile(&jpeg, &data, &size)) return {};
    return {static_cast<const char*>(owned<void>(data, std::free).get()), size};
}

}  // namespace

Picture decode_jpeg(std::string_view file, Content content) {
    Codec<jpeg_decompress_struct> jpeg;
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(file.data()), file.size());
    for (const int marker : {exif_marker, icc_marker}) jpeg_save_markers(&jpeg, marker, 0xffff);
    jpeg_read_header(&jpeg, TRUE);
    const int orientation = content == Content::Texture ? 1 : orientation_of(jpeg);
    const std::string profile = content == Content::Color ? profile_of(jpeg) : "";

    const Extent size = checked_extent(jpeg.image_width, jpeg.image_height);
    // Huffman coding spends at least a bit on each block.
    if (!jpeg.arith_code && size.area() / DCTSIZE2 / 8 > file.size()) fail("the JPEG is truncated");
    Image pixels(size, PixelFormat::Rgba8);
    const bool is_cmyk = jpeg.out_color_space == JCS_CMYK;
    if (!is_cmyk) jpeg.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&jpeg);
    for (int y = 0; y < pixels.size().height; ++y) {
        auto* row = reinterpret_cast<JSAMPROW>(pixels.row(y).data());
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_decompress(&jpeg);

    (is_cmyk ? convert_from_cmyk : convert_from_profile)(pixels, profile);
    return {upright(std::move(pixels), orientation), Encoding::sdr()};
}

std::string encode_jpeg(const Picture& picture) {
    Destination destination;
    Codec<jpeg_compress_struct> jpeg;
    jpeg_create_compress(&jpeg);
    jpeg.dest = &destination;
    jpeg.image_width = picture.pixels.size().width;
    jpeg.image_height = picture.pixels.size().height;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, picture.jpeg_quality, TRUE);
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;  // 4:4:4

    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < picture.pixels.size().height; ++y) {
        auto* row = reinterpret_cast<JSAMPROW>(const_cast<std::byte*>(picture.pixels.row(y).data()));
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    destination.bytes.resize(destination.bytes.size() - destination.free_in_buffer);
    return std::move(destination.bytes);
}

}  // namespace gloam::codecs
