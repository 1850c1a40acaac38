// The part of Pipeline that runs for every frame.

#include "gpu/pipeline.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "gpu/names.hpp"

namespace gloam::gpu {
namespace {

const ImageRef& image_of(const FrameImages& images, ImageSource source) {
    if (source == ImageSource::Color) return images.color;
    if (source == ImageSource::Depth) return images.depth;
    for (const Layer layer : all_layers) {
        if (source == source_of(layer)) return images.layers[layer];
    }
    return source == ImageSource::UiMask ? images.ui_mask : images.output;
}

}  // namespace

bool Pipeline::update(const Graph& graph) {
    if (!plan_.graph.same_structure(graph)) return false;
    plan_.graph.format = graph.format;
    for (std::size_t i = 0; i < graph.stages.size(); ++i) plan_.graph.stages[i].uniforms = graph.stages[i].uniforms;
    for (std::size_t i = 0; i < passes_.size(); ++i) {
        CompiledPass& pass = passes_[i];
        const std::vector<glm::vec4> old = std::exchange(pass.uniforms, plan_.uniform_block(plan_.passes[i]));
        // Some hold integers, whose bits say nothing as floats.
        if (!std::ranges::equal(std::as_bytes(std::span(old)), std::as_bytes(std::span(pass.uniforms))))
            pass.is_stale = true;
    }
    uniforms_changed_ = true;
    return true;
}

std::optional<ImageRef> Pipeline::own_image(const Binding& binding) const {
    switch (plan_.graph[binding.image].source) {
        case ImageSource::File: return files_.at(binding.image).ref();
        case ImageSource::Output: return staged_output_ ? std::optional(staged_output_->ref()) : std::nullopt;
        case ImageSource::Stage: {
            const Texture& texture = allocations_[plan_.allocation_of.at(binding.image)];
            return binding.writes() ? ImageRef{.view = texture.level_view(binding.level)} : texture.ref();
        }
        default: return std::nullopt;
    }
}

void Pipeline::bind_image(VkDescriptorSet set, std::size_t index, const Binding& binding, ImageRef image) const {
    const VkDescriptorType type = descriptor_type(binding.kind);
    write_descriptor(device_, set, first_resource_binding + index, type, image,
                     type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ? VK_NULL_HANDLE : *samplers_.at(binding.kind));
}

bool Pipeline::needs(ImageSource source) const {
    return std::ranges::count(frame_bindings_, source, &FrameBinding::source) > 0;
}

void Pipeline::bind_frame_images(std::size_t slot, const FrameImages& images) const {
    for (const auto& [pass, index, binding, source] : frame_bindings_) {
        const ImageRef& image = image_of(images, source);
        if (image.view == VK_NULL_HANDLE) fail("the frame lacks an image that its format promised");
        bind_image(passes_[pass].sets[slot], index, binding, image);
    }
}

void Pipeline::record_uploads(const Commands& commands) {
    commands.barrier(compute_work | transfer_work, transfer_work);
    if (recorded_ == 0) {
        for (const Texture& texture : allocations_) commands.initialize(texture);
        if (staged_output_) commands.initialize(*staged_output_);
        for (const auto& [image, pixels] : file_uploads_) commands.upload(pixels, files_.at(image));
        for (const Buffer& buffer : buffers_)
            device_.CmdFillBuffer(commands.handle, buffer.handle(), 0, VK_WHOLE_SIZE, 0);
    }
    for (const CompiledPass& pass : passes_) {
        if (pass.uniforms.empty()) continue;
        device_.CmdUpdateBuffer(commands.handle, uniforms_->handle(), pass.uniform_offset,
                                pass.uniforms.size() * sizeof(glm::vec4), pass.uniforms.data());
    }
    uniforms_changed_ = false;
}

void Pipeline::record_reports(const Commands& commands, std::size_t slot) const {
    commands.barrier(compute_work | transfer_work, transfer_work);
    for (const auto& [id, copies] : reports_) {
        const auto index = static_cast<std::size_t>(id);
        const VkDeviceSize bytes = plan_.graph.buffers[index].bytes;
        const VkBufferCopy region{0, slot * bytes, bytes};
        device_.CmdCopyBuffer(commands.handle, buffers_[index].handle(), copies.handle(), 1, &region);
    }
    commands.barrier(transfer_work, host_reads);
}

std::span<const std::byte> Pipeline::report(FrameNumber frame, BufferId buffer) const {
    const std::size_t bytes = plan_.graph.buffers.at(static_cast<std::size_t>(buffer)).bytes;
    return reports_.at(buffer).mapped().subspan(frame % options_.frames_in_flight * bytes, bytes);
}

std::uint32_t Pipeline::first_query(FrameNumber frame) const {
    return static_cast<std::uint32_t>(frame % options_.frames_in_flight * (passes_.size() + 1));
}

FrameNumber Pipeline::record(VkCommandBuffer command_buffer, const FrameImages& images, const FrameState& state,
                             Timing timing) {
    if (recorded_ - finished_ >= static_cast<FrameNumber>(options_.frames_in_flight)) {
        fail("{} frames are in flight already; report one as finished first", options_.frames_in_flight);
    }
    const FrameNumber frame = recorded_ + 1;
    const std::size_t slot = frame % options_.frames_in_flight;
    bind_frame_images(slot, images);

    const Commands commands{device_, command_buffer};
    const Label whole(commands, "gloam look");
    if (uniforms_changed_) record_uploads(commands);
    std::uint32_t query = first_query(frame);
    const auto stamp = [&] { timer_->stamp(commands, query++); };
    if (timing != Timing::None) timer_->reset(commands, query, passes_.size() + 1);
    // Frames share the intermediate images and the state, so this one waits for the one before.
    commands.barrier(compute_work | transfer_work, compute_work);
    if (timing != Timing::None) stamp();

    FrameBlock block(state, plan_.graph.working_size, plan_.graph.format.size);
    if (frame == 1) block.settle = 1;
    for (std::size_t i = 0; i < passes_.size(); ++i) {
        CompiledPass& compiled = passes_[i];
        const Pass& pass = plan_.passes[i];
        if (compiled.takes_over != nullptr) {
            commands.take_over_memory(*compiled.takes_over);
        } else if (compiled.needs_barrier) {
            commands.barrier(compute_work, compute_work);
        }
        if (std::exchange(compiled.is_stale, false) || !pass.once) {
            const Label label(commands, pass.label.c_str());
            compiled.kernel->dispatch(commands, compiled.sets[slot], &block, pass.groups);
            if (pass.once) commands.barrier(compute_work, compute_work);
        }
        if (timing == Timing::Passes && i + 1 < passes_.size()) stamp();
    }
    if (staged_output_) commands.copy(staged_output_->ref(), images.output, staged_output_->size());
    if (timing != Timing::None) stamp();
    if (!reports_.empty()) record_reports(commands, slot);
    timing_of_slot_[slot] = timing;
    return recorded_ = frame;
}

void Pipeline::finished(FrameNumber frame) {
    finished_ = std::max(finished_, std::min(frame, recorded_));
    if (finished_ > 0) file_uploads_.clear();
}

std::vector<double> Pipeline::milliseconds(FrameNumber frame) const {
    const Timing timing = timing_of_slot_[frame % options_.frames_in_flight];
    if (timing == Timing::None || frame > finished_ || frame + options_.frames_in_flight <= recorded_) return {};
    return timer_->intervals(first_query(frame), timing == Timing::Frame ? 2 : passes_.size() + 1);
}

}  // namespace gloam::gpu
