#include "window/theme.hpp"

#include <algorithm>
#include <array>
#include <utility>

extern "C" {
extern const unsigned char gloam_regular_font;
extern const std::size_t gloam_regular_font_size;
extern const unsigned char gloam_bold_font;
extern const std::size_t gloam_bold_font_size;
}

namespace gloam::studio {
namespace {

/// From and to: Latin, Greek and Cyrillic, punctuation, and the minus sign.
constexpr std::array<ImWchar, 9> letters = {0x20, 0x17f, 0x370, 0x45f, 0x2010, 0x203a, 0x2212, 0x2212, 0};

void add_font(const unsigned char& file, std::size_t size, float pixels) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15f;  // light on dark looks thin when it is blended as sRGB
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(&file), size, pixels, &config,
                                               letters.data());
}

}  // namespace

Theme::Theme() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {6, 4};
    style.IndentSpacing = 8;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 6;
    style.WindowBorderSize = 0;
    style.FrameRounding = style.PopupRounding = style.ScrollbarRounding = style.TabRounding = 4;
    style.GrabRounding = 2;
    const auto paint = [&](ImColor color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = color;
    };
    const auto grey = [](int level, int alpha = 255) { return ImColor(level, level, level, alpha); };
    paint(grey(222), {ImGuiCol_Text});
    paint(grey(140), {ImGuiCol_TextDisabled});
    paint(grey(0, 0), {ImGuiCol_ScrollbarBg, ImGuiCol_MenuBarBg});
    paint(grey(0, 130), {ImGuiCol_ModalWindowDimBg});
    paint(grey(33), {ImGuiCol_WindowBg});
    paint(grey(40), {ImGuiCol_PopupBg});
    paint(grey(24), {ImGuiCol_FrameBg});
    paint(grey(48), {ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(grey(56), {ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
    paint(grey(70), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrabHovered});
    paint(grey(84), {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrabActive});
    paint(accent, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_DragDropTarget, ImGuiCol_NavHighlight});
    // Numbers are written across the grab.
    paint(ImColor(236, 164, 74, 140), {ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg});
    paint(ImColor(236, 164, 74, 190), {ImGuiCol_SliderGrabActive});
}

void Theme::set_scale(float scale) {
    if (std::exchange(scale_, scale) == scale) return;
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    add_font(gloam_regular_font, gloam_regular_font_size, 16 * scale);
    add_font(gloam_bold_font, gloam_bold_font_size, 16 * scale);
    add_font(gloam_regular_font, gloam_regular_font_size, 13 * scale);
    io.FontGlobalScale = 1 / scale;

    unsigned char* pixels = nullptr;
    Extent size;
    io.Fonts->GetTexDataAsAlpha8(&pixels, &size.width, &size.height);
    const auto atlas = std::make_shared<Image>(size, PixelFormat::R8);
    std::ranges::copy(std::as_bytes(std::span(pixels, size.area())), atlas->bytes().begin());
    font_.show(atlas);
    io.Fonts->SetTexID(&font_);
}

}  // namespace gloam::studio
