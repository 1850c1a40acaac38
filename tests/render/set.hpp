#pragma once

#include "render/shot.hpp"
#include "sample/shapes.hpp"
#include "support/device_test.hpp"

namespace gloam::test {

/// No reflection but Lambert's.
Material matte(float albedo);

/// A test that builds a scene in memory and looks at it, by default straight down from 10 m with a view 2 m wide.
class Set : public DeviceTest {
protected:
    Set();

    Placement& add(const Material& material, const std::function<void(Mesh&)>& shape);
    /// At y = 0.
    Placement& add_floor(const Material& material, float half_side = 50);
    Placement& add_box(const Box& box);
    Light& add_light(LightKind kind, glm::vec3 position, glm::vec3 direction, float intensity);
    void set_uniform_sky(float luminance);

    Frame shoot(std::shared_ptr<const BakedLight> baked = {});
    /// cd/m^2 at a pixel of the last shot, by default its centre.
    float nits(int x = side / 2, int y = side / 2) const;

    static constexpr int side = 41;
    Scene scene;
    View view;
    Renderer renderer{device, services};
    Frame frame;
};

/// Matches a number within this share of `expected`.
testing::Matcher<float> within(double share, double expected);

}  // namespace gloam::test
