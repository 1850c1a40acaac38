// gloam bake, and its results in gloam render and gloam lighting.
#include "bake/test_level.hpp"
#include "base/file.hpp"
#include "io/image_file.hpp"
#include "support/device_test.hpp"
#include "support/program.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;

class BakeCommand : public testing::Test {
protected:
    BakeCommand() {
        write_model(folder.path(), "room", turned_over(box(glm::vec3(-1), glm::vec3(1))), plaster(0.5f, 100));
        write_level("");
    }

    /// The room, with a camera that looks into a corner. `more` continues the room's table.
    void write_level(const std::string& more) {
        folder.write("level.toml",
                     "format = 1\n[[camera]]\ntarget = [1, -1, -1]\n[[model]]\nfile = 'room.gltf'\n" + more);
    }

    Outcome gloam(const std::string& arguments) { return shell(folder.path(), "gloam " + arguments); }

    void bake() { ASSERT_EQ(gloam("bake level.toml -o baked").errors, ""); }

    /// In cd/m^2.
    std::vector<float> rendered(const std::string& options = "") {
        const Outcome outcome = gloam("render level.toml --bake baked -o out.exr --size 15x15 --samples 1 " + options);
        EXPECT_EQ(outcome.status, 0);
        errors = outcome.errors;
        const Image image = read_picture(folder / "out.exr").pixels;
        std::vector<float> nits(image.size().area());
        for (int i = 0; i < std::ssize(nits); ++i) nits[i] = 1000 * image.at(i % 15, i / 15).g;
        return nits;
    }

    static auto all_near(float nits) { return testing::Each(testing::FloatNear(nits, 0.03f * nits)); }

    ScratchFolder folder;
    std::string errors;
};

TEST_F(BakeCommand, AGlowingRoomRendersAtTwiceItsEmission) {
    bake();
    EXPECT_THAT(rendered("--validate"), all_near(200));
    EXPECT_EQ(errors, "");
    EXPECT_THAT(rendered("--show indirect"), testing::Each(testing::FloatNear(50, 6)));  // 3% of all the light

    write_level("[[point_light]]\ncandela = 0.001");
    EXPECT_THAT(rendered(), all_near(200));
    EXPECT_THAT(errors, HasSubstr("baked: the bake is out of date"));
}

TEST_F(BakeCommand, BacksAreLitByTheirOwnLightmapAndUnbakedModelsByProbes) {
    Material paper = plaster(0.5f, 100);
    paper.double_sided = true;
    write_model(folder.path(), "room", box(glm::vec3(-1), glm::vec3(1)), paper);
    write_model(folder.path(), "crate", box({0.2f, -0.6f, -0.6f}, {0.6f, -0.2f, -0.2f}), plaster(0.8f));
    write_level("lightmap_resolution = 64\n[[model]]\nfile = 'crate.gltf'\nbaked = false");
    bake();
    const std::vector<float> nits = rendered("--validate");
    EXPECT_NEAR(nits.front(), 200, 6);
    EXPECT_NEAR(nits[nits.size() / 2], 160, 5);
}

TEST_F(BakeCommand, CtrlCSavesAndTheSameCommandGoesOn) {
    write_level("lightmap_resolution = 16");
    const Outcome stopped = shell(folder.path(), R"(
        env --default-signal=INT gloam bake level.toml -o baked --samples 1000000 &
        until [ $(cut -d ' ' -f 14 /proc/$!/stat) -gt 60 ]; do sleep 0.05; done  # of processor time
        kill -INT $!; wait $!)");
    EXPECT_EQ(stopped.status, 130);
    EXPECT_THAT(stopped.output, HasSubstr("stopped"));
    EXPECT_THAT(read_file(folder / "baked/bake.toml"), HasSubstr("finished = false"));
    EXPECT_THAT(gloam("bake level.toml -o baked --samples 100").output, HasSubstr("resumed from"));
    EXPECT_THAT(read_file(folder / "baked/bake.toml"), HasSubstr("finished = true"));
}

TEST_F(BakeCommand, AFolderThatIsNotABakeIsNeitherReplacedNorRead) {
    write_level("lightmap_resolution = 16");
    folder.write("1.sun.png", "mine");
    EXPECT_THAT(gloam("bake level.toml -o .").errors, HasSubstr("gloam did not write this"));
    EXPECT_EQ(read_file(folder / "1.sun.png"), "mine");
    EXPECT_THAT(gloam("render level.toml --bake . -o out.exr").errors, HasSubstr("there is no bake here"));
}

TEST_F(BakeCommand, APresetIsCapturedByHandOrFromASheet) {
    write_level("[bake]\nsamples = 2");
    EXPECT_THAT(gloam("lighting make level.toml -o out").errors, HasSubstr("needs a place"));
    EXPECT_THAT(gloam("lighting make level.toml -o out --size 16 --at -0.5,0,0").output,
                testing::ContainsRegex("6[23][0-9] lux on the ground, no sun"));
    folder.write("sheet.csv", "name;level;position;size\nroom;level.toml;0 0,5 0;16\n");
    const auto build = [&] { return shell(folder.path(), "XDG_DATA_HOME=$PWD gloam lighting build sheet.csv").output; };
    EXPECT_THAT(build(), HasSubstr("1 made"));
    EXPECT_THAT(build(), HasSubstr("1 up to date"));
    write_model(folder.path(), "room", turned_over(box(glm::vec3(-1), glm::vec3(1))), plaster(0, 10));
    EXPECT_THAT(build(), HasSubstr("31.4 lux"));
    EXPECT_THAT(shell(folder.path(), "XDG_DATA_HOME=$PWD gloam lighting list").output, HasSubstr("\nroom "));
}

}  // namespace
}  // namespace gloam::test
