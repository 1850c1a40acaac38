#include "scene/game_device.hpp"

namespace gloam::layer {

NextFunctions::NextFunctions(const gpu::Device& device, PFN_vkGetDeviceProcAddr get_function) : gpu::Device(device) {
#define GLOAM_LOAD(name) name = reinterpret_cast<PFN_vk##name>(get_function(handle, "vk" #name));
    GLOAM_NEXT_FUNCTIONS(GLOAM_LOAD)
#undef GLOAM_LOAD
    GetDeviceProcAddr = get_function;
}

gpu::Owned<VkCommandPool> GameDevice::make_command_pool(std::uint32_t family) const {
    return gpu.make(
        gpu.CreateCommandPool, gpu.DestroyCommandPool,
        {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, family});
}

VkCommandBuffer GameDevice::allocate_commands(VkCommandPool pool) const {
    VkCommandBuffer commands = gpu::allocate_command_buffer(gpu, pool);
    // The loader does this for the game's command buffers, but never sees ours.
    gpu::check(set_loader_data(gpu.handle, commands), "registering a command buffer");
    return commands;
}

}  // namespace gloam::layer
