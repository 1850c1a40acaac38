// The part of Presenter that decides what a frame needs.

#include "present/presenter.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "report.hpp"

namespace gloam::layer {
namespace {

/// Later draws that change more than this are a menu, a fade or the game's own post-processing.
constexpr double largest_hud_share = 0.5;
/// How long a screenshot waits for depth that no look had needed.
constexpr int frames_to_find_depth = 6;
/// Loading screens have no depth, and need no message for that.
constexpr double seconds_before_missing_depth = 5;

}  // namespace

Presenter::Presenter(GameDevice& device, Game& game, std::shared_ptr<Window> window, const ScreenFormat& format,
                     std::vector<std::shared_ptr<TrackedImage>> images, std::optional<OwnScreen> own_screen)
    : device_(device),
      game_(game),
      window_(std::move(window)),
      format_(format),
      own_screen_(std::move(own_screen)),
      images_(std::move(images)),
      toolkit_(std::make_shared<std::optional<Toolkit>>()),
      depth_(device, format.size),
      with_depth_(device.gpu, game, static_cast<int>(images_.size())),
      without_depth_(device.gpu, game, static_cast<int>(images_.size())) {
    const std::lock_guard lock(game.mutex);
    window_->open(game);
    for (const auto& image : images_) {
        image->wants_snapshot = game.is_enabled && game.settings.text("hud") == "auto";
        semaphores_.push_back(device.gpu.make(device.gpu.CreateSemaphore, device.gpu.DestroySemaphore,
                                              {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO}));
    }
    game.in_background([&device, &game, waiter = std::weak_ptr(toolkit_), from = format.color.encoding.transfer,
                        to = shown().color.encoding.transfer](Remote& remote) {
        if (waiter.expired()) return;
        Toolkit made(device.gpu, remote, from, to);
        const std::lock_guard done(game.mutex);
        if (const auto toolkit = waiter.lock()) toolkit->emplace(std::move(made));
    });
}

void Presenter::add(const Segment& segment) {
    if (!segment.screen || std::ranges::count(images_, segment.screen) > 0) depth_.add(segment);
}

VkSemaphore Presenter::present(VkQueue queue, std::uint32_t index, std::span<const VkSemaphore> waits) {
    const std::lock_guard lock(game_.mutex);
    try {
        if (std::exchange(queue_, queue) != queue) release();
        for (auto& [image, slot] : resources_.slots) slot.finish(image == index);
        const Work work = decide(*images_.at(index));
        const bool has_failed = failed_at_ == std::pair(game_.look_version, game_.is_enabled);
        const bool is_idle =
            has_failed || !*toolkit_ || (!work.pipeline && work.drawing == nullptr && !work.screenshot);
        // An OwnScreen shows nothing but what we put there.
        if (is_idle) return own_screen_ ? submit(index, {}, waits) : VK_NULL_HANDLE;
        failed_at_.reset();
        return submit(index, work, waits);
    } catch (const std::exception& error) {
        // It is tried again when the look changes or is switched.
        release();
        if (!failed_at_)
            game_.complain(game_.problem = std::string("the picture passes through unchanged: ") + error.what());
        failed_at_ = {game_.look_version, game_.is_enabled};
        return VK_NULL_HANDLE;
    }
}

Presenter::Work Presenter::decide(TrackedImage& screen) {
    window_->handle_input(game_);
    const double now = std::chrono::duration<double>(Game::Clock::now() - start_).count();
    const Effect& settings = game_.settings;
    const float near = settings.number("near");
    Work work{.state = {.camera = {settings.number("fov"), near, std::max(settings.number("far"), 2 * near)},
                        .time = now,
                        .delta = static_cast<float>(now - std::exchange(last_time_, now))}};

    work.pipeline = choose_pipeline(screen);
    work.state.settle = std::exchange(last_pipeline_, work.pipeline.get()) != work.pipeline.get();
    judge_hud(screen, work);

    // Such a look hides detail on purpose, so its input is never saved, not even while it is still compiling.
    const bool conceals = game_.is_enabled && game_.look.conceals_input();
    if (conceals) std::ranges::fill(window_->screenshots, Screenshot::Result);
    if (!window_->screenshots.empty() && *toolkit_ && (work.pipeline || !conceals)) {
        const bool awaits_depth =
            window_->screenshots.front() == Screenshot::Raw && device_.may_touch_depth && depth_.scene() == nullptr;
        if (!awaits_depth || ++frames_waited_for_depth_ > frames_to_find_depth) {
            work.screenshot = window_->screenshots.front();
            window_->screenshots.pop_front();
            frames_waited_for_depth_ = 0;
        }
    }
    const FrameReport report{format_.size,   work.pipeline ? &work.pipeline->plan() : nullptr,
                             pass_times_,    depth_.candidates(),
                             depth_.scene(), device_.may_touch_depth,
                             hud_status_,    work.pipeline && inspection_ ? &*inspection_ : nullptr};
    work.drawing = window_->overlay().draw(game_, report, work.state.delta, window_->hides_pointer());
    return work;
}

std::shared_ptr<gpu::Pipeline> Presenter::choose_pipeline(TrackedImage& screen) {
    const Overlay& overlay = window_->overlay();
    const LivePipeline::Editing editing{overlay.is_open,
                                        overlay.shows_inspector ? std::optional(overlay.probe) : std::nullopt};
    const bool has_effects =
        std::ranges::any_of(game_.look.effects, [](const Effect& effect) { return effect.flag("enabled"); });
    const bool is_on = game_.is_enabled && (has_effects || own_screen_ || editing.probe);
    const bool dithers = game_.settings.flag("dither") && shown().color.format == PixelFormat::Rgba8;
    FrameFormat format{.size = format_.size,
                       .input = {format_.color.format, encoding_of(format_)},
                       .output = {shown().color.format, encoding_of(shown()),
                                  !dithers                    ? 0
                                  : has_ten_bits(shown().raw) ? 10
                                                              : 8},
                       .keep_alpha = true,
                       .ui_mask = game_.settings.text("hud") == "alpha" ? UiMask::Alpha : UiMask::None};
    if (device_.may_touch_depth) format.depth = DepthFormat{format_.size};

    std::shared_ptr<gpu::Pipeline> pipeline = is_on ? with_depth_.follow(format, editing) : nullptr;
    const bool reads_depth = pipeline && pipeline->needs(ImageSource::Depth);
    const bool shoots_depth = std::ranges::count(window_->screenshots, Screenshot::Raw) > 0;
    using Need = DepthSource::Need;
    depth_.end_frame(screen, game_.settings,
                     overlay.shows_thumbnails      ? Need::All
                     : reads_depth || shoots_depth ? Need::Scene
                                                   : Need::None);

    const DepthCandidate* scene = depth_.scene();
    if (scene != nullptr || !reads_depth) last_time_with_depth_ = last_time_;
    if (game_.is_verbose) {
        report_once(reported_depth_, scene == nullptr ? ""
                                                      : fmt::format("depth is {}, {}, {}", scene->name,
                                                                    scene->is_reversed() ? "reversed" : "normal",
                                                                    scene->is_on_screen ? "on screen" : "off screen"));
    }
    if (reads_depth && scene == nullptr) {
        format.depth.reset();
        // Most often depth comes with the next frame, and a second pipeline would be wasted.
        const bool is_expected =
            !depth_.candidates().empty() && !without_depth_.current() && last_time_ - last_time_with_depth_ < 0.5;
        pipeline = is_expected ? nullptr : without_depth_.follow(format, editing);
    }
    const bool awaits_depth =
        reads_depth && scene == nullptr && last_time_ - last_time_with_depth_ <= seconds_before_missing_depth;
    if (pipeline && !awaits_depth) {
        const std::string notes = joined(pipeline->plan().graph.notes, "; ");
        if (!notes.empty() && std::exchange(reported_notes_, notes) != notes) report(notes);
    }
    return pipeline;
}

void Presenter::judge_hud(TrackedImage& screen, Work& work) {
    const bool is_automatic = game_.settings.text("hud") == "auto";
    // Commands that are recorded once, at the start, must not miss the copy because the look is still compiling.
    const bool is_expected = game_.is_enabled && (game_.look_version == 0 || !game_.look.effects.empty());
    for (const auto& image : images_) image->wants_snapshot = is_automatic && is_expected;

    // Without a scene in depth, flat draws are the game itself: its sprites, not its HUD.
    const bool has_scene = !depth_.candidates().empty();
    if (screen.has_snapshot.exchange(false) && is_automatic && has_scene && work.pipeline)
        work.snapshot = screen.copy();
    screen.was_presented = true;
    screen.phase = ScreenPhase::Empty;
    screen.snapshots = 0;
    screen.scene_was_drawn = screen.scene_depth_was_cleared = false;

    work.keeps_hud = work.snapshot && hud_share_ && *hud_share_ <= largest_hud_share;
    hud_status_ = !is_automatic                 ? ""
                  : work.keeps_hud              ? "the HUD is kept out of the look"
                  : work.snapshot && hud_share_ ? "later draws cover too much to be a HUD"
                                                : "no HUD is seen";
    if (game_.is_verbose) report_once(reported_hud_, std::string(hud_status_));
}

Encoding Presenter::encoding_of(const ScreenFormat& format) const {
    Encoding result = format.color.encoding;
    if (!result.is_hdr_display()) return result;
    result.white_luminance = game_.settings.number("paper_white");
    result.peak_luminance = game_.settings.number("peak_luminance");
    return result;
}

void Presenter::report_once(std::string& last, const std::string& text) const {
    if (std::exchange(last, text) != text && !text.empty()) game_.detail(text);
}

void Presenter::release() {
    for (auto& [image, slot] : resources_.slots) slot.finish(true);
    resources_ = {};
    depth_.release();
    with_depth_.reset();
    without_depth_.reset();
}

void Presenter::let_go_of_images() {
    const std::lock_guard lock(game_.mutex);
    release();
    toolkit_.reset();
    for (const auto& image : images_) {
        device_.images.take(image->handle);
        image->destroy();
    }
}

}  // namespace gloam::layer
