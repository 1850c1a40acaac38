#include "look/look_text.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

Frame white(Extent size) {
    return encoded_frame(size, [](int, int) { return glm::vec3(1); });
}

using ColorAdjust = DeviceTest;

TEST_F(ColorAdjust, EveryModelReturnsWhatItGets) {
    for (const std::string model : {"oklch", "oklab", "hsl", "hsv", "hcy"}) {
        const Look look = effect("color_adjust", "hue_scale = 1; model = '" + model + "'");
        for (const glm::vec3 light : {glm::vec3(0), glm::vec3(1), {0.8f, 0.1f, 0.3f}, {9, 4, -0.1f}})
            EXPECT_THAT(of_light(look, light), is_near(light, 1e-3f)) << model;
    }
}

TEST_F(ColorAdjust, TheHexagonalModelsFollowTheirDefinitions) {
    const auto adjusted = [&](std::string_view keys) {
        return of_encoded(effect("color_adjust", keys), {0.8f, 0.2f, 0.4f});
    };
    EXPECT_THAT(adjusted("model = 'hsl'; hue_shift = 120"), is_near({0.4f, 0.8f, 0.2f}));
    EXPECT_THAT(adjusted("model = 'hsl'; hue_shift = 120; wrap_hue = false"), is_near({0.8f, 0.2f, 0.2f}));
    EXPECT_THAT(adjusted("model = 'hsl'; chroma_scale = 0"), is_near(glm::vec3(0.5f)));
    EXPECT_THAT(adjusted("model = 'hsv'; chroma_scale = 0; lightness_shift = 0.1"), is_near(glm::vec3(0.9f)));
    EXPECT_THAT(adjusted("model = 'hcy'; chroma_scale = 0"), is_near(glm::vec3(0.4022f)));
}

TEST_F(ColorAdjust, OklabHasThePublishedCoordinates) {
    // Red is (0.62796, 0.22486, 0.12585), or a chroma of 0.25768 at 29.234 degrees; blue is 0.45201, 0.31321, 264.052.
    const Look to_grey = effect("color_adjust", "model = 'oklab'; ab_shift = [-0.22486, -0.12585]");
    EXPECT_THAT(of_light(to_grey, {1, 0, 0}), is_near(glm::vec3(0.24762f)));
    for (const std::string chroma : {"chroma_scale = 1.2155", "chroma_shift = 0.05553"}) {
        const Look to_blue = effect("color_adjust", "lightness_shift = -0.17595; hue_shift = 234.818; " + chroma);
        EXPECT_THAT(of_light(to_blue, {1, 0, 0}), is_near({0, 0, 1}, 1e-3f));
    }
}

using ColorBlindness = DeviceTest;

TEST_F(ColorBlindness, AppliesMachadosMatricesToLight) {
    EXPECT_THAT(of_light(effect("color_blindness"), {2, 0, 0}), is_near({0.734644f, 0.56017f, -0.02364f}));
    EXPECT_THAT(of_light(effect("color_blindness", "kind = 'protan'; severity = 0.05"), {0, 1, 0}),
                is_near({0.091019f, 0.977558f, -0.000782f}));
    EXPECT_THAT(of_light(effect("color_blindness", "kind = 'tritan'"), glm::vec3(1)), is_near(glm::vec3(1)));
}

using ChromaKey = DeviceTest;

TEST_F(ChromaKey, ReplacesAShadedScreenAndNothingElse) {
    const Look look = effect("chroma_key", "color = [0, 0, 1]; right_color = [1, 0, 0]");
    EXPECT_THAT(of_encoded(look, {0.05f, 0.8f, 0.1f}), is_near({0.5f, 0, 0.5f}));
    for (const glm::vec3 other : {glm::vec3(0), glm::vec3(3), {0.9f, 0.7f, 0.6f}})
        EXPECT_THAT(of_encoded(look, other), is_near(other, 0));
}

using FrameTool = DeviceTest;

TEST_F(FrameTool, LeavesTheAreaOfItsShapeOpen) {
    const auto open = [&](std::string_view keys) { return mean(run(effect("frame", keys), white({200, 100}))).g; };
    EXPECT_NEAR(open("size = [1, 1]; aspect = 4"), 0.5, 1e-4);
    EXPECT_NEAR(open("size = [1, 1]; aspect = 1; paint = 'inside'; offset = [0.5, 0]"), 0.75, 1e-4);
    EXPECT_NEAR(open("shape = 'ellipse'; units = 'pixels'; size = [80, 40]; angle = 30"), 0.12566, 2e-4);
    EXPECT_NEAR(open("size = [0.5, 1]; corner_radius = 50"), 0.3927, 5e-4);
}

TEST_F(FrameTool, TurnsClockwise) {
    const Image result = run(effect("frame", "size = [1, 0.1]; angle = 45"), white({100, 100}));
    EXPECT_EQ(result.at(70, 70).g, 1);
    EXPECT_EQ(result.at(70, 30).g, 0);
}

using Guides = DeviceTest;

TEST_F(Guides, LieAtTheThirdsOrTheGoldenSection) {
    const auto columns = [&](const std::string& keys) {
        const Image result = run(effect("guides", "invert = true; " + keys), white({99, 30}));
        std::vector<int> found;
        for (int x = 0; x < 99; ++x) {
            if (result.at(x, 0).g == 0) found.push_back(x);
        }
        return found;
    };
    EXPECT_THAT(columns(""), testing::ElementsAre(33, 66));
    EXPECT_THAT(columns("width = 2"), testing::ElementsAre(32, 33, 65, 66));
    EXPECT_THAT(columns("layout = 'golden'"), testing::ElementsAre(37, 61));
    EXPECT_THAT(columns("divisions = 1"), testing::IsEmpty());
}

using LookOpacity = DeviceTest;

TEST_F(LookOpacity, MixesTheResultOverTheInputAndCompilesNothingWhenItMoves) {
    Look look = look_of("opacity = 0.25\n[[effect]]\ntype = 'palette'\ncolors = [[1, 0, 0]]");
    EXPECT_THAT(of_encoded(look, {0, 0.4f, 0}), is_near({0.25f, 0.3f, 0}));
    EXPECT_THAT(to_toml(look), testing::HasSubstr("\nopacity = 0.25\n"));

    const Frame frame = sample_frame({32, 18}, false);
    const Graph before = build_graph(look, frame.format(eight_bits));
    apply_setting(look, "look.opacity=0");
    EXPECT_TRUE(build_graph(look, frame.format(eight_bits)).same_structure(before));
    EXPECT_TRUE(run(look, frame) == frame.picture.pixels);
    EXPECT_EQ(error_of([&] { apply_setting(look, "look.opacity=2"); }),
              "--set look.opacity=2: 'opacity' is 2, but must be from 0 to 1");
}

}  // namespace
}  // namespace gloam::test
