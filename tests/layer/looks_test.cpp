// Reloading, mistakes in looks, and failures of the device.

#include <fstream>

#include "layer/rig/game_test.hpp"

namespace gloam::test {
namespace {

using Looks = GameTest;

struct Mistake {
    std::string name;
    std::string look;
    std::string message;
};

class Mistakes : public GameTest, public testing::WithParamInterface<Mistake> {};

TEST_P(Mistakes, PassThePictureThroughUntilMended) {
    home.write("damaged.png", "\x89PNG\r\n\x1a\n and no more");
    home.write("damaged.clf", "<ProcessList><LUT3D>");
    play(half_light + GetParam().look);
    ASSERT_TRUE(says(GetParam().message));
    EXPECT_TRUE(untouched()(read()));
    save_look(half_light);
    EXPECT_TRUE(shows(exposed_by(0.5f)));
}

INSTANTIATE_TEST_SUITE_P(
    , Mistakes,
    testing::Values(Mistake{"MistypedEffect", "[[effect]]\ntype = 'blom'", "look.toml"},
                    Mistake{"MissingFile", "[[effect]]\ntype = 'lut'\nfile = '~/missing.cube'", "missing.cube"},
                    Mistake{"DamagedLut", "[[effect]]\ntype = 'lut'\nfile = 'damaged.clf'", "damaged.clf"},
                    Mistake{"DamagedFile", "[[effect]]\ntype = 'blend'\ntexture = 'damaged.png'", "damaged.png"}),
    [](const auto& each) { return each.param.name; });

TEST_F(Looks, AMissingLookStillStartsTheGame) {
    start_client("gloam run --look absent.toml --");
    EXPECT_TRUE(says("absent.toml"));
    EXPECT_TRUE(untouched()(read()));
}

TEST_F(Looks, ATildeIsTheHomeFolder) {
    Image white({1, 1}, PixelFormat::Rgba8);
    white.set(0, 0, glm::vec4(1));
    write_picture(home / "white.png", {white, Encoding::sdr()});
    save_look("[[effect]]\ntype = 'blend'\nmode = 'multiply'\ntexture = '~/white.png'\n" + half_light);
    start_client("gloam run --look '~/look.toml' --");
    EXPECT_TRUE(shows(exposed_by(0.5f)));
}

TEST_F(Looks, ReloadAfterARenameOrARewrite) {
    play(half_light);
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    save_look(quarter_light);
    ASSERT_TRUE(shows(exposed_by(0.25f)));
    std::ofstream(home / "look.toml") << "format = 1\n" << half_light;
    EXPECT_TRUE(shows(exposed_by(0.5f)));
}

TEST_F(Looks, AUsersEffectReloadsAndKeepsItsLastGoodVersion) {
    const auto save_effect = [&](const std::string& factor) {
        home.write("dim.glsl",
                   "/* gloam\npurpose = 'Dims.'\nstage = 'pixel'\n*/\nvec3 effect(vec3 color) { return color * " +
                       factor + "; }\n");
    };
    save_effect("0.5");
    play("[[effect]]\ntype = 'dim.glsl'\n");
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    save_effect("oops");
    ASSERT_TRUE(says("dim.glsl:5"));
    EXPECT_TRUE(exposed_by(0.5f)(read()));
    save_effect("0.25");
    EXPECT_TRUE(shows(exposed_by(0.25f)));
}

TEST_F(Looks, UnderNightVisionOnlyTheResultIsSaved) {
    play("[[effect]]\ntype = 'night_vision'\nwhite_luminance = 0.003\n");
    ASSERT_TRUE(shows([](const GameFrame& frame) { return !untouched()(frame); }));
    EXPECT_TRUE(std::filesystem::exists(screenshot("shift+Print", ".png")));
}

TEST_F(Looks, AnInstalledGloamFindsItsOwnLayer) {
    const auto install = fmt::format("cmake --install '{}' --prefix \"$PWD/opt\"", build_folder.string());
    ASSERT_EQ(shell(home.path(), install).status, 0);
    save_look(half_light);
    start_client("VK_LOADER_DEBUG=layer opt/bin/gloam run --look look.toml --");
    EXPECT_TRUE(shows(exposed_by(0.5f)));
    EXPECT_THAT(errors(), testing::HasSubstr("opt/share/gloam/vulkan/implicit_layer.d/../"));
}

TEST_F(Looks, ABrokenSaveKeepsTheLastGoodLookAndSaysWhy) {
    play(half_light);
    const auto everywhere = [](const GameFrame& frame) {
        return matches(frame.presented, exposed(frame.drawn, 0.5f), {.value = one_code, .first_row = 0});
    };
    ASSERT_TRUE(shows(everywhere));
    save_look("[[effect]\n");
    ASSERT_TRUE(says("look.toml:2"));
    EXPECT_TRUE(shows([&](const GameFrame& frame) { return !everywhere(frame); })) << "no message is on screen";
    EXPECT_TRUE(exposed_by(0.5f)(read()));
    tell("resize 360 240");
    EXPECT_TRUE(shows(exposed_by(0.5f)));
}

struct Failure {
    std::string name;
    shim::Call call = shim::Call::None;
    int spared = 0;
};

class Failures : public GameTest, public testing::WithParamInterface<Failure> {};

TEST_P(Failures, AreReportedAndSurvived) {
    const auto& [name, call, spared] = GetParam();
    // Validation takes a submission as made before it knows the result.
    if (call == shim::Call::Submit) layers = "VK_LAYER_GLOAM_test_shim:VK_LAYER_KHRONOS_validation";
    play(half_light);
    ASSERT_TRUE(shows(exposed_by(0.5f)));

    shim.spared = spared;
    shim.failing = call;
    save_look(half_light + "[[effect]]\ntype = 'bloom'\nintensity = 0.0001\nlevels = 3\n");
    ASSERT_TRUE(says("memory"));
    EXPECT_GT(shim.failures, 0);
    tell("draw 20");
    const GameFrame frame = read();
    EXPECT_TRUE(untouched()(frame) || exposed_by(0.5f)(frame));

    shim.failing = shim::Call::None;
    save_look(quarter_light);
    EXPECT_TRUE(shows(exposed_by(0.25f)));
}

INSTANTIATE_TEST_SUITE_P(, Failures,
                         testing::Values(Failure{"FirstAllocation", shim::Call::Allocation},
                                         Failure{"ThirdAllocation", shim::Call::Allocation, 2},
                                         Failure{"SecondPipeline", shim::Call::Pipeline, 1},
                                         Failure{"Submit", shim::Call::Submit}),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace gloam::test
