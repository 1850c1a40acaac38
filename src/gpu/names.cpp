#include "gpu/names.hpp"

namespace gloam::gpu {

void set_name(const Device& device, VkObjectType type, std::uint64_t handle, std::string_view name) {
    if (device.SetDebugUtilsObjectNameEXT == nullptr) return;
    const std::string text(name);
    const VkDebugUtilsObjectNameInfoEXT info{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr, type, handle,
                                             text.c_str()};
    device.SetDebugUtilsObjectNameEXT(device.handle, &info);
}

void set_name(const Device& device, const Texture& texture, std::string_view name) {
    set_name(device, VK_OBJECT_TYPE_IMAGE, std::bit_cast<std::uint64_t>(texture.ref().image), name);
    set_name(device, VK_OBJECT_TYPE_IMAGE_VIEW, std::bit_cast<std::uint64_t>(texture.ref().view), name);
}

void set_name(const Device& device, const Buffer& buffer, std::string_view name) {
    set_name(device, VK_OBJECT_TYPE_BUFFER, std::bit_cast<std::uint64_t>(buffer.handle()), name);
}

void set_name(const Device& device, const Kernel& kernel, std::string_view name) {
    set_name(device, VK_OBJECT_TYPE_PIPELINE, kernel.pipeline, name);
}

Label::Label(const Commands& commands, const char* name) : commands_(commands) {
    if (commands.device.CmdBeginDebugUtilsLabelEXT == nullptr) return;
    const VkDebugUtilsLabelEXT label{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, name};
    commands.device.CmdBeginDebugUtilsLabelEXT(commands.handle, &label);
}

Label::~Label() {
    if (commands_.device.CmdEndDebugUtilsLabelEXT != nullptr)
        commands_.device.CmdEndDebugUtilsLabelEXT(commands_.handle);
}

}  // namespace gloam::gpu
