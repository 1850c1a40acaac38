// What must hold for any effect. A new one is covered as soon as its file exists.

#include <cmath>

#include "effects/catalog.hpp"
#include "look/look_text.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

std::vector<std::string> effect_names() {
    std::vector<std::string> names;
    for (const auto& type : built_in_effects().types) names.push_back(type->name);
    return names;
}

std::vector<Value> extremes(const Parameter& parameter) {
    const auto [low, high] = parameter.limit;
    switch (parameter.type) {
        case ParameterType::Flag: return {false, true};
        case ParameterType::Integer:
        case ParameterType::Number:
        case ParameterType::Channels:
        case ParameterType::Color: return {low, high};
        case ParameterType::Pair:
        case ParameterType::Interval: return {Numbers{low, low}, Numbers{low, high}, Numbers{high, high}};
        default: return {parameter.choices.begin(), parameter.choices.end()};
    }
}

/// Every pairing of awkward colours and awkward depths, beside ordinary ones.
Frame hostile_frame() {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const std::array values = {0.0f, 1.0f, 0.5f, -1.0f, NAN, infinity, -infinity, 1e-30f, 3e38f, 0.2f, 60.0f};
    Frame frame = light_frame({33, 22}, [&](int x, int y) {
        return glm::vec3(values.at(x / 3), values.at(y < 11 ? x / 3 : y - 11), values.at(x / 3));
    });
    frame.depth = depth_of({33, 22}, [&](int, int y) { return values.at(y / 2); });
    return frame;
}

class EveryEffect : public DeviceTest, public testing::WithParamInterface<std::string> {
protected:
    /// Stores turn NaN into black, which would hide it, so here the last store lets it through.
    void expect_no_nan(const Look& look) {
        Graph graph = build_graph(look, frame.format({PixelFormat::Rgba32f, Encoding::scene_linear()}));
        graph.images.back().saturate = false;
        if (!processor || !processor->update(graph))
            processor = std::make_unique<Processor>(device, services, make_plan(graph, plan_options));
        EXPECT_EQ(count(processor->process(frame).pixels, [](float value) { return std::isnan(value); }), 0)
            << to_toml(look);
    }

    static std::ptrdiff_t count(const Image& image, bool (*predicate)(float)) {
        return std::ranges::count_if(
            std::span(reinterpret_cast<const float*>(image.bytes().data()), 4 * image.size().area()), predicate);
    }

    Frame frame = hostile_frame();
    std::unique_ptr<Processor> processor;
};

TEST_P(EveryEffect, GivesFiniteOutputAtEveryExtremeAndOnNanAndInfinity) {
    const Look defaults = effect(GetParam());
    EXPECT_EQ(count(run(defaults, frame), [](float value) { return !std::isfinite(value); }), 0);
    expect_no_nan(defaults);
    for (const Parameter& parameter : defaults.effects[0].type().parameters) {
        for (const Value& value : extremes(parameter)) {
            Look look = defaults;
            look.effects[0].set(parameter.name, value);
            expect_no_nan(look);
        }
    }
}

TEST_P(EveryEffect, KeepsItsStructureWhileANumberMoves) {
    const FrameFormat format{.size = {1920, 1080}, .depth = DepthFormat{{1920, 1080}}};
    Look look = effect(GetParam());
    for (const Parameter& parameter : look.effects[0].type().parameters) {
        if (parameter.type != ParameterType::Number) continue;
        Look low = look;
        Look high = look;
        low.effects[0].set(parameter.name, parameter.slider.low);
        high.effects[0].set(parameter.name, parameter.slider.high);
        EXPECT_TRUE(build_graph(low, format).same_structure(build_graph(high, format))) << parameter.name;
    }
}

TEST_P(EveryEffect, DescribesItself) {
    const Look look = effect(GetParam());
    const EffectType& type = look.effects[0].type();
    EXPECT_THAT(type.purpose, testing::EndsWith("."));
    for (const Parameter& parameter : type.parameters) {
        EXPECT_THAT(parameter.help, testing::EndsWith(".")) << parameter.name;
        EXPECT_EQ(std::ranges::count(common_parameters(), parameter.name, &Parameter::name), 0) << parameter.name;
        EXPECT_TRUE(parameter.limit.low <= parameter.slider.low && parameter.slider.high <= parameter.limit.high)
            << parameter.name;
        if (parameter.default_value) {
            EXPECT_NO_THROW(parameter.checked(*parameter.default_value)) << parameter.name;
        }
    }
    if (type.depth != DepthUse::Sometimes) {
        EXPECT_EQ(error_of([&] { build_graph(look, {.size = {8, 8}}); }) == "no error", type.depth == DepthUse::Never);
    }
}

INSTANTIATE_TEST_SUITE_P(All, EveryEffect, testing::ValuesIn(effect_names()),
                         [](const auto& named) { return named.param; });

}  // namespace
}  // namespace gloam::test
