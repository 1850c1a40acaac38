#include "panels/viewport.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "base/error.hpp"
#include "color/exposure.hpp"
#include "panels/panels.hpp"

namespace gloam::studio {
namespace {

constexpr float margin = 12;

glm::vec2 to_vector(Extent size) {
    return {size.width, size.height};
}

float pixels_per_unit() {
    return ImGui::GetIO().DisplayFramebufferScale.x;
}

/// On whole pixels of the window, so that a picture at its own size is not blurred.
Area snapped(const Area& area) {
    return {glm::round(area.corner * pixels_per_unit()) / pixels_per_unit(), area.size};
}

void draw_sprite(Sprite& sprite, const Area& place, const Area& visible) {
    ImDrawList& drawing = *ImGui::GetWindowDrawList();
    drawing.PushClipRect(to_imgui(visible.corner), to_imgui(visible.corner + visible.size), true);
    drawing.AddImage(&sprite, to_imgui(place.corner), to_imgui(place.corner + place.size));
    drawing.PopClipRect();
}

/// Marks a point of one of two pictures, and writes its light below.
void draw_reading(const char* title, const Inspection& inspection, glm::vec2 at, const Area& half) {
    float mean = 0;
    for (int i = 0; i < std::ssize(inspection.light); ++i)
        mean += inspection.luminance(i) / std::ssize(inspection.light);
    ImGui::GetWindowDrawList()->AddCircle(to_imgui(at), 7, IM_COL32(0, 0, 0, 160), 0, 3.5f);
    ImGui::GetWindowDrawList()->AddCircle(to_imgui(at), 7, IM_COL32_WHITE, 0, 1.5f);
    caption(fmt::format("{}:  {:.{}f} cd/m²,  EV100 {:.1f}", title, mean,
                        mean < 1     ? 4
                        : mean < 100 ? 1
                                     : 0,
                        ev100_for_grey(std::max(mean, 0.0f))),
            half.at({0.5f, 1}) - glm::vec2(0, margin), {0.5f, 1});
}

std::string hint(Studio& studio) {
    const ViewSettings& settings = studio.viewer.settings;
    switch (studio.tool.kind) {
        case Tool::Focus: return "Click what should be sharp.";
        case Tool::Region: return "Click each corner. The first corner or Enter closes it, and Escape cancels.";
        case Tool::Place: return "Click where it should go.";
        case Tool::Select: break;
    }
    if (settings.signal) {
        return fmt::format("Ungraded {}, in a window of {} bits", settings.signal == Encoding::log() ? "log" : "HLG",
                           studio.screen_bits);
    }
    if (settings.shading == Shading::ColorWarning)
        return "Blue stripes are darker than real materials, and red ones brighter.";
    const bool is_cut_short = settings.effect_count - 1 < studio.look().effects.size();
    return is_cut_short ? "After " + studio.look().effects[settings.effect_count - 1].label() : "";
}

void draw_messages(Studio& studio, const Area& viewport) {
    if (const std::string text = hint(studio); !text.empty())
        caption(text, viewport.at({0.5f, 0}) + glm::vec2(0, margin), {0.5f, 0});
    const auto& [notice, is_problem] = studio.notice;
    const std::string& problem = is_problem ? notice : studio.viewer.problem();
    if (problem.empty()) return;
    ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32(255, 128, 107, 255));
    caption(problem, viewport.at({0.5f, 1}) - glm::vec2(0, 4 * margin), {0.5f, 1});
    ImGui::PopStyleColor();
}

}  // namespace

