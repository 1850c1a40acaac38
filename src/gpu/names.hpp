#pragma once

// What RenderDoc, Nsight and the validation layer call gloam's objects and passes. All of it does nothing unless the
// device was told to use_names().

#include <bit>

#include "gpu/kernel.hpp"

namespace gloam::gpu {

void set_name(const Device& device, VkObjectType type, std::uint64_t handle, std::string_view name);

template <class Handle>
void set_name(const Device& device, VkObjectType type, const Owned<Handle>& object, std::string_view name) {
    set_name(device, type, std::bit_cast<std::uint64_t>(*object), name);
}

/// The image and its view. The texture must have its memory.
void set_name(const Device& device, const Texture& texture, std::string_view name);
void set_name(const Device& device, const Buffer& buffer, std::string_view name);
void set_name(const Device& device, const Kernel& kernel, std::string_view name);

/// Groups the commands that are recorded while it lives.
class Label {
public:
    Label(const Commands& commands, const char* name);
    ~Label();
    Label(const Label&) = delete;
    Label& operator=(const Label&) = delete;

private:
    Commands commands_;
};

}  // namespace gloam::gpu
