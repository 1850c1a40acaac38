#include "base/file.hpp"
#include "base/text.hpp"
#include "effects/catalog.hpp"
#include "host/look_file.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;

constexpr Extent uhd{3840, 2160};

Plan plan_of(const Look& look, const PlanOptions& options = {}, Extent size = uhd) {
    return make_plan(build_graph(look, {.size = size, .depth = DepthFormat{size}}), options);
}

std::ptrdiff_t passes_ending_in(const Plan& plan, std::string_view label) {
    return std::ranges::count_if(plan.passes, [&](const Pass& pass) { return pass.label.ends_with(label); });
}

TEST(Plan, FusesAroundAWindowInTheUsersOrder) {
    const Plan plan =
        plan_of(look_of("effect = [{type = 'tonemap'}, {type = 'fog'}, {type = 'sharpen'}, {type = 'gamma'}]"));
    ASSERT_EQ(plan.passes.size(), 1);
    EXPECT_THAT(plan.passes[0].label, testing::MatchesRegex(".*tonemap.*fog.*sharpen.*gamma.*"));
    EXPECT_EQ(plan.memory_bytes(), 0);
}

TEST(Plan, StoresASmallResultRatherThanTheWindowBehindIt) {
    const Plan plan = plan_of(look_of("effect = [{type = 'edge_detect'}, {type = 'crt', filter = 'nearest'}]"),
                              {DeviceProfile::gpu()});
    EXPECT_LE(plan.memory_bytes(), 8 * uhd.area());
}

TEST(Plan, SuitsTheDevice) {
    const Look look = look_of("effect = [{type = 'gamma'}, {type = 'sharpen'}]");
    EXPECT_THAT(plan_of(look, {DeviceProfile::gpu()}).passes[0].glsl, HasSubstr("barrier()"));
    EXPECT_THAT(plan_of(look, {DeviceProfile::cpu()}).passes[0].glsl, testing::Not(HasSubstr("barrier()")));
}

TEST(Plan, SharesIdenticalStages) {
    const Plan plan =
        plan_of(look_of("effect = [{type = 'ambient_occlusion'}, {type = 'ambient_occlusion', radius = 3}]"));
    EXPECT_EQ(passes_ending_in(plan, ".reduce"), 1);
    EXPECT_EQ(passes_ending_in(plan, ".trace"), 2);
}

TEST(Plan, DropsWhatIsOffOrUnseen) {
    const Plan plan =
        plan_of(look_of("effect = [{type = 'bloom'}, {type = 'auto_exposure'}, {type = 'debug_view'},"
                        " {type = 'ambient_occlusion', enabled = false}]"));
    EXPECT_EQ(plan.passes.size(), 1);
    EXPECT_FALSE(plan.reads(ImageSource::Color));
}

TEST(Plan, ReusesMemoryAlongAChain) {
    Look look = effect("sharpen");
    look.effects.resize(12, look.effects[0]);
    EXPECT_LE(plan_of(look).memory_bytes(), 2 * 8 * uhd.area());
    EXPECT_GE(plan_of(look, {.fuse = false}).passes.size(), 12);
}

TEST(Plan, SmallImagesUseTheMemoryOfLargeOnesThatAreDone) {
    const Plan plan = plan_of(look_of("effect = [{type = 'bloom'}, {type = 'blur', radius = 3}, {type = 'zoom'}]"));
    EXPECT_GT(plan.allocations.size(), 6);
    EXPECT_EQ(plan.memory_bytes(), 2 * 8 * uhd.area());
}

TEST(Plan, KeepsMoreDigitsOnlyUpstreamOfAStageThatAmplifiesRounding) {
    const auto blurred_rows = [](const std::string& before, const std::string& after) {
        const Plan plan = plan_of(look_of("effect = [" + before + "{type = 'blur', radius = 3}," + after + "]"));
        const auto pass = std::ranges::find(plan.passes, "filter_3", &Pass::label);
        return plan.graph[*plan.graph.stages[pass->fused.root()].output].format;
    };
    EXPECT_EQ(blurred_rows("", ""), PixelFormat::Rgba16f);
    EXPECT_EQ(blurred_rows("{type = 'dither'},", ""), PixelFormat::Rgba16f);
    EXPECT_EQ(blurred_rows("", "{type = 'gamma'}, {type = 'dither'}"), PixelFormat::Rgba32f);
}

TEST(Plan, TheLongestLookIsCutIntoPassesThatDriversTake) {
    Look look = effect("auto_exposure", "opacity = 0.5");
    look.effects.resize(max_effects, look.effects[0]);
    for (const Pass& pass : plan_of(look).passes)
        EXPECT_LE(std::ranges::count_if(pass.bindings, &Binding::is_buffer), 8);
}

TEST(Plan, NumbersAndSizesStayOutOfTheShader) {
    const Plan one = plan_of(effect("fog", "density = 0.1; opacity = 0.2"));
    const Plan other = plan_of(effect("fog", "density = 0.3; opacity = 1; name = 'evil */ }'"), {}, {2560, 1440});
    EXPECT_EQ(one.passes[0].glsl, other.passes[0].glsl);
}

TEST(Plan, WithoutDepthAnOptionalLookSaysWhatItLeftOut) {
    const Graph graph = build_graph(load_look("photo", built_in_effects()).look, {.size = uhd});
    EXPECT_THAT(graph.notes, testing::IsSupersetOf({"there is no depth, so ambient_occlusion is left out",
                                                    "there is no depth, so fog is left out"}));
    EXPECT_EQ(error_of([] { build_graph(effect("fog"), {.size = uhd}); }),
              "test.toml:2: fog needs depth, and this picture has none");
}

TEST(Plan, TheGameplayPresetsKeepToTheirBudgets) {
    SKIP_WITHOUT_SHARED_DATA();
    const auto plan = [](const std::string& name) {
        return plan_of(
            load_look(shared_data("reference/acerolafx/AcerolaFX_" + name + ".ini"), built_in_effects()).look);
    };
    EXPECT_LE(plan("GameplayLowest").passes.size(), 4);
    EXPECT_LE(plan("GameplayLowest").memory_bytes(), 20e6);
    EXPECT_LE(plan("GameplayHighest").memory_bytes(), 60e6);
}

TEST(Plan, ThePublishedPresetsTogetherTakeAThirdOfTheOriginalsMemory) {
    SKIP_WITHOUT_SHARED_DATA();
    double ours = 0;
    double theirs = 0;
    for (const std::string& line : split(read_file(shared_data("speed-acerolafx.csv")), '\n')) {
        if (!line.starts_with("preset,")) continue;
        const std::vector<std::string> cells = split(line, ',');
        const std::filesystem::path preset = shared_data("reference/acerolafx/AcerolaFX_" + cells[1] + ".ini");
        ours += static_cast<double>(plan_of(load_look(preset, built_in_effects()).look).memory_bytes());
        theirs += 1e6 * std::stod(cells.back());
    }
    EXPECT_LT(ours, theirs / 3);
}

TEST(Plan, ASmallFrameDoesNotGetGiantShadersToSavePasses) {
    const auto longest_shader_work = [](Extent size) {
        const Graph graph = build_graph(effect("depth_of_field"), {.size = size, .depth = DepthFormat{size}});
        float most = 0;
        for (const Pass& pass : make_plan(graph, {}).passes) most = std::max(most, pass.fused.cost_per_pixel);
        return most;
    };
    EXPECT_LE(longest_shader_work({17, 9}), 2 * longest_shader_work({1920, 1080}));
}

}  // namespace
}  // namespace gloam::test