void Viewport::draw(Studio& studio) {
    Viewer& viewer = studio.viewer;
    const Area whole = snapped({to_glm(ImGui::GetWindowPos()), to_glm(ImGui::GetWindowSize())});
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(whole.corner), to_imgui(whole.corner + whole.size), backdrop);
    const bool compares = viewer.reference && viewer.scene() && !studio.shows_only_picture;
    const glm::ivec2 pixels = glm::max(whole.size * glm::vec2(compares ? 0.5f : 1, 1) * pixels_per_unit(), 1.0f);
    const Area viewport{whole.corner, glm::vec2(pixels) / pixels_per_unit()};
    if (!viewer.image()) viewer.settings.size = {pixels.x, pixels.y};

    const Extent size = viewer.picture_size();
    if (std::exchange(probed_size_, size) != size) studio.probe.at = {size.width / 2, size.height / 2};
    const Projection projection{viewer.camera(), snapped(studio.zoom.place(to_vector(size), viewport))};
    if (viewer.preview()) {
        draw_picture(studio, viewport, projection.picture);
        ImGui::PushClipRect(to_imgui(viewport.corner), to_imgui(viewport.corner + viewport.size), true);
        if (viewer.settings.wipe) drag_wipe(viewport);
        if (!studio.shows_only_picture && studio.tab == Tab::Look) edit_regions(studio, projection);
        if (!studio.shows_only_picture && studio.tab == Tab::Level && viewer.scene() &&
            studio.tool.kind == Tool::Select)
            gizmo_.draw(studio, projection);
        follow_mouse(studio, viewport, projection);
        if (const auto& inspection = viewer.preview()->inspection; compares && inspection)
            draw_reading("Render", *inspection,
                         projection.picture.at((glm::vec2(studio.probe.at) + 0.5f) / to_vector(size)), viewport);
        ImGui::PopClipRect();
        if (compares) draw_reference(studio, {viewport.at({1, 0}), viewport.size});
    }
    if (compares) studio.probe.after = 0;
    viewer.settings.probe = compares || studio.shows_measures ? std::optional(studio.probe) : std::nullopt;
    if (!studio.shows_only_picture) draw_messages(studio, whole);
}

void Viewport::draw_picture(const Studio& studio, const Area& viewport, const Area& picture) {
    const std::shared_ptr<const Preview>& preview = studio.viewer.preview();
    after_.show({preview, &preview->picture});
    before_.show(preview->before ? std::shared_ptr<const Image>(preview, &*preview->before) : nullptr);
    draw_sprite(after_, picture, viewport);
    ui::name_area("picture", picture.corner, picture.size);
    if (studio.viewer.settings.wipe && !before_.empty())
        draw_sprite(before_, picture, {viewport.corner, viewport.size * glm::vec2(wipe_, 1)});
}

void Viewport::drag_wipe(const Area& viewport) {
    const glm::vec2 knob = glm::floor(viewport.at({wipe_, 0.5f}));
    handle("wipe", knob, 14);
    ImDrawList& drawing = *ImGui::GetWindowDrawList();
    drawing.AddLine({knob.x - 0.5f, viewport.corner.y}, {knob.x - 0.5f, viewport.at({0, 1}).y}, IM_COL32_WHITE, 1.5f);
    drawing.AddCircleFilled(to_imgui(knob), 12,
                            ImGui::IsItemHovered() || ImGui::IsItemActive() ? accent : IM_COL32_WHITE);
    for (const float side : {-1.0f, 1.0f}) {
        const auto point = [&](float x, float y) { return to_imgui(knob + side * glm::vec2(x, y)); };
        drawing.AddTriangleFilled(point(2, -4), point(8, 0), point(2, 4), backdrop);
    }
    if (ImGui::IsItemActive()) wipe_ = std::clamp(viewport.fraction_of(to_glm(ImGui::GetMousePos())).x, 0.0f, 1.0f);
}

void Viewport::draw_reference(Studio& studio, const Area& half) {
    const std::shared_ptr<const Preview>& preview = studio.viewer.preview();
    if (!preview->reference) return;
    reference_.show({preview, &*preview->reference});
    const Area place = snapped(Zoom().place(to_vector(reference_.size()), half));
    draw_sprite(reference_, place, half);
    ImGui::SetCursorScreenPos(to_imgui(place.corner));
    ImGui::InvisibleButton("photograph", to_imgui(place.size));
    ui::name_control("photograph");
    if (ImGui::IsItemActive())
        reference_point_ = glm::clamp(place.fraction_of(to_glm(ImGui::GetMousePos())), 0.0f, 1.0f);

    const Picture& photograph = studio.viewer.reference->picture;
    Inspection inspection =
        inspect_image(photograph.pixels, photograph.encoding, reference_point_ * to_vector(photograph.pixels.size()));
    inspection.white_luminance = studio.viewer.reference_white();
    draw_reading("Photograph", inspection, place.at(reference_point_), half);
}

