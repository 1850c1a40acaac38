#include "effects/catalog.hpp"
#include "reshade/import.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

/// Red and green hold each pixel's uv, so the output tells where it was read.
Frame coordinates(Extent size) {
    return light_frame(size, [=](int x, int y) {
        return glm::vec3((x + 0.5f) / size.width, (y + 0.5f) / size.height, (x + 0.5f) / size.width);
    });
}

Effect imported(const std::string& name, const std::string& keys, const std::string& copy = "") {
    const std::string text = "Techniques=AcerolaFXStart,AFX_" + name + copy + ",AcerolaFXEnd\n[AcerolaFX_" + name;
    return reshade::import_preset(text + ".fx]\n" + keys, "p.ini", built_in_effects()).look.effects.at(0);
}

using Blur = DeviceTest;

TEST_F(Blur, SmallFiltersAreExact) {
    const Frame spark = light_frame({15, 15}, [](int x, int y) { return glm::vec3(x == 7 && y == 7 ? 81 : 0); });
    const Image box = run(effect("blur", "shape = 'box'; radius = 4"), spark);
    EXPECT_NEAR(box.at(3, 11).g, 1, 1e-3);
    EXPECT_NEAR(box.at(2, 7).g, 0, 1e-3);
    const Image tent = run(effect("blur", "shape = 'box'; radius = 1; repeats = 2"), spark);
    EXPECT_NEAR(tent.at(7, 7).g, 9, 0.05);
    EXPECT_NEAR(tent.at(9, 6).g, 2, 0.05);
    const Image bell = run(effect("blur", "radius = 4; spread = 0.5"), spark);
    EXPECT_NEAR(bell.at(9, 7).g / bell.at(7, 7).g, std::exp(-0.5), 0.005);
    EXPECT_EQ(run(effect("blur", "radius = 0"), spark).at(7, 7).g, 81);
}

TEST_F(Blur, WideFiltersKeepEnergyPlaceAndVariance) {
    const Frame line = light_frame({801, 3}, [](int x, int) { return glm::vec3(x == 397 ? 1 : 0); });
    for (const int radius : {8, 21, 40, 300}) {
        const Image spread = run(effect("blur", "shape = 'box'; radius = " + std::to_string(radius)), line);
        glm::dvec3 moments(0);
        for (int x = 0; x < 801; ++x)
            moments += glm::dvec3(1, x - 397, (x - 397) * (x - 397)) * double{spread.at(x, 1).g};
        EXPECT_NEAR(moments.x, 1, 0.002) << radius;
        EXPECT_NEAR(moments.y, 0, 0.1) << radius;
        EXPECT_NEAR(moments.z / (radius * (radius + 1) / 3.0), 1, 0.02) << radius;
    }
}

TEST_F(Blur, FiltersAnEightBitInputWithoutACopyButNotInPlace) {
    const FrameFormat format{.size = {64, 64}, .input = eight_bits, .output = eight_bits};
    const Plan plan = make_plan(build_graph(effect("zoom"), format), {});
    EXPECT_EQ(plan.passes.size(), 1);
    EXPECT_FALSE(plan.can_run_in_place());
}

using Vignette = DeviceTest;

TEST_F(Vignette, FollowsItsFormula) {
    const Frame white = light_frame({5, 5}, [](int, int) { return glm::vec3(4); });
    const Image plain = run(effect("vignette", "radius = [0.8, 0.4]; falloff = 1; color = [1, 0, 0]"), white);
    EXPECT_THAT(glm::vec3(plain.at(2, 2)), is_near(glm::vec3(4)));
    EXPECT_THAT(glm::vec3(plain.at(0, 1)), is_near({2.5f, 2, 2}));
    const Image square =
        run(effect("vignette", "radius = [0.8, 0.8]; center = [0.9, 0.1]; squareness = 2; falloff = 2"), white);
    EXPECT_NEAR(square.at(2, 2).g, 4 * 0.875 * 0.875, 1e-4);
}

using ChromaticAberration = DeviceTest;

TEST_F(ChromaticAberration, ShiftsEachChannelMoreTowardsTheRadius) {
    const Look look = effect("chromatic_aberration", "shift = [0.04, 0, -0.02]; radius = [0.4, 0.4]");
    const Image shifted = run(look, coordinates({105, 105}));
    EXPECT_THAT(glm::vec3(shifted.at(52, 52)), is_near(glm::vec3(0.5f)));
    EXPECT_THAT(glm::vec3(shifted.at(73, 52)), is_near({0.71f, 0.5f, 0.695f}));
    EXPECT_THAT(glm::vec3(shifted.at(94, 52)), is_near({0.94f, 0.5f, 0.88f}));
}

using Zoom = DeviceTest;

