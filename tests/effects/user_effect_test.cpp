#include "base/file.hpp"
#include "effects/catalog.hpp"
#include "look/look_edit.hpp"
#include "look/look_text.hpp"
#include "support/device_test.hpp"
#include "support/program.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;

/// One line, so that the code starts on line 2.
const std::string color_header = "/* gloam stage = 'color' */\n";
const std::string gain_effect =
    "/* gloam\nstage = 'color'\nparams.gain = { default = 2, limit = [0, 8] }\n*/\n"
    "vec3 effect(vec3 color) { return color * params.gain; }\n";

class UserEffect : public DeviceTest {
protected:
    Look look_from(const std::string& toml) { return parse_look("format = 1\n" + toml, folder / "look.toml", catalog); }

    Look look_with(const std::string& glsl, const std::string& keys = "", const std::string& name = "mine.glsl") {
        folder.write(name, glsl);
        return look_from("[[effect]]\ntype = " + to_toml(Value(name)) + '\n' + keys);
    }

    void expect_error(const std::string& glsl, int line, const std::string& cause) {
        const std::string message = error_of([&] { of_light(look_with(glsl), glm::vec3(1)); });
        EXPECT_THAT(message, HasSubstr("mine.glsl:" + std::to_string(line) + ": ")) << glsl;
        EXPECT_THAT(message, HasSubstr(cause)) << glsl;
        EXPECT_THAT(message, testing::Not(HasSubstr("\n")));
    }

    ScratchFolder folder;
    Catalog catalog = built_in_effects();
};

TEST_F(UserEffect, HasParametersCommonKeysAndValidation) {
    Look look = look_with(gain_effect, "opacity = 0.5");
    EXPECT_THAT(of_light(look, glm::vec3(2)), is_near(glm::vec3(3)));
    const Graph before = build_graph(look, {.size = {8, 8}});
    apply_setting(look, "mine.gain=4");
    EXPECT_THAT(of_light(look, glm::vec3(2)), is_near(glm::vec3(5)));
    EXPECT_TRUE(build_graph(look, {.size = {8, 8}}).same_structure(before));
    EXPECT_THAT(error_of([&] { look_with(gain_effect, "gain = 9"); }), HasSubstr("look.toml:4: 'gain' is 9"));
}

TEST_F(UserEffect, LoopsOfEveryFormCountAsGlslSays) {
    const Look look = look_with(R"(/* gloam
stage = "color"
*/
#define REPEAT(k, n) for (int k = 0; k < n; ++k)
vec3 effect(vec3 color) {
    int n = int(color.r + 0.5);
    ivec3 sums = ivec3(0);
    for (int i = 0, j = 10; i < n; ++i, --j) {
        if (i == 1) continue;
        if (i == 5) break;
        for (int k = 0; k < i; ++k) { int n = j; sums.x += n; }
    }
    int tests = 0;
    if (n != 3) for (; ++tests <= n;) { sums.y += 100; } else sums.y = -50;
    sums.y += tests;
    REPEAT(k, n) { sums.z += 1; }
    for (int k = n; bool more = k > 0; --k) { sums.z += 10; }
    for (int k = 0; ; ++k) { if (k == n) break; sums.z += 100; }
    return vec3(sums);
})");
    EXPECT_THAT(of_light(look, glm::vec3(0)), is_near(glm::vec3(0, 1, 0)));
    EXPECT_THAT(of_light(look, glm::vec3(3)), is_near(glm::vec3(2 * 8, -50, 333)));
    EXPECT_THAT(of_light(look, glm::vec3(7)), is_near(glm::vec3(2 * 8 + 3 * 7 + 4 * 6, 708, 777)));
}

TEST_F(UserEffect, TakesEveryKindOfParameter) {
    const Look look = look_with(R"(/* gloam
stage = "color"
params.count = { type = "integer", default = 3 }
params.both = { default = [1, 2] }
params.paint = { type = "color", default = 0.5 }
params.twice = { default = false }
[params.shape]
choices = ["round", "square"]
*/
float shape_round() { return 10.0; }
float shape_square() { return 20.0; }
vec3 effect(void) {
    float table[options.count];
    return vec3(table.length() + params.count, params.both.y + params.paint.b, options.shape()) * (options.twice ? 2 : 1);
})",
                                "shape = 'square'\ntwice = true");
    EXPECT_THAT(of_light(look, {}), is_near({12, 5, 40}));
}

