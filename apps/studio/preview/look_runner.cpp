#include "preview/look_runner.hpp"

#include <algorithm>

#include "gpu/names.hpp"
#include "graph/builder.hpp"

namespace gloam::studio {

DeviceFrame ResidentImage::hold(OwnDevice& device, const std::shared_ptr<const Frame>& frame) {
    if (frame != frame_) {
        *this = {};
        const auto upload = [&](const Image& image, std::string_view name) {
            const gpu::Buffer staging(device.device(), image.bytes());
            const gpu::Texture& texture =
                textures_.emplace_back(device.device(), image.size(), gpu::to_vulkan(image.format()),
                                       VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
            gpu::set_name(device.device(), texture, name);
            device.run([&](const gpu::Commands& commands) { commands.upload(staging, texture); });
            return texture.ref();
        };
        images_.color = upload(frame->picture.pixels, "image");
        if (frame->depth) images_.depth = upload(*frame->depth, "depth");
        for (const Layer layer : all_layers) {
            if (frame->layers[layer]) images_.layers[layer] = upload(*frame->layers[layer], layer_name(layer));
        }
        frame_ = frame;
    }
    FrameFormat format = frame->format({});
    format.keep_alpha = false;
    return {format, images_, frame->state};
}

LookRunner::Compiled::Compiled(OwnDevice& device, LocalServices& services, Plan made, int version)
    : files_version(version),
      plan(std::make_shared<const Plan>(std::move(made))),
      pipeline(device.device(), services, *plan, {.frames_in_flight = 1}),
      output(device, plan->graph.format.size, plan->graph.format.output.format, SharedImage::Direction::FromDevice,
             plan->options.device) {
    gpu::set_name(device.device(), output.texture(), "preview");
}

LookRunner::Compiled& LookRunner::compile(Graph graph, int files_version) {
    constexpr std::size_t most_kept = 6;
    const auto known = std::ranges::find_if(
        recent_, [&](Compiled& old) { return old.files_version == files_version && old.pipeline.update(graph); });
    if (known != recent_.end()) {
        recent_.splice(recent_.begin(), recent_, known);
    } else {
        recent_.emplace_front(device_, services_, make_plan(std::move(graph), {device_.device().profile()}),
                              files_version);
        if (recent_.size() > most_kept) recent_.pop_back();
    }
    return recent_.front();
}

LookResult LookRunner::run(const DeviceFrame& frame, const Look& look, int files_version,
                           const std::optional<Probe>& probe) {
    const Graph* earlier = recent_.empty() ? nullptr : &recent_.front().plan->graph;
    Compiled& compiled = compile(build_graph(look, frame.format, probe, earlier), files_version);
    gpu::FrameImages images = frame.images;
    images.output = compiled.output.ref();
    gpu::FrameNumber number = 0;
    device_.run([&](const gpu::Commands& commands) {
        number = compiled.pipeline.record(commands.handle, images, frame.state,
                                          device_.info().has_timer ? gpu::Timing::Passes : gpu::Timing::None);
        compiled.output.download(commands);
    });
    compiled.pipeline.finished(number);
    return {compiled.output.downloaded({}), read_inspection(compiled.pipeline), compiled.plan,
            compiled.pipeline.milliseconds(number)};
}

}  // namespace gloam::studio
