#pragma once

#include <string_view>

#include "report.hpp"
#include "scene/chain.hpp"
#include "scene/recording.hpp"

namespace gloam::layer {

class Game;
class Presenter;
class Window;

/// One of the game's instances.
struct GameInstance {
    VkInstance handle = VK_NULL_HANDLE;
    PFN_vkGetInstanceProcAddr get_function = nullptr;
    std::uint32_t api_version = VK_API_VERSION_1_0;
    bool is_zink = false;
    bool has_debug_utils = false;
    SharedMap<VkSurfaceKHR, std::shared_ptr<Window>> windows;
    /// Looked up while the instance is made: later, the loader answers with the top of the chain, not the next link.
    std::map<std::string_view, PFN_vkVoidFunction> next;

    template <class Function>
    Function function(std::string_view name) const {
        return reinterpret_cast<Function>(next.at(name));
    }
};

#define GLOAM_NEXT(instance, name) (instance).function<PFN_##name>(#name)

/// A device with its swapchains.
struct HookedDevice : GameDevice {
    using GameDevice::GameDevice;

    std::shared_ptr<GameInstance> instance;
    VkPhysicalDevice physical = VK_NULL_HANDLE;
    std::string obstacle;  ///< why looks cannot run on it; empty if they can
    SharedMap<VkSwapchainKHR, std::shared_ptr<Presenter>> presenters;

    /// When a frame is presented from another queue than it was drawn on, the next one must not overwrite our
    /// copies while we read them. Our work signals this, and the drawing queue waits for it.
    struct Handback {
        std::mutex mutex;
        gpu::Owned<VkSemaphore> semaphore;
        VkQueue drawing_queue = VK_NULL_HANDLE;
        bool is_signalled = false;
    } handback;
};

/// The layer's one global: Vulkan's functions carry only handles, so this leads from those to our objects.
struct Registry {
    /// By the loader's dispatch pointer, which an instance shares with its physical devices, and a device with its
    /// queues.
    SharedMap<void*, std::shared_ptr<GameInstance>> instances;
    SharedMap<void*, std::shared_ptr<HookedDevice>> devices;
    SharedMap<VkCommandBuffer, std::shared_ptr<Recording>> recordings;
    std::atomic<std::uint32_t> recordings_freed = 0;

    /// Connects to `gloam run` when it is first asked for.
    Game& game();
    /// Null before that.
    Game* started_game() const { return game_; }

private:
    std::once_flag starting_;
    std::atomic<Game*> game_ = nullptr;
};

/// Never destroyed: a game may still call Vulkan while it exits.
inline Registry& registry() {
    static auto* const only = new Registry;
    return *only;
}

inline void* dispatch_key(const void* dispatchable) {
    return *static_cast<void* const*>(dispatchable);
}

inline HookedDevice& device_of(const void* dispatchable) {
    return *registry().devices.get(dispatch_key(dispatchable));
}

inline GameInstance& instance_of(const void* dispatchable) {
    return *registry().instances.get(dispatch_key(dispatchable));
}

/// A thread records many commands into one buffer in a row, so the last answer is nearly always the next.
[[gnu::always_inline]] inline Recording& recording_of(VkCommandBuffer commands) {
    struct Answer {
        VkCommandBuffer handle = VK_NULL_HANDLE;
        Recording* recording = nullptr;
        const std::atomic<std::uint32_t>* freed_now = nullptr;
        std::uint32_t freed = 0;

        [[gnu::noinline]] void look_up(VkCommandBuffer wanted) {
            const std::uint32_t count = registry().recordings_freed;
            *this = {wanted, registry().recordings.get(wanted).get(), &registry().recordings_freed, count};
        }
    };
    thread_local Answer last;
    if (last.handle != commands || last.freed != *last.freed_now) [[unlikely]]
        last.look_up(commands);
    return *last.recording;
}

/// The hook for destroying an object of which the device only keeps a description, in `table`.
template <auto table, auto next, class Object>
VKAPI_ATTR void VKAPI_CALL forget_and_destroy(VkDevice handle, Object object, const VkAllocationCallbacks* allocator) {
    GameDevice& device = device_of(handle);
    (device.*table).take(object);
    (device.gpu.*next)(handle, object, allocator);
}

struct Hook {
    /// Naming the function's type checks the hook's signature, and deduces a template's arguments.
    template <class Function>
    static Hook of(std::string_view name, std::type_identity_t<Function> function) {
        return {name, reinterpret_cast<PFN_vkVoidFunction>(function)};
    }

    std::string_view name;
    PFN_vkVoidFunction function = nullptr;
};

#define GLOAM_HOOK(name, ...) Hook::of<PFN_vk##name>("vk" #name, __VA_ARGS__)
/// For a hook template whose first argument is the next function to call.
#define GLOAM_HOOK_NEXT(name, hook) Hook::of<PFN_vk##name>("vk" #name, hook<&NextFunctions::name>)
#define GLOAM_HOOK_DESTROY(name, table) GLOAM_HOOK(name, forget_and_destroy<&GameDevice::table, &NextFunctions::name>)

std::vector<Hook> instance_hooks();
std::vector<Hook> device_hooks();
std::vector<Hook> image_hooks();
std::vector<Hook> pipeline_hooks();
std::vector<Hook> render_pass_hooks();
std::vector<Hook> command_hooks();
std::vector<Hook> submit_hooks();
std::vector<Hook> swapchain_hooks();

/// The loader's record for this layer in a create-info chain, which each layer advances for the next.
template <class Info>
Info* loader_info(const void* chain, VkStructureType type, VkLayerFunction function) {
    const Info* info = find_in_chain<Info>(chain, type);
    while (info != nullptr && info->function != function) info = find_in_chain<Info>(info->pNext, type);
    return const_cast<Info*>(info);
}

}  // namespace gloam::layer
