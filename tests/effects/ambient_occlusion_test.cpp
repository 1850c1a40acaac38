#include <glm/ext/matrix_transform.hpp>

#include <numbers>

#include "support/device_test.hpp"
#include "support/solids.hpp"

namespace gloam::test {
namespace {

const solids::Box ground{{-900, -1, -900}, {900, 0, 900}};

/// The cosine-weighted share of rays that meet nothing within `radius`.
float traced_visibility(const solids::Scene& scene, const solids::Hit& hit, float radius) {
    constexpr int rays = 256;
    const glm::vec3 tangent = glm::normalize(glm::cross(hit.normal, glm::vec3(0.6f, 0.48f, 0.64f)));
    const glm::mat3 basis(tangent, glm::cross(hit.normal, tangent), hit.normal);
    int open = 0;
    for (int i = 0; i < rays; ++i) {
        const float spread = (i + 0.5f) / rays;
        const float angle = i * 2 * std::numbers::pi_v<float> / std::numbers::phi_v<float>;
        const glm::vec3 local(std::sqrt(spread) * std::cos(angle), std::sqrt(spread) * std::sin(angle),
                              std::sqrt(1 - spread));
        if (!scene.intersect({hit.position + 1e-3f * hit.normal, basis * local}, radius)) ++open;
    }
    return static_cast<float>(open) / rays;
}

class AmbientOcclusion : public DeviceTest {
protected:
    /// Visibility itself: a white frame, darkened physically. The frame is high enough to be traced at half size.
    Image visibility(const solids::Scene& scene, const std::string& keys) {
        Frame frame = light_frame(size, [](int, int) { return glm::vec3(1); });
        frame.depth = solids::depth_image(scene, camera, size);
        frame.state.camera = camera;
        return run(effect("ambient_occlusion", "strength = 1; multi_bounce = false;" + keys), frame);
    }

    static float darkest(const Image& image) {
        return std::ranges::min(
            std::span(reinterpret_cast<const float*>(image.bytes().data()), 4 * image.size().area()));
    }

    Extent size{800, 602};
    Camera camera{.view_from_world =
                      glm::lookAt(glm::vec3(0.4f, 1.7f, 3.5f), glm::vec3(0, 0.5f, 0), glm::vec3(0, 1, 0))};
};

TEST_F(AmbientOcclusion, AnOpenFloorAndTheSkyStayOpenThroughAnyLens) {
    for (const float fov : {30.0f, 100.0f}) {
        camera.vertical_fov = fov;
        for (const std::string quality : {"low", "ultra"})
            EXPECT_GT(darkest(visibility({.boxes = {ground}}, "quality = '" + quality + "'")), 0.98);
    }
}

TEST_F(AmbientOcclusion, SilhouettesHaveNoHalo) {
    // Nothing is within reach of anything else, though the ball and the pole cover floor, wall and sky.
    const solids::Scene scene{.spheres = {{{0, 1.6f, 1.5f}, 0.4f}},
                              .boxes = {ground, {{-3, 1.1f, -4}, {0, 2, -3}}, {{1.5f, 1.1f, 1}, {1.51f, 3, 1.01f}}}};
    const Image result = visibility(scene, "");
    const Image depth = solids::depth_image(scene, camera, size);
    const Image background = solids::depth_image({.boxes = {ground}}, camera, size);
    const auto behind = [&](int x, int y) {
        return depth.at(x, y) == background.at(x, y) ? result.at(x, y) : glm::vec4(1);
    };
    EXPECT_GT(darkest(painted(size, PixelFormat::Rgba32f, behind)), 0.98);
    EXPECT_GT(mean(result).g, 0.999);
}

TEST_F(AmbientOcclusion, IsCloseToRayTracing) {
    const solids::Scene scene{.spheres = {{{-0.9f, 0.5f, 0.3f}, 0.5f}, {{0.1f, 0.3f, 1}, 0.3f}},
                              .boxes = {ground,
                                        {{-9, 0, -1.5f}, {9, 3, -1}},
                                        {{0.6f, 0, -1}, {1.6f, 0.9f, 0.2f}},
                                        {{-0.5f, 0, -1}, {0.6f, 0.3f, -0.4f}}}};
    std::vector<std::pair<glm::ivec2, float>> truth;
    for (int y = 3; y < size.height; y += 13) {
        for (int x = 3; x < size.width; x += 13) {
            const auto hit = scene.intersect(solids::camera_ray(camera, size, {x + 0.5f, y + 0.5f}));
            const float open = hit ? traced_visibility(scene, *hit, 0.8f) : 1;
            if (open < 0.98f) truth.emplace_back(glm::ivec2(x, y), open);
        }
    }
    const auto mean_error = [&](const std::function<float(glm::ivec2)>& estimate) {
        float sum = 0;
        for (const auto& [pixel, open] : truth) sum += std::abs(estimate(pixel) - open);
        return sum / static_cast<float>(truth.size());
    };
    // Only occluded pixels count, so that doing nothing scores badly.
    ASSERT_GT(mean_error([](glm::ivec2) { return 1.0f; }), 0.2);
    for (const auto& [quality, bar] :
         std::map<std::string, float>{{"low", 0.07f}, {"medium", 0.05f}, {"high", 0.05f}, {"ultra", 0.045f}}) {
        const Image result = visibility(scene, "radius = 0.8; falloff = 0.05; quality = '" + quality + "'");
        const float error = mean_error([&](glm::ivec2 pixel) { return result.at(pixel.x, pixel.y).g; });
        std::cout << quality << ": mean error " << error << '\n';
        EXPECT_LT(error, bar) << quality;
    }
}

}  // namespace
}  // namespace gloam::test
