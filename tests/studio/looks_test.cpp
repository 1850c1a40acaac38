#include "effects/catalog.hpp"
#include "look/look_text.hpp"
#include "studio/rig/window_test.hpp"

namespace gloam::test {
namespace {
using namespace testing;

constexpr glm::vec2 left(0.1f, 0.9f);
constexpr glm::vec2 right(0.9f, 0.9f);

std::string flat_lut(std::string_view color) {
    std::string text = "LUT_3D_SIZE 2\n";
    for (int i = 0; i < 8; ++i) text += fmt::format("{}\n", color);
    return text;
}

class Looks : public WindowTest {
protected:
    /// Its left half is linear 0.05 at 2 m, its right half 0.5 at 8 m, and its top has stripes.
    Looks() {
        constexpr Extent size{240, 160};
        const Image color = painted(size, PixelFormat::Rgba32f, [](int x, int y) {
            return y < 50 ? glm::vec3(x / 240.0f, x / 6 % 2, y / 50.0f) : glm::vec3(x < 120 ? 0.05f : 0.5f);
        });
        const Image depth = depth_of(size, [](int x, int) { return x < 120 ? 2.0f : 8.0f; });
        write_picture(home / "in.exr", {color, Encoding::scene_linear()}, &depth);
    }

    Look saved(const std::string& name) const { return parse_look(text(name), home / name, built_in_effects()); }

