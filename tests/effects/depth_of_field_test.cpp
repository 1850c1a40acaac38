#include <numbers>

#include "support/device_test.hpp"

namespace gloam::test {
namespace {

/// With a focal length of 80 pixels and the focus at 1 m, a point at depth z has a radius of |1 - 1/z| pixels for
/// each 25 mm of aperture.
class DepthOfField : public DeviceTest {
protected:
    static constexpr Extent size{160, 160};

    static Frame scene(const Painter& paint, const std::function<float(int, int)>& metres) {
        Frame frame = light_frame(size, paint);
        frame.depth = depth_of(size, metres);
        frame.state.camera.vertical_fov = 90;
        return frame;
    }

    static Frame spark(float metres, int at = 80) {
        return scene([=](int x, int y) { return glm::vec3(x == at && y == 80 ? 5000 : 0); },
                     [=](int, int) { return metres; });
    }

    static Look lens(int aperture, const std::string& keys = "") {
        return effect("depth_of_field",
                      "focus_distance = 1; max_radius = 64; aperture = " + std::to_string(aperture) + ';' + keys);
    }

    static float energy(const Image& image) { return mean(image).g * size.area(); }
};

TEST_F(DepthOfField, APointBecomesAnEvenDiscOfTheThinLensRadiusWithAllItsEnergy) {
    for (const float metres : {2.0f, 2.0f / 3}) {
        for (const int radius : {7, 14, 25, 50}) {
            SCOPED_TRACE(testing::Message() << metres << " m, " << radius << " px");
            const Image disc = run(lens(50 * radius), spark(metres));
            const double level = 5000 / (std::numbers::pi * radius * radius);
            EXPECT_NEAR(energy(disc), 5000, 100);
            EXPECT_NEAR(disc.at(80, 80).g / level, 1, 0.04);
            EXPECT_NEAR(disc.at(80, 80 - radius / 2).g / level, 1, 0.06);
            EXPECT_NEAR((disc.at(80 + radius, 80).g + disc.at(80 - radius, 80).g) / level, 1, 0.2);
            EXPECT_LT(disc.at(80 + radius, 80 + radius).g / level, 0.05);
        }
    }
    EXPECT_EQ(run(lens(1000), spark(1)).at(80, 80).g, 5000);
}

TEST_F(DepthOfField, EnergyIsKeptOnTheWayOutOfFocusAndAsAPointMoves) {
    for (const int aperture : {50, 100, 150, 250}) {
        EXPECT_NEAR(energy(run(lens(aperture), spark(2))), 5000, 150) << aperture;
        EXPECT_NEAR(energy(run(lens(aperture), spark(2.0f / 3))), 5000, 300) << aperture;
    }
    const auto processor = compile(lens(2000), spark(2));
    for (int at = 76; at < 84; ++at) EXPECT_NEAR(energy(processor->process(spark(2, at)).pixels), 5000, 50) << at;
}

TEST_F(DepthOfField, TheIrisGivesTheShape) {
    for (const std::string shape : {"square", "pentagon", "hexagon", "octagon", "star"})
        EXPECT_NEAR(energy(run(lens(1400, "shape = '" + shape + "'"), spark(2.0f / 3))), 5000, 150) << shape;
    // A corner is 28 pixels out, and a side of the square 20.
    const Image square = run(lens(1400, "shape = 'square'; quality = 'high'"), spark(2));
    EXPECT_NEAR(square.at(96, 96).g, 5000 / (2.0 * 28 * 28), 0.15);
    EXPECT_LT(square.at(105, 80).g, 0.05);
    EXPECT_GT(run(lens(1400, "shape = 'square'; rotation = 45; quality = 'high'"), spark(2)).at(103, 80).g, 2.5);
    const Image oval = run(lens(1400, "squeeze = 2"), spark(2));
    EXPECT_LT(oval.at(102, 80).g, 0.05);
    EXPECT_GT(oval.at(80, 102).g, 3);
}

TEST_F(DepthOfField, NearBlurSpreadsOverWhatIsSharpAndFarBlurDoesNot) {
    const auto edge = [&](float left_metres, const std::string& keys = "") {
        return run(lens(1000, keys), scene([](int x, int) { return glm::vec3(x < 80, x >= 80, 0); },
                                           [=](int x, int) { return x < 80 ? left_metres : 1; }));
    };
    // Half a radius from its centre, a line cuts off 19.6% of a disc.
    const Image near = edge(2.0f / 3);
    EXPECT_THAT(mean(near, {89, 40, 91, 120}), is_near({0.196f, 0.804f, 0}, 0.02f));
    EXPECT_THAT(mean(near, {79, 40, 81, 120}), is_near({0.5f, 0.5f, 0}, 0.03f));
    EXPECT_THAT(mean(near, {69, 40, 71, 120}), is_near({0.804f, 0.196f, 0}, 0.02f));
    EXPECT_THAT(mean(near, {106, 0, 160, 160}), is_near({0, 1, 0}));
    EXPECT_THAT(glm::vec3(edge(2.0f / 3, "near_field = false").at(80, 80)), is_near({0, 1, 0}));

    const Image far = edge(2);
    EXPECT_THAT(glm::vec3(far.at(80, 80)), is_near({0, 1, 0}));
    EXPECT_THAT(glm::vec3(far.at(79, 80)), is_near({1, 0, 0}, 0.01f));
}

TEST_F(DepthOfField, AFlatColourStaysAsItIsAtAnyDepth) {
    const Frame frame = scene([](int, int) { return glm::vec3(0.2f, 0.5f, 3); },
                              [](int x, int y) { return 0.3f + ((x / 7 * 5 + y / 3) % 11) * 0.17f; });
    const Image flat = run(lens(600, "highlight_boost = 0.8"), frame);
    for (int i = 0; i < 160; ++i) EXPECT_THAT(glm::vec3(flat.at(i, i)), is_near({0.2f, 0.5f, 3}, 0.003f));
}

TEST_F(DepthOfField, FocusesOnAPointAndPullsFocusOverTime) {
    const auto stripes = [](float right_metres) {
        return scene([](int x, int) { return glm::vec3(x % 2); },
                     [=](int x, int) { return x < 80 ? 1 : right_metres; });
    };
    const auto processor =
        compile(effect("depth_of_field", "focus_point = [0.75, 0.5]; aperture = 1000; focus_speed = 2"), stripes(1));
    EXPECT_EQ(processor->process(stripes(1)).pixels.at(21, 80).g, 1);
    Frame later = stripes(4);
    later.state.settle = false;
    later.state.delta = 0.3f;
    EXPECT_NEAR(processor->process(later).pixels.at(141, 80).g, 0.5, 0.02);
    later.state.delta = 5;
    const Image pulled = processor->process(later).pixels;
    EXPECT_EQ(pulled.at(141, 80).g, 1);
    EXPECT_NEAR(pulled.at(21, 80).g, 0.5, 0.02);
}

}  // namespace
}  // namespace gloam::test
