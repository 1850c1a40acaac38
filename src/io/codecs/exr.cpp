#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <mutex>
#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/codecs/chromaticities.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/color_tags.hpp"
#include "io/codecs/exr_layers.hpp"
#include "io/codecs/raw.hpp"

namespace gloam::codecs {
namespace {

namespace fs = std::filesystem;
using Channels = std::span<const ExrChannel>;

/// OpenEXR has one pool for the whole process. If the host program has sized it, that size stands.
int worker_threads() {
    static std::once_flag started;
    std::call_once(started, [] {
        constexpr unsigned most_threads = 16;
        if (Imf::globalThreadCount() > 0) return;
        Imf::setGlobalThreadCount(static_cast<int>(std::min(std::thread::hardware_concurrency(), most_threads)));
    });
    return Imf::globalThreadCount();
}

Extent extent_of(const Imath::Box2i& box) {
    return checked_extent(std::int64_t{box.max.x} - box.min.x + 1, std::int64_t{box.max.y} - box.min.y + 1);
}

/// One channel of an image that covers `window`.
Imf::Slice slice_of(const Image& image, int channel, const Imath::Box2i& window) {
    const FormatTraits format = traits(image.format());
    return Imf::Slice::Make(format.sample_bytes == 2 ? Imf::HALF : Imf::FLOAT,
                            &image.bytes()[channel * format.sample_bytes], window, format.pixel_bytes(),
                            image.row_bytes());
}

std::vector<ExrChannel> flat_channels(const Imf::MultiPartInputFile& file) {
    std::vector<ExrChannel> channels;
    for (int part = 0; part < file.parts(); ++part) {
        const Imf::Header& header = file.header(part);
        if (header.hasType() && Imf::isDeepData(header.type())) continue;
        extent_of(header.displayWindow());
        extent_of(header.dataWindow());
        if (header.hasTileDescription()) checked_extent(header.tileDescription().xSize, header.tileDescription().ySize);
        for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
            channels.push_back(
                {part, channel.name(), header.hasName() ? header.name() : "", header.hasView() ? header.view() : ""});
        }
    }
    if (channels.empty()) fail("deep OpenEXR is not supported; flatten it first");
    return channels;
}

/// Calls `read` with the open file and its channels.
auto with_file(const fs::path& path, auto read) {
    try {
        Imf::MultiPartInputFile file(path.c_str(), worker_threads());
        return read(file, flat_channels(file));
    } catch (const Iex::BaseExc& error) {
        // The library puts a sentence that quotes the path before the cause.
        std::string_view cause = error.what();
        const std::string quoted = path.string() + "\". ";
        if (const auto at = cause.rfind(quoted); at != std::string_view::npos) cause.remove_prefix(at + quoted.size());
        fail("the OpenEXR file is truncated or damaged: {}", cause);
    }
}

void require_last_row(Imf::InputPart input) {
    Imath::Box2i last = input.header().dataWindow();
    if (extent_of(last).area() <= trusted_area) return;
    last.min.y = last.max.y;
    Image row(extent_of(last), PixelFormat::R32f);
    const auto channel = input.header().channels().begin();
    Imf::FrameBuffer slices;
    slices.insert(channel.name(), Imf::Slice::Make(Imf::FLOAT, row.bytes().data(), last, sizeof(float), row.row_bytes(),
                                                   channel.channel().xSampling, channel.channel().ySampling));
    input.setFrameBuffer(slices);
    input.readPixels(last.max.y);
}

/// The data window, with the named channels in order; an empty name leaves its channel zero.
Image read_channels(Imf::MultiPartInputFile& file, int part, std::span<const std::string> names, PixelFormat format) {
    const Imath::Box2i window = file.header(part).dataWindow();
    require_last_row({file, part});
    Image image(extent_of(window), format);
    Imf::FrameBuffer slices;
    for (int channel = 0; channel < std::ssize(names); ++channel) {
        if (!names[channel].empty()) slices.insert(names[channel], slice_of(image, channel, window));
    }
    Imf::InputPart input(file, part);
    input.setFrameBuffer(slices);
    input.readPixels(window.min.y, window.max.y);
    return image;
}

/// Only the library's RGBA interface rebuilds colour from subsampled chroma.
Image read_luminance_chroma(const fs::path& path) {
    Imf::RgbaInputFile file(path.c_str(), worker_threads());
    const Imath::Box2i window = file.dataWindow();
    Image image(extent_of(window), PixelFormat::Rgba16f);
    file.setFrameBuffer(reinterpret_cast<Imf::Rgba*>(slice_of(image, 0, window).base), 1, image.size().width);
    file.readPixels(window.min.y, window.max.y);
    return image;
}

/// The display window, given the data window's pixels.
Image displayed(Image data, const Imf::Header& header, glm::vec4 outside) {
    const Imath::Box2i& from = header.dataWindow();
    const Imath::Box2i& to = header.displayWindow();
    if (from == to) return data;

    const int pixel = traits(data.format()).pixel_bytes();
    Image result(extent_of(to), data.format());
    result.set(0, 0, outside);
    std::byte* first = result.bytes().data();
    copy_strided(first, 0, first + pixel, pixel, result.size().area() - 1, pixel);
    if (!from.intersects(to)) return result;

    const int left = std::max(from.min.x, to.min.x);
    const int columns = std::min(from.max.x, to.max.x) - left + 1;
    for (int y = std::max(from.min.y, to.min.y); y <= std::min(from.max.y, to.max.y); ++y) {
        std::memcpy(&result.row(y - to.min.y)[(left - to.min.x) * pixel],
                    &data.row(y - from.min.y)[(left - from.min.x) * pixel], columns * pixel);
    }
    return result;
}

Image read_as_depth(Imf::MultiPartInputFile& file, const ExrChannel& channel) {
    return displayed(read_channels(file, channel.part, {&channel.name, 1}, PixelFormat::R32f),
                     file.header(channel.part), glm::vec4(std::numeric_limits<float>::infinity()));
}

/// Other programs' "Normal" layers are in spaces of their own, so ours has another name.
std::array<std::string, 3> channel_names(Layer layer) {
    if (layer == Layer::Normals) return {"ViewNormal.X", "ViewNormal.Y", "ViewNormal.Z"};
    const std::string name = layer == Layer::Albedo ? "Albedo" : "Volumetric";
    return {name + ".R", name + ".G", name + ".B"};
}

/// Data may be in a channel of any name.
ExrColor choose_color(Channels channels, Content content) {
    if (const auto color = find_color(channels)) return *color;
    if (content == Content::Data) return {.part = channels[0].part, .rgba{channels[0].name}, .is_gray = true};
    std::vector<std::string> names;
    for (const ExrChannel& channel : channels) names.push_back(channel.name);
    fail("there is no colour (R, G, B or Y) among its channels: {}", joined(names, ", "));
}

Image read_color(const fs::path& path, Imf::MultiPartInputFile& file, const ExrColor& color) {
    const Imf::ChannelList& stored = file.header(color.part).channels();
    if (color.is_gray && stored.findChannel("RY")) {
        if (color.part != 0) fail("luminance and chroma are supported only in a file's first part");
        require_last_row({file, 0});
        return read_luminance_chroma(path);
    }
    const bool is_half = std::ranges::all_of(
        color.rgba, [&](const std::string& name) { return name.empty() || stored[name].type == Imf::HALF; });
    Image image = read_channels(file, color.part, color.rgba, is_half ? PixelFormat::Rgba16f : PixelFormat::Rgba32f);
    if (color.is_gray) spread_gray(image);
    if (color.rgba[3].empty()) make_opaque(image);
    return image;
}

void convert_to_rec709(Image& pixels, const Imf::Header& header) {
    if (!Imf::hasChromaticities(header)) return;
    const auto xy = [](const Imath::V2f& point) { return glm::vec2(point.x, point.y); };
    const Imf::Chromaticities& from = Imf::chromaticities(header);
    convert_from_chromaticities(pixels, {xy(from.red), xy(from.green), xy(from.blue), xy(from.white)});
}

}  // namespace

