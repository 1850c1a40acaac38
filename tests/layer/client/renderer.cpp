#include "layer/client/renderer.hpp"

namespace gloam::client {
namespace {

constexpr VkImageLayout depth_layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
constexpr VkImageLayout color_layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
constexpr VkImageLayout texture_layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
constexpr VkImageLayout source_layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
constexpr VkImageLayout destination_layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
constexpr VkImageLayout present_layout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
constexpr VkImageLayout undefined = VK_IMAGE_LAYOUT_UNDEFINED;

constexpr float scene_strips = 8;
constexpr int benchmark_draws = 5000;

}  // namespace

Renderer::Renderer(const gpu::Device& device, const Options& options)
    : device_(device), options_(options), canvas_(device, options) {}

bool Renderer::is_offscreen() const {
    return has("offscreen") || has("blit");
}

VkExtent2D Renderer::scene_size() const {
    const std::uint32_t percent = has("scaled") ? 67 : 100;
    return {depth_.size.width * percent / 100, depth_.size.height * percent / 100};
}

void Renderer::resize(VkExtent2D size, VkFormat format) {
    constexpr VkImageUsageFlags as_color = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    constexpr VkImageUsageFlags as_depth = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    const VkSampleCountFlagBits samples = has("msaa") ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT;
    const VkFormat depth_format = has("d16")     ? VK_FORMAT_D16_UNORM
                                  : has("d24s8") ? VK_FORMAT_D24_UNORM_S8_UINT
                                                 : VK_FORMAT_D32_SFLOAT;
    canvas_.forget_targets();
    // The decoy is made first, for a layer that would take the first image that fits.
    if (has("decoy")) {
        decoy_color_ = make_target(device_, size, format, as_color);
        decoy_depth_ = make_target(device_, size, depth_format, as_depth);
    }
    depth_ = make_target(device_, size, depth_format,
                         as_depth | (has("transient") ? VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT : 0), samples);
    if (has("msaa")) multisampled_ = make_target(device_, size, format, as_color, samples);
    if (has("aliased")) {
        alias_ = make_target(device_, size, VK_FORMAT_R8G8B8A8_UNORM, as_color | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                             samples, &depth_);
    }
    if (has("shadow")) {
        shadow_ = make_target(device_, {2 * size.width, 2 * size.height}, depth_format,
                              as_depth | VK_IMAGE_USAGE_SAMPLED_BIT);
    }
    if (is_offscreen()) {
        offscreen_ =
            make_target(device_, size, format, as_color | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
        canvas_.set_texture(offscreen_);
    }
}

void Renderer::record(VkCommandBuffer commands, std::function<VkCommandBuffer()> secondary, const Target& screen) {
    canvas_.start(commands, std::move(secondary));
    if (has("shadow")) shadow_pass();
    if (has("decoy")) decoy_pass();

    const bool has_hud_pass = has("hud_pass") || has("clear_by_pass");
    const Attachment output{&screen, has_hud_pass ? color_layout : present_layout};
    scene_pass(is_offscreen() ? Attachment{&offscreen_, has("blit") ? source_layout : texture_layout} : output);
    if (has("aliased")) overwrite_alias(commands);
    if (has("decoy")) decoy_pass();
    if (is_offscreen()) compose(commands, output);

    if (!has_hud_pass) return;
    Pass hud{.color = {&screen, present_layout, color_layout}, .reversed = has("reversed")};
    if (has("clear_by_pass")) hud.depth = {&depth_, depth_layout};
    canvas_.pass(hud, [&] { draw_hud(has("clear_by_pass")); });
}

Shape Renderer::shape_of(const Box& box, float alpha) const {
    const float reversed = near_plane * (far_plane - box.metres) / (box.metres * (far_plane - near_plane));
    return {.edges = box.edges,
            .color = {box.color[0], box.color[1], box.color[2], alpha},
            .depth = has("reversed") ? reversed : 1 - reversed,
            .y_sign = y_sign_};
}

void Renderer::shadow_pass() {
    canvas_.pass({.depth = {&shadow_, VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL}}, [&] {
        canvas_.style(Style::Solid);
        for (int i = 0; i < 20; ++i) {
            const float at = 0.05f * i;
            canvas_.draw({.edges = {at, at, at + 0.05f, 1}, .depth = at, .strips = scene_strips});
        }
    });
}

void Renderer::decoy_pass() {
    canvas_.pass({{&decoy_color_, color_layout}, {&decoy_depth_, depth_layout}}, [&] {
        canvas_.style(Style::Solid);
        canvas_.draw({.edges = {0, 0, 0.5f, 1}, .color = {1, 0, 1, 1}, .depth = 0.5f});
    });
}

void Renderer::scene_pass(const Attachment& output) {
    const bool discards = has("discard") || has("transient");
    Pass pass{output, {&depth_, discards ? undefined : depth_layout}, {}, has("reversed")};
    if (has("msaa")) pass.resolve = std::exchange(pass.color, {&multisampled_});
    canvas_.pass(pass, [&] {
        canvas_.viewport(scene_size(), has("negative_viewport"));
        y_sign_ = has("negative_viewport") != has("upside_down") ? -1 : 1;
        draw_scene();
        if (has("clear_in_pass")) canvas_.clear_depth();
        if (has("hud") || has("clear_in_pass")) draw_hud(has("clear_in_pass"));
        y_sign_ = 1;
    });
}

void Renderer::draw_scene() {
    const float alpha = has("hud_alpha") ? 0 : 1;
    // The sky is a ramp through nearly every code, without depth.
    Shape sky{.color = {0, 0, 0.75f, alpha}, .ramp = 1, .y_sign = y_sign_};
    if (has("scrgb")) sky = {.color = {-0.25f, -0.25f, 4, alpha}, .ramp = 6, .y_sign = y_sign_};
    canvas_.style(Style::Flat);
    canvas_.draw(sky);

    canvas_.style(Style::Solid);
    for (const Box& box : scene_boxes) {
        Shape shape = shape_of(box, alpha);
        shape.strips = scene_strips;
        canvas_.draw(shape);
    }
    if (!has("many_draws")) return;
    // Hidden, and small enough to cost the rasteriser nothing.
    const Shape speck = shape_of({{0.5f, 0.9f, 0.501f, 0.901f}, {}, 100}, alpha);
    for (int i = 1 + scene_boxes.size(); i < benchmark_draws; ++i) {
        if (i % 20 == 0) canvas_.style(Style::Solid);
        canvas_.draw(speck);
    }
}

void Renderer::draw_hud(bool with_icon) {
    canvas_.style(Style::Flat);
    if (has("menu")) canvas_.draw(shape_of(menu_box, 1));
    for (const Box& box : hud_boxes) canvas_.draw(shape_of(box, 1));
    if (!with_icon) return;
    canvas_.style(Style::Solid);
    canvas_.draw(shape_of(hud_icon, 1));
}

void Renderer::overwrite_alias(VkCommandBuffer commands) const {
    const gpu::Commands recorder{device_, commands};
    const VkClearColorValue garbage{{0.1f, 0.9f, 0.3f, 0.245f}};
    const VkImageSubresourceRange all{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    // An image's own barrier does not cover its alias.
    recorder.barrier(client_work, client_work);
    alias_.transition(commands, undefined, destination_layout);
    vkCmdClearColorImage(commands, alias_.image, destination_layout, &garbage, 1, &all);
    recorder.barrier(client_work, client_work);
}

void Renderer::compose(VkCommandBuffer commands, const Attachment& screen) {
    const VkExtent2D full = offscreen_.size;
    const auto width = static_cast<int>(scene_size().width);
    const auto height = static_cast<int>(scene_size().height);
    const int top = has("upside_down") ? height : 0;
    const int bottom = height - top;
    if (has("blit")) {
        const VkImageSubresourceLayers layers{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
        const VkImageBlit region{layers,
                                 {{0, top, 0}, {width, bottom, 1}},
                                 layers,
                                 {{}, {static_cast<int>(full.width), static_cast<int>(full.height), 1}}};
        screen.target->transition(commands, undefined, destination_layout);
        vkCmdBlitImage(commands, offscreen_.image, source_layout, screen.target->image, destination_layout, 1, &region,
                       VK_FILTER_NEAREST);
        screen.target->transition(commands, destination_layout, screen.after);
        return;
    }
    const auto share = [](float part, float whole) { return part / whole; };
    canvas_.pass({screen}, [&] {
        canvas_.style(Style::Textured);
        canvas_.draw(
            {.texture_edges = {0, share(top, full.height), share(width, full.width), share(bottom, full.height)}});
    });
}

}  // namespace gloam::client
