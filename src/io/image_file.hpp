#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "base/image.hpp"
#include "base/layer.hpp"
#include "color/encoding.hpp"

namespace gloam {

/// The colour of an image file.
struct Picture {
    Image pixels;  ///< Rgba8, Rgba16, Rgba16f or Rgba32f, upright; alpha is as stored, or 1
    Encoding encoding;
    bool has_alpha = false;
    int jpeg_quality = 95;  ///< from 1 to 100, if it is written as one
};

/// Reads PNG, JPEG, TIFF, Radiance HDR or OpenEXR, whichever the file's first bytes say.
/// With `encoding`, its numbers are taken as that, whatever its tags say.
Picture read_picture(const std::filesystem::path& path, const std::optional<Encoding>& encoding = {});

/// Whole rows of a picture of size `whole`, starting at row `top`.
using StripVisitor = std::function<void(Extent whole, int top, std::span<const glm::vec4> pixels)>;

/// Gives read_picture's pixels from the top down, a strip at a time. Plain Radiance and OpenEXR files are never whole
/// in memory. Throws if the picture holds integers.
void read_float_strips(const std::filesystem::path& path, const StripVisitor& visit);

/// A PNG or JPEG file in memory, with the numbers as they are stored: no profile or orientation applies.
Image decode_texture(std::string_view file);

/// A depth file's numbers as R32f, with no colour conversion: an EXR's Z or Depth layer, else the first channel.
Image read_depth(const std::filesystem::path& path);

/// The Z or Depth layer of a colour file as R32f, if it has one.
std::optional<Image> read_depth_layer(const std::filesystem::path& path);

using Layers = PerLayer<std::optional<Image>>;

/// The layers that `gloam render --buffers` writes, as Rgba32f: those that the file has.
Layers read_layers(const std::filesystem::path& path);

/// A mask as R8: the file's alpha if that varies, else its first channel.
Image read_mask(const std::filesystem::path& path);

/// How a file stores colour.
struct Storage {
    PixelFormat format = PixelFormat::Rgba8;
    Encoding encoding;
};

/// The storage of the file type named by `path`'s extension that best keeps pixels of format `source`.
/// Throws if gloam does not write that type.
Storage storage_for(const std::filesystem::path& path, PixelFormat source);

/// The same for a wanted encoding. Throws, with the types that can, if this one cannot hold it.
Storage storage_for(const std::filesystem::path& path, PixelFormat source, const Encoding& wanted);

/// Writes the type named by the extension. The pixels must be in a format that storage_for gives for it.
/// `depth` (R32f) becomes the Z channel; only OpenEXR takes it and `layers`.
void write_picture(const std::filesystem::path& path, const Picture& picture, const Image* depth = nullptr,
                   const Layers& layers = {});

}  // namespace gloam
