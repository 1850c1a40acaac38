#include "render/plan_buffers.hpp"

#include <algorithm>

namespace gloam::render {

PlanBuffers::Buffer PlanBuffers::make_buffer(std::size_t bytes, VkDescriptorType type) const {
    constexpr VkBufferUsageFlags usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                                         VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    Buffer made{{raster_.core, bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, gpu::MemoryUse::Upload},
                {raster_.core, bytes, usage, gpu::MemoryUse::Device}};
    if (type != VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER) return made;
    made.texels = raster_.core.make(raster_.CreateBufferView, raster_.DestroyBufferView,
                                    {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                     .buffer = made.contents.handle(),
                                     .format = VK_FORMAT_R32G32B32A32_SFLOAT,
                                     .range = VK_WHOLE_SIZE});
    return made;
}

void PlanBuffers::fill(const gpu::Commands& commands, const FramePlan& plan, Extent atlas) {
    constexpr std::size_t room_to_grow = 1024;
    std::vector<ShadowViewData> views;
    views.reserve(plan.shadows.size());
    for (const ShadowView& view : plan.shadows) views.push_back(data_of(view, atlas));
    const auto bytes_of = [](const auto& list) { return std::as_bytes(std::span(list)); };
    const std::array<std::span<const std::byte>, count> contents = {bytes_of(std::span(&plan.frame, 1)),
                                                                    bytes_of(plan.lights),
                                                                    bytes_of(views),
                                                                    bytes_of(plan.volumes),
                                                                    bytes_of(plan.draws),
                                                                    bytes_of(plan.clusters)};

    commands.barrier(gpu::all_work, gpu::transfer_work);
    for (std::size_t i = 0; i < count; ++i) {
        std::optional<Buffer>& buffer = buffers_[i];
        if (!buffer || buffer->staging.mapped().size() < contents[i].size())
            buffer.emplace(make_buffer(contents[i].size() + room_to_grow, frame_bindings()[i]));
        std::ranges::copy(contents[i], buffer->staging.mapped().begin());
        const VkBufferCopy all{.size = contents[i].size()};
        if (all.size > 0)
            raster_.CmdCopyBuffer(commands.handle, buffer->staging.handle(), buffer->contents.handle(), 1, &all);
    }
    commands.barrier(gpu::transfer_work, gpu::all_work);
}

void PlanBuffers::bind(VkDescriptorSet set) const {
    const std::vector<VkDescriptorType> types = frame_bindings();
    for (std::uint32_t i = 0; i < count; ++i) {
        const VkDescriptorBufferInfo whole{buffers_[i]->contents.handle(), 0, VK_WHOLE_SIZE};
        VkBufferView texels = *buffers_[i]->texels;
        const VkWriteDescriptorSet write{
            VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, i, 0, 1, types[i], nullptr, &whole, &texels};
        raster_.core.UpdateDescriptorSets(raster_.core.handle, 1, &write, 0, nullptr);
    }
}

}  // namespace gloam::render
