#include "render/shot.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "color/exposure.hpp"
#include "color/transfer.hpp"
#include "effects/catalog.hpp"

namespace gloam {
namespace {

Effect built_in(std::string_view type) {
    return Effect(built_in_effects().find(type));
}

}  // namespace

SceneCamera framing_camera(const Scene& scene, float aspect, bool orbits) {
    constexpr float margin = 1.1f;
    const Box box = scene.bounds().empty() ? Box{glm::vec3(-1), glm::vec3(1)} : scene.bounds();
    SceneCamera camera{.name = "framing", .vertical_fov = 35};
    const glm::vec2 spread = glm::vec2(aspect, 1) * std::tan(glm::radians(camera.vertical_fov) / 2) / margin;
    // A sheet that lies flat would be all but hidden from the side.
    const glm::vec3 size = box.high - box.low;
    const bool lies_flat = size.y < 0.1f * std::min(size.x, size.z);
    const glm::vec3 back = glm::normalize(glm::vec3(0, lies_flat ? 1 : 0.18f, 1));

    float distance = 1e-4f;
    for (int turn = 0; turn < (orbits ? 360 : 1); turn += 15) {
        const glm::mat3 axes = placed({}, {0, turn, 0}) * facing({}, -back);
        for (int i = 0; i < 8; ++i) {
            const glm::vec3 corner = (box.corner(i) - box.center()) * axes;
            distance =
                std::max(distance, corner.z + std::max(std::abs(corner.x) / spread.x, std::abs(corner.y) / spread.y));
        }
    }
    camera.world_from_camera = facing(box.center() + distance * back, -back);
    camera.near = std::min(camera.near, distance / 100);
    return camera;
}

SceneCamera choose_camera(const Scene& scene, std::string_view name, float aspect, bool orbits) {
    std::vector<std::string> names;
    for (const SceneCamera& camera : scene.cameras) {
        if (name.empty() || name == camera.name) return camera;
        names.push_back(camera.name.empty() ? std::to_string(names.size() + 1) : camera.name);
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (name == std::to_string(i + 1)) return scene.cameras[i];
    }
    if (name.empty() || name == "framing") return framing_camera(scene, aspect, orbits);
    names.emplace_back("framing");
    fail("there is no camera '{}'{}", name, suggestion_or_list(name, names));
}

SceneCamera orbited(SceneCamera camera, const Scene& scene, float degrees) {
    const glm::vec3 center = scene.bounds().center();
    if (degrees != 0)
        camera.world_from_camera = glm::translate(placed(center, {0, degrees, 0}), -center) * camera.world_from_camera;
    return camera;
}

float metered_ev100(Renderer& renderer, View view, float aspect) {
    constexpr Extent size{96, 64};
    // Unlit materials follow the exposure, so they are left black here.
    view = {.camera = view.camera, .ev100 = -1000, .time = view.time, .sun_disc = false};
    const Image picture = renderer.render(view, {size, aspect}).picture.pixels;
    std::vector<float> stops;
    for (int i = 0; i < size.width * size.height; ++i) {
        const float nits = luminance_unit * luminance(picture.at(i % size.width, i / size.width));
        if (nits > 1e-12f) stops.push_back(std::log2(nits));
    }
    if (stops.empty()) return ev100_for_grey(middle_grey * luminance_unit);
    std::ranges::sort(stops);
    // The darker half may be shadow of any depth. A flat grey card still comes out at middle grey.
    const auto mean = [&](std::size_t from, std::size_t to) {
        const auto part = std::span(stops).subspan(stops.size() * from / 100, stops.size() * (to - from) / 100 + 1);
        return std::accumulate(part.begin(), part.end(), 0.0f) / static_cast<float>(part.size());
    };
    return ev100_for_grey(std::exp2(std::max(mean(10, 95), mean(50, 95) - 1)));
}

Look display_look(const Scene& scene) {
    const Effect tonemap = built_in("tonemap").set("curve", std::string("pbr_neutral"));
    const LightingPreset* preset = scene.sky.preset.get();
    if (preset == nullptr || preset->lut.empty()) return {.effects = {tonemap}};
    const Effect lut =
        built_in("lut").set("file", std::filesystem::absolute(preset->lut).string()).set("space", preset->lut_space);
    return {.effects = preset->lut_space == "srgb" ? std::vector{tonemap, lut} : std::vector{lut}};
}

RenderTarget target_for(const Look& look, Extent size) {
    return {look.resolution.value_or(size), static_cast<float>(size.width) / static_cast<float>(size.height)};
}

int default_samples(const Look& look) {
    return look.resolution ? 1 : 8;
}

Frame render_for(Renderer& renderer, const View& view, const Look& look, Extent size) {
    Frame frame = renderer.render(view, target_for(look, size), look.may_use_depth());
    if (frame.picture.pixels.size() != size) frame.screen = size;
    return frame;
}

}  // namespace gloam
