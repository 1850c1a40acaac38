#include "io/image_file.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "io/codecs/codecs.hpp"
#include "io/file_type.hpp"

namespace gloam {
namespace {

namespace fs = std::filesystem;
using namespace codecs;

constexpr std::string_view png_signature = "\x89PNG";
constexpr std::string_view jpeg_signature = "\xff\xd8\xff";

enum class FileType { Png, Jpeg, Tiff, Radiance, Exr };

/// Runs `action`, and turns whatever it or a library throws into one Error that starts with the path.
auto naming(const fs::path& path, auto action) {
    try {
        return action();
    } catch (const std::bad_alloc&) {
        fail("{}: not enough memory for this image", path.string());
    } catch (const std::exception& error) {
        if (std::string_view(error.what()).starts_with(path.string() + ": ")) throw Error(error.what());
        fail("{}: {}", path.string(), error.what());
    }
}

FileType type_by_content(const fs::path& path) {
    require_file(path);
    std::ifstream stream(path, std::ios::binary);
    if (!stream) fail("cannot read: {}", std::strerror(errno));
    std::string start(4, '\0');
    // The kernel's own files state no size, and reading one may wait for ever.
    if (fs::file_size(path) == 0) fail("the file is empty");
    stream.read(start.data(), std::ssize(start));

    using namespace std::string_view_literals;
    if (start == png_signature) return FileType::Png;
    if (start.starts_with(jpeg_signature)) return FileType::Jpeg;
    if (start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv) return FileType::Tiff;
    if (start.starts_with("#?")) return FileType::Radiance;
    if (start == "v/1\x01") return FileType::Exr;
    fail("not a PNG, JPEG, TIFF, Radiance HDR or OpenEXR image");
}

FileType type_by_extension(const fs::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".png") return FileType::Png;
    if (extension == ".jpg" || extension == ".jpeg") return FileType::Jpeg;
    if (extension == ".tif" || extension == ".tiff") return FileType::Tiff;
    if (extension == ".hdr") return FileType::Radiance;
    if (extension == ".exr") return FileType::Exr;
    fail("{}: cannot write this type of image; the name must end in .png, .jpg, .jpeg, .tif, .tiff, .hdr or .exr",
         path.string());
}

Picture decode(const fs::path& path, Content content) {
    switch (type_by_content(path)) {
        case FileType::Png: return decode_png(read_file(path), content);
        case FileType::Jpeg: return decode_jpeg(read_file(path), content);
        case FileType::Tiff: return decode_tiff(read_file(path), content);
        case FileType::Radiance: return decode_radiance(read_file(path), content);
        case FileType::Exr: return read_exr(path, content);
    }
    throw std::logic_error("unknown file type");
}

std::string encode(FileType type, const Picture& picture, const Image* depth, const Layers& layers) {
    switch (type) {
        case FileType::Png: return encode_png(picture);
        case FileType::Jpeg: return encode_jpeg(picture);
        case FileType::Tiff: return encode_tiff(picture);
        case FileType::Radiance: return encode_radiance(picture);
        case FileType::Exr: return encode_exr(picture, depth, layers);
    }
    throw std::logic_error("unknown file type");
}

bool needs_floats(const Encoding& encoding) {
    return encoding.transfer == Transfer::Linear || encoding.transfer == Transfer::ScRgb;
}

/// Throws unless the type can hold the encoding, and say so in its tags.
void require_can_hold(FileType type, const Encoding& encoding) {
    const std::string_view name = name_of(encoding);
    if (name.empty()) fail("no type of file has a tag for this encoding");
    const bool fits = type == FileType::Tiff || (type == FileType::Jpeg && name == "srgb") ||
                      (type == FileType::Radiance && name == "linear") ||
                      type == (needs_floats(encoding) ? FileType::Exr : FileType::Png);
    if (!fits)
        fail("this type of file cannot hold {}; write {} or .tif", name, needs_floats(encoding) ? ".exr" : ".png");
}

bool succeeds(FileType (*find_type)(const fs::path&), const fs::path& path) {
    try {
        find_type(path);
        return true;
    } catch (const Error&) {
        return false;
    }
}

bool alpha_varies(const Image& image) {
    const float first = image.at(0, 0).a;
    for (int y = 0; y < image.size().height; ++y) {
        for (int x = 0; x < image.size().width; ++x) {
            if (image.at(x, y).a != first) return true;
        }
    }
    return false;
}

Image alpha_as_mask(const Image& image) {
    Image mask(image.size(), PixelFormat::R8);
    for (int y = 0; y < image.size().height; ++y) {
        for (int x = 0; x < image.size().width; ++x) mask.set(x, y, glm::vec4(image.at(x, y).a));
    }
    return mask;
}

}  // namespace

