#include <cstring>

#include "api/boundary.hpp"
#include "base/error.hpp"
#include "graph/builder.hpp"
#include "host/local_services.hpp"
#include "host/processor.hpp"

namespace gloam::api {
namespace {

ColorFormat color_in_memory(const gloam_color_format& format) {
    const CallersColor given = color_from(format);
    if (given.raw != gpu::to_vulkan(given.color.format))
        fail("pixels in memory are RGBA of 8, 16 or 32 bits each, not VkFormat {}", static_cast<int>(format.format));
    return given.color;
}

std::size_t stride_from(std::size_t given, Extent size, PixelFormat format) {
    const std::size_t row = static_cast<std::size_t>(size.width) * traits(format).pixel_bytes();
    if (given != 0 && given < row) fail("a stride is {} bytes, but a row has {}", given, row);
    return given != 0 ? given : row;
}

Image image_from(const void* rows, std::size_t stride, Extent size, PixelFormat format) {
    stride = stride_from(stride, size, format);
    Image image(size, format);
    for (int y = 0; y < size.height; ++y)
        std::memcpy(image.row(y).data(), static_cast<const std::byte*>(rows) + y * stride, image.row_bytes());
    return image;
}

}  // namespace

Status Look::apply(const Pixels& pixels) const noexcept {
    return guarded([&] {
        if (pixels.input == nullptr || pixels.output == nullptr) fail("the pixels need an input and an output");
        const Extent size = size_from(pixels.width, pixels.height);
        const ColorFormat input = color_in_memory(pixels.input_format);
        const ColorFormat output = color_in_memory(output_or(pixels.output_format, pixels.input_format));
        const std::size_t output_stride = stride_from(pixels.output_stride, size, output.format);
        require_time(pixels.time);

        gloam::Frame frame{
            .picture = {image_from(pixels.input, pixels.input_stride, size, input.format), input.encoding, true},
            .state = {camera_from(pixels.camera), pixels.time}};
        if (pixels.depth != nullptr) frame.depth = image_from(pixels.depth, 0, size, PixelFormat::R32f);
        const PerLayer<const float*> layers{{pixels.normals, pixels.albedo, pixels.volumetric_light}};
        for (const Layer layer : all_layers) {
            if (layers[layer] != nullptr)
                frame.layers[layer] = image_from(layers[layer], 0, size, PixelFormat::Rgba32f);
        }
        Graph graph = build_graph(*data_, frame.format(output));

        const char* wanted = std::getenv("GLOAM_DEVICE");
        OwnDevice device(wanted != nullptr ? wanted : "");
        LocalServices services;
        const Image result = Processor(device, services, make_plan(std::move(graph), {device.device().profile()}))
                                 .process(std::move(frame))
                                 .pixels;
        for (int y = 0; y < size.height; ++y)
            std::memcpy(static_cast<std::byte*>(pixels.output) + y * output_stride, result.row(y).data(),
                        result.row_bytes());
    });
}

}  // namespace gloam::api
