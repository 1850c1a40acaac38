#pragma once

#include "present/depth_source.hpp"
#include "present/live_pipeline.hpp"
#include "present/own_screen.hpp"
#include "present/screen_format.hpp"
#include "present/window.hpp"

namespace gloam::layer {

/// Puts the look and the overlay on one swapchain's images, just before they are presented.
class Presenter {
public:
    Presenter(GameDevice& device, Game& game, std::shared_ptr<Window> window, const ScreenFormat& format,
              std::vector<std::shared_ptr<TrackedImage>> images, std::optional<OwnScreen> own_screen);

    const std::optional<OwnScreen>& own_screen() const { return own_screen_; }

    /// From any thread, as the game submits.
    void add(const Segment& segment);

    /// Submits our work behind `waits`, and gives the semaphore that it signals; or null, having submitted nothing,
    /// if there is nothing to do or it failed.
    VkSemaphore present(VkQueue queue, std::uint32_t index, std::span<const VkSemaphore> waits);

    /// Waits for our work, before the swapchain goes.
    void let_go_of_images();

private:
    /// What is to be done to one frame.
    struct Work {
        std::shared_ptr<gpu::Pipeline> pipeline;
        const ImDrawData* drawing = nullptr;
        std::optional<Screenshot> screenshot;
        std::shared_ptr<TrackedImage::Copy> snapshot;  ///< the screen before its HUD
        bool keeps_hud = false;
        FrameState state;
    };

    /// All that depends on the queue, and that a failure throws away.
    struct Resources {
        std::map<std::uint32_t, FrameSlot> slots;  ///< by image
        std::map<std::uint32_t, gpu::Owned<VkImageView>> views;
        std::optional<gpu::Texture> before;  ///< a copy of the game's picture
        std::optional<gpu::Texture> after;   ///< the canvas, where the swapchain cannot be
        std::optional<ui::Painter> painter;
    };

    Work decide(TrackedImage& screen);
    std::shared_ptr<gpu::Pipeline> choose_pipeline(TrackedImage& screen);
    void judge_hud(TrackedImage& screen, Work& work);
    VkSemaphore submit(std::uint32_t index, const Work& work, std::span<const VkSemaphore> waits);
    void record(FrameSlot& slot, std::uint32_t index, const Work& work);
    void record_look(FrameSlot& slot, const Work& work, gpu::ImageRef input, gpu::ImageRef depth, gpu::ImageRef canvas);
    void record_hud(FrameSlot& slot, const Work& work, gpu::ImageRef canvas);
    gpu::ImageRef own_image(const gpu::Commands& commands, std::optional<gpu::Texture>& texture, VkFormat format,
                            VkImageUsageFlags usage) const;
    /// What is shown: the OwnScreen's format, or else the game's.
    const ScreenFormat& shown() const { return own_screen_ ? own_screen_->format() : format_; }
    /// With the player's paper white and peak.
    Encoding encoding_of(const ScreenFormat& format) const;
    Recoding recoding() const { return {encoding_of(format_), encoding_of(shown())}; }
    void report_once(std::string& last, const std::string& text) const;
    void release();

    GameDevice& device_;
    Game& game_;
    std::shared_ptr<Window> window_;
    ScreenFormat format_;
    std::optional<OwnScreen> own_screen_;
    std::vector<std::shared_ptr<TrackedImage>> images_;
    /// One for each image: only when that is acquired again is its last present known to have passed.
    std::vector<gpu::Owned<VkSemaphore>> semaphores_;
    std::shared_ptr<std::optional<Toolkit>> toolkit_;  ///< filled by the worker

    VkQueue queue_ = VK_NULL_HANDLE;
    Resources resources_;
    DepthSource depth_;
    LivePipeline with_depth_;
    LivePipeline without_depth_;
    std::optional<std::pair<std::uint64_t, bool>> failed_at_;  ///< the look's version and whether it was on

    Game::Clock::time_point start_ = Game::Clock::now();
    double last_time_ = 0;
    const gpu::Pipeline* last_pipeline_ = nullptr;
    double last_time_with_depth_ = 0;
    int frames_waited_for_depth_ = 0;
    std::vector<double> pass_times_;
    std::optional<Inspection> inspection_;
    std::optional<double> hud_share_;  ///< of the screen, when it was last measured
    std::string_view hud_status_;
    std::string reported_depth_;
    std::string reported_hud_;
    std::string reported_notes_;
};

}  // namespace gloam::layer
