#include "render/set.hpp"

#include <numbers>

#include "color/transfer.hpp"

namespace gloam::test {

Material matte(float albedo) {
    return {.base_color = {albedo, albedo, albedo, 1}, .metallic = 0, .specular = 0};
}

Set::Set() : view{.camera = {.world_from_camera = facing({0, 10, 0}, {0, -1, 0}), .orthographic_height = 2}} {}

Placement& Set::add(const Material& material, const std::function<void(Mesh&)>& shape) {
    Model model{.meshes = {{}}, .parts = {{}}, .materials = {material}};
    shape(model.meshes.front());
    model.bounds = model.meshes.front().bounds;
    return scene.placements.emplace_back(
        Placement{.model = std::make_shared<const Model>(model), .materials = {material}});
}

Placement& Set::add_floor(const Material& material, float half_side) {
    return add(material, [&](Mesh& mesh) { sample::add_quad(mesh, {}, {half_side, 0, 0}, {0, 0, -half_side}); });
}

Placement& Set::add_box(const Box& box) {
    return add(matte(0), [&](Mesh& mesh) { sample::add_box(mesh, box); });
}

Light& Set::add_light(LightKind kind, glm::vec3 position, glm::vec3 direction, float intensity) {
    return scene.lights.emplace_back(Light{kind, facing(position, direction), glm::vec3(intensity)});
}

void Set::set_uniform_sky(float luminance) {
    const CubeMap white{{painted({1, 6}, PixelFormat::Rgba16f, [](int, int) { return glm::vec3(1); })}, luminance};
    const glm::vec3 constant_term(2 * std::sqrt(std::numbers::pi) * luminance);
    scene.sky.preset = std::make_shared<const LightingPreset>(
        LightingPreset{.harmonics = {constant_term}, .background = white, .specular = white});
}

Frame Set::shoot(std::shared_ptr<const BakedLight> baked) {
    renderer.set_scene(scene, std::move(baked));
    return frame = renderer.render(view, {{side, side}}, true);
}

float Set::nits(int x, int y) const {
    return frame.picture.encoding.white_luminance * luminance(frame.picture.pixels.at(x, y));
}

testing::Matcher<float> within(double share, double expected) {
    return testing::FloatNear(static_cast<float>(expected), static_cast<float>(share * expected));
}

}  // namespace gloam::test
