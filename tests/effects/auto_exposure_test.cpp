#include "support/device_test.hpp"

namespace gloam::test {
namespace {

Frame grey(float level) {
    return light_frame({8, 8}, [=](int, int) { return glm::vec3(level); });
}

class AutoExposure : public DeviceTest {
protected:
    /// The stops by which the last frame is off middle grey, after playing `level(t)` from `start` to `end`.
    float error_after(const std::function<float(double)>& level, double start, double end, int rate) {
        const auto processor = compile(effect("auto_exposure", "speed_up = 4; speed_down = 1"), grey(1));
        float result = 0;
        for (long index = std::lround(start * rate); index <= std::lround(end * rate); ++index) {
            const double time = static_cast<double>(index) / rate;
            Frame frame = grey(level(time));
            frame.state = {.time = time, .delta = 1.0f / rate, .settle = false};
            result = processor->process(frame).pixels.at(0, 0).g;
        }
        return std::log2(result / 0.18f);
    }
};

TEST_F(AutoExposure, AStillSettlesOnMiddleGreyWithinTheLimits) {
    for (const float level : {2e-5f, 0.013f, 700.0f})
        EXPECT_NEAR(run(effect("auto_exposure"), grey(level)).at(0, 0).g, 0.18, 1e-4);
    EXPECT_NEAR(run(effect("auto_exposure", "compensation = 1"), grey(3)).at(0, 0).g, 0.36, 1e-4);
    EXPECT_NEAR(run(effect("auto_exposure", "luminance_limits = [0.09, 1]"), grey(0.01f)).at(0, 0).g, 0.02, 1e-5);
    EXPECT_EQ(run(effect("auto_exposure"), grey(0)).at(0, 0).g, 0);
}

TEST_F(AutoExposure, MetersTheWholeFrameByItsGeometricMean) {
    const Frame frame = light_frame({128, 128}, [](int x, int y) { return glm::vec3(x >= 64 && y >= 64 ? 16 : 1); });
    EXPECT_NEAR(run(effect("auto_exposure", "percentiles = [0, 100]"), frame).at(0, 0).g, 0.09, 1e-4);
}

TEST_F(AutoExposure, IgnoresExtremesBlackBarsAndTheInterface) {
    Frame frame = light_frame({100, 100}, [](int x, int y) {
        return glm::vec3(y < 30 ? 0 : x < 3 ? 5000 : x < 10 ? 1e-5f : 0.5f);
    });
    EXPECT_NEAR(run(effect("auto_exposure"), frame).at(50, 50).g, 0.18, 1e-4);

    frame = light_frame({100, 100}, [](int x, int) { return glm::vec3(x < 60 ? 40 : 0.5f); });
    frame.ui_mask = painted({100, 100}, PixelFormat::R8, [](int x, int) { return glm::vec3(x < 60 ? 1 : 0); });
    const Image result = run(effect("auto_exposure"), frame);
    EXPECT_NEAR(result.at(80, 50).g, 0.18, 1e-4);
    EXPECT_EQ(result.at(20, 50).g, 40);
}

TEST_F(AutoExposure, AdaptsAtItsTwoSpeedsAtAnyFrameRate) {
    for (const int rate : {24, 144}) {
        EXPECT_NEAR(error_after([](double t) { return t > 0 ? 16.0f : 1.0f; }, 0, 0.5, rate), 4 * std::exp(-2.0),
                    0.005);
        EXPECT_NEAR(error_after([](double t) { return t > 0 ? 1.0f : 16.0f; }, 0, 0.5, rate), -4 * std::exp(-0.5),
                    0.005);
    }
}

TEST_F(AutoExposure, DependsOnlyOnTheLastFewSeconds) {
    const auto level = [](double t) { return static_cast<float>(std::exp2(5 * std::sin(t))); };
    EXPECT_EQ(error_after(level, 0, 14, 10), error_after(level, 14 - 7.5, 14, 10));
}

}  // namespace
}  // namespace gloam::test
