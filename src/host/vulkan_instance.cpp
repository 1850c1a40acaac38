#include "host/vulkan_instance.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gloam {
namespace {

[[noreturn]] void fail_without_device(std::string_view cause) {
    fail(
        "{}. Install your graphics card's Vulkan driver, or Mesa's, which also runs without a GPU: "
        "sudo apt install libvulkan1 mesa-vulkan-drivers",
        cause);
}

VKAPI_ATTR VkBool32 VKAPI_CALL forward_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                               VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                               const VkDebugUtilsMessengerCallbackDataEXT* data, void* handler) {
    (*static_cast<VulkanInstance::MessageHandler*>(handler))(data->pMessage);
    return VK_FALSE;
}

int speed_rank(const DeviceInfo& device) {
    switch (device.properties.deviceType) {
        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 0;
        case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 1;
        case VK_PHYSICAL_DEVICE_TYPE_CPU: return 3;
        default: return 2;
    }
}

}  // namespace

std::string_view DeviceInfo::kind() const {
    constexpr std::array<std::string_view, 4> kinds = {"discrete GPU", "integrated GPU", "GPU", "processor"};
    return kinds.at(speed_rank(*this));
}

VulkanInstance::VulkanInstance(MessageHandler on_validation_message, std::span<const char* const> more_extensions)
    : on_message_(std::move(on_validation_message)) {
    // Never closed: drivers leave threads and exit handlers behind.
    void* loader = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
    if (loader == nullptr) fail_without_device("the Vulkan loader (libvulkan.so.1) is missing");
    get_function_ = reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(loader, "vkGetInstanceProcAddr"));

    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "gloam", .apiVersion = VK_API_VERSION_1_0};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    std::vector extensions(std::from_range, more_extensions);
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);  // the loader itself has it
    const VkValidationFeatureEnableEXT synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, nullptr, 1, &synchronization};
    if (on_message_) {
        info.pNext = &features;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &layer;
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }
    info.enabledExtensionCount = extensions.size();
    info.ppEnabledExtensionNames = extensions.data();

    const VkResult result = GLOAM_VULKAN(*this, vkCreateInstance)(&info, nullptr, &instance_);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) fail_without_device("there is no Vulkan device");
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        fail("a Vulkan layer is missing; for validation, install vulkan-validationlayers");
    gpu::check(result, "starting Vulkan");
    if (!on_message_) return;
    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = forward_message,
        .pUserData = &on_message_};
    gpu::check(GLOAM_VULKAN(*this, vkCreateDebugUtilsMessengerEXT)(instance_, &messenger, nullptr, &messenger_),
               "starting validation");
}

VulkanInstance::~VulkanInstance() {
    if (messenger_ != VK_NULL_HANDLE)
        GLOAM_VULKAN(*this, vkDestroyDebugUtilsMessengerEXT)(instance_, messenger_, nullptr);
    GLOAM_VULKAN(*this, vkDestroyInstance)(instance_, nullptr);
}

std::vector<DeviceInfo> VulkanInstance::devices() const {
    const auto enumerate = GLOAM_VULKAN(*this, vkEnumeratePhysicalDevices);
    std::uint32_t count = 0;
    // Drivers that are installed but find no card of theirs make this fail.
    if (enumerate(instance_, &count, nullptr) != VK_SUCCESS || count == 0)
        fail_without_device("there is no Vulkan device");
    std::vector<VkPhysicalDevice> handles(count);
    gpu::check(enumerate(instance_, &count, handles.data()), "listing devices");

    std::vector<DeviceInfo> devices;
    for (VkPhysicalDevice handle : handles) {
        DeviceInfo& device = devices.emplace_back(DeviceInfo{handle});
        GLOAM_VULKAN(*this, vkGetPhysicalDeviceProperties)(handle, &device.properties);
        VkPhysicalDeviceFeatures features;
        GLOAM_VULKAN(*this, vkGetPhysicalDeviceFeatures)(handle, &features);
        if (features.shaderStorageImageWriteWithoutFormat == VK_FALSE)
            device.obstacle = "it lacks shaderStorageImageWriteWithoutFormat";

        const auto get_families = GLOAM_VULKAN(*this, vkGetPhysicalDeviceQueueFamilyProperties);
        get_families(handle, &count, nullptr);
        std::vector<VkQueueFamilyProperties> families(count);
        get_families(handle, &count, families.data());
        const auto family =
            std::ranges::find_if(families, [](const auto& f) { return (f.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0; });
        if (family == families.end()) device.obstacle = "it has no compute queue";
        device.queue_family = family - families.begin();
        device.has_timer = family != families.end() && family->timestampValidBits > 0;
    }
    return devices;
}

DeviceInfo VulkanInstance::choose_device(std::string_view wanted) const {
    std::vector<DeviceInfo> all = devices();
    if (wanted.empty()) {
        std::ranges::stable_sort(
            all, {}, [](const DeviceInfo& device) { return std::pair(!device.obstacle.empty(), speed_rank(device)); });
    }
    const bool is_number =
        !wanted.empty() && wanted.size() < 3 && wanted.find_first_not_of("0123456789") == std::string_view::npos;
    std::vector<std::string> names;
    for (const DeviceInfo& device : all) {
        const bool matches =
            is_number ? wanted == std::to_string(names.size()) : lower_case(device.name()).contains(lower_case(wanted));
        if (matches && !device.obstacle.empty())
            fail_without_device(fmt::format("gloam cannot use {}: {}", device.name(), device.obstacle));
        if (matches) return device;
        names.push_back(fmt::format("{} is {}", names.size(), device.name()));
    }
    fail("no device matches '{}': {}", wanted, joined(names, "; "));
}

}  // namespace gloam
