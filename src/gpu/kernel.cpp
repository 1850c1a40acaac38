#include "gpu/kernel.hpp"

#include "base/error.hpp"
#include "graph/frame_block.hpp"
#include "graph/loop_rotation.hpp"

namespace gloam::gpu {
namespace {

/// The driver's compiled form of one shader, kept between runs.
class DriverCache {
public:
    DriverCache(const Device& device, Services& services, const std::string& glsl)
        : device_(device),
          services_(services),
          key_(std::string(std::begin(device.properties.pipelineCacheUUID),
                           std::end(device.properties.pipelineCacheUUID)) +
               fmt::format("{}:{}:{}", device.properties.deviceID, device.properties.driverVersion, glsl)),
          known_(services.fetch(key_)),
          cache_(device.make(device.CreatePipelineCache, device.DestroyPipelineCache,
                             {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                              .initialDataSize = known_.size(),
                              .pInitialData = known_.data()})) {}

    VkPipelineCache handle() const { return *cache_; }

    void save_if_new() const {
        std::size_t size = 0;
        if (!known_.empty() || device_.GetPipelineCacheData(device_.handle, *cache_, &size, nullptr) != VK_SUCCESS)
            return;
        std::string bytes(size, '\0');
        const bool has_code = size > sizeof(VkPipelineCacheHeaderVersionOne);
        if (has_code && device_.GetPipelineCacheData(device_.handle, *cache_, &size, bytes.data()) == VK_SUCCESS) {
            services_.store(key_, bytes.substr(0, size));
        }
    }

private:
    const Device& device_;
    Services& services_;
    std::string key_;
    std::string known_;
    Owned<VkPipelineCache> cache_;
};

std::vector<VkDescriptorType> descriptor_types(const Pass& pass) {
    std::vector<VkDescriptorType> types = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER};
    for (const Binding& binding : pass.bindings) types.push_back(descriptor_type(binding.kind));
    return types;
}

}  // namespace

void write_descriptor(const Device& device, VkDescriptorSet set, std::size_t number, VkDescriptorType type,
                      const VkDescriptorBufferInfo& buffer) {
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .dstBinding = static_cast<std::uint32_t>(number),
                                     .descriptorCount = 1,
                                     .descriptorType = type,
                                     .pBufferInfo = &buffer};
    device.UpdateDescriptorSets(device.handle, 1, &write, 0, nullptr);
}

void write_descriptor(const Device& device, VkDescriptorSet set, std::size_t number, VkDescriptorType type,
                      ImageRef image, VkSampler sampler) {
    const VkDescriptorImageInfo info{sampler, image.view, image.layout};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set,
                                     .dstBinding = static_cast<std::uint32_t>(number),
                                     .descriptorCount = 1,
                                     .descriptorType = type,
                                     .pImageInfo = &info};
    device.UpdateDescriptorSets(device.handle, 1, &write, 0, nullptr);
}

VkDescriptorType descriptor_type(BindingKind kind) {
    switch (kind) {
        case BindingKind::LoadedImage:
        case BindingKind::WrittenImage: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
        case BindingKind::ReadBuffer: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        case BindingKind::WrittenBuffer: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        default: return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    }
}

std::string kernel_key(const std::string& glsl, const Constants& constants) {
    std::string key = glsl;
    for (const auto& [number, bits] : constants) key += fmt::format(" {}={}", number, bits);
    return key;
}

Kernel::Kernel(const Device& device, Services& services, const Pass& pass, const Constants& constants)
    : Kernel(device, services, pass.glsl, descriptor_types(pass), sizeof(FrameBlock), constants) {}

Kernel::Kernel(const Device& device, Services& services, const std::string& glsl,
               const std::vector<VkDescriptorType>& types, std::uint32_t push_bytes, const Constants& constants)
    : push_constant_bytes(push_bytes) {
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    bindings.reserve(types.size());
    for (const VkDescriptorType type : types) {
        bindings.push_back({static_cast<std::uint32_t>(bindings.size()), type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
    }
    set_layout = device.make(device.CreateDescriptorSetLayout, device.DestroyDescriptorSetLayout,
                             {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                              .bindingCount = static_cast<std::uint32_t>(bindings.size()),
                              .pBindings = bindings.data()});
    VkDescriptorSetLayout only_set = *set_layout;
    const VkPushConstantRange pushed{VK_SHADER_STAGE_COMPUTE_BIT, 0, push_bytes};
    layout = device.make(device.CreatePipelineLayout, device.DestroyPipelineLayout,
                         {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                          .setLayoutCount = 1,
                          .pSetLayouts = &only_set,
                          .pushConstantRangeCount = 1,
                          .pPushConstantRanges = &pushed});

    const std::vector<std::uint32_t> spirv = services.compile(with_loops_for(device.profile(), glsl));
    const auto module = device.make(device.CreateShaderModule, device.DestroyShaderModule,
                                    {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = spirv.size() * sizeof(std::uint32_t),
                                     .pCode = spirv.data()});
    std::vector<VkSpecializationMapEntry> entries;
    std::vector<std::uint32_t> values;
    for (const auto& [number, bits] : constants) {
        entries.push_back({number, static_cast<std::uint32_t>(values.size() * sizeof bits), sizeof bits});
        values.push_back(bits);
    }
    const VkSpecializationInfo specialization{static_cast<std::uint32_t>(entries.size()), entries.data(),
                                              std::span(values).size_bytes(), values.data()};
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = *module,
                  .pName = "main",
                  .pSpecializationInfo = constants.empty() ? nullptr : &specialization},
        .layout = *layout};
    const DriverCache cache(device, services, kernel_key(glsl, constants));
    VkPipeline made = VK_NULL_HANDLE;
    check(device.CreateComputePipelines(device.handle, cache.handle(), 1, &info, nullptr, &made), "compiling a pass");
    pipeline = {device.handle, made, device.DestroyPipeline};
    cache.save_if_new();
}

void Kernel::dispatch(const Commands& commands, VkDescriptorSet set, const void* push_constants, Extent groups) const {
    const Device& device = commands.device;
    device.CmdBindPipeline(commands.handle, VK_PIPELINE_BIND_POINT_COMPUTE, *pipeline);
    device.CmdBindDescriptorSets(commands.handle, VK_PIPELINE_BIND_POINT_COMPUTE, *layout, 0, 1, &set, 0, nullptr);
    device.CmdPushConstants(commands.handle, *layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, push_constant_bytes,
                            push_constants);
    device.CmdDispatch(commands.handle, groups.width, groups.height, 1);
}

}  // namespace gloam::gpu
