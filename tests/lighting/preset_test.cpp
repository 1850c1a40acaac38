#include <glm/trigonometric.hpp>

#include <numbers>

#include "color/transfer.hpp"
#include "io/image_file.hpp"
#include "lighting/assemble.hpp"
#include "lighting/prefilter.hpp"
#include "lighting/recipe.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;

constexpr float pi = std::numbers::pi_v<float>;
constexpr glm::vec3 up(0, 1, 0);

using Keys = std::map<std::string, std::string>;

float degrees_between(glm::vec3 a, glm::vec3 b) {
    return glm::degrees(2 * std::asin(glm::distance(a, b) / 2));
}

Panorama panorama_of(int width, const std::function<float(glm::vec3)>& nits) {
    Panorama panorama({width, width / 2});
    for (int i = 0; i < std::ssize(panorama.pixels); ++i) {
        panorama.pixels[i] = glm::vec3(nits(panorama.direction(glm::vec2(i % width, i / width) + 0.5f)));
    }
    return panorama;
}

/// A sky of 1000 cd/m^2 at the horizon and 3000 overhead, above dark ground.
const Panorama& plain_sky() {
    static const Panorama sky = panorama_of(512, [](glm::vec3 d) { return d.y > 0 ? 1000 + 2000 * d.y : 200; });
    return sky;
}

/// Spreads the light of a disc over the pixels that it covers.
Panorama with_sun(Panorama panorama, glm::vec3 direction, glm::vec3 lux, float diameter = 0.53f) {
    constexpr int points = 4000;
    const glm::vec3 right = glm::normalize(glm::cross(direction, {0.1f, 0.2f, 1}));
    for (int i = 0; i < points; ++i) {
        const glm::vec3 aside = right * std::cos(i * 2.39996f) + glm::cross(direction, right) * std::sin(i * 2.39996f);
        const float radius = glm::radians(diameter / 2) * std::sqrt((i + 0.5f) / points);
        const glm::ivec2 pixel = panorama.position(glm::normalize(direction + aside * radius));
        panorama.pixels[pixel.y * panorama.size.width + pixel.x % panorama.size.width] +=
            lux / (points * panorama.solid_angle(pixel.y));
    }
    return panorama;
}

LightingPreset preset_of(const Panorama& panorama, const Keys& keys = {}) {
    Recipe recipe;
    recipe.set_typed("size", "32");
    for (const auto& [key, text] : keys) recipe.set_typed(key, text);
    return make_preset(recipe, {panorama});
}

/// The largest error of sun plus harmonics, as a share of the highest illuminance.
float illuminance_error(const Panorama& panorama, const LightingPreset& preset) {
    // Blocks of pixels, each with the direction of its light.
    constexpr int block = 16;
    const Extent blocks = panorama.size.divided(block);
    std::vector<glm::vec3> light(blocks.area());
    for (int y = 0; y < panorama.size.height; ++y) {
        const float angle = panorama.solid_angle(y);
        for (int x = 0; x < panorama.size.width; ++x) {
            light[y / block * blocks.width + x / block] +=
                panorama.direction(glm::vec2(x, y) + 0.5f) *
                (luminance(panorama.pixels[y * panorama.size.width + x]) * angle);
        }
    }
    const Cube normals(5);
    float peak = 0;
    float worst = 0;
    for (int i = 0; i < std::ssize(normals.texels); ++i) {
        const glm::vec3 normal = normals.point(i % 5, i / 5).direction();
        float lux = 0;
        for (const glm::vec3& part : light) lux += std::max(glm::dot(part, normal), 0.0f);
        peak = std::max(peak, lux);
        worst = std::max(worst, std::abs(luminance(illuminance(preset, normal)) - lux));
    }
    return worst / peak;
}

