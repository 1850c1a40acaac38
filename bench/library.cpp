// What the C API costs an engine's thread, and how long a change of structure takes to show. bench/library runs it.

#include <gloam/gloam.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <future>
#include <memory>

#include "../examples/renderer/engine.hpp"

namespace {

using Clock = std::chrono::steady_clock;
using Look = std::unique_ptr<gloam_look, decltype(&gloam_look_free)>;
using Renderer = std::unique_ptr<gloam_renderer, decltype(&gloam_renderer_free)>;

void check(gloam_error* error) {
    if (error != nullptr) throw std::runtime_error(gloam_error_message(error));
}

double microseconds_of(const std::function<void()>& work) {
    const auto start = Clock::now();
    work();
    return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

double median(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

Look load(const char* name) {
    gloam_look* look = nullptr;
    check(gloam_look_load(name, &look));
    return {look, gloam_look_free};
}

class Game {
public:
    explicit Game(VkExtent2D size) : size_(size) {
        const auto image = [&](VkFormat format, VkImageUsageFlags usage) {
            const Target target = engine_.make_target(format, usage, size);
            return gloam_image{target.image, target.view, VK_IMAGE_LAYOUT_GENERAL};
        };
        frame_.color = image(VK_FORMAT_R16G16B16A16_SFLOAT, VK_IMAGE_USAGE_SAMPLED_BIT);
        frame_.depth =
            image(VK_FORMAT_D32_SFLOAT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
        frame_.output = image(VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_USAGE_STORAGE_BIT);
    }

    Renderer compile(const Look& look) const {
        const gloam_device device{engine_.instance, engine_.physical_device, engine_.device, vkGetInstanceProcAddr};
        const gloam_renderer_info info{.width = size_.width,
                                       .height = size_.height,
                                       .input_format = {VK_FORMAT_R16G16B16A16_SFLOAT},
                                       .output_format = {VK_FORMAT_R8G8B8A8_UNORM},
                                       .depth = GLOAM_DEPTH_REVERSED};
        gloam_renderer* renderer = nullptr;
        check(gloam_renderer_create(&device, look.get(), &info, &renderer));
        return {renderer, gloam_renderer_free};
    }

    /// Runs a frame to its end, and gives the microseconds of recording it.
    double draw(const Renderer& renderer) {
        uint64_t number = 0;
        const double recording =
            microseconds_of([&] { check(gloam_renderer_record(renderer.get(), engine_.commands, &frame_, &number)); });
        engine_.submit();
        gloam_renderer_finished(renderer.get(), number);
        frame_.time += 1.0 / 60;
        return recording;
    }

private:
    Engine engine_;
    VkExtent2D size_;
    gloam_frame frame_{};
};

void time_frames(const char* name) {
    Game game({width, height});
    const Look look = load(name);
    float opacity = 1;
    check(gloam_look_set_named(look.get(), "look.opacity", &opacity, 1));
    const Renderer renderer = game.compile(look);

    std::vector<double> changing;
    std::vector<double> recording;
    for (int count = 0; count < 60; ++count, opacity -= 0.01f) {
        changing.push_back(microseconds_of([&] {
            check(gloam_look_set_named(look.get(), "look.opacity", &opacity, 1));
            check(gloam_renderer_update(renderer.get(), look.get()));
        }));
        recording.push_back(game.draw(renderer));
    }
    std::printf("| `%s` | %.0f | %.0f |\n", name, median(recording), median(changing));
}

/// As the game layer does it: a thread loads and compiles, while the old look keeps running.
void time_reload(Game& game, const Renderer& old, const char* name, const char* key = nullptr, const char* value = "") {
    const auto reload = [&] {
        const Look look = load(name);
        if (key != nullptr) check(gloam_look_set_text(look.get(), key, value));
        return game.compile(look);
    };
    Renderer fresh(nullptr, gloam_renderer_free);
    double longest = 0;
    const auto draw = [&](const Renderer& renderer) {
        longest = std::max(longest, microseconds_of([&] { game.draw(renderer); }));
    };
    const double delay = microseconds_of([&] {
        auto compiling = std::async(std::launch::async, reload);
        while (compiling.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) draw(old);
        draw(fresh = compiling.get());
    });
    std::printf("| `%s` | %s %s | %.0f | %.1f |\n", name, key != nullptr ? key : "", value, delay / 1000,
                longest / 1000);
}

}  // namespace

int main(int count, char** words) try {
    Game game(count > 1 && words[1] == std::string_view("4k") ? VkExtent2D{3840, 2160} : VkExtent2D{width, height});
    const Renderer old = game.compile(load("gameplay"));
    game.draw(old);
    std::puts("| From `gameplay` to | With | Until it shows, ms | Longest frame, ms |\n|---|---|--:|--:|");
    time_reload(game, old, "gameplay", "sharpen.enabled", "false");
    time_reload(game, old, "gameplay", "ambient_occlusion.quality", "low");
    time_reload(game, old, "gameplay", "tonemap.curve", "agx");
    for (const char* name : {"film", "photo", "painterly"}) time_reload(game, old, name);

    std::puts("\n| Look | Record, µs | Set a number and update, µs |\n|---|--:|--:|");
    for (const char* name : {"underwater", "gameplay", "photo"}) time_frames(name);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
