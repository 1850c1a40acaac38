#include "api/boundary.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "gpu/color_layout.hpp"
#include "gpu/pipeline.hpp"
#include "graph/builder.hpp"
#include "host/local_services.hpp"

namespace gloam::api {
namespace {

constexpr uint32_t max_frames_in_flight = 64;

#define GLOAM_CALLERS(device, name) \
    reinterpret_cast<PFN_##name>((device).get_instance_proc_addr((device).instance, #name))

gpu::Device borrow(const Device& device) {
    if (device.instance == VK_NULL_HANDLE || device.physical_device == VK_NULL_HANDLE ||
        device.device == VK_NULL_HANDLE || device.get_instance_proc_addr == nullptr) {
        fail("the device lacks one of instance, physical_device, device and get_instance_proc_addr");
    }
    VkPhysicalDeviceProperties properties;
    GLOAM_CALLERS(device, vkGetPhysicalDeviceProperties)(device.physical_device, &properties);
    VkPhysicalDeviceMemoryProperties memory;
    GLOAM_CALLERS(device, vkGetPhysicalDeviceMemoryProperties)(device.physical_device, &memory);
    return {device.device, GLOAM_CALLERS(device, vkGetDeviceProcAddr), properties, memory};
}

/// The member of `choices` that a C enumeration counts to.
template <class Choice>
Choice chosen(unsigned number, std::string_view type, std::initializer_list<Choice> choices) {
    if (number >= choices.size()) fail("{} is no {}", number, type);
    return choices.begin()[number];
}

Extent size_or(uint32_t width, uint32_t height, Extent otherwise) {
    return width != 0 || height != 0 ? size_from(width, height) : otherwise;
}

FrameFormat format_from(const RendererInfo& info) {
    using enum DepthEncoding;
    const CallersColor input = color_from(info.input_format);
    FrameFormat format{.size = size_from(info.width, info.height),
                       .input = input.color,
                       .output = color_from(output_or(info.output_format, info.input_format)).color,
                       .keep_alpha = info.keep_alpha,
                       .ui_mask = chosen(info.ui_mask, "gloam_ui_mask", {UiMask::None, UiMask::Alpha, UiMask::Image})};
    // Sampling has decoded it already.
    if (gpu::color_layout(info.input_format.format).value_or(gpu::ColorLayout{}).is_srgb)
        format.input.encoding.transfer = Transfer::Linear;
    const Extent input_size = size_or(info.input_width, info.input_height, format.size);
    if (input_size != format.size) format.input_size = input_size;
    if (format.input_size && info.output == GLOAM_OUTPUT_IN_PLACE) fail("in place, the input has the output's size");
    if (info.depth != GLOAM_DEPTH_NONE) {
        format.depth = {size_or(info.depth_width, info.depth_height, input_size),
                        chosen(info.depth, "gloam_depth", {Metres, Metres, Raw, Reversed})};
    }
    format.layers[Layer::Normals] = info.has_normals;
    format.layers[Layer::Albedo] = info.has_albedo;
    format.layers[Layer::Volumetric] = info.has_volumetric_light;
    return format;
}

gpu::PipelineOptions options_from(const Device& device, const RendererInfo& info) {
    using enum gpu::OutputMode;
    const gloam_color_format output = output_or(info.output_format, info.input_format);
    gpu::PipelineOptions options{.output_mode = chosen(info.output, "gloam_output", {Storage, InPlace, Copy}),
                                 .copy_format = color_from(output).raw};
    if (info.frames_in_flight > max_frames_in_flight)
        fail("frames_in_flight is {}, but the most is {}", info.frames_in_flight, max_frames_in_flight);
    if (info.frames_in_flight != 0) options.frames_in_flight = static_cast<int>(info.frames_in_flight);

    if (options.output_mode != Copy && gpu::color_layout(output.format).value_or(gpu::ColorLayout{}).is_srgb)
        fail("shaders cannot write an _SRGB format, so the output must be GLOAM_OUTPUT_COPY");
    VkFormatProperties support;
    GLOAM_CALLERS(device, vkGetPhysicalDeviceFormatProperties)(device.physical_device, options.copy_format, &support);
    if ((support.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) == 0)
        fail("this device's shaders cannot write VkFormat {}; use an RGBA output",
             static_cast<int>(options.copy_format));
    return options;
}

gpu::Pipeline compile(const gpu::Device& device, Graph graph, const gpu::PipelineOptions& options, const char* cache) {
    LocalServices services(cache != nullptr ? cache : DiskCache::default_folder());
    return {device, services, make_plan(std::move(graph), {device.profile()}), options};
}

void require_output(const Frame& frame, gpu::OutputMode mode) {
    using enum gpu::OutputMode;
    const gloam_image& output = frame.output;
    if (output.image == VK_NULL_HANDLE || (mode != Copy && output.view == VK_NULL_HANDLE))
        fail("the frame lacks its output");
    if (mode == Copy ? output.layout == VK_IMAGE_LAYOUT_UNDEFINED : output.layout != VK_IMAGE_LAYOUT_GENERAL)
        fail("the output's layout must be {}", mode == Copy ? "a defined one" : "VK_IMAGE_LAYOUT_GENERAL");
    if (mode == Storage && output.image == frame.color.image)
        fail("the output is the input, which needs GLOAM_OUTPUT_IN_PLACE or GLOAM_OUTPUT_COPY");
}

}  // namespace

struct [[gnu::visibility("hidden")]] Renderer::Data {
    Data(const Device& callers, Look first, const RendererInfo& info)
        : device(borrow(callers)),
          options(options_from(callers, info)),
          look(std::move(first)),
          pipeline(compile(device, build_graph(*look.data_, format_from(info)), options, info.cache_folder)),
          notes(joined(pipeline.plan().graph.notes, "\n")) {}

