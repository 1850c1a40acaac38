#pragma once

#include <array>
#include <map>

#include "layer/client/context.hpp"

namespace gloam::client {

/// The push constants of box_vertex.glsl.
struct Shape {
    std::array<float, 4> edges{0, 0, 1, 1};
    std::array<float, 4> color{};
    std::array<float, 4> texture_edges{};
    float depth = 0;
    float strips = 1;  ///< each has six vertices
    float ramp = 0;    ///< how much the colour changes across the shape
    float y_sign = 1;
};

enum class Style { Solid, Flat, Textured };

struct PipelineKey {
    Style style = Style::Solid;  ///< only Solid tests and writes depth
    VkCompareOp nearer = VK_COMPARE_OP_LESS;
    VkRenderPass pass = VK_NULL_HANDLE;  ///< none for dynamic rendering
    VkFormat color = VK_FORMAT_UNDEFINED;
    VkFormat depth = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;

    auto operator<=>(const PipelineKey&) const = default;
};

/// Pipelines that draw a Shape, each made when it is first used, and their one texture.
class Pipelines {
public:
    explicit Pipelines(const gpu::Device& device);

    void set_texture(VkImageView view);
    void bind(VkCommandBuffer commands, const PipelineKey& key);
    VkPipelineLayout layout() const { return *layout_; }

private:
    Owned<VkPipeline> create(const PipelineKey& key) const;

    const gpu::Device& device_;
    Owned<VkSampler> sampler_;
    Owned<VkDescriptorSetLayout> set_layout_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
    Owned<VkPipelineLayout> layout_;
    std::map<PipelineKey, Owned<VkPipeline>> pipelines_;
};

}  // namespace gloam::client
