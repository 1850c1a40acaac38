#include "present/depth_source.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace gloam::layer {
namespace {

/// Long enough for a game that takes turns among several depth images, or presents to several windows.
constexpr std::uint64_t presents_remembered = 12;
/// A frame that is submitted late or lightly keeps the depth before it; a menu does not.
constexpr int most_stale_frames = 3;

int kernel_index(const DepthCandidate& candidate) {
    return candidate.busiest.image->samples > VK_SAMPLE_COUNT_1_BIT ? 1 : 0;
}

}  // namespace

void DepthSource::end_frame(const TrackedImage& screen, const Effect& settings, Need need) {
    candidates_ = finder_.end_frame(screen);
    const std::uint64_t until = device_.presents + presents_remembered;
    auto chosen = std::ranges::find(candidates_, settings.text("depth_image"), &DepthCandidate::name);
    if (chosen == candidates_.end() && !candidates_.empty() && candidates_.front().has_color)
        chosen = candidates_.begin();

    for (std::size_t i = 0; need == Need::All && i < std::min<std::size_t>(candidates_.size(), most_thumbnails); ++i) {
        candidates_[i].busiest.image->wanted_until = until;
    }
    if (chosen != candidates_.end()) {
        chosen->busiest.image->scene_until = until;
        if (need != Need::None) chosen->busiest.image->wanted_until = until;
    }
    if (auto copy = chosen != candidates_.end() && chosen->is_copied ? chosen->busiest.image->copy() : nullptr) {
        scene_ = *chosen;
        scene_copy_ = std::move(copy);
        frames_without_copy_ = 0;
    } else if (scene_ && ++frames_without_copy_ > most_stale_frames) {
        scene_.reset();
        scene_copy_.reset();
    }
}

DepthConstants DepthSource::constants_for(const DepthCandidate& candidate, const Effect& settings) const {
    // A pass that draws to the screen has the screen's coordinates. Any other is taken to fill the frame.
    const VkViewport& viewport = candidate.busiest.viewport;
    const glm::vec2 whole(candidate.busiest.image->size.width, candidate.busiest.image->size.height);
    glm::vec2 low(0);
    glm::vec2 high = candidate.is_on_screen ? glm::vec2(size_.width, size_.height) : whole;
    if (!candidate.is_on_screen && viewport.width > 0) {
        low = glm::clamp({viewport.x, std::min(viewport.y, viewport.y + viewport.height)}, glm::vec2(0), whole - 1.0f);
        high = {viewport.x + viewport.width, std::max(viewport.y, viewport.y + viewport.height)};
    }
    high = glm::clamp(high, low + 1.0f, whole);

    constexpr float certain = 2;
    constexpr float likely = 0.1f;
    const std::string& flip = settings.text("depth_flip");
    const std::string& order = settings.text("depth_order");
    const float guess = candidate.is_on_screen ? -certain : device_.draws_upside_down_off_screen ? likely : -likely;
    return {.scene = {low, high - low},
            .target = {0, 0, size_.width, size_.height},
            .near = settings.number("near"),
            .far = std::max(settings.number("far"), 2 * settings.number("near")),
            .flip_bias = flip == "auto"      ? guess
                         : flip == "flipped" ? certain
                                             : -certain,
            .is_reversed = (order == "auto" ? candidate.is_reversed() : order == "reversed") ? VK_TRUE : VK_FALSE};
}

gpu::ImageRef DepthSource::prepared(const gpu::Commands& commands, std::optional<gpu::Texture>& texture, Extent size) {
    if (!orientation_) {
        orientation_.emplace(device_.gpu, sizeof(float),
                             VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                             gpu::MemoryUse::Device);
        device_.gpu.CmdFillBuffer(commands.handle, orientation_->handle(), 0, VK_WHOLE_SIZE, 0);
        commands.barrier(gpu::transfer_work, gpu::compute_work);
    }
    if (!texture) {
        texture.emplace(device_.gpu, size, VK_FORMAT_R32_SFLOAT,
                        VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
        commands.initialize(*texture);
    }
    return texture->ref();
}

gpu::ImageRef DepthSource::resolve(FrameSlot& slot, const Toolkit& toolkit, const Effect& settings,
                                   gpu::ImageRef color) {
    const gpu::ImageRef metres = prepared(slot.commands, metres_, size_);
    const DepthConstants constants = constants_for(*scene_, settings);
    const gpu::Sampled stored{scene_copy_->texture.ref()};
    slot.in_use.push_back(scene_copy_);

    // The vote is one group's long loop, so after the first few frames it runs only now and then.
    const bool is_due = frames_resolved_ < 8 || frames_resolved_ % 16 == 0;
    if (std::abs(constants.flip_bias) < 1 && is_due) {
        slot.descriptors.dispatch(slot.commands, toolkit.orient_depth.at(kernel_index(*scene_)),
                                  {stored, orientation_->handle(), gpu::Sampled{color}}, &constants, {1, 1});
    }
    ++frames_resolved_;
    slot.descriptors.dispatch(slot.commands, toolkit.resolve_depth.at(kernel_index(*scene_)),
                              {stored, orientation_->handle(), gpu::Written{metres}}, &constants,
                              size_.divided(Toolkit::group_side));
    return metres;
}

gpu::ImageRef DepthSource::draw_thumbnails(FrameSlot& slot, const Toolkit& toolkit, const Effect& settings) {
    const gpu::ImageRef sheet =
        prepared(slot.commands, thumbnails_, {thumbnail_size.width, most_thumbnails * thumbnail_size.height});
    for (int i = 0; i < std::min<int>(candidates_.size(), most_thumbnails); ++i) {
        const DepthCandidate& candidate = candidates_[i];
        const auto copy = candidate.is_copied ? candidate.busiest.image->copy() : nullptr;
        if (!copy) continue;
        slot.in_use.push_back(copy);
        DepthConstants constants = constants_for(candidate, settings);
        constants.target = {0, i * thumbnail_size.height, thumbnail_size.width, thumbnail_size.height};
        constants.is_thumbnail = VK_TRUE;
        slot.descriptors.dispatch(slot.commands, toolkit.resolve_depth.at(kernel_index(candidate)),
                                  {gpu::Sampled{copy->texture.ref()}, orientation_->handle(), gpu::Written{sheet}},
                                  &constants, thumbnail_size.divided(Toolkit::group_side));
    }
    return sheet;
}

void DepthSource::release() {
    metres_.reset();
    thumbnails_.reset();
    orientation_.reset();
    frames_resolved_ = 0;
}

}  // namespace gloam::layer