TEST(Preset, ASyntheticSunIsRecoveredWhereverItIs) {
    const glm::vec3 color = glm::vec3(1, 0.8f, 0.6f) / luminance({1, 0.8f, 0.6f});
    // In the open, overhead, across the panorama's edge, and low.
    for (const glm::vec3 towards : {glm::vec3(1, 2, 3), up, glm::vec3(-1, 0.5f, 0), glm::vec3(0.3f, 0.04f, -1)}) {
        for (const auto& [lux, diameter] : {std::pair(100'000.0f, 0.53f), std::pair(3000.0f, 4.0f)}) {
            const Panorama panorama = with_sun(plain_sky(), glm::normalize(towards), color * lux, diameter);
            const LightingPreset preset = preset_of(panorama);
            ASSERT_TRUE(preset.sun);
            EXPECT_LT(degrees_between(preset.sun->direction, glm::normalize(towards)), 0.5f);
            EXPECT_NEAR(preset.sun->lux / lux, 1, 0.03);
            EXPECT_THAT(preset.sun->color, is_near(color, 0.02f));
            EXPECT_LT(Cube(preset.background, 0).at(towards).g, 3100);
            EXPECT_LT(illuminance_error(panorama, preset), 0.06f);
        }
    }
}

TEST(Preset, PhotographsKeepTheirIlluminanceAndOnlySunnyOnesHaveASun) {
    SKIP_WITHOUT_SHARED_DATA();
    const std::map<std::string, std::optional<bool>> has_sun{
        {"rooitou_park_1k.hdr", true},     {"venice_sunset_1k.hdr", true},       {"blender_sunrise.exr", true},
        {"potsdamer_platz_1k.hdr", false}, {"empty_warehouse_01_1k.hdr", false}, {"blender_night.exr", std::nullopt}};
    for (const auto& [name, expected] : has_sun) {
        std::vector<std::string> notes;
        const Panorama panorama = read_panorama(shared_data("data/hdri") / name, 1024, notes);
        const LightingPreset preset = preset_of(panorama);
        EXPECT_EQ(preset.sun.has_value(), expected.value_or(preset.sun.has_value())) << name;
        EXPECT_LT(illuminance_error(panorama, preset), 0.06f) << name;
    }
}

TEST(Preset, HarmonicsHaveTheTextbookValues) {
    const LightingPreset even = preset_of(panorama_of(64, [](glm::vec3) { return 1.0f; }));
    EXPECT_FALSE(even.sun);
    EXPECT_NEAR(even.harmonics[0].g, 3.544908, 1e-4);
    const LightingPreset upper = preset_of(panorama_of(256, [](glm::vec3 d) { return d.y > 0 ? 1.0f : 0.0f; }));
    EXPECT_NEAR(upper.harmonics[0].g, 1.772454, 2e-3);
    EXPECT_NEAR(upper.harmonics[1].g, 1.534990, 2e-3);
    EXPECT_NEAR(illuminance(upper, up).g, pi, 5e-3);
    EXPECT_NEAR(upper.ev100, std::log2(pi / 2.5), 0.01);
}

TEST(Preset, LuxOrAnExposureCalibratesIt) {
    const Panorama panorama = with_sun(plain_sky(), up, glm::vec3(20'000));
    const float sky_lux = pi * (1000 + 2000 * 2 / 3.0f);
    const LightingPreset measured = preset_of(panorama, {{"lux", "80000"}});
    EXPECT_NEAR(illuminance(measured, up).g, 80'000, 400);
    EXPECT_NEAR(measured.sun->lux, 80'000 * 20'000 / (20'000 + sky_lux), 600);
    EXPECT_NEAR(measured.ev100, 14.97, 0.02);
    const LightingPreset exposed = preset_of(panorama, {{"ev100", "15"}});
    EXPECT_EQ(exposed.ev100, 15);
    EXPECT_NEAR(exposed.sun->lux / 20'000, 26.0759, 0.1);
}

TEST(Preset, TheSunCanBeGivenByHandOrLeftInTheSky) {
    const glm::vec3 towards(0, 0.8f, 0.6f);
    const Panorama panorama = with_sun(plain_sky(), towards, glm::vec3(20'000));
    const LightingPreset left = preset_of(panorama, {{"sun", "None"}});
    EXPECT_FALSE(left.sun);
    EXPECT_NEAR(Cube(left.background, 0).illuminance(up).g / panorama.ground_lux(), 1, 0.03);

    const LightingPreset given = preset_of(panorama, {{"sun_direction", "0,4,3"}, {"sun_lux", "90000"}});
    EXPECT_THAT(given.sun->direction, is_near(towards));
    EXPECT_EQ(given.sun->lux, 90'000);
    EXPECT_LT(Cube(given.background, 0).at(towards).g, 3100);
    EXPECT_THAT(error_of([] { preset_of(plain_sky(), {{"sun_lux", "5"}}); }), HasSubstr("give its direction too"));
}

TEST(Preset, HalfFloatsHoldStarlightAndTheBrightestSky) {
    for (const float nits : {2e-4f, 1e9f}) {
        const LightingPreset preset = preset_of(panorama_of(64, [&](glm::vec3) { return nits; }));
        for (int level = 0; level < std::ssize(preset.specular.levels); ++level) {
            EXPECT_NEAR(Cube(preset.specular, level).at({1, 2, 3}).g / nits, 1, 2e-3);
        }
    }
}

TEST(Preset, RoughLevelsMatchADirectSumOverTheLobe) {
    const Cube sky = with_sun(plain_sky(), glm::normalize(glm::vec3(1, 1, 1)), glm::vec3(5000), 8).to_cube(32);
    const std::vector<Cube> levels = prefiltered(sky);
    for (int level = 1; level < std::ssize(levels); ++level) {
        const double alpha = std::pow(level / (levels.size() - 1.0), 2);
        const Cube& rough = levels[level];
        for (std::size_t texel = 0; texel < rough.texels.size(); texel += rough.texels.size() / 19) {
            const glm::vec3 normal = rough.point(texel % rough.side, texel / rough.side).direction();
            glm::dvec2 sum(0);
            for (int i = 0; i < std::ssize(sky.texels); ++i) {
                const glm::vec3 light = sky.point(i % 32, i / 32).direction();
                if (glm::dot(light, normal) <= 0) continue;
                const double cosine = glm::dot(glm::normalize(light + normal), normal);
                const double ggx = 1 / std::pow(cosine * cosine * (alpha * alpha - 1) + 1, 2);
                sum +=
                    glm::dvec2(sky.texels[i].g, 1) * (ggx * glm::dot(light, normal) * sky.solid_angle(i % 32, i / 32));
            }
            EXPECT_NEAR(rough.texels[texel].g / (sum.x / sum.y), 1, 0.03) << level << ", " << texel;
        }
    }
}

TEST(Panorama, ALargeOneIsAveragedDownAndKeepsItsLight) {
    const ScratchFolder folder;
    const Image image = painted({600, 300}, PixelFormat::Rgba32f, [](int x, int y) {
        return glm::vec3(x == 451 && y == 100 ? 1e6f : x == 7 ? -1 : 0);
    });
    write_picture(folder / "sky.exr", {image, Encoding::scene_linear()});
    std::vector<std::string> notes;
    const Panorama panorama = read_panorama(folder / "sky.exr", 256, notes);
    EXPECT_EQ(panorama.size, (Extent{256, 128}));
    const float from_top = 100.5f / 300 * pi;
    const float lux = 1e6f * std::sin(from_top) * pi / 300 * pi / 300;
    EXPECT_NEAR(panorama.mean_luminance() * 4 * pi / lux, 1, 1e-3);
    EXPECT_GT(panorama.at({0, std::cos(from_top), std::sin(from_top)}).g, 0);  // three quarters across is +Z
}

TEST(BuiltInLighting, HasTheIlluminanceOfTheRealThing) {
    const std::map<std::string, std::array<float, 3>> expected{
        // least and most lux on the ground, and EV
        {"noon", {90'000, 120'000, 15.3f}}, {"overcast", {9000, 11'000, 12}}, {"sunset", {400, 2000, 10}},
        {"moonlight", {0.1f, 0.3f, -2.3f}}, {"studio", {1000, 3000, 9.5f}},   {"furnace", {3141, 3142, 10.3f}}};
    for (const auto& [name, values] : expected) {
        const auto preset = load_lighting(name);
        EXPECT_THAT(luminance(illuminance(*preset, up)),
                    testing::AllOf(testing::Gt(values[0]), testing::Lt(values[1])));
        EXPECT_NEAR(preset->ev100, values[2], 0.5) << name;
        EXPECT_EQ(preset->sun.has_value(), name == "noon" || name == "sunset" || name == "moonlight");
    }
    EXPECT_THAT(Cube(load_lighting("furnace")->specular, 3).at({1, -2, 3}), is_near(glm::vec3(1000), 0.5f));
    EXPECT_THAT(error_of([] { load_lighting("sunsett"); }), HasSubstr("'sunset'"));
}

}  // namespace
}  // namespace gloam::test
