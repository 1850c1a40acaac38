#include "sample/scene.hpp"

#include <gtest/gtest.h>
#include <glm/gtc/matrix_transform.hpp>

#include "sample/bvh.hpp"

namespace gloam::sample {
namespace {

using glm::vec3;

TEST(Scene, HitsASphereOffCentre) {
    // A 3-4-5 triangle: passing 3 m from the centre, the ray enters 4 m before it.
    const Scene scene{.spheres = {{{0, 0, -10}, 5}}};
    const auto hit = scene.intersect({{3, 0, 0}, {0, 0, -1}});
    ASSERT_TRUE(hit);
    EXPECT_FLOAT_EQ(hit->distance, 6);
    EXPECT_LT(glm::distance(hit->normal, vec3(0.6f, 0, 0.8f)), 1e-6f);
    EXPECT_FALSE(scene.intersect({{5.1f, 0, 0}, {0, 0, -1}}));
    EXPECT_FALSE(scene.intersect({{3, 0, 0}, {0, 0, 1}}));
}

TEST(Scene, FindsTheNearestHitWithinReach) {
    const Scene scene{.spheres = {{{9, 0, 0}, 1}}, .boxes = {{{2, -1, -1}, {3, 1, 1}}, {{5, -1, -1}, {6, 1, 1}}}};
    const Ray ray{{0, 0, 0}, {1, 0, 0}};
    const auto hit = scene.intersect(ray);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->position, vec3(2, 0, 0));
    EXPECT_EQ(hit->normal, vec3(-1, 0, 0));
    EXPECT_FALSE(scene.intersect(ray, 1.9f));
}

TEST(CameraRay, FollowsThePoseAndFieldOfView) {
    const Camera facing_x{.vertical_fov = 90,
                          .view_from_world = glm::lookAt(vec3(1, 2, 3), vec3(2, 2, 3), vec3(0, 1, 0))};
    const Ray top_left = camera_ray(facing_x, {200, 100}, {0, 0});
    EXPECT_LT(glm::distance(top_left.origin, vec3(1, 2, 3)), 1e-6f);
    EXPECT_LT(glm::distance(top_left.direction, glm::normalize(vec3(1, 1, -2))), 1e-6f);
}

TEST(DepthImage, IsPlanarForAWallAndAFloor) {
    // The four rows look along slopes of 0.75, 0.25, -0.25 and -0.75.
    const Scene scene{.boxes = {{{-50, -2, -11}, {50, 5, -10}}, {{-50, -2, -50}, {50, -1.5f, 50}}}};
    const Image depth = depth_image(scene, {.vertical_fov = 90}, {6, 4});
    for (int x = 0; x < 6; ++x) {
        EXPECT_EQ(depth.at(x, 0).x, 1000);
        EXPECT_NEAR(depth.at(x, 1).x, 10, 1e-5);
        EXPECT_NEAR(depth.at(x, 2).x, 6, 1e-5);
        EXPECT_NEAR(depth.at(x, 3).x, 2, 1e-5);
    }
}

TEST(Bvh, FindsNothingInAnEmptyScene) {
    const Scene empty;
    EXPECT_FALSE(Bvh(empty).intersect({}));
}

}  // namespace
}  // namespace gloam::sample
