#include "graph/glsl_module.hpp"

#include "support/device_test.hpp"

namespace gloam::test {
namespace {

constexpr EmbeddedFile file{"a.glsl", R"(// not { code
#define TWICE(x) (2.0 * x)
struct Pair { float helper; };
const float table[2] = float[](1.0, 2.0);
float unused() { return 0.0; }
/* nor ; this */ float helper(Pair pair) { return TWICE(pair.helper) * table[0]; }
vec3 entry(vec3 color, float depth) { float unused = params.gain; return color * helper(Pair(unused)); }
)"};

TEST(GlslModule, TakesOnlyWhatAnEntryNeeds) {
    const GlslModule module(file);
    std::vector<std::string_view> names;
    for (const Declaration* declaration : module.reachable({{.name = "entry", .is_call = true}}))
        names.push_back(declaration->name);
    EXPECT_THAT(names, testing::ElementsAre("TWICE", "Pair", "table", "helper", "entry"));
    EXPECT_THAT(module.function("entry").arguments, testing::ElementsAre("color", "depth"));
    EXPECT_EQ(module.function("entry").line, 7);
}

TEST(GlslModule, RenamesFunctionsButNotMembers) {
    const GlslModule module(file);
    const auto rename = [](const NameUse& use) {
        return use.name == "helper" ? std::optional<std::string>("h1") : std::nullopt;
    };
    EXPECT_EQ(module.function("helper").rewritten(rename),
              "float h1(Pair pair) { return TWICE(pair.helper) * table[0]; }");
    EXPECT_EQ(module.declarations()[1].rewritten(rename), "struct Pair { float helper; };");
}

TEST(GlslModule, AnOpenBraceIsReportedWithItsLine) {
    EXPECT_EQ(error_of([] { GlslModule({"b.glsl", "\nfloat f() {"}); }), "b.glsl:2: this declaration has no end");
}

}  // namespace
}  // namespace gloam::test
