#include "files/project.hpp"

#include "base/file.hpp"
#include "files/level_items.hpp"
#include "files/material_form.hpp"
#include "sample/shapes.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"
#include "view/picking.hpp"
#include "view/viewpoint.hpp"

namespace gloam::test {
namespace {
using namespace studio;
using namespace testing;
namespace fs = std::filesystem;

class Files : public Test {
protected:
    void open_look(const std::string& text) {
        std::vector<std::string> notes;
        project.open_look(Draft::of_look(home.write("a.toml", text).string(), notes));
        project.finish_step();
    }

    void set_gamma(float value) {
        project.drafts.look.look().find("gamma").set("gamma", value);
        project.changed();
        project.finish_step();
    }

    ScratchFolder home;
    Project project;
};

TEST_F(Files, UndoReachesPastASaveAndKeepsTheFilesOwnSpelling) {
    const std::string text = "format = 1\r\n\r\n[[effect]]\r\ntype = 'gamma'\r\ngamma = 2.0 # é\r\n";
    open_look(text);
    set_gamma(3);
    project.save(home / "a.toml", home / "a.toml");
    EXPECT_THAT(project.unsaved(), IsEmpty());
    EXPECT_FALSE(project.read_changed_file(project.drafts.look));
    project.undo();
    EXPECT_THAT(project.unsaved(), ElementsAre(home / "a.toml"));
    project.save(home / "a.toml", home / "a.toml");
    EXPECT_EQ(read_file(home / "a.toml"), text);
    project.redo();
    EXPECT_EQ(project.drafts.look.look().find("gamma").number("gamma"), 3);
    project.undo();
    set_gamma(4);
    EXPECT_FALSE(project.can_redo());
}

TEST_F(Files, TheHistoryGoesWithSaveAs) {
    open_look("format = 1\n[[effect]]\ntype = 'gamma'\n");
    set_gamma(3);
    project.save(home / "a.toml", home / "b.toml");
    project.undo();
    EXPECT_THAT(project.unsaved(), ElementsAre(home / "b.toml"));
    EXPECT_THAT(read_file(home / "a.toml"), Not(HasSubstr("3")));
}

TEST_F(Files, AFailedSaveLeavesTheWorkUnsaved) {
    open_look("format = 1\n[[effect]]\ntype = 'gamma'\n");
    set_gamma(3);
    EXPECT_THAT(error_of([&] { project.save(home / "a.toml", home / "nowhere/b.toml"); }), HasSubstr("cannot write"));
    EXPECT_THAT(project.unsaved(), ElementsAre(home / "a.toml"));
}

TEST_F(Files, AModelsStageIsWorkOnlyOnceItHasMoreItemsAndMovesWithItsNames) {
    project.open_level(Draft::of_level(home.write("chair.glb", "")));
    Document& level = project.drafts.level->document();
    level.settings.set("lighting", std::string("noon"));
    project.changed();
    EXPECT_THAT(project.unsaved(), IsEmpty());
    add_item(level, level.items[0]);
    add_item(level, level.items[1]);
    project.changed();
    EXPECT_THAT(project.unsaved(), SizeIs(1));

    fs::create_directory(home / "levels");
    project.save(home / "chair.glb", home / "levels/set.toml");
    EXPECT_THAT(read_file(home / "levels/set.toml"), AllOf(HasSubstr("file = \"../chair.glb\""),
                                                           HasSubstr("\"chair 3\""), HasSubstr("lighting = \"noon\"")));
}

TEST_F(Files, AMaterialsEditHoldsOnlyWhatDiffersFromTheModel) {
    Draft& edits = project.materials_of(home / "chair.glb");
    MaterialForm form(edits, {.roughness = 0.7f}, "Seat");
    EXPECT_EQ(form.fields().number("roughness"), 0.7f);
    form.fields().set("metallic", 0.0f);
    form.store();
    EXPECT_EQ(edits.rewritten(), "format = 1\n\n[[material]]\nname = \"Seat\"\nmetallic = 0\n");
    form.fields().unset("metallic");
    form.store();
    EXPECT_THAT(edits.document().items, IsEmpty());
}

TEST(View, APickFindsTheSurfaceThatIsDrawnThere) {
    Model model{.meshes = {{}}, .parts = {{}}, .materials = {{}}};
    sample::add_box(model.meshes[0], model.meshes[0].bounds = {glm::vec3(-1), glm::vec3(1)});
    const Scene scene{
        .placements = {
            {.model = std::make_shared<Model>(model), .materials = {{}}, .world_from_model = placed({0, 0, -5}, {})}}};
    const Projection projection{{.vertical_fov = 90}, {{10, 20}, {400, 200}}};

    // At 4 m, 100 units of the window are 4 m.
    const std::optional<Hit> hit = pick(scene, projection.ray_through({220, 100}));
    ASSERT_TRUE(hit);
    EXPECT_THAT(hit->position, is_near({0.4f, 0.8f, -4}));
    EXPECT_THAT(hit->normal, is_near({0, 0, 1}));
    EXPECT_THAT(glm::vec3(*projection.place_of(hit->position), 0), is_near({220, 100, 0}, 0.01f));
    EXPECT_FALSE(pick(scene, projection.ray_through({240, 100})));
}

TEST(View, AnOrbitKeepsItsPivotAndStopsShortOfThePole) {
    Viewpoint view({.world_from_camera = placed({0, 0, 5}, {})}, {glm::vec3(-1), glm::vec3(1)});
    view.orbit({90, 0});
    EXPECT_THAT(view.position(), is_near({-5, 0, 0}));
    view.orbit({0, 500});
    EXPECT_THAT(view.pivot(), is_near({0, 0, 0}));
    EXPECT_THAT(view.position(), is_near({-0.0873f, 4.9992f, 0}));
}

}  // namespace
}  // namespace gloam::test
