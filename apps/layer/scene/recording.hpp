#pragma once

#include <functional>

#include "scene/game_device.hpp"
#include "scene/segment.hpp"

namespace gloam::layer {

/// A render pass that has begun, of either kind.
struct OpenPass {
    struct Attachment {
        TrackedView view;
        RenderPassInfo::Attachment use;
    };

    std::vector<Attachment> attachments;
    std::optional<std::size_t> depth;
    bool has_color = false;
    bool is_suspended_at_end = false;
    /// End the pass early, and begin it again with what it held. Empty where that cannot be done.
    std::function<void()> interrupt;
    std::function<void()> resume;
};

/// Follows one of the game's command buffers as it is recorded. It counts what is drawn against which depth image,
/// and adds the copies of the scene's depth, and of the screen before the HUD. It adds only transfers and barriers,
/// so nothing that the game has bound is disturbed.
class Recording {
public:
    Recording(GameDevice& game_device, VkCommandBuffer handle, VkCommandPool from)
        : device(game_device), pool(from), handle_(handle) {}

    void begin();

    /// Before the pass begins, and after it has ended.
    void begin_pass(OpenPass pass);
    void end_pass();

    // These come before the game's own command.
    void bind(VkPipeline pipeline);
    DrawState& change_state() {
        is_classified_ = false;
        return dynamic_;
    }
    void draw(std::uint64_t vertices) {
        if (!is_classified_) classify();
        const std::uint64_t weight = (vertices + weight_of_a_draw) * is_tested_;
        segment_.weight += weight;
        segment_.reversed += direction_ * static_cast<std::int64_t>(weight);
    }
    void clear_depth();
    void execute(const Recording& secondary);
    /// A query or the like begins (+1) or ends (-1); a pass cannot be interrupted within one.
    void hold_pass(int change) { holds_ = pass_ ? std::max(holds_ + change, 0) : 0; }
    void transfer_to(VkImage image) const;
    /// `layout` is undefined if the image's contents are lost.
    void change_layout(VkImage image, const VkImageSubresourceRange& range, VkImageLayout layout);

    const std::vector<Segment>& segments() const { return segments_; }
    bool draws_a_frame() const { return !segments_.empty() || !snapshots_.empty(); }
    /// Whether this segment of segments() is one to copy, by what earlier frames showed.
    bool is_worth_copying(const Segment& segment, std::span<const Segment> earlier) const;
    /// Tells the swapchain images which of them have a snapshot, now that these commands will run.
    void submitted() const;

    GameDevice& device;
    VkCommandPool pool;

private:
    static constexpr std::uint64_t weight_of_a_draw = 64;

    void classify() noexcept;
    void follow_screen(bool is_tested, bool blends);
    void set_snapshot(bool is_there);
    void open_segment(bool starts_cleared);
    /// Runs `work` outside the pass. Attachments are in their `in_pass` layouts then. False if it cannot.
    bool interrupted(const std::function<void()>& work);

    VkCommandBuffer handle_;
    std::optional<OpenPass> pass_;
    const OpenPass::Attachment* screen_ = nullptr;
    int holds_ = 0;

    DrawState dynamic_;
    PipelineState pipeline_;
    bool is_classified_ = false;
    std::uint64_t is_tested_ = 0;
    std::int64_t direction_ = 0;
    std::optional<DrawState> first_draw_;  ///< for a secondary command buffer, whose pass comes later

    Segment segment_;
    std::vector<Segment> segments_;
    std::vector<std::pair<std::shared_ptr<TrackedImage>, bool>> snapshots_;

    /// Saves taking the device's lock for each bind.
    std::vector<std::pair<VkPipeline, PipelineState>> recent_pipelines_;
    std::uint32_t pipelines_destroyed_ = 0;
};

}  // namespace gloam::layer
