#pragma once

#include <string>
#include <string_view>

#include "io/image_file.hpp"

/// One decoder and one encoder for each type of file. They throw the cause alone; image_file.cpp adds the path.
namespace gloam::codecs {

/// Data, such as depth or a mask, is never converted, whatever the file says about its colours. A texture is not
/// turned upright either.
enum class Content { Color, Data, Texture };

Picture decode_png(std::string_view file, Content content);
Picture decode_jpeg(std::string_view file, Content content);
Picture decode_tiff(std::string file, Content content);
Picture decode_radiance(std::string_view file, Content content);

// These take a path because they often need only the header, or one part of a large file.
Picture read_exr(const std::filesystem::path& path, Content content);
Image read_exr_depth(const std::filesystem::path& path);
std::optional<Image> read_exr_depth_layer(const std::filesystem::path& path);
Layers read_exr_layers(const std::filesystem::path& path);

// These give false, having visited nothing, if the file's layout needs all of it at once.
bool stream_radiance(const std::filesystem::path& path, const StripVisitor& visit);
bool stream_exr(const std::filesystem::path& path, const StripVisitor& visit);

/// The first rows of an Rgba32f image.
inline std::span<const glm::vec4> float_pixels(const Image& image, int rows) {
    return {reinterpret_cast<const glm::vec4*>(image.bytes().data()), Extent{image.size().width, rows}.area()};
}

std::string encode_png(const Picture& picture);
std::string encode_jpeg(const Picture& picture);
std::string encode_tiff(const Picture& picture);
std::string encode_radiance(const Picture& picture);
std::string encode_exr(const Picture& picture, const Image* depth, const Layers& layers);

}  // namespace gloam::codecs
