// Baked light against closed forms.
#include <numbers>

#include "bake/capture.hpp"
#include "bake/test_level.hpp"
#include "color/transfer.hpp"
#include "lighting/assemble.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr glm::vec3 up(0, 1, 0);

auto within(float share, float expected) {
    return testing::FloatNear(expected, share * expected);
}

Scene coarse_scene(float texels_per_metre = 8) {
    return {.bake = {.texels_per_metre = texels_per_metre}};
}

Scene glowing_room(float albedo) {
    Scene scene = coarse_scene(12);
    add(scene, turned_over(box({-1, 0, -1}, {1, 2, 1})), plaster(albedo, 100));
    return scene;
}

Scene under_white_sky() {
    Scene scene = coarse_scene();
    scene.sky.preset = load_lighting("furnace");
    add(scene, floor_at(0, 4), plaster(0.5f));
    return scene;
}

/// The share of a level point's view that a level rectangle covers, which is `height` above it and reaches from `low`
/// to `high` (Howell's catalogue, B-3).
float form_factor(glm::vec2 low, glm::vec2 high, float height) {
    const auto to_corner = [&](float x, float y) {
        const float a = std::hypot(x, height);
        const float b = std::hypot(y, height);
        return (x / a * std::atan(y / a) + y / b * std::atan(x / b)) / (2 * pi);
    };
    return to_corner(high.x, high.y) - to_corner(low.x, high.y) - to_corner(high.x, low.y) + to_corner(low.x, low.y);
}

TEST(BakedLight, AGlowingRoomAddsUpEveryBounce) {
    for (const float albedo : {0.0f, 0.5f, 0.8f}) {
        const Scene scene = glowing_room(albedo);
        const auto light = baked(scene);
        const float expected = pi * 100 / (1 - albedo);
        double sum = 0;
        double squares = 0;
        for (int i = 0; i < 21 * 21; ++i) {  // rims and corners too
            const float error =
                read_at(scene, *light, 0, glm::vec3(i % 21 - 10, 0, i / 21 - 10) / 10.0f).lux() / expected - 1;
            EXPECT_LT(std::abs(error), 0.06f) << albedo << " at " << i;
            sum += error;
            squares += error * error;
        }
        EXPECT_LT(std::abs(sum / (21 * 21)), 0.01) << albedo;
        EXPECT_LT(std::sqrt(squares / (21 * 21)), 0.015) << albedo;
        ASSERT_GT(light->probes.size(), 8u);
        for (const LightProbe& probe : light->probes) {
            EXPECT_THAT(illuminance(probe.direct, up).g, within(0.05f, pi * 100));
            EXPECT_NEAR(illuminance(probe.indirect, up).g, expected - pi * 100, 0.05f * expected);
        }
    }
}

TEST(BakedLight, APlaneUnderAUniformSkyGetsPiTimesItsLuminance) {
    const Scene scene = under_white_sky();
    const auto light = baked(scene);
    for (const glm::vec3 point : {glm::vec3(0), glm::vec3(2, 0, 2), glm::vec3(-2, 0, 0.3f)}) {
        EXPECT_THAT(read_at(scene, *light, 0, point).lux(), within(0.002f, 1000 * pi));
    }
}

TEST(BakedLight, APlaneUnderARectangleMatchesItsFormFactor) {
    Scene by_light = coarse_scene(16);
    add(by_light, floor_at(0, 4), plaster(0));
    Scene by_mesh = by_light;
    by_light.lights.push_back({LightKind::Area, facing({0, 1, 0}, -up), glm::vec3(500), 0, 0, 0, {1, 0.5f}});
    add(by_mesh, quad({-0.5f, 1, -0.25f}, {1, 0, 0}, {0, 0, 0.5f}), plaster(0, 500));
    Scene shadowless = by_light;
    shadowless.lights[0].shadows = false;
    add(shadowless, floor_at(0.5f, 1), plaster(0));
    for (const Scene& scene : {by_light, by_mesh, shadowless}) {
        const auto light = baked(scene);
        for (int i = 0; i < 11 * 11; ++i) {
            const glm::vec2 place = glm::vec2(i % 11, i / 11) * 0.4f - 2.0f;
            const float lux =
                500 * pi * form_factor(glm::vec2(-0.5f, -0.25f) - place, glm::vec2(0.5f, 0.25f) - place, 1);
            EXPECT_THAT(read_at(scene, *light, 0, {place.x, 0, place.y}).lux(), within(0.02f, lux)) << i;
        }
    }
}

