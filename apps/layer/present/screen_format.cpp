#include "present/screen_format.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "gpu/color_layout.hpp"

namespace gloam::layer {
namespace {

constexpr VkImageUsageFlags copy_usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
constexpr VkImageUsageFlags shader_usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT;

gpu::ColorLayout layout_of(VkFormat format) {
    const auto layout = gpu::color_layout(format);
    if (!layout || layout->nominal == PixelFormat::Rgba32f)
        fail("gloam does not know its pixel format (VkFormat {})", static_cast<int>(format));
    return *layout;
}

Encoding encoding_of(VkColorSpaceKHR space) {
    switch (space) {
        case VK_COLOR_SPACE_SRGB_NONLINEAR_KHR:
        case VK_COLOR_SPACE_EXTENDED_SRGB_NONLINEAR_EXT:
        case VK_COLOR_SPACE_PASS_THROUGH_EXT: return Encoding::sdr();
        case VK_COLOR_SPACE_HDR10_ST2084_EXT: return Encoding::hdr10();
        case VK_COLOR_SPACE_HDR10_HLG_EXT: return Encoding::hlg();
        case VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT: return Encoding::scrgb();
        default: fail("gloam does not know its colour space (VkColorSpaceKHR {})", static_cast<int>(space));
    }
}

}  // namespace

bool has_ten_bits(VkFormat format) {
    return format == VK_FORMAT_A2R10G10B10_UNORM_PACK32 || format == VK_FORMAT_A2B10G10R10_UNORM_PACK32;
}

VkImageUsageFlags ScreenFormat::usage() const {
    return copy_usage | (is_direct ? shader_usage : 0);
}

ScreenFormat screen_format(const VkSwapchainCreateInfoKHR& info, VkImageUsageFlags supported,
                           const std::function<bool(VkFormat)>& can_store) {
    if ((supported & copy_usage) != copy_usage) fail("its images cannot be copied");
    const auto [raw, nominal, is_srgb] = layout_of(info.imageFormat);
    const VkFormat red_first = has_ten_bits(raw) ? VK_FORMAT_A2B10G10R10_UNORM_PACK32 : VK_FORMAT_R8G8B8A8_UNORM;
    const bool is_storable = can_store(raw);
    const bool is_blue_first = raw == VK_FORMAT_B8G8R8A8_UNORM || raw == VK_FORMAT_A2R10G10B10_UNORM_PACK32;
    if (!is_storable && !(is_blue_first && can_store(red_first))) fail("shaders cannot write its pixel format");
    return {.size = {static_cast<int>(info.imageExtent.width), static_cast<int>(info.imageExtent.height)},
            .color = {nominal, encoding_of(info.imageColorSpace)},
            .raw = raw,
            .canvas = is_storable ? raw : red_first,
            .is_direct = is_storable && raw == info.imageFormat && (supported & shader_usage) == shader_usage};
}

Image unpack(std::span<const std::byte> bytes, Extent size, VkFormat format) {
    Image image(size, has_ten_bits(format) ? PixelFormat::Rgba16 : layout_of(format).nominal);
    if (!has_ten_bits(format)) std::ranges::copy(bytes.first(image.bytes().size()), image.bytes().begin());
    for (std::size_t i = 0; format == VK_FORMAT_B8G8R8A8_UNORM && i < size.area(); ++i)
        std::swap(image.bytes()[4 * i], image.bytes()[4 * i + 2]);
    for (std::size_t i = 0; has_ten_bits(format) && i < size.area(); ++i) {
        std::uint32_t word = 0;
        std::memcpy(&word, &bytes[4 * i], sizeof word);
        glm::vec4 color = glm::unpackUnorm3x10_1x2(word);
        if (format == VK_FORMAT_A2R10G10B10_UNORM_PACK32) std::swap(color.r, color.b);
        image.set(i % size.width, i / size.width, color);
    }
    return image;
}

}  // namespace gloam::layer
