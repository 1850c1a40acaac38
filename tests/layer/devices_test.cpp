// The ways in which games make devices, queues and swapchains, and take them down.

#include "layer/rig/game_test.hpp"

namespace gloam::test {
namespace {

using Setups = GameVariants;

TEST_P(Setups, GetTheLook) {
    play(half_light, GetParam());
    EXPECT_TRUE(shows(exposed_by(0.5f)));
    if (!has("unknown")) return;
    const int so_far = shim.unknown_structures;
    if (has("unknown_first")) {
        EXPECT_EQ(so_far, 1);
    } else {
        tell("resize 360 240");
        tell("draw 1");
        EXPECT_EQ(shim.unknown_structures, so_far + 2) << "a swapchain's or a present's was lost";
    }
}

INSTANTIATE_TEST_SUITE_P(, Setups,
                         testing::Values("compute_present srgb", "compute_present ten_bit",
                                         "compute_present queue2 rgba", "protected_queue", "features2 unknown",
                                         "features2 unknown read_only", "features2 dynamic unknown read_only",
                                         "features2 unknown_first"),
                         GameVariants::name);

using Features = GameTest;

TEST_F(Features, ThatCannotBeReachedLeaveThePictureAloneAndSayWhy) {
    // A structure of unknown size cannot be copied, and a read-only one cannot be linked to other features.
    play(half_light, "features2 unknown_first read_only");
    EXPECT_TRUE(says("passes through unchanged"));
    EXPECT_TRUE(untouched()(read()));
    EXPECT_EQ(shim.unknown_structures, 1);
}

using TwoWindows = GameVariants;

TEST_P(TwoWindows, OneGoesOnWithoutTheOther) {
    play(half_light, GetParam());
    ASSERT_TRUE(shows(exposed_by(0.5f), 0));
    ASSERT_TRUE(shows(exposed_by(0.5f), 1));
    tell("close 0");
    EXPECT_TRUE(exposed_by(0.5f)(read(1)));
    save_look(show_depth);
    ASSERT_TRUE(shows(scene_depth(), 1));
    tell("focus 1");
    tap("End");
    EXPECT_TRUE(shows(untouched(), 1));
}

INSTANTIATE_TEST_SUITE_P(, TwoWindows, testing::Values("two_windows", "two_devices"), GameVariants::name);

using Lifetime = GameTest;

TEST_F(Lifetime, MemoryIsFlatOver200ResizesWithTogglesAndReloads) {
    // An emulated swapchain goes through all of its images, which the check of semaphores needs.
    play(show_depth, "rgba discard hud_pass");
    const Check depth_under_hud = [](const GameFrame& frame) {
        return matches(frame.presented, with_hud(scene_depth_view(frame.drawn.size()), frame.drawn), {one_code});
    };
    const auto storm = [&](int resizes) {
        for (int i = 0; i < resizes; ++i) {
            tell(fmt::format("resize {} {}", 160 + 20 * (i % 7), 120 + 20 * (i % 3)));
            if (i % 10 == 3 || i % 10 == 6) tap("End");
            if (i % 20 == 8) save_look(half_light);
            if (i % 20 == 18) save_look(show_depth);
            tell(fmt::format("draw {}", 1 + i % 5));
        }
        tell("resize 320 200");
        // Ends in a known state, with a message on screen.
        save_look(quarter_light);
        EXPECT_TRUE(shows([](const GameFrame& frame) {
            return matches(frame.presented, with_hud(exposed(frame.drawn, 0.25f), frame.drawn), {one_code});
        }));
        save_look(show_depth);
        EXPECT_TRUE(shows(depth_under_hud));
        tell("draw 20");
    };
    storm(20);
    const int objects = shim.objects;
    const std::int64_t bytes = shim.bytes;
    storm(200);
    EXPECT_TRUE(eventually([&] {
        tell("draw 5");
        return testing::AssertionResult(shim.objects <= objects && shim.bytes <= bytes)
               << objects << " objects and " << bytes << " bytes became " << shim.objects << " and " << shim.bytes;
    }));
}

using SwitchedOff = GameVariants;

TEST_P(SwitchedOff, AddsNoDeviceWork) {
    start_client("", GetParam());
    const shim::Work own = ten_frames();
    ASSERT_EQ(finish(), 0);

    play(half_light + "[[effect]]\ntype = 'fog'\n", GetParam());
    ASSERT_TRUE(eventually([&] {
        const shim::Work work = ten_frames();
        return testing::AssertionResult(work.dispatches >= 10 && work.depth_commands > own.depth_commands);
    }));
    tap("End");
    EXPECT_TRUE(eventually([&] {
        shim::Work work = ten_frames();
        work.discards = own.discards;  // a render pass cannot be changed back
        return testing::AssertionResult(work == own && shim.submits == 10) << testing::PrintToString(work);
    }));
    EXPECT_TRUE(untouched(0)(read()));
}

INSTANTIATE_TEST_SUITE_P(, SwitchedOff, testing::Values("clear_in_pass discard", "dynamic hud"), GameVariants::name);

}  // namespace
}  // namespace gloam::test
