// The least of a Vulkan 1.3 engine, without a window. Nothing here knows about gloam.
#pragma once

#include <vulkan/vulkan.h>

#include <array>
#include <fstream>
#include <functional>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <vector>

inline constexpr uint32_t width = 640;
inline constexpr uint32_t height = 360;

/// It stays in the general layout.
struct Target {
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
};

struct Box {
    VkRect2D place;
    VkClearColorValue color;
    float depth = 0;
};

class Engine {
public:
    Engine() {
        const VkApplicationInfo program{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
        const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &program};
        check(vkCreateInstance(&info, nullptr, &instance));
        uint32_t count = 1;
        check(vkEnumeratePhysicalDevices(instance, &count, &physical_device));
        if (count == 0) throw std::runtime_error("there is no Vulkan device");

        const float priority = 1;
        const VkDeviceQueueCreateInfo queues{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
        const VkPhysicalDeviceDynamicRenderingFeatures rendering{
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES, nullptr, VK_TRUE};
        const VkPhysicalDeviceFeatures features{.shaderStorageImageWriteWithoutFormat = VK_TRUE};  // for gloam
        const VkDeviceCreateInfo device_info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                             .pNext = &rendering,
                                             .queueCreateInfoCount = 1,
                                             .pQueueCreateInfos = &queues,
                                             .pEnabledFeatures = &features};
        check(vkCreateDevice(physical_device, &device_info, nullptr, &device));
        vkGetDeviceQueue(device, 0, 0, &queue_);

        pool_ = make(vkCreateCommandPool, vkDestroyCommandPool, {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
        const VkCommandBufferAllocateInfo one{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_, {}, 1};
        check(vkAllocateCommandBuffers(device, &one, &commands));
        begin();
    }
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine() {
        for (; !cleanups_.empty(); cleanups_.pop_back()) cleanups_.back()();
        vkDestroyDevice(device, nullptr);
        vkDestroyInstance(instance, nullptr);
    }

    Target make_target(VkFormat format, VkImageUsageFlags usage, VkExtent2D size = {width, height}) {
        VkImage image = make(vkCreateImage, vkDestroyImage,
                             {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              nullptr,
                              0,
                              VK_IMAGE_TYPE_2D,
                              format,
                              VkExtent3D{size.width, size.height, 1},
                              1,
                              1,
                              VK_SAMPLE_COUNT_1_BIT,
                              {},
                              usage});
        VkMemoryRequirements needs;
        vkGetImageMemoryRequirements(device, image, &needs);
        check(vkBindImageMemory(device, image, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));

        const auto aspect = format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
        const VkImageMemoryBarrier to_general{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                              .dstAccessMask = any_access,
                                              .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                              .image = image,
                                              .subresourceRange = {aspect, 0, 1, 0, 1}};
        vkCmdPipelineBarrier(commands, any_stage, any_stage, 0, 0, nullptr, 0, nullptr, 1, &to_general);
        return {image, make(vkCreateImageView, vkDestroyImageView,
                            {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, nullptr, 0, image, VK_IMAGE_VIEW_TYPE_2D, format,
                             VkComponentMapping{}, to_general.subresourceRange})};
    }

    /// One render pass, which paints the boxes in order over what is there.
    void draw(Target color, Target depth, std::initializer_list<Box> boxes) const {
        const VkRenderingAttachmentInfo colors{VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, nullptr, color.view,
                                               VK_IMAGE_LAYOUT_GENERAL};
        VkRenderingAttachmentInfo depths = colors;
        depths.imageView = depth.view;
        const VkRenderingInfo pass{
            VK_STRUCTURE_TYPE_RENDERING_INFO, nullptr, 0, VkRect2D{{}, {width, height}}, 1, 0, 1, &colors, &depths};
        vkCmdBeginRendering(commands, &pass);
        for (const Box& box : boxes) {
            const std::array<VkClearAttachment, 2> paints{{{VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = box.color}},
                                                           {VK_IMAGE_ASPECT_DEPTH_BIT, 0, {.depthStencil{box.depth}}}}};
            const VkClearRect place{box.place, 0, 1};
            vkCmdClearAttachments(commands, depth.view != VK_NULL_HANDLE ? 2 : 1, paints.data(), 1, &place);
        }
        vkCmdEndRendering(commands);
    }

    /// Runs what is recorded, waits for it, and starts recording again.
    void submit() {
        const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, any_access, any_access};
        vkCmdPipelineBarrier(commands, any_stage, any_stage | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all, 0, {}, 0, {});
        check(vkEndCommandBuffer(commands));
        const VkSubmitInfo info{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        check(vkQueueSubmit(queue_, 1, &info, VK_NULL_HANDLE));
        check(vkQueueWaitIdle(queue_));
        check(vkResetCommandPool(device, pool_, 0));
        begin();
    }

    /// Writes 8-bit RGBA as a PPM file.
    void save(Target target, const char* path) {
        constexpr uint32_t bytes = 4 * width * height;
        VkBuffer buffer =
            make(vkCreateBuffer, vkDestroyBuffer,
                 {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT});
        VkMemoryRequirements needs;
        vkGetBufferMemoryRequirements(device, buffer, &needs);
        VkDeviceMemory memory =
            allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        check(vkBindBufferMemory(device, buffer, memory, 0));
        const VkBufferImageCopy all{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                    .imageExtent = {width, height, 1}};
        vkCmdCopyImageToBuffer(commands, target.image, VK_IMAGE_LAYOUT_GENERAL, buffer, 1, &all);
        submit();

        void* pixels = nullptr;
        check(vkMapMemory(device, memory, 0, bytes, 0, &pixels));
        std::ofstream file(path, std::ios::binary);
        file << "P6 " << width << ' ' << height << " 255\n";
        for (uint32_t i = 0; i < bytes; i += 4) file.write(static_cast<const char*>(pixels) + i, 3);
        if (!file.flush()) throw std::runtime_error(std::string("cannot write ") + path);
    }

    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    VkCommandBuffer commands = VK_NULL_HANDLE;  ///< always recording

private:
    static constexpr VkPipelineStageFlags any_stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    static constexpr VkAccessFlags any_access = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

    static void check(VkResult result) {
        if (result < 0) throw std::runtime_error("Vulkan error " + std::to_string(result));
    }

    /// It lasts as long as the engine.
    template <class Info, class Handle>
    Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*), auto destroy,
                const std::type_identity_t<Info>& info) {
        Handle handle = VK_NULL_HANDLE;
        check(create(device, &info, nullptr, &handle));
        cleanups_.emplace_back([=, this] { destroy(device, handle, nullptr); });
        return handle;
    }

    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags wanted) {
        VkPhysicalDeviceMemoryProperties memory;
        vkGetPhysicalDeviceMemoryProperties(physical_device, &memory);
        uint32_t type = 0;
        while ((needs.memoryTypeBits >> type & 1) == 0 || (~memory.memoryTypes[type].propertyFlags & wanted) != 0)
            ++type;
        return make(vkAllocateMemory, vkFreeMemory,
                    {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type});
    }

    void begin() const {
        const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        check(vkBeginCommandBuffer(commands, &info));
    }

    VkQueue queue_ = VK_NULL_HANDLE;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    std::vector<std::function<void()>> cleanups_;
};
