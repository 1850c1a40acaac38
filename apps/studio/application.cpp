#include "application.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <atomic>

#include "base/error.hpp"
#include "base/file.hpp"
#include "file_commands.hpp"
#include "panels/screen.hpp"
#include "panels/widgets.hpp"
#include "preview/live_bake.hpp"
#include "reloader.hpp"
#include "window/canvas.hpp"

namespace gloam::studio {
namespace {
namespace fs = std::filesystem;

/// ImGui takes a frame to open a popup, another to measure it, and a third to put it in its place.
constexpr int frames_to_settle = 3;

class Application {
public:
    Application(const Options& options, const VulkanInstance::MessageHandler& on_validation_message)
        : report_file_(options.report),
          window_({options.size[0], options.size[1]}, options.scale),
          device_(options.device, on_validation_message, Window::surface_extensions()),
          // A processor takes seconds over a picture or a shader, and the window's own work must not queue behind that.
          second_device_(device_.info().properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU
                             ? std::make_unique<OwnDevice>(options.device, on_validation_message)
                             : nullptr),
          canvas_(device_, services_, window_),
          studio_(second_device_ ? *second_device_ : device_, services_, mailbox_),
          reloader_(studio_),
          screen_(studio_) {
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
        if (!report_file_.empty()) places_.emplace();
        studio_.screen_bits = canvas_.bits();
    }

    /// The subject comes first, whatever their order, so that its own look gives way to one that was asked for.
    void open(const Options& options) {
        std::vector<std::string> parts_of_look;
        for (const std::string& file : options.files) {
            if (is_part_of_look(file)) {
                parts_of_look.push_back(file);
            } else {
                options.depth.empty() ? open_file(studio_, file) : open_image(studio_, file, options.depth);
            }
        }
        if (parts_of_look.size() == options.files.size()) open_demo(studio_, "courtyard");
        if (!options.look.empty()) open_look(studio_, options.look);
        for (const std::string& file : parts_of_look) open_file(studio_, file);
    }

    void run() {
        for (int frames_left = frames_to_settle; !studio_.is_done;) {
            window_.wait(frames_left > 0 ? 0 : patience());
            if (frames_left == 0 || window_.has_more_input() || !mailbox_.empty()) frames_left = frames_to_settle;
            take_messages();
            draw_frame();
            // The first frame after the input answers it, and the last has settled. The others are not worth painting.
            const bool is_first = frames_left == frames_to_settle && !window_.has_more_input();
            --frames_left;
            if (!is_first && frames_left > 0) continue;
            const bool is_shown = canvas_.paint(*ImGui::GetDrawData(), theme_.font(), window_.take_damage());
            if (!is_shown) frames_left = frames_to_settle;
            if (places_) report(frames_left > 0);
        }
    }

private:
    /// The seconds until the window must be drawn even if nothing happens.
    std::optional<double> patience() const {
        const bool is_dimming = context_->DimBgRatio > 0 && context_->DimBgRatio < 1;  // behind a dialog
        if (screen_.is_moving() || is_dimming) return 1.0 / 60;
        const ImGuiIO& io = ImGui::GetIO();
        // A text field blinks, and repeats keys.
        if (io.WantTextInput) return std::ranges::contains(io.KeysDown, true) ? 1.0 / 30 : 0.2;
        return {};
    }

    void take_messages() {
        for (const fs::path& path : window_.take_dropped_files())
            studio_.later([this, path] { open_file(studio_, path); });
        if (window_.take_close_request()) studio_.later([this] { quit(studio_); });
        for (const Mailbox::Message& message : mailbox_.take()) attempt(message);
    }

    /// False, with the user told, if it throws.
    bool attempt(const std::function<void()>& action) {
        try {
            action();
            return true;
        } catch (const std::bad_alloc&) {
            studio_.tell("out of memory", true);
        } catch (const std::exception& error) {
            studio_.tell(error.what(), true);
        }
        return false;
    }

    void draw_frame() {
        window_.set_full_screen(studio_.shows_only_picture);
        window_.set_title(subject_title(studio_) + " — gloam studio");
        theme_.set_scale(window_.scale());
        window_.feed_input();
        if (places_) places_->areas.clear();
        ImGui::NewFrame();
        // One bad value in a panel must not cost the user their work.
        if (!attempt([&] { screen_.draw(); })) ImGui::ErrorCheckEndFrameRecover(nullptr);
        // A drag is one step, and so is an action together with the messages that it sends.
        if (!ImGui::IsAnyMouseDown() && mailbox_.empty()) studio_.project.finish_step();
        ImGui::Render();
        studio_.viewer.follow(studio_.project);
        reloader_.follow();
    }

    void report(bool is_unsettled) {
        // The mailbox is asked last, since a worker fills it before it rests.
        const bool is_busy = is_unsettled || studio_.reader.is_busy() || studio_.writer.is_busy() ||
                             studio_.viewer.is_drawing() || studio_.viewer.bake().is_busy() || screen_.is_busy() ||
                             !mailbox_.empty();
        std::string text =
            fmt::format("busy {:d}\ninputs {}\npaintings {}\n", is_busy, window_.inputs_done(), canvas_.paintings());
        for (auto [name, area] : places_->areas) {
            std::ranges::replace(name, '\n', ' ');
            area *= window_.scale();
            text += fmt::format("control {:.1f} {:.1f} {:.1f} {:.1f} {}\n", area.x, area.y, area.z, area.w, name);
        }
        if (std::exchange(last_report_, text) != text) write_file(report_file_, text);
    }

    fs::path report_file_;
    std::string last_report_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_{ImGui::CreateContext(), ImGui::DestroyContext};
    std::optional<ui::ControlPlaces> places_;
    Window window_;
    Mailbox mailbox_{Window::wake};
    LocalServices services_;
    OwnDevice device_;
    std::unique_ptr<OwnDevice> second_device_;
    Canvas canvas_;
    Theme theme_;
    Studio studio_;
    Reloader reloader_;
    Screen screen_;
};

}  // namespace

void run(const Options& options) {
    std::atomic<int> validation_messages = 0;
    {
        Application application(
            options, !options.validate ? VulkanInstance::MessageHandler() : [&](std::string_view message) {
                ++validation_messages;
                fmt::print(stderr, "{}\n", message);
            });
        application.open(options);
        application.run();
    }
    if (validation_messages > 0) fail("the validation layer gave {} messages", validation_messages.load());
}

}  // namespace gloam::studio
