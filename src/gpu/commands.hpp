#pragma once

#include "gpu/resources.hpp"

namespace gloam::gpu {

/// One side of a barrier.
struct Scope {
    VkPipelineStageFlags stages = 0;
    VkAccessFlags access = 0;

    constexpr Scope operator|(Scope other) const { return {stages | other.stages, access | other.access}; }
};

inline constexpr Scope compute_work{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT |
                                                                              VK_ACCESS_SHADER_WRITE_BIT |
                                                                              VK_ACCESS_UNIFORM_READ_BIT};
inline constexpr Scope transfer_work{VK_PIPELINE_STAGE_TRANSFER_BIT,
                                     VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
inline constexpr Scope all_work{VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
inline constexpr Scope host_reads{VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT};

struct CopyOptions {
    bool keep_rest = false;  ///< of the destination, beyond the copied size
    VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT;
    VkImageAspectFlags barrier_aspects = VK_IMAGE_ASPECT_COLOR_BIT;  ///< stencil may have to change layout with depth
    std::uint32_t source_layer = 0;
};

/// A command buffer that is being recorded.
struct Commands {
    const Device& device;
    VkCommandBuffer handle;

    void begin(VkCommandBufferUsageFlags usage = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT) const;
    void end() const;

    void barrier(Scope before, Scope after) const;
    /// Changes an image's layout, after all earlier work and before all later work.
    void transition(VkImage image, VkImageLayout from, VkImageLayout to,
                    VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT) const;
    void transition(VkImage image, VkImageLayout from, VkImageLayout to, const VkImageSubresourceRange& range) const;
    /// Brings a new texture into the general layout.
    void initialize(const Texture& texture) const;
    /// A barrier between compute passes, at which a texture takes over memory that others have used.
    void take_over_memory(const Texture& texture) const;
    /// Initialises a texture with tightly packed rows, slice after slice, from the start of `from`. Further levels
    /// start at `level_offsets`.
    void upload(const Buffer& from, const Texture& to, std::span<const VkDeviceSize> level_offsets = {}) const;
    /// Copies to tightly packed rows that the host can read once the commands have finished.
    void download(ImageRef from, Extent size, const Buffer& to) const;
    /// Like the other transfers it brings its own barriers, and leaves layouts as they were.
    void copy(ImageRef from, ImageRef to, Extent size, const CopyOptions& options = {}) const;
};

VkCommandBuffer allocate_command_buffer(const Device& device, VkCommandPool pool);

}  // namespace gloam::gpu
