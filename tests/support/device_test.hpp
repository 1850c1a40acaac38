#pragma once

#include <gmock/gmock.h>

#include "graph/builder.hpp"
#include "host/local_services.hpp"
#include "host/processor.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

namespace gloam::test {

/// A look from the text after its `format` line.
Look look_of(std::string_view toml);

/// A look of one effect, from its keys with ';' between them: effect("gamma", "gamma = 2; opacity = 0.5").
Look effect(std::string_view type, std::string_view keys = "");

inline constexpr ColorFormat eight_bits{PixelFormat::Rgba8, Encoding::sdr()};

/// A test with a device under synchronization validation. Any message fails it.
class DeviceTest : public testing::Test {
protected:
    DeviceTest();
    ~DeviceTest() override;

    /// The output has the input's format unless another is given.
    std::unique_ptr<Processor> compile(const Look& look, const Frame& frame, std::optional<ColorFormat> output = {});
    Image run(const Look& look, const Frame& frame, std::optional<ColorFormat> output = {});
    /// What a look makes of one scene-linear colour, or of one sRGB-encoded colour, in full floats.
    glm::vec3 of_light(const Look& look, glm::vec3 light);
    glm::vec3 of_encoded(const Look& look, glm::vec3 encoded);

    OwnDevice device;
    LocalServices services{""};
    PlanOptions plan_options;
};

}  // namespace gloam::test
