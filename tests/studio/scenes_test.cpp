#include "sample/gltf_writer.hpp"
#include "sample/shapes.hpp"
#include "scene/level.hpp"
#include "scene/material_edits.hpp"
#include "studio/rig/window_test.hpp"
#include "support/program.hpp"

namespace gloam::test {
namespace {
using namespace testing;

constexpr glm::vec2 middle(0.5f);

/// The interface is at half size, which makes the pictures small.
class Scenes : public WindowTest {
protected:
    /// A red box of 1 m, on a square of 3 m that is too dark to be real.
    Scenes() {
        Model model{.meshes = {{.material = 0}, {.material = 1}},
                    .parts = {{0}, {1}},
                    .materials = {{.name = "Floor", .base_color = {0.005f, 0.005f, 0.005f, 1}, .metallic = 0},
                                  {.name = "Paint", .base_color = {0.5f, 0.05f, 0.05f, 1}, .metallic = 0}}};
        sample::add_quad(model.meshes[0], {}, {1.5f, 0, 0}, {0, 0, -1.5f});
        sample::add_box(model.meshes[1], {{-0.5f, 0, -0.5f}, {0.5f, 1, 0.5f}});
        sample::write_glb(home / "box.glb", model);
    }

    std::string picture_size() { return fmt::format("{}x{}", area("picture").z, area("picture").w); }

    void export_small(const std::string& name) {
        press("ctrl+e");
        click("wide");
        press("ctrl+a");
        for (const char* key : {"9", "6", "Tab", "6", "4", "Return"}) press(key);
        enter(name);
    }

