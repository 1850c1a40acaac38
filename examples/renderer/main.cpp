// A renderer that draws its scene in HDR, has gloam apply a look, and then draws its interface.
//     renderer frame.ppm

#include <gloam/gloam.hpp>

#include <cstdio>

#include "engine.hpp"

namespace {

namespace api = gloam::api;

constexpr const char* night_fog = R"(
format = 1
effect = [
    {type = "fog", density = 0, color = [0.02, 0.03, 0.06]},
    {type = "bloom", intensity = 0.4},
    {type = "tonemap", curve = "agx"},
    {type = "vignette"},
])";

/// gloam returns its errors. This program chooses to throw them.
template <class Value>
Value checked(api::Result<Value> result) {
    if (!result) throw std::runtime_error(result.error());
    return *std::move(result);
}

gloam_image as_gloam(Target target) {
    return {target.image, target.view, VK_IMAGE_LAYOUT_GENERAL};
}

void run(const char* path) {
    Engine engine;
    const Target scene = engine.make_target(VK_FORMAT_R16G16B16A16_SFLOAT,
                                            VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
    const Target depth = engine.make_target(VK_FORMAT_D32_SFLOAT,
                                            VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
    const Target screen =
        engine.make_target(VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                                                         VK_IMAGE_USAGE_TRANSFER_SRC_BIT);

    api::Look look = checked(api::Look::parse(night_fog));
    const api::Parameter density = checked(look.find("fog.density"));
    api::Renderer post = checked(
        api::Renderer::create({engine.instance, engine.physical_device, engine.device, vkGetInstanceProcAddr}, look,
                              {.width = width,
                               .height = height,
                               .input_format = {VK_FORMAT_R16G16B16A16_SFLOAT},
                               .output_format = {VK_FORMAT_R8G8B8A8_UNORM},
                               .depth = GLOAM_DEPTH_REVERSED}));

    constexpr float near = 0.1f;  // reversed depth is about this over the distance
    for (int frame = 1; frame <= 10; ++frame) {
        engine.draw(scene, depth,
                    {{{{0, 0}, {width, height}}, {{0.02f, 0.03f, 0.06f}}, 0},
                     {{{400, 130}, {110, 230}}, {{0.5f, 0.2f, 0.1f}}, near / 40},
                     {{{250, 170}, {130, 190}}, {{0.5f, 0.2f, 0.1f}}, near / 15},
                     {{{70, 210}, {160, 150}}, {{0.5f, 0.2f, 0.1f}}, near / 4},
                     {{{300, 200}, {24, 32}}, {{60, 40, 15}}, near / 15}});

        // The fog rolls in. A new number compiles nothing.
        checked(look.set(density, 0.005f * frame));
        checked(post.update(look));
        const uint64_t number = checked(post.record(engine.commands, {.color = as_gloam(scene),
                                                                      .depth = as_gloam(depth),
                                                                      .output = as_gloam(screen),
                                                                      .camera = {.near_plane = near},
                                                                      .time = frame / 60.0}));

        engine.draw(screen, {}, {{{{16, 16}, {204, 20}}, {{1, 1, 1}}}, {{{18, 18}, {150, 16}}, {{0.8f, 0, 0}}}});
        engine.submit();
        post.finished(number);
    }
    engine.save(screen, path);
}

}  // namespace

int main(int count, char** arguments) try {
    run(count > 1 ? arguments[1] : "frame.ppm");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
