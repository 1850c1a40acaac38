// The part of Presenter that records and submits a frame's work.

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "present/presenter.hpp"
#include "present/screenshot.hpp"

namespace gloam::layer {

VkSemaphore Presenter::submit(std::uint32_t index, const Work& work, std::span<const VkSemaphore> waits) {
    const QueueInfo queue = device_.queues.get(queue_);
    if ((queue.flags & VK_QUEUE_COMPUTE_BIT) == 0) fail("the game presents from a queue that cannot run a look");

    FrameSlot& slot = resources_.slots.try_emplace(index, device_, queue.family).first->second;
    slot.descriptors.reset();
    slot.commands.begin();
    *toolkit_ ? record(slot, index, work) : own_screen_->clear(slot.commands, index);
    slot.commands.end();

    const gpu::Device& gpu = device_.gpu;
    VkFence fence = *slot.fence;
    VkSemaphore done = *semaphores_[index];
    const std::vector<VkPipelineStageFlags> stages(waits.size(), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    const VkSubmitInfo batch{VK_STRUCTURE_TYPE_SUBMIT_INFO,
                             nullptr,
                             static_cast<std::uint32_t>(waits.size()),
                             waits.data(),
                             stages.data(),
                             1,
                             &slot.commands.handle,
                             1,
                             &done};
    gpu::check(gpu.ResetFences(gpu.handle, 1, &fence), "submitting the look");
    gpu::check(gpu.QueueSubmit(queue_, 1, &batch, fence), "submitting the look");
    slot.is_pending = true;
    return done;
}

gpu::ImageRef Presenter::own_image(const gpu::Commands& commands, std::optional<gpu::Texture>& texture, VkFormat format,
                                   VkImageUsageFlags usage) const {
    if (!texture) {
        texture.emplace(
            device_.gpu, format_.size, format,
            usage | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
        commands.initialize(*texture);
    }
    return texture->ref();
}

void Presenter::record(FrameSlot& slot, std::uint32_t index, const Work& work) {
    const gpu::Commands& commands = slot.commands;
    const Toolkit& toolkit = **toolkit_;
    Overlay& overlay = window_->overlay();
    const Extent size = format_.size;
    const bool swaps = shown().canvas != shown().raw;

    gpu::ImageRef screen{images_[index]->handle, VK_NULL_HANDLE, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
    if (format_.is_direct) {
        gpu::Owned<VkImageView>& view = resources_.views[index];
        if (*view == VK_NULL_HANDLE)
            view = gpu::make_view(device_.gpu, screen.image, format_.raw, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1});
        commands.transition(screen.image, screen.layout, VK_IMAGE_LAYOUT_GENERAL);
        screen = {screen.image, *view};
    }
    const gpu::ImageRef canvas =
        format_.is_direct ? screen : own_image(commands, resources_.after, shown().canvas, VK_IMAGE_USAGE_STORAGE_BIT);

    // The game's picture stays where it is, unless something reads it after the canvas has been written.
    const int split_width = work.pipeline && overlay.split ? static_cast<int>(*overlay.split * size.width) : 0;
    const bool is_overwritten =
        work.pipeline && (work.snapshot || split_width > 0 || !work.pipeline->plan().can_run_in_place());
    gpu::ImageRef before = screen;
    if (!format_.is_direct || is_overwritten) {
        before = own_image(commands, resources_.before, format_.raw, 0);
        commands.copy(screen, before, size);
    }
    const auto convert = [&](gpu::ImageRef source, ConvertConstants constants) {
        slot.descriptors.dispatch(commands, toolkit.convert, {gpu::Sampled{source}, gpu::Written{canvas}}, &constants,
                                  constants.size.divided(Toolkit::group_side));
    };
    const auto show_before = [&](Extent part) {
        if (swaps || own_screen_) return convert(before, {recoding(), part, VK_FALSE});
        commands.copy(before, canvas, part, {.keep_rest = true});
    };
    const gpu::ImageRef input = work.keeps_hud ? work.snapshot->texture.ref() : before;

    const bool wants_depth =
        work.screenshot == Screenshot::Raw || (work.pipeline && work.pipeline->needs(ImageSource::Depth));
    const gpu::ImageRef depth = wants_depth && depth_.scene() != nullptr
                                    ? depth_.resolve(slot, toolkit, game_.settings, input)
                                    : gpu::ImageRef{};
    if (work.screenshot == Screenshot::Raw)
        take_screenshot(slot, game_, {input, format_.raw, size, encoding_of(format_), depth}, ".exr");

    if (work.pipeline) record_look(slot, work, input, depth, canvas);
    if (!work.pipeline && !format_.is_direct) show_before(size);
    if (work.snapshot) record_hud(slot, work, canvas);
    if (work.screenshot == Screenshot::Result)
        take_screenshot(slot, game_, {canvas, shown().canvas, size, encoding_of(shown())}, ".png");
    if (split_width > 0) show_before({split_width, size.height});

    if (work.drawing != nullptr) {
        const gpu::ImageRef thumbnails =
            overlay.shows_thumbnails ? depth_.draw_thumbnails(slot, toolkit, game_.settings) : gpu::ImageRef{};
        if (!resources_.painter) resources_.painter.emplace(device_.gpu, overlay.font());
        resources_.painter->paint(commands, toolkit.paint, slot.descriptors, slot.painting, *work.drawing, canvas, size,
                                  encoding_of(shown()), thumbnails);
    }
    if (format_.is_direct) {
        commands.transition(screen.image, screen.layout, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    } else {
        if (swaps) convert(canvas, {recoding(), size, VK_TRUE});
        commands.copy(canvas, own_screen_ ? own_screen_->image(index) : screen, size);
    }
}

void Presenter::record_look(FrameSlot& slot, const Work& work, gpu::ImageRef input, gpu::ImageRef depth,
                            gpu::ImageRef canvas) {
    const bool has_timer = device_.family_properties[device_.queues.get(queue_).family].timestampValidBits > 0;
    const gpu::Timing timing = window_->overlay().shows_times && has_timer ? gpu::Timing::Passes : gpu::Timing::None;
    const gpu::FrameNumber number = work.pipeline->record(
        slot.commands.handle, {.color = input, .depth = depth, .output = canvas}, work.state, timing);
    slot.when_finished.emplace_back([this, number, pipeline = work.pipeline] {
        pipeline->finished(number);
        inspection_ = read_inspection(*pipeline);
        const std::vector<double> times = pipeline->milliseconds(number);
        // Smoothed, so that the digits can be read.
        if (times.size() != pass_times_.size()) pass_times_ = times;
        for (std::size_t i = 0; i < times.size(); ++i) pass_times_[i] += 0.1 * (times[i] - pass_times_[i]);
    });
}

void Presenter::record_hud(FrameSlot& slot, const Work& work, gpu::ImageRef canvas) {
    const Extent groups = format_.size.divided(Toolkit::group_side);
    const HudConstants constants{recoding(), format_.size, work.keeps_hud ? VK_TRUE : VK_FALSE};
    const std::span<std::byte> counter = slot.hud_coverage.mapped();
    std::ranges::fill(counter, std::byte{0});
    slot.descriptors.dispatch(slot.commands, (*toolkit_)->hud,
                              {gpu::Sampled{resources_.before->ref()}, gpu::Sampled{work.snapshot->texture.ref()},
                               gpu::Written{canvas}, slot.hud_coverage.handle()},
                              &constants, groups);
    slot.commands.barrier(gpu::compute_work, gpu::host_reads);
    slot.in_use.push_back(work.snapshot);
    slot.when_finished.emplace_back([this, counter, groups] {
        std::uint32_t marked = 0;
        std::memcpy(&marked, counter.data(), sizeof marked);
        hud_share_ = marked / static_cast<double>(groups.area());
    });
}

}  // namespace gloam::layer
