#include <cstdlib>
#include <random>

#include "base/error.hpp"
#include "base/text.hpp"
#include "effects/catalog.hpp"
#include "look/look_text.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

/// Draws with arithmetic of its own, since the standard distributions differ between libraries.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}
    std::size_t below(std::size_t count) { return engine_() % count; }
    float within(Range range) { return range.low + (range.high - range.low) * static_cast<float>(below(1001)) / 1000; }

private:
    std::mt19937 engine_;
};

void roll(Dice& dice, Effect& effect, const Parameter& parameter) {
    const auto number = [&] { return dice.within(parameter.slider); };
    switch (parameter.type) {
        case ParameterType::Flag: effect.set(parameter.name, dice.below(2) == 0); break;
        case ParameterType::Integer: effect.set(parameter.name, std::round(number())); break;
        case ParameterType::Number: effect.set(parameter.name, number()); break;
        case ParameterType::Pair: effect.set(parameter.name, Numbers{number(), number()}); break;
        case ParameterType::Channels:
        case ParameterType::Color: effect.set(parameter.name, Numbers{number(), number(), number()}); break;
        case ParameterType::Interval: {
            const auto [low, high] = std::minmax({number(), number()});
            effect.set(parameter.name, Numbers{low, high});
            break;
        }
        default:
            if (!parameter.choices.empty())
                effect.set(parameter.name, parameter.choices[dice.below(parameter.choices.size())]);
    }
}

Look random_look(unsigned seed) {
    Dice dice(seed);
    const Catalog catalog = built_in_effects();
    Look look{.srgb_numbers = dice.below(4) == 0};
    for (std::size_t count = 2 + dice.below(5); count > 0; --count) {
        Effect& effect = look.effects.emplace_back(catalog.types[dice.below(catalog.types.size())]);
        for (const Parameter& parameter : effect.type().parameters) {
            if (dice.below(3) == 0) roll(dice, effect, parameter);
        }
        if (dice.below(3) == 0) effect.set("opacity", dice.within({0, 1}));
        if (dice.below(8) == 0) effect.set("depth_range", Numbers{dice.within({0, 8}), dice.within({8, 90})});
        if (dice.below(8) == 0)
            effect.set("region", Rows{{0.1f, 0}, {1, dice.within({0, 1})}, {0.5f, 0.5f}, {0.3f, 1}});
    }
    return look;
}

class Fusion : public DeviceTest {
protected:
    void expect_agreement(const Look& look, const Frame& frame) {
        plan_options.fuse = false;
        const Image right = run(look, frame, eight_bits);
        for (const DeviceProfile& profile : {DeviceProfile::gpu(), DeviceProfile::cpu()}) {
            plan_options = {profile};
            EXPECT_LE(share_beyond_one_code(run(look, frame, eight_bits), right), 0.001) << profile.name << '\n'
                                                                                         << to_toml(look);
        }
    }
};

/// GLOAM_TEST_SEEDS asks for a longer search.
unsigned seed_count() {
    const char* count = std::getenv("GLOAM_TEST_SEEDS");
    return count != nullptr ? std::stoul(count) : 40;
}

class RandomChain : public Fusion, public testing::WithParamInterface<unsigned> {};

TEST_P(RandomChain, FusedAgreesWithUnfused) {
    constexpr std::array<Extent, 4> sizes = {{{1, 1}, {17, 9}, {641, 361}, {97, 641}}};
    const unsigned seed = GetParam();
    expect_agreement(random_look(seed), sample_frame(sizes.at(seed % sizes.size()), seed % 3 == 0));
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomChain, testing::Range(0U, seed_count()));

/// Effects that store a picture, and then ones that threshold it.
class AmplifyingChain : public Fusion, public testing::WithParamInterface<std::string> {};

TEST_P(AmplifyingChain, FusedAgreesWithUnfused) {
    Look look;
    for (const std::string& type : split(GetParam(), ' ')) look.effects.push_back(effect(type).effects[0]);
    for (const bool hdr : {false, true}) expect_agreement(look, sample_frame({481, 271}, hdr));
}

INSTANTIATE_TEST_SUITE_P(Chains, AmplifyingChain,
                         testing::Values("halftone fxaa halftone", "ambient_occlusion dither crt zoom frame",
                                         "bloom sharpen pixel_sort", "kuwahara sharpen sharpen dither palette",
                                         "blur difference_of_gaussians ascii"));

TEST_F(Fusion, ExtendedHalvesKeepFifteenBitsOfAnyValue) {
    const Frame frame = light_frame({64, 64}, [](int x, int y) {
        return glm::vec3(1.013f, -0.771f, 0.377f) * std::exp2(0.3f * x - 6 + 0.003f * y);
    });
    Graph graph = build_graph(effect("zoom", "magnification = 1; filter = 'nearest'"),
                              frame.format({PixelFormat::Rgba32f, Encoding::scene_linear()}));
    // A costly stage that runs once is stored.
    graph.stages[0].once = true;
    graph.stages[0].cost = 1e6f;
    graph[*graph.stages[0].output].format = PixelFormat::Rgba16f;
    graph[*graph.stages[0].output].extended = true;
    const Image result = Processor(device, services, make_plan(graph, plan_options)).process(frame).pixels;
    for (int i = 0; i < 64 * 64; ++i) {
        const glm::vec3 ratio = result.at(i % 64, i / 64) / frame.picture.pixels.at(i % 64, i / 64);
        ASSERT_THAT(ratio, is_near(glm::vec3(1), 0x1.1p-15f)) << i;
    }
}

TEST_F(Fusion, ThreadsThatTakeSeveralRowsCoverAnOddLargeFrame) {
    const Frame frame{{painted({1283, 821}, PixelFormat::Rgba8,
                               [](int x, int y) { return glm::vec3(x % 256, y % 256, 7) / 255.0f; })}};
    for (const DeviceProfile& profile : {DeviceProfile::gpu(), DeviceProfile::cpu()}) {
        plan_options = {profile};
        EXPECT_TRUE(run(effect("clamp"), frame) == frame.picture.pixels) << profile.name;
    }
}

}  // namespace
}  // namespace gloam::test
