#include "scene/recording.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

#include "report.hpp"

namespace gloam::layer {
namespace {

/// Bounds the cost in a game that goes back and forth between scene and flat draws.
constexpr int most_snapshots_per_frame = 4;

std::size_t cache_slot(VkPipeline pipeline) {
    return (std::bit_cast<std::uint64_t>(pipeline) * 0x9e3779b97f4a7c15) >> 56;
}

}  // namespace

void Recording::begin() {
    pass_.reset();
    screen_ = nullptr;
    dynamic_ = {};
    pipeline_ = {};
    is_classified_ = false;
    first_draw_.reset();
    segment_ = {};
    segments_.clear();
    snapshots_.clear();
}

void Recording::bind(VkPipeline pipeline) {
    if (const std::uint32_t destroyed = device.pipelines_destroyed;
        recent_pipelines_.empty() || destroyed != pipelines_destroyed_) {
        recent_pipelines_.assign(256, {});
        pipelines_destroyed_ = destroyed;
    }
    auto& [known, state] = recent_pipelines_[cache_slot(pipeline)];
    if (std::exchange(known, pipeline) != pipeline) state = device.pipelines.get(pipeline);
    pipeline_ = state;
    is_classified_ = false;
}

void Recording::begin_pass(OpenPass pass) {
    pass_ = std::move(pass);
    holds_ = 0;
    const auto screen = std::ranges::find_if(pass_->attachments, [](const auto& attachment) {
        return attachment.view.image && attachment.view.image->is_screen;
    });
    screen_ = screen != pass_->attachments.end() ? &*screen : nullptr;
    if (screen_ != nullptr && !screen_->use.is_loaded) {
        screen_->view.image->phase = ScreenPhase::Empty;
        set_snapshot(false);
    }
    open_segment(pass_->depth && !pass_->attachments[*pass_->depth].use.is_loaded);
}

void Recording::open_segment(bool starts_cleared) {
    segment_ = {.starts_cleared = starts_cleared, .has_color = pass_->has_color};
    is_classified_ = false;
    if (!pass_->depth) return;
    const TrackedView& view = pass_->attachments[*pass_->depth].view;
    if (!view.image || view.range.baseMipLevel != 0) return;
    segment_.image = view.image;
    segment_.layer = view.range.baseArrayLayer;
    if (starts_cleared) change_layout(view.image->handle, view.range, VK_IMAGE_LAYOUT_UNDEFINED);
    if (screen_ == nullptr) return;
    segment_.screen = screen_->view.image;
    if (starts_cleared && segment_.screen->scene_was_drawn) segment_.screen->scene_depth_was_cleared = true;
}

bool Recording::is_worth_copying(const Segment& segment, std::span<const Segment> earlier) const {
    if (!segment.image || !segment.writes || segment.image->wanted_until < device.presents) return false;
    // It is, if it adds to what was copied; or if it is about as busy as the scene, and nothing busier was copied.
    bool continues = !segment.starts_cleared;
    for (const Segment& other : earlier | std::views::reverse) {
        if (other.image != segment.image) continue;
        if (other.is_copied && (continues || other.weight > segment.weight)) return continues;
        continues = continues && !other.starts_cleared;
    }
    return 4 * segment.weight >= segment.image->heaviest;
}

void Recording::end_pass() {
    if (pass_ && segment_.image) {
        const OpenPass::Attachment& depth = pass_->attachments[*pass_->depth];
        const VkImageLayout layout = pass_->is_suspended_at_end ? VK_IMAGE_LAYOUT_UNDEFINED : depth.use.after;
        change_layout(segment_.image->handle, depth.view.range, layout);
        segment_.final_layout = layout;
        segment_.is_copied = !pass_->is_suspended_at_end && is_worth_copying(segment_, segments_) &&
                             segment_.image->prepare_copy(device);
        if (segment_.is_copied) segment_.image->record_copy(device, handle_, layout, segment_.layer);
        segments_.push_back(segment_);
    }
    segment_ = {};
    pass_.reset();
    screen_ = nullptr;
}

bool Recording::interrupted(const std::function<void()>& work) {
    const auto needs_transition = [](const OpenPass::Attachment& attachment) {
        return attachment.use.after != attachment.use.in_pass;
    };
    const auto is_stuck = [&](const OpenPass::Attachment& attachment) {
        return needs_transition(attachment) && !attachment.view.image;
    };
    if (!pass_->interrupt || holds_ > 0 || std::ranges::any_of(pass_->attachments, is_stuck)) return false;

    const gpu::Commands commands{device.gpu, handle_};
    pass_->interrupt();
    for (const auto& [view, use] : pass_->attachments | std::views::filter(needs_transition)) {
        VkImageSubresourceRange range = view.range;
        range.aspectMask = barrier_aspects(device, view.image->format);
        if (depth_format_name(view.image->format).ends_with("S8")) range.aspectMask |= VK_IMAGE_ASPECT_STENCIL_BIT;
        commands.transition(view.image->handle, use.after, use.in_pass, range);
    }
    work();
    commands.barrier(gpu::all_work, gpu::all_work);
    pass_->resume();
    return true;
}

void Recording::clear_depth() {
    if (pass_ && segment_.image) {
        const VkImageLayout layout = pass_->attachments[*pass_->depth].use.in_pass;
        segment_.is_copied = is_worth_copying(segment_, segments_) && segment_.image->prepare_copy(device) &&
                             interrupted([&] { segment_.image->record_copy(device, handle_, layout, segment_.layer); });
        segments_.push_back(segment_);
        open_segment(true);
    }
}

void Recording::classify() noexcept {
    const DrawState state = pipeline_.over(dynamic_);
    const VkCompareOp compare = state.depth_compare;
    is_classified_ = true;
    if (!first_draw_) first_draw_ = state;
    is_tested_ = state.is_depth_tested() ? 1 : 0;
    direction_ = compare == VK_COMPARE_OP_GREATER || compare == VK_COMPARE_OP_GREATER_OR_EQUAL ? 1
                 : compare == VK_COMPARE_OP_LESS || compare == VK_COMPARE_OP_LESS_OR_EQUAL     ? -1
                                                                                               : 0;
    if (is_tested_ != 0) {
        segment_.writes = segment_.writes || state.depth_write;
        segment_.cover(state.viewport);
    }
    if (screen_ != nullptr) guarded([&] { follow_screen(is_tested_ != 0, state.blend); });
}

void Recording::follow_screen(bool is_tested, bool blends) {
    TrackedImage& screen = *screen_->view.image;
    if (!screen.wants_snapshot) return;
    const ScreenPhase phase = screen.phase;
    // Commands that are recorded once, at the start, come before any frame has shown which depth is the scene's.
    const bool uses_scene_depth =
        is_tested && segment_.image && (!screen.was_presented || segment_.image->scene_until >= device.presents);
    // Before the HUD, what follows a clear of the depth is a weapon in hand; after it, an icon.
    const bool is_scene = uses_scene_depth && (phase != ScreenPhase::Hud || !screen.scene_depth_was_cleared);
    // The first draw fills the screen, unless it blends with something that came from elsewhere.
    const bool is_first = phase == ScreenPhase::Empty && !(blends && screen_->use.is_loaded);

    if (is_scene && !screen.scene_was_drawn) screen.scene_was_drawn = true;
    if (is_scene || is_first) {
        if (phase != ScreenPhase::Scene) screen.phase = ScreenPhase::Scene;
        if (snapshots_.empty() || snapshots_.back().second) set_snapshot(false);
    } else if (phase != ScreenPhase::Hud && screen.snapshots < most_snapshots_per_frame) {
        screen.phase = ScreenPhase::Hud;
        ++screen.snapshots;
        set_snapshot(screen.prepare_copy(device) &&
                     interrupted([&] { screen.record_copy(device, handle_, screen_->use.in_pass, 0); }));
    }
}

void Recording::set_snapshot(bool is_there) {
    snapshots_.emplace_back(screen_->view.image, is_there);
}

void Recording::transfer_to(VkImage image) const {
    const auto target = device.images.get(image);
    if (target && target->is_screen && target->phase == ScreenPhase::Empty) target->phase = ScreenPhase::Scene;
}

void Recording::execute(const Recording& secondary) {
    if (secondary.first_draw_ && screen_ != nullptr)
        follow_screen(secondary.first_draw_->is_depth_tested(), secondary.first_draw_->blend);
    if (pass_) segment_.add(secondary.segment_);
    segments_.insert(segments_.end(), secondary.segments_.begin(), secondary.segments_.end());
    snapshots_.insert(snapshots_.end(), secondary.snapshots_.begin(), secondary.snapshots_.end());
}

void Recording::change_layout(VkImage image, const VkImageSubresourceRange& range, VkImageLayout layout) {
    if ((range.aspectMask & VK_IMAGE_ASPECT_DEPTH_BIT) == 0 || range.baseMipLevel != 0) return;
    for (Segment& segment : segments_) {
        const bool is_covered =
            segment.layer >= range.baseArrayLayer && segment.layer - range.baseArrayLayer < range.layerCount;
        if (segment.image->handle == image && is_covered && segment.final_layout != VK_IMAGE_LAYOUT_UNDEFINED)
            segment.final_layout = layout;
    }
}

void Recording::submitted() const {
    for (const auto& [screen, is_there] : snapshots_) screen->has_snapshot = is_there;
}

}  // namespace gloam::layer
