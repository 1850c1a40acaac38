#include "graph/memory_layout.hpp"

#include <algorithm>

namespace gloam {

MemoryLayout lay_out(std::span<const MemoryRequest> requests) {
    MemoryLayout layout{.places = std::vector<MemoryLayout::Place>(requests.size())};
    std::vector<std::vector<std::size_t>> tenants;  // of each block, by rising offset
    const auto start = [&](std::size_t index) { return layout.places[index].offset; };
    const auto end = [&](std::size_t index) { return start(index) + requests[index].bytes; };
    const auto first_gap = [&](const MemoryRequest& request, std::size_t block) {
        std::uint64_t offset = 0;
        for (const std::size_t other : tenants[block]) {
            if (!request.lifetime.overlaps(requests[other].lifetime)) continue;
            if (offset + request.bytes <= start(other)) break;
            offset = std::max(offset, (end(other) + request.alignment - 1) / request.alignment * request.alignment);
        }
        return offset;
    };

    // The largest go first, and the small ones fill the gaps between them.
    std::vector<std::size_t> order(requests.size());
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = i;
    std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
        return std::pair(requests[b].bytes, a) < std::pair(requests[a].bytes, b);
    });
    for (const std::size_t index : order) {
        const MemoryRequest& request = requests[index];
        MemoryLayout::Place& place = layout.places[index];
        for (;; ++place.block) {
            if (place.block == layout.blocks.size()) {
                layout.blocks.push_back({request.bytes, request.kinds});
                tenants.emplace_back();
            }
            place.offset = first_gap(request, place.block);
            const MemoryLayout::Block& block = layout.blocks[place.block];
            if (block.kinds == request.kinds && end(index) <= block.bytes) break;
        }
        std::vector<std::size_t>& others = tenants[place.block];
        for (const std::size_t other : others) {
            if (start(index) >= end(other) || start(other) >= end(index)) continue;
            place.is_shared = layout.places[other].is_shared = true;
        }
        others.insert(std::ranges::upper_bound(others, place.offset, {}, start), index);
    }
    return layout;
}

}  // namespace gloam
