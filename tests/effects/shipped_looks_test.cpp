#include "color/transfer.hpp"
#include "effects/catalog.hpp"
#include "host/look_file.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

using ShippedLooks = DeviceTest;

double share_of(const Image& image, const std::function<bool(glm::vec3)>& matches) {
    int count = 0;
    for (int y = 0; y < image.size().height; y += 2) {
        for (int x = 0; x < image.size().width; x += 2) count += matches(image.at(x, y)) ? 1 : 0;
    }
    return count / static_cast<double>(image.size().divided(2).area());
}

bool is_blown(glm::vec3 color) {
    return std::max({color.r, color.g, color.b}) > 0.98f;
}

TEST_F(ShippedLooks, AllRunWithDepthAndWithout) {
    Frame frame = sample_frame({96, 54}, true);
    const Frame flat{frame.picture};
    for (const std::string& name : shipped_look_names()) {
        const Look look = load_look(name, built_in_effects()).look;
        EXPECT_FALSE(look.description.empty());
        EXPECT_GT(share_beyond_one_code(run(look, frame, eight_bits), run({}, frame, eight_bits)), 0.5) << name;
        EXPECT_GT(luminance(mean(run(look, flat, eight_bits))), 0.05) << name;
    }
}

TEST_F(ShippedLooks, GameplayKeepsALampInADarkRoomItsSize) {
    const Frame room{{painted({256, 256}, PixelFormat::Rgba8, [](int x, int y) {
        const float distance = std::hypot(x - 128.0f, y - 128.0f);
        return srgb_encode(glm::vec3(1, 0.8f, 0.5f) * (0.004f + 1 / (1 + distance * distance / 200)));
    })}};
    const Image result = run(load_look("gameplay", built_in_effects()).look, room);
    EXPECT_LE(share_of(result, is_blown), 2 * share_of(room.picture.pixels, is_blown));
}

TEST_F(ShippedLooks, GameplayStaysPlayableOnRealFrames) {
    SKIP_WITHOUT_SHARED_DATA();
    const auto is_crushed = [](glm::vec3 color) { return luminance(color) < 0.03f; };
    for (const char* name : {"data/frames/day_island", "data/frames/indoor_starship", "data/frames/night_city",
                             "reference/inputs/indoor_mine"}) {
        const Frame frame = shared_frame(name);
        const Image& before = frame.picture.pixels;
        const Image after = run(load_look("gameplay", built_in_effects()).look, frame);
        EXPECT_LE(share_of(after, is_blown), share_of(before, is_blown) + 0.002) << name;
        EXPECT_LE(share_of(after, is_crushed), share_of(before, is_crushed) + 0.02) << name;
        EXPECT_THAT(luminance(mean(after)) / luminance(mean(before)),
                    testing::AllOf(testing::Gt(0.9f), testing::Lt(1.6f)))
            << name;
    }
}

}  // namespace
}  // namespace gloam::test
