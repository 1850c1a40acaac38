#include "ui/look_panel.hpp"

#include <imgui.h>

#include "effects/catalog.hpp"
#include "look/look_text.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

/// The panel alone in a window without padding, and a mouse to use it with. Rows are 23 pixels apart.
class LookPanel : public testing::Test {
protected:
    LookPanel() {
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DisplaySize = {400, 4000};
        ImGui::GetIO().Fonts->Build();
        ui::apply_style();
        ImGui::GetStyle().WindowPadding = {0, 0};
        step({-1, -1});
    }

    void step(ImVec2 pointer, int button = -1) {
        ImGui::GetIO().MousePos = pointer;
        ImGui::GetIO().DeltaTime = 1;
        for (const int index : {0, 1}) ImGui::GetIO().MouseDown[index] = index == button;
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration);
        changes += ui::look_panel(look, catalog, "") ? 1 : 0;
        ImGui::End();
        ImGui::Render();
    }

    void click(ImVec2 at, int button = 0) {
        for (const int held : {-1, button, -1, -1}) step(at, held);
    }

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context{ImGui::CreateContext(), ImGui::DestroyContext};
    Catalog catalog = built_in_effects();
    Look look =
        look_of("effect = [{type = 'gamma', gamma = 2}, {type = 'fog'}]\nkey = [{press = 'F5', toggle = 'gamma'}]");
    int changes = 0;
};

TEST_F(LookPanel, SwitchesDragsClonesResetsAndRemoves) {
    click({8, 55});
    EXPECT_FALSE(look.effects[1].flag("enabled"));

    click({200, 32});  // opens gamma: its buttons, and then its slider
    click({250, 72});
    EXPECT_GT(look.effects[0].number("gamma"), 2.8);
    click({25, 52});
    ASSERT_EQ(look.effects.size(), 3);
    EXPECT_EQ(look.effects[1].label(), "gamma_2");
    EXPECT_EQ(look.effects[1].number("gamma"), look.effects[0].number("gamma"));
    click({100, 72}, 1);
    EXPECT_FALSE(look.effects[0].is_set("gamma"));
    click({100, 72});
    click({80, 52});
    EXPECT_FALSE(look.effects[0].is_set("gamma"));
    click({135, 52});
    EXPECT_EQ(look.effects[0].label(), "gamma_2");
    EXPECT_THAT(look.keys, testing::IsEmpty());

    click({200, 32});
    step({200, 55});
    for (const float y : {55.0f, 45.0f, 32.0f, 32.0f}) step({200, y}, 0);
    step({200, 32});
    EXPECT_EQ(look.effects[0].label(), "fog");
}

TEST_F(LookPanel, ShowingAnyEffectChangesNothing) {
    for (const auto& type : catalog.types) {
        look.effects = {Effect(type)};
        const std::string before = to_toml(look);
        click({200, 32});
        EXPECT_EQ(to_toml(look), before);
    }
    EXPECT_EQ(changes, 0);
}

}  // namespace
}  // namespace gloam::test
