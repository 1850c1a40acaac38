#pragma once

#include <vulkan/vulkan_core.h>

#include <optional>

#include "base/image.hpp"

namespace gloam::gpu {

/// How someone else's colour image holds its pixels.
struct ColorLayout {
    VkFormat raw = VK_FORMAT_UNDEFINED;  ///< the same bits, without sRGB decoding
    /// What plans take it for. To a plan, 10 bits are as 8: half floats hold enough for both.
    PixelFormat nominal = PixelFormat::Rgba8;
    bool is_srgb = false;  ///< sampling decodes it, and shaders cannot write it
};

constexpr std::optional<ColorLayout> color_layout(VkFormat format) {
    switch (format) {
        case VK_FORMAT_R8G8B8A8_SRGB:
        case VK_FORMAT_A8B8G8R8_SRGB_PACK32: return ColorLayout{VK_FORMAT_R8G8B8A8_UNORM, PixelFormat::Rgba8, true};
        case VK_FORMAT_B8G8R8A8_SRGB: return ColorLayout{VK_FORMAT_B8G8R8A8_UNORM, PixelFormat::Rgba8, true};
        case VK_FORMAT_A8B8G8R8_UNORM_PACK32: return ColorLayout{VK_FORMAT_R8G8B8A8_UNORM, PixelFormat::Rgba8};
        case VK_FORMAT_R8G8B8A8_UNORM:
        case VK_FORMAT_B8G8R8A8_UNORM:
        case VK_FORMAT_A2R10G10B10_UNORM_PACK32:
        case VK_FORMAT_A2B10G10R10_UNORM_PACK32: return ColorLayout{format, PixelFormat::Rgba8};
        case VK_FORMAT_R16G16B16A16_UNORM: return ColorLayout{format, PixelFormat::Rgba16};
        case VK_FORMAT_R16G16B16A16_SFLOAT: return ColorLayout{format, PixelFormat::Rgba16f};
        case VK_FORMAT_R32G32B32A32_SFLOAT: return ColorLayout{format, PixelFormat::Rgba32f};
        default: return std::nullopt;
    }
}

}  // namespace gloam::gpu
