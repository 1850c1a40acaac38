// The client and the shim without gloam: what the other tests rely on.

#include "layer/client/scene.hpp"
#include "layer/rig/game_test.hpp"
#include "support/pictures.hpp"

namespace gloam::test {
namespace {

using Rig = GameTest;
using RigVariants = GameVariants;

TEST_P(RigVariants, PresentsTheKnownScene) {
    start_client("", GetParam());
    tell("resize 360 240");
    const GameFrame frame = read();
    EXPECT_TRUE(untouched(0)(frame));
    for (const client::Box& box : client::scene_boxes) {
        const glm::vec3 corner = frame.presented.at(box.edges[0] * 360 + 4, box.edges[1] * 240 + 4);
        EXPECT_THAT(corner, is_near({box.color[0], box.color[1], box.color[2]}, one_code));
    }
}

INSTANTIATE_TEST_SUITE_P(, RigVariants,
                         testing::Values("shadow decoy aliased clear_by_pass two_windows",
                                         "hdr10 msaa transient secondary reversed clear_in_pass compute_present",
                                         "scrgb dynamic msaa d24s8 secondary blit upside_down hud_pass two_devices",
                                         "ten_bit offscreen scaled negative_viewport protected_queue features2"),
                         GameVariants::name);

TEST_F(Rig, CountsWorkAndSpoilsDiscardedDepth) {
    start_client("", "discard unknown");
    EXPECT_EQ(ten_frames(), (shim::Work{.command_buffers = 10, .passes = 10, .discards = 10}));
    EXPECT_EQ(shim.submits, 10);
    EXPECT_EQ(shim.unknown_structures, 2 + 11);
    EXPECT_GT(shim.objects, 0);
}

TEST_F(Rig, ValidationMessagesAreSeen) {
    start("env -u VK_LAYER_CUSTOM_STYPE_LIST gloam_test_client unknown");
    game->finish();
    EXPECT_THAT(game->output(), testing::HasSubstr("Validation Error"));
}

}  // namespace
}  // namespace gloam::test
