#pragma once

#include "layer/client/canvas.hpp"
#include "layer/client/scene.hpp"

namespace gloam::client {

/// Draws the scene in the manner of the game that the options describe.
class Renderer {
public:
    Renderer(const gpu::Device& device, const Options& options);

    /// The device must be idle.
    void resize(VkExtent2D size, VkFormat format);
    /// Leaves `screen` ready to present.
    void record(VkCommandBuffer commands, std::function<VkCommandBuffer()> secondary, const Target& screen);

private:
    bool has(const std::string& word) const { return options_.has(word); }
    bool is_offscreen() const;
    VkExtent2D scene_size() const;
    Shape shape_of(const Box& box, float alpha) const;

    void shadow_pass();
    void decoy_pass();
    void scene_pass(const Attachment& output);
    void draw_scene();
    void draw_hud(bool with_icon);
    void overwrite_alias(VkCommandBuffer commands) const;
    void compose(VkCommandBuffer commands, const Attachment& screen);

    const gpu::Device& device_;
    const Options& options_;
    Target depth_, multisampled_, offscreen_, alias_, shadow_, decoy_color_, decoy_depth_;
    Canvas canvas_;
    float y_sign_ = 1;  ///< of the pass that is being recorded
};

}  // namespace gloam::client