bool stream_exr(const fs::path& path, const StripVisitor& visit) {
    return with_file(path, [&](Imf::MultiPartInputFile& file, Channels channels) {
        const ExrColor color = choose_color(channels, Content::Color);
        const Imf::Header& header = file.header(color.part);
        const Imath::Box2i window = header.dataWindow();
        if (color.is_gray || window != header.displayWindow()) return false;

        constexpr int strip_rows = 256;  // the tallest block of any compression
        const Extent size = extent_of(window);
        Image strip({size.width, std::min(strip_rows, size.height)}, PixelFormat::Rgba32f);
        Imf::InputPart input(file, color.part);
        for (int top = 0; top < size.height; top += strip_rows) {
            const int rows = std::min(strip_rows, size.height - top);
            const Imath::Box2i part({window.min.x, window.min.y + top}, {window.max.x, window.min.y + top + rows - 1});
            Imf::FrameBuffer slices;
            for (int c = 0; c < 3; ++c) slices.insert(color.rgba[c], slice_of(strip, c, part));
            input.setFrameBuffer(slices);
            input.readPixels(part.min.y, part.max.y);
            convert_to_rec709(strip, header);
            visit(size, top, float_pixels(strip, rows));
        }
        return true;
    });
}

Picture read_exr(const fs::path& path, Content content) {
    return with_file(path, [&](Imf::MultiPartInputFile& file, Channels channels) {
        const ExrColor color = choose_color(channels, content);
        const Imf::Header& header = file.header(color.part);
        const bool has_alpha = !color.rgba[3].empty();
        Image pixels = displayed(read_color(path, file, color), header, {0, 0, 0, has_alpha ? 0 : 1});
        if (content == Content::Color) convert_to_rec709(pixels, header);
        const auto noted = encoding_of_comment(Imf::hasComments(header) ? Imf::comments(header) : "");
        return Picture{std::move(pixels), noted.value_or(Encoding::scene_linear()), has_alpha};
    });
}

