#include "grading/scopes.hpp"

#include <imgui.h>

#include "support/device_test.hpp"
#include "ui/inspector_panel.hpp"

namespace gloam::test {
namespace {

using testing::ElementsAre;

SignalPicture halves(glm::vec3 left, glm::vec3 right) {
    return signal_of(painted({60, 4}, PixelFormat::Rgba32f, [&](int x, int) { return x < 30 ? left : right; }),
                     Encoding::sdr());
}

/// The heights at which a column is lit.
std::vector<int> lit(const Image& trace, int x) {
    std::vector<int> heights;
    for (int y = 0; y < trace.size().height; ++y) {
        if (glm::vec3(trace.at(x, trace.size().height - 1 - y)) != glm::vec3(0)) heights.push_back(y);
    }
    return heights;
}

TEST(Scopes, WaveformAndParadePutEachColumnAtItsLevel) {
    const SignalPicture picture = halves({0.2f, 0.4f, 7}, {NAN, 1, 0});
    const Image parade = make_scope(ScopeKind::Parade, picture, {30, 101}).trace;
    for (const auto& [x, level] : {std::pair(2, 20), {7, 0}, {12, 40}, {17, 100}, {22, 100}, {27, 0}})
        EXPECT_THAT(lit(parade, x), ElementsAre(level)) << x;
    const Image waveform = make_scope(ScopeKind::Waveform, halves({1, 0, 0}, {0, 1, 0}), {200, 101}).trace;
    EXPECT_THAT(lit(waveform, 99), ElementsAre(21));
    EXPECT_THAT(lit(waveform, 100), ElementsAre(72));
}

TEST(Scopes, TheHistogramCountsEachChannel) {
    const Image trace =
        make_scope(ScopeKind::Histogram, halves({0.2f, 0.4f, 0.6f}, {0.2f, 0.8f, 0.6f}), {256, 100}).trace;
    EXPECT_NEAR(lit(trace, 51).size(), 90, 1);
    EXPECT_NEAR(lit(trace, 102).size(), 45, 1);
    EXPECT_EQ(lit(trace, 103).size(), 0);
    EXPECT_THAT(glm::vec3(trace.at(153, 99)), is_near({0, 0, 0.75f}, 0.01f));
}

TEST(Scopes, TheVectorscopeHasGreyInTheMiddleAndRedAt103Degrees) {
    const Image trace = make_scope(ScopeKind::Vectorscope, halves(glm::vec3(0.3f), {0.75f, 0, 0}), {999, 241}).trace;
    EXPECT_THAT(lit(trace, 120), ElementsAre(120));
    // Cb is -0.0859 and Cr 0.375, at 200 cells to 1.
    EXPECT_THAT(lit(trace, 120 - 17), ElementsAre(120 + 75));
}

TEST(Scopes, ThePanelsDrawWithoutAGame) {
    const std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context(ImGui::CreateContext(), ImGui::DestroyContext);
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = {400, 600};
    ImGui::GetIO().Fonts->Build();
    const Image red = painted({9, 9}, PixelFormat::Rgba8, [](int, int) { return glm::vec3(1, 0, 0); });
    ImGui::NewFrame();
    ImGui::SetNextWindowSize({400, 600});
    ImGui::Begin("panels");
    Probe probe{.at = {50, -1}};
    ui::Readout readout{};
    ScopeKind kind = ScopeKind::Histogram;
    ui::probe_controls(probe, effect("gamma"), red.size());
    ui::inspector_panel(inspect_image(red, Encoding::sdr(), probe.at), readout);
    ui::scope_panel(signal_of(red, Encoding::sdr()), kind);
    const ImVector<ImDrawVert>& corners = ImGui::GetWindowDrawList()->VtxBuffer;
    EXPECT_EQ(probe.at, glm::ivec2(8, 0));
    EXPECT_EQ(std::ranges::count(corners, IM_COL32(255, 0, 0, 255), &ImDrawVert::col), 4 * 49);
    EXPECT_EQ(std::ranges::count(corners, IM_COL32(176, 0, 0, 255), &ImDrawVert::col), 4 * 80);
    ImGui::End();
    ImGui::Render();
}

}  // namespace
}  // namespace gloam::test