TEST_F(Zoom, MagnifiesAboutItsCenterAndFillsTheOutside) {
    const auto read_at = [&](const std::string& keys) {
        return run(effect("zoom", keys), coordinates({10, 10})).at(9, 0);
    };
    EXPECT_THAT(glm::vec3(read_at("magnification = 3; center = [0.3, 0.6]")), is_near({0.45f, 0.45f, 0.45f}));
    EXPECT_NEAR(read_at("magnification = 2; filter = 'nearest'").r, 0.75, 1e-4);
    const std::string shrunk = "magnification = 0.5; outside = ";
    EXPECT_EQ(read_at(shrunk + "'black'").r, 0);
    EXPECT_NEAR(read_at(shrunk + "'edge'").r, 0.95, 1e-3);
    EXPECT_NEAR(read_at(shrunk + "'mirror'").r, 0.6, 1e-3);
    EXPECT_NEAR(read_at(shrunk + "'repeat'").r, 0.4, 1e-3);
}

class FilmGrain : public DeviceTest {
protected:
    Image at_time(const std::string& keys, double time) {
        frame.state.time = time;
        return run(effect("film_grain", "amount = 0.1;" + keys), frame);
    }

    /// The covariance of two pictures' grain, over the variance that is asked for.
    static double likeness(const Image& a, const Image& b, glm::ivec2 shift = {}, int channel = 1) {
        double sum = 0;
        for (int y = 8; y < 120; ++y) {
            for (int x = 8; x < 120; ++x)
                sum += (a.at(x, y).g - 0.25) * (b.at(x + shift.x, y + shift.y)[channel] - 0.25);
        }
        return sum / (112 * 112 * 0.025 * 0.025);
    }

    Frame frame = encoded_frame({128, 128}, [](int, int) { return glm::vec3(0.25f); });
};

TEST_F(FilmGrain, HasTheContrastAndWidthAskedFor) {
    const Image fine = at_time("size = 1; highlight_fade = 0", 0);
    EXPECT_NEAR(mean(fine).g, 0.25, 0.001);
    EXPECT_NEAR(likeness(fine, fine), 1, 0.05);
    EXPECT_LT(likeness(fine, fine, {1, 0}), 0.2);
    const Image coarse = at_time("size = 4; highlight_fade = 1", 0);
    EXPECT_NEAR(likeness(coarse, coarse), 0.25, 0.03);
    EXPECT_GT(likeness(coarse, coarse, {0, 1}), 0.17);
    const Image colored = at_time("highlight_fade = 0; color = 1", 0);
    EXPECT_NEAR(likeness(colored, colored, {}, 0), 0, 0.05);
}

TEST_F(FilmGrain, IsNewInEachFrameAndDoesNotSlide) {
    const Image first = at_time("highlight_fade = 0", 0);
    EXPECT_EQ(share_beyond_one_code(first, at_time("highlight_fade = 0", 0.02)), 0);
    EXPECT_EQ(share_beyond_one_code(first, at_time("highlight_fade = 0; frame_rate = 0", 9)), 0);
    const Image second = at_time("highlight_fade = 0", 1.0 / 24);
    for (int y = -8; y <= 8; ++y) {
        for (int x = -8; x <= 8; ++x) EXPECT_NEAR(likeness(first, second, {x, y}), 0, 0.08);
    }
}

using Fxaa = DeviceTest;

TEST_F(Fxaa, TurnsAStairIntoARampAndLeavesTheRest) {
    const auto stairs = [](float height) {
        return encoded_frame({48, 8}, [=](int x, int y) { return glm::vec3(y > 2 + x / 12 ? height : 0); });
    };
    const Image smooth = run(effect("fxaa", "subpixel = 0"), stairs(1));
    // The walks from x = 12 end after 1 and 12.5 pixels, and those from x = 14 after 2.5 and 10.5.
    EXPECT_NEAR(smooth.at(12, 3).g, 0.5 - 1 / 13.5, 1e-4);
    EXPECT_NEAR(smooth.at(14, 3).g, 0.5 - 2.5 / 13, 1e-4);
    EXPECT_EQ(smooth.at(12, 4).g, 1);
    EXPECT_EQ(smooth.at(12, 1).g, 0);
    EXPECT_EQ(run(effect("fxaa"), stairs(0.02f)).at(12, 3).g, 0);
}

TEST(LensImport, UndoesSwapsAndConvertsUnits) {
    const Effect fringes = imported("ChromaticAberration", "_ColorOffsets=1,2,3\n_Intensity=2");
    EXPECT_EQ(fringes.channels("shift"), glm::vec3(2, 6, 4));
    const Effect zoom =
        imported("Zoom", "PreprocessorDefinitions=AFX_ZOOM_COUNT=1\n_Zoom2=0.5\n_ZoomOffset2=0.5,0.5", "2");
    EXPECT_EQ(zoom.number("magnification"), 2);
    EXPECT_EQ(zoom.pair("center"), glm::vec2(0.25f, 0.75f));
    // Three nearly equal weights each way leave a third of uniform noise.
    const Effect grain = imported("FilmGrain", "_Intensity=1\n_KernelSize=1\n_Sigma=100");
    EXPECT_NEAR(grain.number("amount"), 1 / std::sqrt(27.0), 1e-4);
    EXPECT_NEAR(grain.number("size"), 3, 1e-3);
    EXPECT_EQ(imported("Blur", "_BlurMode=1\n_Sigma=0").integer("radius"), 0);
    EXPECT_FALSE(imported("BokehBlur", "_FocalPlaneDistance=0").flag("near_field"));
}

}  // namespace
}  // namespace gloam::test