Picture read_picture(const fs::path& path, const std::optional<Encoding>& encoding) {
    Picture picture = naming(path, [&] { return decode(path, encoding ? Content::Data : Content::Color); });
    picture.encoding = encoding.value_or(picture.encoding);
    return picture;
}

void read_float_strips(const fs::path& path, const StripVisitor& visit) {
    naming(path, [&] {
        const FileType type = type_by_content(path);
        if (type == FileType::Radiance && stream_radiance(path, visit)) return;
        if (type == FileType::Exr && stream_exr(path, visit)) return;
        const Image stored = decode(path, Content::Color).pixels;
        if (!traits(stored.format()).is_float)
            fail("integers cannot hold the range of light; give an .hdr or .exr file");
        visit(stored.size(), 0, float_pixels(converted(stored, PixelFormat::Rgba32f), stored.size().height));
    });
}

Image decode_texture(std::string_view file) {
    if (file.starts_with(png_signature)) return decode_png(file, Content::Texture).pixels;
    if (file.starts_with(jpeg_signature)) return decode_jpeg(file, Content::Texture).pixels;
    fail("not a PNG or JPEG image");
}

bool has_image_extension(const fs::path& path) {
    return succeeds(type_by_extension, path);
}

bool can_hold_alpha(const fs::path& path) {
    const FileType type = type_by_extension(path);
    return type != FileType::Jpeg && type != FileType::Radiance;
}

bool has_image_content(const fs::path& path) {
    return succeeds(type_by_content, path);
}

Image read_depth(const fs::path& path) {
    return naming(path, [&] {
        if (type_by_content(path) == FileType::Exr) return read_exr_depth(path);
        return converted(decode(path, Content::Data).pixels, PixelFormat::R32f);
    });
}

std::optional<Image> read_depth_layer(const fs::path& path) {
    return naming(path,
                  [&] { return type_by_content(path) == FileType::Exr ? read_exr_depth_layer(path) : std::nullopt; });
}

Layers read_layers(const fs::path& path) {
    return naming(path, [&] { return type_by_content(path) == FileType::Exr ? read_exr_layers(path) : Layers{}; });
}

Image read_mask(const fs::path& path) {
    return naming(path, [&] {
        const Picture picture = decode(path, Content::Data);
        if (picture.has_alpha && alpha_varies(picture.pixels)) return alpha_as_mask(picture.pixels);
        return converted(picture.pixels, PixelFormat::R8);
    });
}

Storage storage_for(const fs::path& path, PixelFormat source) {
    const FormatTraits from = traits(source);
    const Storage integer{!from.is_float && from.sample_bytes == 2 ? PixelFormat::Rgba16 : PixelFormat::Rgba8,
                          Encoding::sdr()};
    // A half's 11 significant bits hold every 8-bit code, but not every 16-bit one.
    const bool fits_half = from.sample_bytes == (from.is_float ? 2 : 1);
    const Storage floating{fits_half ? PixelFormat::Rgba16f : PixelFormat::Rgba32f, Encoding::scene_linear()};

    switch (type_by_extension(path)) {
        case FileType::Png: return integer;
        case FileType::Jpeg: return {PixelFormat::Rgba8, Encoding::sdr()};
        case FileType::Tiff: return from.is_float ? floating : integer;
        case FileType::Radiance: return {PixelFormat::Rgba32f, Encoding::scene_linear()};
        case FileType::Exr: return floating;
    }
    throw std::logic_error("unknown file type");
}

Storage storage_for(const fs::path& path, PixelFormat source, const Encoding& wanted) {
    naming(path, [&] { require_can_hold(type_by_extension(path), wanted); });
    const PixelFormat usual = storage_for(path, source).format;
    if (needs_floats(wanted)) return {traits(usual).is_float ? usual : PixelFormat::Rgba32f, wanted};
    const bool fits_eight_bits = usual == PixelFormat::Rgba8 && wanted.transfer == Transfer::Srgb;
    return {fits_eight_bits ? usual : PixelFormat::Rgba16, wanted};
}

void write_picture(const fs::path& path, const Picture& picture, const Image* depth, const Layers& layers) {
    naming(path, [&] {
        const FileType type = type_by_extension(path);
        const PixelFormat format = picture.pixels.format();
        const Storage storage = storage_for(path, format);
        if (picture.pixels.bytes().empty()) fail("the picture has no pixels");
        if (format != storage.format) fail("this type of file cannot hold {} pixels", traits(format).name);
        require_can_hold(type, picture.encoding);
        if (needs_floats(picture.encoding) != traits(format).is_float)
            fail("{} pixels cannot be stored as {}", traits(format).name, name_of(picture.encoding));
        write_file(path, encode(type, picture, depth, layers));
    });
}

}  // namespace gloam
