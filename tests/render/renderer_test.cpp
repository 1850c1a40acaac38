// Each test pays for its device and shaders, so each holds all the cases of one subject.

#include <glm/ext/matrix_transform.hpp>

#include <numbers>

#include "render/light_clusters.hpp"
#include "render/set.hpp"

namespace gloam::test {
namespace {

using Render = Set;
using glm::vec3;

constexpr double pi = std::numbers::pi;
constexpr vec3 down(0, -1, 0);

TEST_F(Render, AGreyCardReadsItsLuminanceFromStarlightToNoon) {
    // glTF's default non-metal, with its specular lobe.
    add_floor({.base_color = {0.18f, 0.18f, 0.18f, 1}, .metallic = 0});
    for (const float lux : {100000.0f, 0.1f, 0.001f}) {
        scene.sky.own_sun = Sun{.lux = lux};
        shoot();
        EXPECT_THAT(nits(), within(0.02, 0.05729578 * lux));
    }
    scene.placements[0].materials = {matte(0.18f)};
    scene.sky.own_sun = Sun{.direction = glm::normalize(vec3(std::numbers::sqrt3, 1, 0)), .lux = 200000};
    view.ev100 = 15;
    view.exposed = true;
    EXPECT_THAT(shoot().picture.pixels.at(3, 30).g, within(0.002, 0.219727));
    EXPECT_NEAR(metered_ev100(renderer, view, 1), std::log2(100000 / 2.5), 0.01);
}

TEST_F(Render, AWhiteFurnaceHidesAWhiteSphere) {
    scene.sky.preset = load_lighting("furnace");
    Material& material = add({}, [](Mesh& mesh) { sample::add_sphere(mesh, {}, 0.9f); }).materials[0];
    for (const float metallic : {0.0f, 0.5f, 1.0f}) {
        for (const float roughness : {0.0f, 0.15f, 0.4f, 0.7f, 1.0f}) {
            material = {.metallic = metallic, .roughness = roughness};
            shoot();
            for (int x = 0; x < side; ++x)
                ASSERT_THAT(nits(x), within(0.01, 1000)) << metallic << ' ' << roughness << ' ' << x;
        }
    }
    EXPECT_NEAR(frame.depth->at(side / 2, side / 2).x, 9.1, 1e-3);

    // Lamps take another path than the sky. 400 of them, evenly all around, are a furnace too.
    scene.sky = {};
    constexpr int lamps = 400;
    for (int i = 0; i < lamps; ++i) {
        const float y = 1 - (2 * i + 1.0f) / lamps;
        const vec3 direction =
            std::sqrt(1 - y * y) * vec3(std::cos(2.399963 * i), 0, std::sin(2.399963 * i)) + vec3(0, y, 0);
        add_light(LightKind::Directional, {}, direction, 4 * pi * 1000 / lamps).shadows = false;
    }
    for (const float metallic : {0.0f, 1.0f}) {
        for (const float roughness : {0.5f, 1.0f}) {
            material = {.metallic = metallic, .roughness = roughness};
            shoot();
            for (const int x : {6, 13, 20})
                EXPECT_THAT(nits(x), within(0.03, 1000)) << metallic << ' ' << roughness << ' ' << x;
        }
    }
}

TEST_F(Render, LampsFollowGltfsUnitsAndCastShadows) {
    add_floor(matte(0.18f));
    Light& lamp = add_light(LightKind::Point, {0, 2, 0}, down, 100);
    shoot();
    EXPECT_THAT(nits(), within(0.002, 1.432394));
    lamp.range = 4;
    shoot();
    EXPECT_THAT(nits(), within(0.002, 23.4375 * 0.18 / pi));

    lamp = {.kind = LightKind::Spot,
            .world_from_light = lamp.world_from_light,
            .intensity = vec3(100),
            .inner_angle = 0.1f,
            .outer_angle = 0.4f};
    shoot();
    const double aside = 12 * 2.0 / side;
    const double cosine = 2 / std::hypot(2, aside);
    const double cone = (cosine - std::cos(0.4)) / (std::cos(0.1) - std::cos(0.4));
    EXPECT_THAT(nits(side / 2 + 12), within(0.005, 1.432394 * cone * cone * std::pow(cosine, 3)));
    EXPECT_EQ(nits(0), 0);

    // Light from the left, past a block whose shadow covers the middle and ends before the picture does.
    add_box({{-1.6f, 1.4f, -0.1f}, {-1.4f, 1.6f, 0.1f}});
    for (const LightKind kind : {LightKind::Point, LightKind::Spot, LightKind::Area, LightKind::Directional}) {
        lamp = {kind, facing({-3, 3, 0}, {1, -1, 0}), vec3(100)};
        shoot();
        EXPECT_EQ(nits(), 0) << static_cast<int>(kind);
        const Frame shadowed = frame;
        lamp.shadows = false;
        shoot();
        EXPECT_GT(nits(), 0.1f);
        for (int x = 0; x < side; ++x)
            ASSERT_EQ(frame.picture.pixels.at(x, 2), shadowed.picture.pixels.at(x, 2)) << static_cast<int>(kind);
    }
}

TEST_F(Render, AnAreaLightMatchesItsFormFactorAndShowsInAMirror) {
    Material& floor = add_floor(matte(0.5f)).materials[0];
    add_light(LightKind::Area, {0, 1, 0}, down, 1000).size = {1, 1};
    shoot();
    const double leg = 0.5 / std::hypot(0.5, 1);
    const double form_factor = 4 / pi * leg * std::atan(leg);
    EXPECT_THAT(nits(), within(0.003, 0.5 * 1000 * form_factor));
    floor = {.roughness = 0};
    shoot();
    EXPECT_THAT(nits(), within(0.01, 1000));
    EXPECT_LT(nits(2), 1);

    // An endless wall of light, half of it below the floor, fills half of what the floor sees.
    floor = matte(0.5f);
    scene.lights = {{LightKind::Area, facing({-2, 0, 0}, {1, 0, 0}), vec3(1000), 0, 0, 0, {4000, 4000}, false}};
    shoot();
    EXPECT_THAT(nits(), within(0.003, 250));
}

TEST_F(Render, CascadesShadowNearAndFarAndTheSunsDiscHoldsItsLight) {
    add_floor(matte(0.5f), 300);
    scene.sky.own_sun = Sun{.lux = 1000, .diameter = 4};
    view.camera = {.world_from_camera = facing({0, 1, 0}, {0, 0, -1}), .vertical_fov = 20};
    const auto distance_of_row = [](int y) {
        return static_cast<float>(side / 2.0 / std::tan(pi / 18) / (y + 0.5 - side / 2.0));
    };
    for (const int y : {21, 26, 39}) {
        const float z = -distance_of_row(y);
        add_box({{-9, 60, 1.02f * z}, {9, 61, 0.98f * z}});
    }
    shoot();
    for (const int y : {21, 26, 39}) EXPECT_LT(nits(20, y), 1) << y;
    for (const int y : {22, 24, 30, 35}) EXPECT_THAT(nits(20, y), within(0.002, 500 / pi)) << y;

    scene.placements.clear();
    scene.sky.own_sun->direction = {1, 0, 0};
    scene.sky.rotation = 90;  // which brings +X to -Z
    const double pixel_angle = 2 * std::tan(pi / 18) / side;
    EXPECT_THAT(static_cast<float>(1000 * mean(shoot().picture.pixels).g * side * side * pixel_angle * pixel_angle),
                within(0.02, 1000));
}

TEST_F(Render, RotationTurnsSunHarmonicsAndBackgroundTogether) {
    scene.sky.preset = load_lighting("sunset");
    add({.base_color = {0.6f, 0.6f, 0.6f, 1}, .metallic = 0.5f, .roughness = 0.4f},
        [](Mesh& mesh) { sample::add_sphere(mesh, {}, 1); });
    view.camera = {.world_from_camera = facing({0, 0, 3}, {0, 0, -1}), .vertical_fov = 70};
    const Image before = shoot().picture.pixels;
    scene.sky.rotation = 90;
    EXPECT_GT(share_beyond_one_code(shoot().picture.pixels, before), 0.5);
    view.camera = orbited(view.camera, scene, 90);
    EXPECT_LT(share_beyond_one_code(shoot().picture.pixels, before), 0.02);

    const float sky = nits(0, 0);
    const float ball = nits();
    scene.sky.background_stops = -2;
    shoot();
    EXPECT_THAT(nits(0, 0), within(1e-4, sky / 4));
    scene.sky.background_blur = 1;
    shoot();
    EXPECT_THAT(nits(0, 0), testing::Not(within(0.05, sky / 4)));
    EXPECT_EQ(nits(), ball);
}

TEST_F(Render, AlphaSidesAndEdgesAreAsGltfHasThem) {
    add_floor({.base_color = {0, 0, 0, 1}, .emission = vec3(100)});
    Placement& sheet = add_floor({.base_color = {0, 0, 0, 0.25f}, .emission = vec3(500)}, 0.5f);
    Material& material = sheet.materials[0];
    sheet.world_from_model = placed({0, 1, 0}, {});
    const auto seen = [&] { return shoot(), nits(); };
    EXPECT_FLOAT_EQ(seen(), 500);
    material.alpha_mode = AlphaMode::Blend;
    EXPECT_FLOAT_EQ(seen(), 200);
    material.alpha_mode = AlphaMode::Mask;
    EXPECT_FLOAT_EQ(seen(), 100);
    material.alpha_cutoff = 0.2f;
    EXPECT_FLOAT_EQ(seen(), 500);

    sheet.world_from_model = glm::scale(sheet.world_from_model, {-1, 1, 1});
    EXPECT_FLOAT_EQ(seen(), 500) << "a mirrored part keeps its front";
    sheet.world_from_model = placed({0, 1, 0}, {180, 0, 0});
    EXPECT_FLOAT_EQ(seen(), 100);
    material.double_sided = true;
    EXPECT_FLOAT_EQ(seen(), 500);

    // The sheet covers three quarters of the tenth pixel from the middle.
    view.samples = 64;
    shoot();
    EXPECT_NEAR(nits(side / 2 + 10), 100 + 400 * 0.75, 12);

    material = {.base_color = {0.5f, 0.5f, 0.5f, 1}, .double_sided = true, .unlit = true};
    for (const float ev100 : {-3.0f, 15.0f}) {
        view = {.camera = view.camera, .ev100 = ev100, .exposed = true};
        EXPECT_NEAR(shoot().picture.pixels.at(side / 2, side / 2).r, 0.5, 1e-5);
    }
}

TEST_F(Render, FogMatchesTheClosedFormsOfAUniformMedium) {
    add_floor({.base_color = {0, 0, 0, 1}, .metallic = 0, .emission = vec3(300), .specular = 0});
    scene.fog = {.medium = {0.08f, vec3(0.7f)}, .distance = 30};
    const double through = std::exp(-0.8);
    set_uniform_sky(1000);
    shoot();
    EXPECT_THAT(nits(), within(0.005, 300 * through + 700 * (1 - through)));
    EXPECT_THAT(1000 * frame.layers[Layer::Volumetric]->at(20, 20).g, within(0.005, 700 * (1 - through)));

    // The sun behind the camera is scattered straight back.
    scene.sky = {.own_sun = Sun{.lux = 5000}};
    for (const double g : {0.0, 0.5, -0.5}) {
        scene.fog.anisotropy = g;
        shoot();
        const double phase = (1 - g * g) / (4 * pi * std::pow(1 + g, 3));
        EXPECT_THAT(nits(), within(0.005, 300 * through + 0.7 * 5000 * phase * (1 - through))) << g;
    }

    scene.sky = {};
    scene.fog.height = 2;
    scene.fog.height_falloff = 0.5f;
    shoot();
    EXPECT_THAT(nits(), within(0.005, 300 * std::exp(-0.08 * (2 + (1 - std::exp(-4)) / 0.5))));

    view.samples = 16;
    scene.fog = {.distance = 12, .volumes = {{{0.3f, vec3(0)}, glm::scale(placed({-1, 5, 0}, {}), {1, 2, 9})}}};
    shoot();
    EXPECT_THAT(nits(5), within(0.02, 300 * std::exp(-1.2)));
    EXPECT_FLOAT_EQ(nits(35), 300);
}

TEST_F(Render, FogReachesTheFloorThroughASlitOfOnePixel) {
    add_floor(matte(0));
    scene.fog = {.medium = {0.08f, vec3(0.7f)}, .distance = 30};
    set_uniform_sky(1000);
    constexpr float pixel = 2.0f / side;
    for (const int column : {0, 7, 20, 33, 40}) {
        scene.placements.resize(1);
        const float left = column * pixel - 1;
        add_box({{-3, 8.9f, -3}, {left, 9, 3}});
        add_box({{left + pixel, 8.9f, -3}, {3, 9, 3}});
        shoot();
        EXPECT_THAT(1000 * frame.layers[Layer::Volumetric]->at(column, 20).g,
                    within(0.005, 700 * (1 - std::exp(-0.8))));
        EXPECT_THAT(1000 * frame.layers[Layer::Volumetric]->at(14, 20).g, within(0.02, 700 * (1 - std::exp(-0.08))));
    }
}

TEST_F(Render, FogIsLitAndShadowedByLamps) {
    add_floor(matte(0));
    constexpr double density = 1e-4;  // so thin that it dims nothing
    scene.fog = {.medium = {density}, .distance = 12};
    Light& lamp = add_light(LightKind::Point, {-3, 4, 0}, {1, 0, 0}, 1e6f);
    view.samples = 8;
    // The integral of 1/d^2 along a line that passes 3 m from the lamp.
    const auto glow = [](double above, double below) {
        return density * 1e6 / (4 * pi) * (std::atan(above / 3) + std::atan(below / 3)) / 3;
    };
    shoot();
    EXPECT_THAT(nits(), within(0.01, glow(6, 4)));
    add_box({{-2.6f, 4, -3}, {-2.5f, 9, 3}});
    shoot();
    EXPECT_THAT(nits(), within(0.03, glow(0, 4)));
    lamp.kind = LightKind::Spot;
    lamp.inner_angle = 0.49f;
    lamp.outer_angle = 0.5f;
    shoot();
    EXPECT_THAT(nits(), within(0.05, glow(0, 3 * std::tan(0.494))));
}

TEST(Culling, LeavesOutOnlyWhatCannotBeSeenOrLit) {
    const render::Lens lens{.growth = {1, 1}, .near = 0.1f};
    const auto is_seen = [&](vec3 center) {
        return render::may_be_seen({center - 1.0f, center + 1.0f}, lens.clip_from_view());
    };
    for (const vec3 center : {vec3(0, 0, -5), vec3(6.5f, 0, -5), vec3(0), vec3(0, 0, -1e6f)})
        EXPECT_TRUE(is_seen(center));
    for (const vec3 center : {vec3(0, 0, 5), vec3(7.5f, 0, -5), vec3(0, -7.5f, -5)}) EXPECT_FALSE(is_seen(center));

    const auto cells_lit = [&](float range) {
        const std::vector<std::uint32_t> table = render::cluster_lights(
            std::array{render::LightData{.position = {3, 0, -20}, .range = range}}, lens, glm::mat4(1));
        return table.size() - table.front();
    };
    EXPECT_GT(cells_lit(1), 0);
    EXPECT_LT(cells_lit(1), cells_lit(0) / 100);
}

}  // namespace
}  // namespace gloam::test
