#include <algorithm>

#include "base/error.hpp"
#include "common.hpp"
#include "effects/catalog.hpp"
#include "host/glsl_compiler.hpp"

namespace gloam::cli {
namespace {

/// Runs a small look whose answer is known: one stop more on 0.25 gives 0.5.
void self_test(Session& session) {
    Look look;
    look.effects.emplace_back(built_in_effects().find("color_correction")).set("exposure", 1.0f);
    Frame frame{.picture = {Image({1, 1}, PixelFormat::Rgba32f), Encoding::scene_linear()}};
    frame.picture.pixels.set(0, 0, glm::vec4(0.25f));
    const FrameFormat format = frame.format({PixelFormat::Rgba32f, Encoding::scene_linear()});
    const float result = session.compile(look, format)->process(frame).pixels.at(0, 0).g;
    const bool is_right = std::abs(result - 0.5f) < 1e-3f;
    if (!is_right) fail("{} computed {} where 0.5 is right; update its driver", session.device_info().name(), result);
}

}  // namespace

void doctor() {
    const std::filesystem::path cache = DiskCache::default_folder();
    fmt::print("gloam {}, with {}\n", GLOAM_VERSION, glsl_compiler_version());
    fmt::print("Shader cache: {}{}\n", cache.string(),
               DiskCache(cache).store("doctor", "") ? "" : " (cannot be written, so every start compiles)");
    const std::vector<int> layers = installed_layers();
    for (const int bits : {64, 32}) {
        const char* remedy = bits == 32 ? "missing; for 32-bit games, run `make layer32` in gloam's source"
                                        : "missing; build or install gloam again";
        fmt::print("{}-bit layer: {}\n", bits,
                   std::ranges::count(layers, bits) > 0 ? "installed in " + layer_data_folder().string() : remedy);
    }
    std::fflush(stdout);

    const VulkanInstance instance;
    fmt::print("Devices:\n");
    for (int number = 0; const DeviceInfo& device : instance.devices()) {
        const std::uint32_t version = device.properties.apiVersion;
        fmt::print("  {}  {} ({}, Vulkan {}.{}){}{}\n", number++, device.name(), device.kind(),
                   VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version),
                   device.obstacle.empty() ? "" : ": unusable, since ", device.obstacle);
    }

    const char* wanted = std::getenv("GLOAM_DEVICE");
    Session session({.device = wanted != nullptr ? wanted : ""});
    self_test(session);
    fmt::print("Looks run on {}; a test picture came out right.\n", session.device_info().name());
    if (session.device_info().properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
        fmt::print(
            "That is the processor. If this machine has a GPU, install its Vulkan driver: mesa-vulkan-drivers for AMD\n"
            "and Intel, or nvidia-vulkan-icd for NVIDIA.\n");
    }
}

}  // namespace gloam::cli
