// The processor time that an engine's thread spends in the C API for a frame. bench/library builds and runs it.

#include <gloam/gloam.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "../examples/renderer/engine.hpp"

namespace {

using Clock = std::chrono::steady_clock;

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

void measure(const char* name) {
    Engine engine;
    const auto image = [&](VkFormat format, VkImageUsageFlags usage) {
        const Target target = engine.make_target(format, usage);
        return gloam_image{target.image, target.view, VK_IMAGE_LAYOUT_GENERAL};
    };
    gloam_frame frame{
        .color = image(VK_FORMAT_R16G16B16A16_SFLOAT, VK_IMAGE_USAGE_SAMPLED_BIT),
        .depth = image(VK_FORMAT_D32_SFLOAT, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT),
        .output = image(VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_USAGE_STORAGE_BIT)};
    const gloam_device device{engine.instance, engine.physical_device, engine.device, vkGetInstanceProcAddr};
    const gloam_renderer_info info{.width = width,
                                   .height = height,
                                   .input_format = {VK_FORMAT_R16G16B16A16_SFLOAT},
                                   .output_format = {VK_FORMAT_R8G8B8A8_UNORM},
                                   .depth = GLOAM_DEPTH_REVERSED};
    gloam_look* look = nullptr;
    gloam_renderer* renderer = nullptr;
    float opacity = 1;
    check(gloam_look_load(name, &look));
    check(gloam_look_set_named(look, "look.opacity", &opacity, 1));
    check(gloam_renderer_create(&device, look, &info, &renderer));

    std::vector<double> changing;
    std::vector<double> recording;
    for (int count = 0; count < 60; ++count, opacity -= 0.01f, frame.time += 1.0 / 60) {
        changing.push_back(microseconds_of([&] {
            check(gloam_look_set_named(look, "look.opacity", &opacity, 1));
            check(gloam_renderer_update(renderer, look));
        }));
        uint64_t number = 0;
        recording.push_back(
            microseconds_of([&] { check(gloam_renderer_record(renderer, engine.commands, &frame, &number)); }));
        engine.submit();
        gloam_renderer_finished(renderer, number);
    }
    std::printf("| `%s` | %.0f | %.0f |\n", name, median(recording), median(changing));
    gloam_renderer_free(renderer);
    gloam_look_free(look);
}

}  // namespace

int main() try {
    std::puts("| Look | Record, µs | Set a number and update, µs |\n|---|--:|--:|");
    for (const char* name : {"underwater", "gameplay", "photo"}) measure(name);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
