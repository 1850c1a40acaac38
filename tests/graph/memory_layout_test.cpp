#include "graph/memory_layout.hpp"

#include <gtest/gtest.h>

#include <random>

namespace gloam::test {
namespace {

TEST(MemoryLayout, SmallRequestsShareTheBlockOfALargeOneThatIsDone) {
    const std::vector<MemoryRequest> requests = {{{0, 1}, 100}, {{2, 3}, 30}, {{3, 4}, 20, 16}, {{1, 2}, 10}};
    const MemoryLayout layout = lay_out(requests);
    ASSERT_EQ(layout.blocks.size(), 2);
    EXPECT_EQ(layout.blocks[0].bytes + layout.blocks[1].bytes, 110);
    EXPECT_EQ(layout.places[2].offset, 32);
    EXPECT_TRUE(layout.places[0].is_shared && layout.places[2].is_shared && !layout.places[3].is_shared);
}

TEST(MemoryLayout, WhatLivesAtOneTimeNeverOverlaps) {
    std::vector<MemoryRequest> requests;
    for (unsigned seed = 0; seed < 200; ++seed) {
        std::mt19937 engine(seed);
        const std::size_t first = engine() % 60;
        requests.push_back(
            {{first, first + engine() % 9}, 1 + engine() % 1000, 1U << engine() % 7, 1U << engine() % 2});
    }
    const MemoryLayout layout = lay_out(requests);
    for (std::size_t i = 0; i < requests.size(); ++i) {
        const MemoryLayout::Place& place = layout.places[i];
        EXPECT_EQ(place.offset % requests[i].alignment, 0);
        EXPECT_EQ(layout.blocks[place.block].kinds, requests[i].kinds);
        EXPECT_LE(place.offset + requests[i].bytes, layout.blocks[place.block].bytes);
        for (std::size_t k = 0; k < i; ++k) {
            const MemoryLayout::Place& other = layout.places[k];
            const bool meet = place.block == other.block && place.offset < other.offset + requests[k].bytes &&
                              other.offset < place.offset + requests[i].bytes;
            if (!meet) continue;
            EXPECT_FALSE(requests[i].lifetime.overlaps(requests[k].lifetime));
            EXPECT_TRUE(place.is_shared && other.is_shared);
        }
    }
}

}  // namespace
}  // namespace gloam::test
