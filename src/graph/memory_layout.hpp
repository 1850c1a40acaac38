#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gloam {

/// The passes from the one that writes an image to the last that reads it.
struct Lifetime {
    std::size_t first = 0;
    std::size_t last = 0;

    bool overlaps(Lifetime other) const { return first <= other.last && other.first <= last; }
};

struct MemoryRequest {
    Lifetime lifetime;
    std::uint64_t bytes = 0;
    std::uint64_t alignment = 1;
    std::uint32_t kinds = 1;  ///< a bit for each kind of memory that will do
};

struct MemoryLayout {
    struct Block {
        std::uint64_t bytes = 0;
        std::uint32_t kinds = 0;
    };
    struct Place {
        std::size_t block = 0;
        std::uint64_t offset = 0;
        bool is_shared = false;  ///< another request uses some of the same bytes, at another time
    };

    std::vector<Block> blocks;  ///< none is larger than the largest request, since drivers limit one allocation
    std::vector<Place> places;  ///< one for each request
};

/// Places requests so that those whose lifetimes do not overlap share memory, whatever their sizes.
MemoryLayout lay_out(std::span<const MemoryRequest> requests);

}  // namespace gloam
