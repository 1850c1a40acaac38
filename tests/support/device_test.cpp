#include "support/device_test.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "effects/catalog.hpp"
#include "look/look_text.hpp"

namespace gloam::test {

Look look_of(std::string_view toml) {
    return parse_look(fmt::format("format = 1\n{}", toml), "test.toml", built_in_effects());
}

Look effect(std::string_view type, std::string_view keys) {
    std::string lines(keys);
    std::ranges::replace(lines, ';', '\n');
    return look_of(fmt::format("[[effect]]\ntype = '{}'\n{}", type, lines));
}

DeviceTest::DeviceTest()
    : device("", [](std::string_view message) { ADD_FAILURE() << message; }), plan_options{device.device().profile()} {}

DeviceTest::~DeviceTest() = default;

std::unique_ptr<Processor> DeviceTest::compile(const Look& look, const Frame& frame,
                                               std::optional<ColorFormat> output) {
    const FrameFormat format =
        frame.format(output.value_or(ColorFormat{frame.picture.pixels.format(), frame.picture.encoding}));
    return std::make_unique<Processor>(device, services, make_plan(build_graph(look, format), plan_options));
}

Image DeviceTest::run(const Look& look, const Frame& frame, std::optional<ColorFormat> output) {
    return compile(look, frame, output)->process(frame).pixels;
}

glm::vec3 DeviceTest::of_light(const Look& look, glm::vec3 light) {
    return run(look, light_frame({1, 1}, [&](int, int) { return light; })).at(0, 0);
}

glm::vec3 DeviceTest::of_encoded(const Look& look, glm::vec3 encoded) {
    return run(look, encoded_frame({1, 1}, [&](int, int) { return encoded; })).at(0, 0);
}

}  // namespace gloam::test