Image read_exr_depth(const fs::path& path) {
    return with_file(path, [](Imf::MultiPartInputFile& file, Channels channels) {
        if (const auto depth = find_depth(channels)) return read_as_depth(file, *depth);
        // A file lists its channels by name, but the first to a user is red.
        const auto color = find_color(channels);
        return read_as_depth(file,
                             color && !color->rgba[0].empty() ? ExrChannel{color->part, color->rgba[0]} : channels[0]);
    });
}

std::optional<Image> read_exr_depth_layer(const fs::path& path) {
    return with_file(path, [](Imf::MultiPartInputFile& file, Channels channels) {
        const auto depth = find_depth(channels);
        return depth ? std::optional(read_as_depth(file, *depth)) : std::nullopt;
    });
}

Layers read_exr_layers(const fs::path& path) {
    return with_file(path, [](Imf::MultiPartInputFile& file, Channels channels) {
        Layers layers;
        for (const Layer layer : all_layers) {
            const auto names = channel_names(layer);
            const auto first = std::ranges::find(channels, names[0], &ExrChannel::name);
            if (first == channels.end()) continue;
            layers[layer] = displayed(read_channels(file, first->part, names, PixelFormat::Rgba32f),
                                      file.header(first->part), glm::vec4(0));
        }
        return layers;
    });
}

std::string encode_exr(const Picture& picture, const Image* depth, const Layers& layers) {
    const Extent size = picture.pixels.size();
    if (depth && (depth->size() != size || depth->format() != PixelFormat::R32f)) {
        fail("the depth must be r32f and {}x{}, like the picture", size.width, size.height);
    }
    Imf::Header header(size.width, size.height);
    header.compression() = Imf::ZIP_COMPRESSION;
    if (picture.encoding.transfer == Transfer::ScRgb) {
        Imf::addComments(header, comment_for(picture.encoding));
        Imf::addWhiteLuminance(header, 80);
    }
    Imf::FrameBuffer slices;
    const auto add = [&](const std::string& name, const Image& image, int channel) {
        const Imf::Slice slice = slice_of(image, channel, header.dataWindow());
        header.channels().insert(name, Imf::Channel(slice.type));
        slices.insert(name, slice);
    };
    add("R", picture.pixels, 0);
    add("G", picture.pixels, 1);
    add("B", picture.pixels, 2);
    if (picture.has_alpha) add("A", picture.pixels, 3);
    if (depth) add("Z", *depth, 0);
    for (const Layer layer : all_layers) {
        for (int i = 0; layers[layer] && i < 3; ++i) add(channel_names(layer)[i], *layers[layer], i);
    }

    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header, worker_threads());  // finishes the file as it is destroyed
        file.setFrameBuffer(slices);
        file.writePixels(size.height);
    }
    return stream.str();
}

}  // namespace gloam::codecs
