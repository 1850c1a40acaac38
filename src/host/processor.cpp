#include "host/processor.hpp"

#include <algorithm>
#include <chrono>

#include "base/error.hpp"

namespace gloam {
namespace {

/// Frames in one submission while measuring: enough that a GPU does not idle and lower its clock.
constexpr int batch_frames = 32;

}  // namespace

FrameFormat Frame::format(const ColorFormat& output) const {
    PerLayer<bool> has_layer;
    for (const Layer layer : all_layers) has_layer[layer] = layers[layer].has_value();
    return {.size = screen.value_or(picture.pixels.size()),
            .input = {picture.pixels.format(), picture.encoding},
            .output = output,
            .keep_alpha = picture.has_alpha,
            .depth = depth ? std::optional(DepthFormat{depth->size(), depth_encoding}) : std::nullopt,
            .ui_mask = ui_mask            ? UiMask::Image
                       : alpha_is_ui_mask ? UiMask::Alpha
                                          : UiMask::None,
            .layers = has_layer,
            .input_size = screen ? std::optional(picture.pixels.size()) : std::nullopt};
}

Processor::Processor(OwnDevice& device, gpu::Services& services, Plan made)
    : device_(device),
      format_(made.graph.format),
      pipeline_(device.device(), services, std::move(made), {.frames_in_flight = batch_frames}),
      color_(device, format_.input_size.value_or(format_.size), format_.input.format, SharedImage::Direction::ToDevice,
             plan().options.device),
      output_(device, format_.size, format_.output.format, SharedImage::Direction::FromDevice, plan().options.device) {
    const auto add = [&](std::optional<SharedImage>& input, Extent size, PixelFormat format) {
        input.emplace(device, size, format, SharedImage::Direction::ToDevice, plan().options.device);
    };
    if (plan().reads(ImageSource::Depth)) add(depth_, format_.depth->size, PixelFormat::R32f);
    if (plan().reads(ImageSource::UiMask)) add(ui_mask_, color_.size(), PixelFormat::R8);
    for (const Layer layer : all_layers) {
        if (plan().reads(source_of(layer))) add(layers_[layer], color_.size(), PixelFormat::Rgba32f);
    }
}

gpu::FrameImages Processor::upload(const gpu::Commands& commands, const Frame& frame) const {
    if (frame.format(format_.output) != plan().graph.format)
        fail("the frame's size or format differs from the one before");
    gpu::FrameImages images{.color = color_.ref(), .output = output_.ref()};
    color_.upload(commands, frame.picture.pixels);
    if (depth_) {
        depth_->upload(commands, *frame.depth);
        images.depth = depth_->ref();
    }
    if (ui_mask_) {
        ui_mask_->upload(commands, *frame.ui_mask);
        images.ui_mask = ui_mask_->ref();
    }
    for (const Layer layer : all_layers) {
        if (!layers_[layer]) continue;
        layers_[layer]->upload(commands, *frame.layers[layer]);
        images.layers[layer] = layers_[layer]->ref();
    }
    return images;
}

void Processor::run(const Frame& frame) {
    gpu::FrameNumber number = 0;
    device_.run([&](const gpu::Commands& commands) {
        number = pipeline_.record(commands.handle, upload(commands, frame), frame.state);
        output_.download(commands);
    });
    pipeline_.finished(number);
}

Picture Processor::result(Image spare) const {
    return {output_.downloaded(std::move(spare)), format_.output.encoding, format_.keep_alpha};
}

Picture Processor::process(const Frame& frame) {
    run(frame);
    return result({});
}

Picture Processor::process(Frame&& frame) {
    run(frame);
    return result(std::move(frame.picture.pixels));
}

FrameTimes Processor::measure(const Frame& frame, double seconds) {
    using Clock = std::chrono::steady_clock;
    if (!device_.info().has_timer) fail("{} has no timer", device_.info().name());
    gpu::FrameImages images;
    device_.run([&](const gpu::Commands& commands) { images = upload(commands, frame); });

    FrameState state{.camera = frame.state.camera, .delta = 1.0f / 60, .settle = false};
    const int batch = device_.info().properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? 1 : batch_frames;
    const auto run_for = [&](double share, gpu::Timing timing, int least_frames) {
        std::vector<std::vector<double>> times;
        const auto end = Clock::now() + std::chrono::duration<double>(share * seconds);
        while (std::ssize(times) < least_frames || Clock::now() < end) {
            gpu::FrameNumber last = 0;
            device_.run([&](const gpu::Commands& commands) {
                for (int i = 0; i < batch; ++i, state.time += state.delta)
                    last = pipeline_.record(commands.handle, images, state, timing);
            });
            pipeline_.finished(last);
            for (int i = 0; i < batch; ++i) times.push_back(pipeline_.milliseconds(last - i));
        }
        return times;
    };

    run_for(0.25, gpu::Timing::Frame, 1);
    FrameTimes result{.passes = std::vector<std::vector<double>>(plan().passes.size())};
    for (const auto& times : run_for(0.5, gpu::Timing::Frame, 5)) result.frames.push_back(times.front());
    for (const auto& times : run_for(0.25, gpu::Timing::Passes, 3)) {
        for (std::size_t pass = 0; pass < times.size(); ++pass) result.passes[pass].push_back(times[pass]);
    }
    return result;
}

}  // namespace gloam
