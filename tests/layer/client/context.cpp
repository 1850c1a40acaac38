#include "layer/client/context.hpp"

#include <sys/mman.h>

#include "base/error.hpp"
#include "layer/shim/state.hpp"

namespace gloam::client {
namespace {

/// The oldest version that the options allow.
std::uint32_t api_version(const Options& options) {
    if (options.has("dynamic")) return VK_API_VERSION_1_3;
    const auto needs = {"negative_viewport", "queue2", "protected_queue", "features2"};
    for (const char* word : needs) {
        if (options.has(word)) return VK_API_VERSION_1_1;
    }
    return VK_API_VERSION_1_0;
}

VkInstance create_instance(const Options& options) {
    std::vector extensions = {"VK_KHR_surface", "VK_KHR_xcb_surface"};
    if (options.has("hdr10") || options.has("scrgb")) extensions.push_back("VK_EXT_swapchain_colorspace");
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = api_version(options)};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application,
                                    .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data()};
    VkInstance instance = nullptr;
    check(vkCreateInstance(&info, nullptr, &instance), "creating an instance");
    return instance;
}

VkPhysicalDevice first_device(VkInstance instance) {
    std::uint32_t count = 1;
    VkPhysicalDevice physical = nullptr;
    check(vkEnumeratePhysicalDevices(instance, &count, &physical), "listing devices");
    if (count == 0) fail("there is no device");
    return physical;
}

/// A page to itself, so that it can be made read-only.
struct alignas(4096) DeviceChain {
    VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO};
    shim::UnknownStructure first;
    VkPhysicalDeviceVulkan13Features newer{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                           .dynamicRendering = VK_TRUE};
    VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                       .features = {.depthClamp = VK_TRUE}};
    VkPhysicalDeviceProtectedMemoryFeatures protection{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROTECTED_MEMORY_FEATURES,
                                                       nullptr, VK_TRUE};
    shim::UnknownStructure last;

    void prepend(void* structure) {
        static_cast<VkBaseInStructure*>(structure)->pNext = static_cast<const VkBaseInStructure*>(info.pNext);
        info.pNext = structure;
    }
};

VkDeviceQueueCreateFlags queue_flags(const Options& options, std::uint32_t family) {
    return options.has("protected_queue") && family == 0 ? VK_DEVICE_QUEUE_CREATE_PROTECTED_BIT : 0;
}

VkDevice create_device(VkPhysicalDevice physical, const Options& options) {
    std::uint32_t families = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &families, nullptr);
    if (options.has("compute_present") && families < 2) fail("there is no compute-only queue");
    const float priority = 1;
    std::vector<VkDeviceQueueCreateInfo> queues;
    for (std::uint32_t family = 0; family <= (options.has("compute_present") ? 1U : 0U); ++family) {
        queues.push_back(
            {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, queue_flags(options, family), family, 1, &priority});
    }
    const char* const extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const auto chain = std::make_unique<DeviceChain>();
    chain->info.queueCreateInfoCount = queues.size();
    chain->info.pQueueCreateInfos = queues.data();
    chain->info.enabledExtensionCount = 1;
    chain->info.ppEnabledExtensionNames = &extension;
    if (!options.has("features2")) chain->info.pEnabledFeatures = &chain->features.features;
    if (options.has("unknown")) chain->prepend(&chain->last);
    if (options.has("protected_queue")) chain->prepend(&chain->protection);
    if (options.has("features2")) chain->prepend(&chain->features);
    if (options.has("dynamic")) chain->prepend(&chain->newer);
    if (options.has("unknown_first")) chain->prepend(&chain->first);

    if (options.has("read_only") && mprotect(chain.get(), sizeof(DeviceChain), PROT_READ) != 0) {
        fail("cannot protect the chain");
    }
    VkDevice device = nullptr;
    const VkResult result = vkCreateDevice(physical, &chain->info, nullptr, &device);
    mprotect(chain.get(), sizeof(DeviceChain), PROT_READ | PROT_WRITE);
    check(result, "creating a device");
    if (chain->features.features.shaderStorageImageWriteWithoutFormat == VK_TRUE) fail("a layer changed my features");
    return device;
}

gpu::Device describe(VkPhysicalDevice physical, VkDevice device) {
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceProperties(physical, &properties);
    vkGetPhysicalDeviceMemoryProperties(physical, &memory);
    return {device, vkGetDeviceProcAddr, properties, memory};
}

VkQueue get_queue(VkDevice device, const Options& options, std::uint32_t family) {
    VkQueue queue = nullptr;
    if (options.has("queue2") || options.has("protected_queue")) {
        const VkDeviceQueueInfo2 info{VK_STRUCTURE_TYPE_DEVICE_QUEUE_INFO_2, nullptr, queue_flags(options, family),
                                      family, 0};
        vkGetDeviceQueue2(device, &info, &queue);
    } else {
        vkGetDeviceQueue(device, family, 0, &queue);
    }
    return queue;
}

}  // namespace

Context::Context(const Options& options)
    : instance_(create_instance(options), [](VkInstance instance) { vkDestroyInstance(instance, nullptr); }),
      physical_(first_device(instance())),
      handle_(create_device(physical_, options), [](VkDevice handle) { vkDestroyDevice(handle, nullptr); }),
      device(describe(physical_, handle_.get())),
      graphics_queue(get_queue(device.handle, options, 0)),
      present_queue(get_queue(device.handle, options, options.has("compute_present") ? 1 : 0)) {}

}  // namespace gloam::client