TEST(BakedLight, ASmallBrightPatchOfSkyIsFoundAndTurnsWithTheLevel) {
    Cube sky(16);
    sky.texels[4 * 16 + 8] = glm::vec3(1e6f);  // on the +X face
    const glm::vec3 towards = sky.point(8, 4).direction();
    Scene scene = coarse_scene();
    scene.sky = {std::make_shared<LightingPreset>(assemble_preset(sky, {})), 90};
    add(scene, quad({0, 0, 0}, {0, 1, 0}, {1, 0, 0}), plaster(0));  // it faces -Z, where +X has turned
    scene.bake.samples = 16;
    EXPECT_THAT(read_at(scene, *baked(scene), 0, {0.5f, 0.5f, 0}).lux(),
                within(0.01f, 1e6f * sky.solid_angle(8, 4) * towards.x));
}

// In an integrating sphere, bounced light is even: flux over area, times albedo / (1 - albedo).
TEST(BakedLight, LampsBounceButTheirDirectLightIsLeftToTheRenderer) {
    const Light point{LightKind::Point, placed({0.2f, 0.1f, 0}, {}), glm::vec3(10)};
    const Light spot{LightKind::Spot, facing({}, -up), glm::vec3(10), 0, pi / 3 - 0.001f, pi / 3};
    for (const auto& [lamp, lumens] : {std::pair(point, 40 * pi), std::pair(spot, 10 * pi)}) {
        Scene scene = coarse_scene();
        add(scene, turned_over(sphere(1)), plaster(0.6f));
        scene.lights = {lamp};
        const Reading reading = read_at(scene, *baked(scene), 0, {1, 0, 0});
        EXPECT_EQ(reading.direct, 0);
        EXPECT_THAT(reading.indirect, within(0.03f, lumens / (4 * pi) * 1.5f));
    }
}

TEST(BakedLight, TheSunBouncesAndItsShadowIsMasked) {
    Scene scene;
    scene.sky.own_sun =
        Sun{.direction = glm::normalize(glm::vec3(1, 1, 0)), .lux = 1000 * std::numbers::sqrt2_v<float>};
    add(scene, floor_at(0, 8), plaster(0.4f)).bake = {.lightmap_resolution = 16, .shadow_resolution = 256};
    add(scene, turned_over(floor_at(1, 1)), plaster(0)).bake.lightmap_resolution = 8;
    const auto light = baked(scene);
    EXPECT_EQ(light->lightmaps[0]->direct.size(), (Extent{16, 16}));
    EXPECT_EQ(light->lightmaps[0]->sun_mask.size(), (Extent{256, 256}));
    EXPECT_EQ(read_at(scene, *light, 0, {-1, 0, 0}).sun, 0);
    EXPECT_EQ(read_at(scene, *light, 0, {-0.4f, 0, 0}).sun, 1);
    EXPECT_NEAR(read_at(scene, *light, 0, {-0.5f, 0, 0}).sun, 0.5f, 0.1f);
    const float lit_share = form_factor({-4, -4}, {4, 4}, 1) - form_factor({-1.5f, -0.5f}, {-0.5f, 0.5f}, 1);
    EXPECT_THAT(read_at(scene, *light, 1, up).indirect, within(0.03f, 400 * lit_share));
}

TEST(BakedLight, BoostBounceAndEmissionAreTheLevelsToChoose) {
    Scene scene = glowing_room(0.25f);
    scene.bake = {.diffuse_boost = 2, .texels_per_metre = 6};
    EXPECT_THAT(read_at(scene, *baked(scene), 0, {}).lux(), within(0.03f, 200 * pi));
    scene.placements[0].bake.bounce = false;
    EXPECT_EQ(read_at(scene, *baked(scene), 0, {}).indirect, 0);
    scene.placements[0].bake.emission = false;
    EXPECT_EQ(read_at(scene, *baked(scene), 0, {}).lux(), 0);
}