    // The sRGB codes of the two halves.
    const glm::vec3 dark{63 / 255.0f};
    const glm::vec3 light{188 / 255.0f};
};

TEST_F(Looks, AreBuiltWithTheMouseSavedAndExportedAsApplyWould) {
    home.write("mine.toml", "format = 1\n\n# Keep me.\n[[effect]]\ntype = \"exposure\"\nstops = 0  # and me\n");
    start("in.exr mine.toml");
    press("1");
    wait_for_color(left, dark);

    click("effect exposure");
    set("exposure.stops", "1");
    wait_for_color(right, glm::vec3(1));
    wait_for("in.exr •");
    click("effect exposure");
    click("Add an effect");
    click("blur");
    click("effect blur");
    click("Draw region");
    for (const glm::vec2 corner : {glm::vec2(0.25f, 0.1f), {0.75f, 0.1f}, {0.5f, 0.7f}}) click("picture", corner);
    click("first corner");
    drag("corner 3", {24, 16});
    drag("edge 1", {0, -8});
    press("ctrl+z");
    EXPECT_FALSE(has("corner 4"));
    press("ctrl+shift+z");
    wait_for("corner 4");
    click("effect blur");
    press("ctrl+s");
    wait_for("in.exr");

    EXPECT_THAT(text("mine.toml"), HasSubstr("# Keep me.\n[[effect]]\ntype = \"exposure\"\nstops = 1  # and me\n"));
    const auto corner = [](float x, float y) { return ElementsAre(FloatNear(x, 0.01f), FloatNear(y, 0.01f)); };
    EXPECT_THAT(saved("mine.toml").find("blur").rows("region"),
                ElementsAre(corner(0.25f, 0.1f), corner(0.5f, 0.05f), corner(0.75f, 0.1f), corner(0.6f, 0.8f)));
    gloam("apply in.exr --look mine.toml -o cli.png");
    expect_picture(image("cli.png"));
    press("ctrl+e");
    click("Export…");
    enter("out");
    EXPECT_TRUE(text("out.png") == text("cli.png"));

    press("ctrl+e");
    click("wide");
    press("ctrl+a");
    enter("60");
    enter("small.png");
    ASSERT_EQ(image("small.png").size(), Extent(60, 40));
    EXPECT_THAT(glm::vec3(image("small.png").at(5, 35)), is_near(glm::vec3(89 / 255.0f), one_code));  // linear 0.1

    press("b");
    wait_for_color(left, dark);
    wait_for_color(right, glm::vec3(1));
    drag("wipe", {115, 0});
    wait_for_color(right, light);

    const glm::vec4 before = area("picture");
    click("picture", {0.25f, 0.75f}, 4);
    drag("picture", {20, 0}, {0.25f, 0.75f});
    EXPECT_EQ(area("picture").z, 300);
    EXPECT_NEAR(area("picture").x, before.x - 15 + 20, 1);

    const int paintings = count("paintings");
    for (const glm::vec2 at : {left, right}) hover("picture", at);
    press("F2");  // which does nothing, and so shows when the moves have been seen
    EXPECT_EQ(count("paintings"), paintings);
    quit();
}

TEST_F(Looks, AreFocusedInspectedAndScrubbedAndNeverLostUnasked) {
    home.write("clock.glsl",
               "/* gloam\nstage = \"pixel\"\nsignal = \"encoded\"\n*/\n"
               "vec3 effect(vec3 color, Pixel pixel) { return vec3(frame.time / 10.0); }\n");
    home.write("mine.toml", "format = 1\n[[effect]]\ntype = 'depth_of_field'\n[[effect]]\ntype = 'clock.glsl'\n");
    start("mine.toml in.exr", {1000, 700});
    set("time", "4");
    wait_for_color(left, glm::vec3(0.4f));
    waits_for_rest = false;
    press("space");
    wait_until("time to pass", [&] { return color_at(left).r > 0.42f; });
    waits_for_rest = true;
    press("space");

    click("effect depth_of_field");
    click("Stop here");
    wait_for_color(left, dark);
    click("Click to focus");
    click("picture", right);
    wait_for("Focused at 8.00 m");

    press("i");
    wait_for("time of *");
    hover("picture", left);
    wait_for("50 cd/m², EV100 8.45");  // log2(50 / 0.18 * pi / 2.5)
    hover("picture", right);
    wait_for("500 cd/m², EV100 11.77");

    press("ctrl+q");
    wait_for("Save the changes to mine.toml?");
    press("Escape");
    EXPECT_FALSE(saved("mine.toml").effects[0].is_set("focus_distance"));
    quit("Save");
    EXPECT_EQ(saved("mine.toml").effects[0].number("focus_distance"), 8);
}

TEST_F(Looks, FollowTheirFilesOnTheDisk) {
    const std::string look = "format = 1\n[[effect]]\ntype = 'lut'\nfile = 'grade.cube'\n";
    home.write("grade.cube", flat_lut("1 0 0"));
    home.write("mine.toml", look);
    start("in.exr --look mine.toml");
    wait_for_color(left, {1, 0, 0});
    write_file(home / "grade.cube", flat_lut("0 1 0"));
    wait_for_color(left, {0, 1, 0});
    press("l");
    wait_for_color(left, dark);
    press("l");

    write_file(home / "grade.cube", "LUT_3D_SIZE 2\n0 0 oops\n");
    wait_for((home / "grade.cube:2*").string());
    wait_for_color(left, {0, 1, 0});
    write_file(home / "grade.cube", flat_lut("0 0 1"));
    write_file(home / "mine.toml", look + "enabled = false\n");
    wait_for_color(left, dark);

    click("lut.enabled");
    wait_for_color(left, {0, 0, 1});
    write_file(home / "mine.toml", "format = 1\n");
    click("Keep mine");
    wait_for("effect lut");
    write_file(home / "mine.toml", "format = 1\n[[effect]]\ntype = 'gamma'\n");
    click("Reload");
    wait_for("effect gamma");

    home.write("bad.png", "not a picture");
    press("ctrl+o");
    click("bad.png");
    click("Open");
    wait_for((home / "bad.png: *").string());
    press("ctrl+e");
    click("Export…");
    enter("in.exr");
    click("Replace");
    wait_for((home / "in.exr: the output would replace this input*").string());
    quit();
}

TEST_F(Looks, ShowTheUngradedSignalInTenBitsOnADenseScreen) {
    start("in.exr", {640, 400}, 10, 2);
    EXPECT_EQ(area("Play").w, 48);
    press("1");
    click("View");
    click("Ungraded, in log");
    wait_for("Ungraded log, in a window of 10 bits");
    home.write("plain.toml", "format = 1\n");
    gloam("apply in.exr --look plain.toml --ungraded log -o log.png");
    expect_picture(image("log.png"), 1.0f / 1023);
    wait_for_color(right, glm::vec3((std::log2(0.5f) + 9.72f) / 17.52f), 1.0f / 1023);  // ACEScct

    press("F11");
    press("0");
    EXPECT_FALSE(has("File"));
    EXPECT_EQ(area("picture").w, 800);
    quit();
}

}  // namespace
}  // namespace gloam::test