    gpu::ImageRef input(const gloam_image& image, ImageSource source, std::string_view name) const {
        const bool is_given = image.view != VK_NULL_HANDLE && image.layout != VK_IMAGE_LAYOUT_UNDEFINED;
        if (!is_given && pipeline.needs(source)) fail("the frame's {} lacks a view or a layout", name);
        return {image.image, image.view, image.layout};
    }

    gpu::Device device;
    gpu::PipelineOptions options;
    Look look;
    gpu::Pipeline pipeline;
    std::string notes;
    std::optional<double> last_time;
};

Renderer::Renderer(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(const Device& device, const Look& look, const RendererInfo& info) noexcept {
    return guarded([&] { return Renderer(std::make_unique<Data>(device, look, info)); });
}

const char* Renderer::notes() const noexcept {
    return data_->notes.c_str();
}

Status Renderer::update(const Look& look) noexcept {
    return guarded([&] {
        if (look.data_ == data_->look.data_) return;
        const Graph& running = data_->pipeline.plan().graph;
        if (!data_->pipeline.update(build_graph(*look.data_, running.format, {}, &running))) {
            fail(
                "the look's structure differs from the compiled one, so it needs a new renderer; to animate an "
                "opacity or an optional key, set it before the renderer is made");
        }
        data_->look = look;
    });
}

Result<uint64_t> Renderer::record(VkCommandBuffer commands, const Frame& frame) noexcept {
    return guarded([&] {
        if (commands == VK_NULL_HANDLE) fail("there is no command buffer");
        require_output(frame, data_->options.output_mode);
        require_time(frame.time);
        gpu::FrameImages images{.color = data_->input(frame.color, ImageSource::Color, "color"),
                                .depth = data_->input(frame.depth, ImageSource::Depth, "depth"),
                                .ui_mask = data_->input(frame.ui_mask, ImageSource::UiMask, "ui_mask"),
                                .output = {frame.output.image, frame.output.view, frame.output.layout}};
        images.layers[Layer::Normals] = data_->input(frame.normals, ImageSource::Normals, "normals");
        images.layers[Layer::Albedo] = data_->input(frame.albedo, ImageSource::Albedo, "albedo");
        images.layers[Layer::Volumetric] =
            data_->input(frame.volumetric_light, ImageSource::Volumetric, "volumetric_light");

        const double delta = frame.time - data_->last_time.value_or(frame.time);
        const FrameState state{.camera = camera_from(frame.camera),
                               .time = frame.time,
                               .delta = static_cast<float>(std::max(delta, 0.0)),
                               .settle = frame.cut || delta < 0};
        const gpu::Commands recording{data_->device, commands};
        recording.barrier(gpu::all_work, gpu::compute_work | gpu::transfer_work);
        const uint64_t number = data_->pipeline.record(commands, images, state);
        recording.barrier(gpu::compute_work | gpu::transfer_work, gpu::all_work);
        data_->last_time = frame.time;
        return number;
    });
}

void Renderer::finished(uint64_t number) noexcept {
    data_->pipeline.finished(number);
}

}  // namespace gloam::api
