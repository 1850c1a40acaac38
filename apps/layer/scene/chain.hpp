#pragma once

#include <vulkan/vulkan_core.h>

namespace gloam::layer {

/// The structure of this type in a pNext chain, or null.
template <class Structure>
const Structure* find_in_chain(const void* chain, VkStructureType type) {
    for (const auto* link = static_cast<const VkBaseInStructure*>(chain); link != nullptr; link = link->pNext) {
        if (link->sType == type) return reinterpret_cast<const Structure*>(link);
    }
    return nullptr;
}

}  // namespace gloam::layer
