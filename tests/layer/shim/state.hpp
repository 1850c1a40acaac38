#pragma once

#include <vulkan/vulkan_core.h>

#include <atomic>
#include <cstdint>

namespace gloam::shim {

/// What submitted command buffers held.
struct Work {
    int command_buffers = 0;
    int passes = 0;
    int dispatches = 0;
    int copies = 0;
    int barriers = 0;
    int depth_commands = 0;  ///< the barriers and copies that name a depth aspect
    int discards = 0;        ///< passes that ended by filling their DONT_CARE depth with garbage

    void add(const Work& other) {
        command_buffers += other.command_buffers;
        passes += other.passes;
        dispatches += other.dispatches;
        copies += other.copies;
        barriers += other.barriers;
        depth_commands += other.depth_commands;
        discards += other.discards;
    }
    bool operator==(const Work&) const = default;
};

/// Submit stands for submissions that hold a dispatch, so that the client's own go through.
/// LosingSubmit is the same, but fails with a lost device.
enum class Call { None, Allocation, Pipeline, Submit, LosingSubmit };

/// A structure from a Vulkan that is newer than every layer. It must reach the driver whole.
struct UnknownStructure {
    static constexpr auto type_number = 1000999000;
    static constexpr std::uint64_t expected = 0x0123456789abcdef;

    VkStructureType type = static_cast<VkStructureType>(type_number);
    const void* next = nullptr;
    std::uint64_t payload = expected;
};

/// The shim and a test both map the file that this variable names. It starts as zeroes.
inline constexpr const char* state_variable = "GLOAM_SHIM_STATE";

struct State {
    // Set by the test.
    std::atomic<Call> failing;
    std::atomic<int> spared;       ///< how many more of the failing calls succeed first
    std::atomic<bool> no_storage;  ///< surfaces do not offer storage usage

    // Set by the shim. Work changes only inside submissions, so it is still while the client waits for a command.
    Work work;
    std::atomic<int> submits;
    std::atomic<int> failures;
    std::atomic<int> objects;
    std::atomic<std::int64_t> bytes;
    std::atomic<VkImageUsageFlags> depth_usage;  ///< of all depth images together
    std::atomic<int> unknown_structures;
    std::atomic<int> early_semaphores;  ///< signalled again before the image presented with them came back
};

}  // namespace gloam::shim
