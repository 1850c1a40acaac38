#pragma once

#include <string_view>

#include "base/image.hpp"

namespace gloam {

/// Where a pass keeps the pixels that it computes for a window stage to read.
enum class TileMemory {
    Shared,     ///< a group fills a tile, waits, and reads it
    Registers,  ///< each thread slides a few columns along a strip of its own
};

/// What the planner knows about a kind of device. Costs are in arithmetic instructions for one pixel.
struct DeviceProfile {
    std::string_view name;
    float byte_cost = 0;   ///< moving a byte to or from memory
    float fetch_cost = 0;  ///< issuing a read of a stored image
    float store_cost = 0;  ///< issuing a write
    float pass_cost = 0;   ///< a launch and its barrier
    float tile_read_cost = 0;
    float power_cost = 0;  ///< of pow(), beyond what a GPU takes

    std::size_t large_image_pixels = 0;  ///< from here on, longer shaders are worth compiling
    Extent group_size;
    int rows_per_thread = 1;  ///< in light passes, where starting a thread is much of the work

    TileMemory tile_memory = TileMemory::Shared;
    Extent tile_group_size;
    Extent tile_block;  ///< pixels per thread
    Extent large_tile_block;
    int max_tile_radius = 0;
    float max_tile_cost = 0;  ///< of a tiled pixel, so that unrolled code stays quick to compile

    /// Samplers are code like any other, and slow code. So gloam's own images are read as storage and filtered by
    /// the shader, and processor_library.glsl applies.
    bool is_processor = false;

    static DeviceProfile gpu();
    /// Mesa's lavapipe, where reads and writes are scalar loops and barriers switch coroutines.
    static DeviceProfile cpu();
};

}  // namespace gloam