TEST(BakedLight, ARoofHidesTheSkyUnlessRaysPassThroughIt) {
    const auto sky_seen = [](const std::function<void(Scene&, Placement&)>& change) {
        Scene scene = under_white_sky();
        Placement& roof = add(scene, floor_at(1, 1000), plaster(0));
        roof.bake.lightmap_resolution = 4;
        change(scene, roof);
        return read_at(scene, *baked(scene), 0, {}).direct / (1000 * pi);
    };
    EXPECT_NEAR(sky_seen([](Scene&, Placement&) {}), 0, 0.001);
    EXPECT_NEAR(sky_seen([](Scene&, Placement& roof) { roof.shadows = false; }), 1, 0.001);
    EXPECT_NEAR(sky_seen([](Scene&, Placement& roof) { roof.bake.baked = false; }), 1, 0.001);
    EXPECT_NEAR(sky_seen([](Scene& scene, Placement&) { scene.bake.culling = RayCulling::Back; }), 1, 0.001);
    EXPECT_NEAR(sky_seen([](Scene& scene, Placement&) { scene.bake.culling = RayCulling::Front; }), 0, 0.001);
    for (const auto& [mode, share] : {std::pair(AlphaMode::Mask, 1.0f), std::pair(AlphaMode::Blend, 0.75f)}) {
        const auto make_clear = [&](Scene&, Placement& roof) {
            roof.materials[0].alpha_mode = mode;
            roof.materials[0].base_color.a = 0.25f;
        };
        EXPECT_NEAR(sky_seen(make_clear), share, 0.03);
    }
}

TEST(BakedLight, TexturesColourTheBounce) {
    Scene scene = glowing_room(1);
    Image texture({1, 1}, PixelFormat::Rgba8);
    texture.set(0, 0, {srgb_encode(glm::vec3(0.5f, 0.2f, 0)), 1});
    scene.placements[0].materials[0][Map::BaseColor].image = std::make_shared<Image>(texture);
    scene.probes = {up};
    const LightProbe probe = baked(scene)->probes.at(0);
    EXPECT_THAT(illuminance(probe.indirect, up) / (100 * pi), is_near({1, 0.25f, 0}, 0.05f));
}

LightingPreset captured(const Scene& scene, const std::string& at) {
    Recipe recipe;
    recipe.set_typed("at", at);
    recipe.set_typed("size", "16");
    BakeControl control;
    return make_preset(recipe, capture_surroundings(scene, recipe, control));
}

TEST(Capture, SeesTheRoomAndItsLampsButNotTheSunOutside) {
    Scene scene = glowing_room(0.5f);
    scene.sky.own_sun = Sun{.lux = 1e5f};
    scene.bake.samples = 4;
    const LightingPreset room = captured(scene, "0,1,0");
    EXPECT_FALSE(room.sun);
    EXPECT_THAT(illuminance(room, up).g, within(0.01f, 200 * pi));

    scene.placements[0].materials[0] = plaster(0);
    scene.lights = {{LightKind::Point, placed({0.5f, 1, 0}, {}), glm::vec3(10)}};
    EXPECT_THAT(Cube(captured(scene, "0,1,0").background, 0).illuminance({1, 0, 0}).g, within(0.03f, 40));
}

TEST(Capture, InTheOpenHasTheSkyTheSunAndTheLevelsExposure) {
    Scene scene = under_white_sky();
    scene.sky.own_sun = Sun{.lux = 5000};
    scene.ev100 = 11;
    scene.bake.samples = 4;
    const LightingPreset preset = captured(scene, "0,1,0");
    ASSERT_TRUE(preset.sun);
    EXPECT_EQ(preset.sun->lux, 5000);
    EXPECT_EQ(preset.ev100, 11);
    const Cube background(preset.background, 0);
    EXPECT_THAT(background.at(up).g, within(0.01f, 1000));
    EXPECT_THAT(background.at(-up).g, within(0.02f, 0.5f * (1000 + 5000 / pi)));
}

}  // namespace
}  // namespace gloam::test