void Viewport::follow_mouse(Studio& studio, const Area& viewport, const Projection& projection) {
    const ImGuiIO& io = ImGui::GetIO();
    Viewer& viewer = studio.viewer;
    ImGui::SetCursorScreenPos(to_imgui(viewport.corner));
    ImGui::InvisibleButton(
        "viewport", to_imgui(viewport.size),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
    const glm::vec2 mouse = to_glm(io.MousePos);
    const glm::vec2 pixels = to_vector(viewer.picture_size());
    const bool is_click = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                          io.MouseDragMaxDistanceSqr[0] < 16;
    if (is_click) studio.later([&studio, projection, mouse] { click_picture(studio, projection, mouse); });
    // Beside a photograph, the point stays where it was clicked.
    const bool probes = viewer.reference ? is_click : ImGui::IsItemHovered() && !ImGui::IsItemActive();
    if (probes && projection.picture.contains(mouse))
        studio.probe.at = glm::min(projection.picture.fraction_of(mouse) * pixels, pixels - 1.0f);

    const bool is_flat = !viewer.scene() || io.KeyCtrl;
    if (const float steps = ImGui::IsItemHovered() ? io.MouseWheel : 0; steps != 0)
        is_flat ? studio.zoom.magnify(std::pow(1.25f, steps), mouse, pixels, viewport)
                : viewer.viewpoint().dolly(std::pow(0.87f, steps));
    const glm::vec2 moved = to_glm(io.MouseDelta);
    const auto drags = [&](ImGuiMouseButton which) {
        return ImGui::IsItemActive() && ImGui::IsMouseDragging(which, 4) && moved != glm::vec2(0);
    };
    constexpr float degrees_per_unit = 0.25f;
    if (is_flat) {
        if (drags(ImGuiMouseButton_Left) || drags(ImGuiMouseButton_Middle)) studio.zoom.pan(moved, pixels, viewport);
    } else if (drags(ImGuiMouseButton_Right)) {
        viewer.viewpoint().turn(moved * degrees_per_unit);
    } else if (drags(ImGuiMouseButton_Middle) || (drags(ImGuiMouseButton_Left) && io.KeyShift)) {
        viewer.viewpoint().pan(moved / projection.picture.size.y);
    } else if (drags(ImGuiMouseButton_Left)) {
        viewer.viewpoint().orbit(moved * degrees_per_unit);
    }
    fly(viewer);
}

void Viewport::fly(Viewer& viewer) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto axis = [](int less, int more) {
        return (ImGui::IsKeyDown(more) ? 1.0f : 0.0f) - (ImGui::IsKeyDown(less) ? 1.0f : 0.0f);
    };
    const glm::vec3 direction(axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_Q, GLFW_KEY_E), axis(GLFW_KEY_W, GLFW_KEY_S));
    is_in_shortcut_ = io.KeyCtrl || (is_in_shortcut_ && direction != glm::vec3(0));
    const bool has_keys = (ImGui::IsItemHovered() || ImGui::IsItemActive()) && !is_in_shortcut_ && !io.WantTextInput;
    // The time before the first frame was spent waiting for the key.
    const float seconds = is_flying_ ? std::min(io.DeltaTime, 0.1f) : 1.0f / 60;
    is_flying_ = viewer.scene() && has_keys && direction != glm::vec3(0);
    if (!is_flying_) return;
    Viewpoint& viewpoint = viewer.viewpoint();
    viewpoint.fly(direction * seconds * viewpoint.reach * (io.KeyShift ? 1.5f : 0.4f));
}

}  // namespace gloam::studio
