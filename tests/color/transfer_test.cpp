#include "color/transfer.hpp"

#include "support/device_test.hpp"

namespace gloam::test {
namespace {

TEST(Transfer, SrgbHasItsPublishedValuesAndIsOdd) {
    EXPECT_NEAR(srgb_encode(0.18f), 0.461356, 1e-6);
    EXPECT_NEAR(srgb_decode(0.5f), 0.214041, 1e-6);
    EXPECT_NEAR(srgb_decode(-0.5f), -0.214041, 1e-6);
    EXPECT_NEAR(srgb_decode(srgb_encode(40.0f)), 40, 1e-4);
}

TEST(Transfer, PqHasTheValuesOfBt2408) {
    EXPECT_THAT(pq_encode({100, 203, 1000}), is_near({0.5081f, 0.5807f, 0.7518f}));
    EXPECT_THAT(pq_decode({0, 0.5807f, 1}), is_near({0, 203, 10000}, 0.1f));
}

TEST(Primaries, Rec709RedInRec2020IsThatOfBt2087) {
    EXPECT_THAT(primaries_conversion(Primaries::Rec709, Primaries::Rec2020) * glm::vec3(1, 0, 0),
                is_near({0.6274f, 0.0691f, 0.0164f}));
}

}  // namespace
}  // namespace gloam::test