TEST_F(UserEffect, OrdinaryGlslWorksTwiceInOnePass) {
    folder.write("mine.glsl", "\xEF\xBB\xBF// \xC2\xA9 { me\r\n" + color_header + R"(precision highp float;
#define QUALITY 2
#define SUM(a, b) )" + "\\\r\n" + R"(    ((a) + (b))
#define GREY luminance
#if QUALITY > 1 && !defined(GL_ES)
const float gain = 2.0, bias = 1e-1;
#else
const float gain = oops;
#endif
const float[2] table = float[](0.25, .75f);
struct Ray { float gain, weights[2]; };
float pick(Ray ray);
float pi() { return 3.0; };
float total(float x) { return x; }
float total(vec2 x) { return x.x + x.y; }
vec3 effect(const in vec3 color) {
    #define p 1.0 /* would break the code after it; } */
    struct Local { float bias; } local = Local(bias);
    float u = pick(Ray(gain, table)) * p;
    return SUM(color * u, local.bias * GREY(vec3(pi())));
}
float pick(Ray ray) { return total(ray.gain) * total(vec2(ray.weights[0], ray.weights[1])); }
// no line end)");
    const Look look =
        look_from("effect = [{type = 'mine.glsl'}, {type = 'mine.glsl'}, {type = 'wiggle', amount = [0, 0]}]");
    EXPECT_THAT(of_light(look, glm::vec3(1)), is_near(glm::vec3(4.9f)));
}

TEST_F(UserEffect, WarpsAndWindowsFuseAndAgreeWithUnfused) {
    folder.write(
        "flip.glsl",
        "/* gloam\nstage = 'warp'\nparams.x = {default = 1}*/\n"
        "vec3 effect(Pixel pixel) { float u = params.x - pixel.uv.x; return color_sample(vec2(u, pixel.uv.y)); }");
    folder.write("next.glsl",
                 "/* gloam\nstage = 'window'\ndepth = true*/\n"
                 "vec3 effect(vec3 color, float depth) { return color_at(ivec2(50, 0)) + vec3(0, color.x, "
                 "depth_at(ivec2(0, 1)) - depth); }");
    const Look look = look_from("effect = [{type = 'flip.glsl'}, {type = 'next.glsl'}, {type = 'tint', color = 2}]");
    Frame frame = light_frame({40, 9}, [](int x, int) { return glm::vec3(x, 0, 0); });
    frame.depth = depth_of({40, 9}, [](int, int y) { return 1.0f + 3 * y; });
    for (const PlanOptions& options : {PlanOptions{}, {DeviceProfile::cpu()}, {.fuse = false}}) {
        plan_options = options;
        EXPECT_THAT(glm::vec3(run(look, frame).at(9, 4)), is_near({58, 60, 6}, 0.02f));
    }
    EXPECT_THAT(make_plan(build_graph(look, {.size = {1920, 1080}, .depth = DepthFormat{{1920, 1080}}}), {})
                    .passes.back()
                    .label,
                HasSubstr("next + tint"));
}

TEST_F(UserEffect, HeaderMistakesNameTheirLine) {
    const std::string start = "// first\n/* gloam\nstage = 'color'\n";
    expect_error("vec3 effect() { return vec3(0); }", 1, "starts with a header");
    expect_error(start + "signl = 'any'\n*/", 4, "did you mean 'signal'?");
    expect_error(start + "depth = true\n*/", 4, "sees no depth");
    expect_error(start + "purpose = \n*/", 4, "");
    expect_error(start + "params.a = 1\n*/", 4, "declare each parameter");
    expect_error(start + "params.opacity = {default = 1}\n*/", 4, "already");
    expect_error(start + "[params.a]\nlimit = [0, 1]\ndefault = 2\n*/", 6, "from 0 to 1");
    expect_error(start + "params.'a; float b' = {default = 1}\n*/", 4, "cannot be a name");
    expect_error(start + "params.a = {choices = ['x(); y']}\n*/", 4, "cannot be a name");
}

TEST_F(UserEffect, CodeMistakesNameTheirLine) {
    const std::string start = color_header + "vec3 effect(vec3 color) {\r\n";
    expect_error(start + "\n  return colour;\n}", 4, "'colour' : undeclared");
    expect_error(start + "return color; }\nvoid f(int x) {}\nvoid unused() { f(); }", 5, "'f' : no matching");
    expect_error(start + "return color * params.gain; }", 3, "no params.gain");
    expect_error(start + "return color_sample(vec2(0)); }", 3, "stage = \"warp\"");
    expect_error(start + "return gl_FragCoord.xyz; }", 3, "gl_FragCoord");
    expect_error(start + "return color;", 2, "no end");
    expect_error(color_header + "vec3 effect(vec4 color) { return color.rgb; }", 2, "not 'vec4 color'");
    expect_error(color_header + "vec3 effect(inout vec3 color) { return color; }", 2, "'inout'");
    expect_error(color_header + "#if 0\nvec3 effect() { return vec3(0); }\n#endif", 3, "outside any #if");
    expect_error(color_header + "void f();\nvoid g() { f(); }\nvoid f() { g(); }\nvec3 effect(void) {}", 3,
                 "calls itself");
    for (const auto& [code, cause] :
         std::vector<std::pair<std::string, std::string>>{{"#version 450", "#version"},
                                                          {"#line 9", "#line"},
                                                          {"#if 0", "no #endif"},
                                                          {"#endif", "no #if"},
                                                          {"#if options.x\n#endif", "plain if"},
                                                          {"/* open", "no end"},
                                                          {"uniform float x;", "uniform"},
                                                          {"float seed = 0.0;", "const"},
                                                          {"const float x = 1.0", "';'"},
                                                          {"float f();", "no body"}}) {
        expect_error(color_header + code + "\nvec3 effect() { return vec3(0); }", 2, cause);
    }
}

TEST_F(UserEffect, AnyFileNameStaysOutOfTheCode) {
    const std::string name = "caf\xC3\xA9 \"a\"\n#error x //*.glsl";
    std::filesystem::create_directory((folder / name).parent_path());
    EXPECT_THAT(of_light(look_with(gain_effect, "", name), glm::vec3(1)), is_near(glm::vec3(2)));
    EXPECT_THAT(error_of([&] { of_light(look_with(color_header + "vec3 effect() { return x; }", "", name), {}); }),
                HasSubstr("caf\xC3\xA9 _a__#error x //*.glsl:2: 'x'"));
}

TEST_F(UserEffect, AGraphOutlivesItsLookAndSeesAnEdit) {
    const Frame frame = light_frame({1, 1}, [](int, int) { return glm::vec3(1); });
    const FrameFormat format = frame.format({PixelFormat::Rgba32f, Encoding::scene_linear()});
    const Graph graph = build_graph(look_with(gain_effect), format);
    EXPECT_TRUE(graph.same_structure(build_graph(look_with(gain_effect), format)));
    EXPECT_FALSE(graph.same_structure(build_graph(look_with(gain_effect + "#define EDITED"), format)));
    EXPECT_EQ(Processor(device, services, make_plan(graph, plan_options)).process(frame).pixels.at(0, 0).r, 2);
}

TEST_F(UserEffect, SavingKeepsItsPathRight) {
    Look look = look_with(gain_effect);
    look.effects[0].set("gain", 3.0f);
    EXPECT_EQ(rewrite_look("format = 1\n[[effect]]\ntype = 'mine.glsl' # kept\n", folder / "look.toml", look, catalog),
              "format = 1\n\n[[effect]]\ntype = 'mine.glsl' # kept\ngain = 3\n");
    EXPECT_TRUE(look.move_to(folder / "below"));
    EXPECT_THAT(to_toml(look), HasSubstr("type = \"../mine.glsl\"\ngain = 3\n"));
}

/// The first block of this language on a page of the manual.
std::string code_block(const std::string& page, const std::string& language) {
    const std::string text = read_file("docs/" + page);
    const std::size_t start = text.find("```" + language + '\n') + language.size() + 4;
    return text.substr(start, text.find("```", start) - start);
}

TEST(Manual, TheExampleOfWritingAnEffectRuns) {
    const ScratchFolder folder;
    folder.write("sonar.glsl", code_block("writing-an-effect.md", "glsl"));
    folder.write("sonar.toml", code_block("writing-an-effect.md", "toml"));
    const Outcome outcome = shell(folder.path(), "set -e\n" + code_block("writing-an-effect.md", "sh") + "true");
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.output, testing::AllOf(HasSubstr("speed = 4"), HasSubstr("1 pass")));
    const Image picture = read_picture(folder / "sonar.png").pixels;
    const Image is_green = painted(picture.size(), PixelFormat::Rgba8, [&](int x, int y) {
        return glm::vec3(picture.at(x, y).g > picture.at(x, y).r + 0.2f ? 1 : 0);
    });
    EXPECT_THAT(mean(is_green).r, testing::AllOf(testing::Gt(0.03f), testing::Lt(0.3f)));
}

TEST(Manual, TheExampleLookIsValid) {
    EXPECT_EQ(parse_look(code_block("looks.md", "toml"), "evening.toml", built_in_effects()).effects.size(), 3);
}

}  // namespace
}  // namespace gloam::test
