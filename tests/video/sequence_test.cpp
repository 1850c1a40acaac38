#include "base/error.hpp"
#include "base/file.hpp"
#include "support/device_test.hpp"
#include "support/shell_test.hpp"

namespace gloam::test {
namespace {
namespace fs = std::filesystem;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

class Sequences : public ShellTest {
protected:
    Sequences() {
        fs::create_directory(folder / "in");
        write_look("brighter", "{type = 'exposure', stops = 1}");
        write_look("fog", "{type = 'fog', falloff = 'linear', density = 0.1, color = 1}");
    }

    void write_light(const std::string& name, float level, float metres = 0, Extent size = {16, 8}) const {
        const Image depth = depth_of(size, [=](int x, int) { return x < 12 ? metres : 2 * metres; });
        const Frame frame =
            light_frame(size, [=](int x, int y) { return glm::vec3((x + y) % 2 == 0 ? level : level / 2); });
        write_picture(folder / name, frame.picture, metres > 0 ? &depth : nullptr);
    }

    float level_of(const std::string& name) const { return read_picture(folder / name).pixels.at(0, 0).g; }

    /// Frames 1001 to 1120 of a shot whose light and focus keep changing, with a long stretch of black.
    void write_shot() const {
        for (int i = 1; i <= 120; ++i) {
            const float level = i > 20 && i < 55 ? 0 : std::exp2(4 * std::sin(0.3f * i));
            write_light(fmt::format("in/shot.{}.exr", 1000 + i), level, 1.0f + i / 7 % 3);
        }
        write_look(
            "adapting",
            "{type = 'auto_exposure', speed_up = 9, speed_down = 6}, {type = 'depth_of_field', focus_speed = 30},"
            "{type = 'film_grain'}");
    }
};

TEST_F(Sequences, AFolderGoesOnAfterABadImageAndResumes) {
    write_light("in/a.exr", 0.25f);
    write_light("in/Café noir.EXR", 3, 0, {5, 7});
    folder.write("in/b.exr", read_file(folder / "in/a.exr").substr(0, 300));
    folder.write("in/notes.txt", "");
    const std::string command = "gloam apply in -o out --look brighter.toml --validate";
    EXPECT_THAT(errors_of(command), AllOf(HasSubstr("gloam: in/b.exr: "), HasSubstr("wrote 2 frames"),
                                          HasSubstr("1 failed"), HasSubstr("not images are left out: 1")));
    EXPECT_EQ(level_of("out/a.exr"), 0.5f);
    EXPECT_EQ(level_of("out/Café noir.EXR"), 6);
    EXPECT_EQ(output_of("ls -A out | wc -l"), "2\n");

    write_light("in/a.exr", 9);
    write_light("in/b.exr", 1);
    EXPECT_THAT(output_of(command + " --skip-existing 2>&1"), ContainsRegex("wrote 1 frame .*; 2 there already"));
    EXPECT_EQ(level_of("out/a.exr"), 0.5f);
    EXPECT_EQ(level_of("out/b.exr"), 2);
}

TEST_F(Sequences, AFoldersImagesAreStillsWithTheirOwnDepth) {
    for (const auto& [name, metres] : {std::pair("a", 2.0f), std::pair("b", 7.0f)}) {
        write_light(fmt::format("in/{}.exr", name), 0);
        write_light(fmt::format("in/{}.depth.exr", name), 0, metres);
    }
    write_look("metered",
               "{type = 'fog', falloff = 'linear', density = 0.1, color = 1}, "
               "{type = 'auto_exposure', percentiles = [10, 20]}");
    EXPECT_EQ(output_of("gloam apply in -o out --look fog.toml --extension tif; ls out"), "a.tif\nb.tif\n");
    EXPECT_NEAR(level_of("out/a.tif"), 0.2, 1e-4);
    EXPECT_NEAR(level_of("out/b.tif"), 0.7, 1e-4);
    output_of("gloam apply in -o out --look metered.toml");
    EXPECT_NEAR(level_of("out/b.exr"), 0.18, 1e-3);
}

TEST_F(Sequences, FramesMeetTheirDepthAndMissingOnesAreNamed) {
    for (const int number : {8, 9, 10, 13, 14}) write_light(fmt::format("in/shot.{:04}.exr", number), 0);
    for (const int number : {8, 10, 13, 14}) write_light(fmt::format("in/z{}.exr", number), 0, 0.5f * number);
    EXPECT_THAT(errors_of("gloam apply in/shot.%04d.exr --depth in/z%d.exr -o 'out/###.exr' --look fog.toml"),
                AllOf(HasSubstr("in/shot.0011.exr: frames 11-12 are missing"), HasSubstr("in/z9.exr: no such file"),
                      HasSubstr("wrote 4 frames"), HasSubstr("3 failed or missing")));
    EXPECT_NEAR(level_of("out/008.exr"), 0.4, 1e-4);
    EXPECT_NEAR(level_of("out/014.exr"), 0.7, 1e-4);
    EXPECT_THAT(errors_of("gloam apply in/shot.%04d.exr --frames 14-15 -o out/ --look brighter.toml"),
                HasSubstr("in/shot.0015.exr: frame 15 is missing"));
}

TEST_F(Sequences, ChunksAndResumedRunsGiveTheWholeRunsPixels) {
    write_shot();
    const std::string apply = "gloam apply in/shot.%04d.exr --look adapting.toml --fps 20 ";
    EXPECT_THAT(output_of(apply + "-o whole/%04d.exr 2>&1"),
                ContainsRegex(R"(of 120 frames \([0-9]+%\), [0-9.]+ a second, [0-9]+:[0-9]+ left)"));
    output_of("parallel --will-cite " + apply + "-o farm/%04d.exr --frames {} ::: 1001-1050 1051-1057 1058-1119");
    // The look remembers 2.25 s.
    EXPECT_THAT(output_of(apply + "-o farm/%04d.exr --frames 1120 2>&1"), HasSubstr("45 more read for adaptation"));
    output_of("diff -r whole farm");
    output_of("rm farm/{1002,1090,1091}.exr; " + apply + "-o farm/%04d.exr --skip-existing; diff -r whole farm");

    output_of("gloam apply in/shot.1120.exr --look adapting.toml --time 56 -o settled.exr");
    EXPECT_GT(std::abs(std::log2(level_of("settled.exr") / level_of("whole/1120.exr"))), 0.5);
}

TEST_F(Sequences, WhatCannotWorkIsRefusedAndNoInputIsLost) {
    write_light("in/1.exr", 1);
    write_light("in/2.exr", 1);
    const auto refusal = [&](const std::string& words) {
        return errors_of("gloam apply --look brighter.toml " + words);
    };
    EXPECT_THAT(refusal("in -o ./in/ --extension tif"), HasSubstr("would replace this input"));
    EXPECT_THAT(refusal("in/%d.exr -o in/"), HasSubstr("would replace this input"));
    EXPECT_THAT(refusal("in/%d.exr -o one.png"), HasSubstr("number the frames"));
    EXPECT_THAT(refusal("in/%03d.exr -o out/"), HasSubstr("no frame such as 001.exr"));
    EXPECT_THAT(refusal("in/%d.exr -o out/ --frames 9-2"), HasSubstr("--frames 9-2: expected FIRST-LAST"));
    EXPECT_THAT(refusal("in/%d.exr -o out/ --fps 0"), HasSubstr("--fps 0: expected a rate"));
    EXPECT_THAT(refusal("in -o out --frames 1-2"), HasSubstr("--frames is only for"));
    EXPECT_THAT(refusal("gone.mp4 -o out.mp4"), HasSubstr("gone.mp4: no such file"));
    EXPECT_EQ(output_of("ls in"), "1.exr\n2.exr\n");
    EXPECT_EQ(level_of("in/1.exr"), 1);
}

}  // namespace
}  // namespace gloam::test