    void wait_for_change(const Image& before) {
        wait_until("another picture", [&] { return largest_difference(picture(), before) > 0.05f; });
    }
};

TEST_F(Scenes, AModelIsLitCheckedAndEdited) {
    write_picture(home / "photo.exr", light_frame({8, 8}, [](int, int) { return glm::vec3(0.25f); }).picture);
    write_picture(home / "green.png",
                  {painted({1, 1}, PixelFormat::Rgba8, [](int, int) { return glm::vec3(0, 1, 0); })});
    start("box.glb", {1000, 760}, 8, 0.5f);
    click("overcast");
    set("level.lighting_rotation", "40");
    set("level.background_stops", "-2");
    set("EV100", "12.5");
    export_small("out.png");
    const std::string options = "box.glb --lighting overcast --rotate-lighting 40 --background-stops=-2 --ev100 12.5";
    gloam("render " + options + " --size 96x64 -o cli.png");
    EXPECT_TRUE(text("out.png") == text("cli.png"));

    // Without light and grade, a surface shows its base colour: sRGB 188 for 0.5, 63 for 0.05, and 118 for 18%.
    click("Light");
    click("Grade");
    wait_for_color(middle, glm::vec3(188, 63, 63) / 255.0f);
    click("Material");
    wait_for_color(middle, glm::vec3(118 / 255.0f));
    click("Material");

    click("Materials");
    click("picture");
    set("Paint.base_color", "0.05", 0.1f);
    set("Paint.roughness", "0.25");
    click("base_color##texture");
    click("From a file…");
    enter("green.png");
    wait_for_color(middle, {0, 63 / 255.0f, 0});

    click("surface");
    click("New…");
    enter("coat");
    wait_for("Paint.params.amount");
    write_file(home / "coat.glsl",
               "/* gloam\nstage = 'surface'\nparams.blue = { default = 1, range = [0, 1] }\n*/\n"
               "void surface(inout Surface s) { s.base_color = vec3(0, 0, params.blue); }\n");
    wait_for_color(middle, {0, 0, 1});
    set("Paint.params.blue", "0.5");
    wait_for_color(middle, {0, 0, 188 / 255.0f});
    click("Shader");
    wait_for_color(middle, {0, 63 / 255.0f, 0});
    press("ctrl+s");
    const Effect edit = read_material_edits(home / "box.glb").items.at(0);
    EXPECT_EQ(edit.text("name"), "Paint");
    EXPECT_EQ(edit.number("roughness"), 0.25f);
    EXPECT_EQ(edit.text("base_color_texture"), "green.png");
    EXPECT_EQ(edit.number("params.blue"), 0.5f);

    Image before = picture();
    click("shading");
    click("Colour warnings");
    wait_for_change(before);
    click("Lighting");
    click("Grey and chrome balls");
    wait_for_color({0.102f, 0.91f}, glm::vec3(118 / 255.0f));
    before = picture();
    drag("picture", {120, 40});
    wait_for_change(before);

    click("Compare with a photograph…");
    enter("photo.exr");
    wait_for("Photograph:  250 cd/m²,  EV100 10.8");
    click("picture");
    wait_for("Render:  *");
    quit();
}

TEST_F(Scenes, ALevelIsFurnishedBakedAndCaptured) {
    home.write("room.toml",
               "format = 1\nev100 = 5\n\n[bake]\nsamples = 16\ntexels_per_metre = 4\n\n"
               "# The way in.\n[[camera]]\nposition = [0, 2, 4]\ntarget = [0, 0, 0]\n\n[[model]]\nfile = 'box.glb'\n");
    start("room.toml", {1000, 760}, 8, 0.5f);
    const auto saved = [&] {
        press("ctrl+s");
        return read_level(home / "room.toml").document.items;
    };
    const glm::vec2 front(0.5f, 0.42f);
    wait_for_color(front, glm::vec3(0));
    click("Bake while I edit");

    click("add");
    click("Point light");
    click("picture", front);
    wait_until("light on the box", [&] { return color_at({0.45f, 0.48f}).r > 0.3f; });
    click("unit");
    click("lumens");
    const Effect lamp = saved().at(2);
    EXPECT_NEAR(lamp.number("lumens"), 1256.6f, 0.1f);  // 100 cd, all around
    EXPECT_NEAR(lamp.channels("position").z, 0.5f + 0.7f, 0.01f);

    set("point_light.lumens", "2000");
    drag("along x", {-30, 12});
    const glm::vec3 moved = saved().at(2).channels("position") - lamp.channels("position");
    EXPECT_LT(moved.x, -0.2f);
    EXPECT_EQ(glm::vec2(moved.y, moved.z), glm::vec2(0));

    press("ctrl+d");
    wait_for("mark of point_light 2");
    press("Delete");
    press("ctrl+z");
    for (const char* kind : {"Probe", "Fog volume", "Model"}) {
        click("add");
        click(kind);
        if (kind == std::string("Model")) enter("box.glb");
        click("picture", {0.8f, 0.6f});
    }
    std::vector<std::string> kinds;
    for (const Effect& item : saved()) kinds.push_back(item.type().name);
    EXPECT_THAT(kinds, ElementsAre("camera", "model", "point_light", "point_light", "probe", "fog_volume", "model"));
    for (int i = 0; i < 3; ++i) press("ctrl+z");
    EXPECT_EQ(saved().at(3).number("lumens"), 2000);
    EXPECT_THAT(text("room.toml"), HasSubstr("# The way in.\n[[camera]]"));

    click("Look");  // which has no marks in the picture
    gloam("render room.toml -o cli.png --size " + picture_size());
    expect_picture(image("cli.png"));
    click("shading");
    click("Indirect light only");
    click("Level");
    click("Bake while I edit");
    wait_for("Done: 16 samples for each texel");
    click("Save the bake…");
    enter("room.bake");
    EXPECT_THAT(text("room.bake/bake.toml"), HasSubstr("format = 1"));

    const glm::vec4 mark = area("mark of point_light");
    hover("picture", {0.9f, 0.9f});
    hold("s", [&] { return area("mark of point_light") != mark; });
    click("Lighting");
    click("Capture here…");
    enter("den");
    wait_for("den");
    EXPECT_THAT(gloam("lighting list"), HasSubstr("den"));
    quit();
}

TEST_F(Scenes, TheDemoOpensAndTheWindowAnswersWhileItBakes) {
    waits_for_rest = false;
    start("", {640, 400}, 8, 0.5f);
    wait_for("picture");
    wait_for("courtyard.toml");
    click("Look");
    wait_for("effect bloom");
    EXPECT_EQ(count("busy"), 1);
    quit();
}

TEST(StudioCommand, SaysWhyItCannotStart) {
    const ScratchFolder home;
    const Outcome missing = shell(home.path(), "gloam studio nothing.png");
    EXPECT_EQ(missing.status, 1);
    EXPECT_EQ(missing.errors, "gloam: nothing.png: no such file\n");
    const Outcome headless = shell(home.path(), "unset DISPLAY WAYLAND_DISPLAY; gloam studio");
    EXPECT_EQ(headless.status, 1);
    EXPECT_THAT(headless.errors, StartsWith("gloam: cannot reach the desktop: "));
    EXPECT_EQ(shell(home.path(), "gloam studio --size 10x10").status, 2);
}

}  // namespace
}  // namespace gloam::test
