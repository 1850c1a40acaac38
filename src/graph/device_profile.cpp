#include "graph/device_profile.hpp"

namespace gloam {

DeviceProfile DeviceProfile::gpu() {
    return {.name = "gpu",
            .byte_cost = 12,
            .fetch_cost = 12,
            .store_cost = 20,
            .pass_cost = 1e8f,
            .tile_read_cost = 3,
            .large_image_pixels = 1 << 20,
            .group_size = {16, 8},
            .rows_per_thread = 4,
            .tile_memory = TileMemory::Shared,
            .tile_group_size = {32, 4},
            .tile_block = {1, 4},
            .large_tile_block = {1, 4},
            .max_tile_radius = 4,
            .max_tile_cost = 2000};
}

DeviceProfile DeviceProfile::cpu() {
    return {.name = "cpu",
            .byte_cost = 4,
            .fetch_cost = 60,
            .store_cost = 120,
            .pass_cost = 1e6f,
            .tile_read_cost = 2,
            .power_cost = 45,
            .large_image_pixels = 400'000,
            .group_size = {64, 1},
            .rows_per_thread = 4,
            .tile_memory = TileMemory::Registers,
            .tile_group_size = {8, 1},
            .tile_block = {32, 4},
            .large_tile_block = {240, 9},  // whole groups cover the usual 16:9 frames
            .max_tile_radius = 1,
            .max_tile_cost = 600,
            .is_processor = true};
}

}  // namespace gloam
