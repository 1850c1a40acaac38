#include <numbers>

#include "base/file.hpp"
#include "color/transfer.hpp"
#include "render/set.hpp"
#include "scene/level.hpp"
#include "support/gltf_text.hpp"
#include "support/program.hpp"

namespace gloam::test {
namespace {

using glm::vec3;
using testing::HasSubstr;

class RenderCommand : public testing::Test {
protected:
    /// The picture that `gloam render ARGUMENTS -o NAME` writes.
    Image render(const std::string& arguments, const std::string& name = "out.exr") {
        const Outcome outcome = shell(folder.path(), "gloam render " + arguments + " -o " + name);
        EXPECT_EQ(outcome.status, 0) << outcome.errors;
        return read_picture(folder / name).pixels;
    }

    ScratchFolder folder;
};

TEST_F(RenderCommand, MovingTheCameraDoesNotMakeTheDriverCompile) {
    write_card(folder, "{'alphaMode':'BLEND','doubleSided':true}");
    folder.write("level.toml", "format = 1\nlighting = 'noon'\nfog = {density = 0.1}\nmodel = [{file = 'card.gltf'}]");
    const Outcome shaders = shell(folder.path(), R"(
        export MESA_SHADER_CACHE_DIR=$PWD/mesa && mkdir mesa &&
        gloam render level.toml --look none --size 16x16 --samples 1 --turntable 24 -o turn.exr &&
        find mesa -type f | wc -l)");
    // lavapipe compiles each of the shaders once or twice, which makes about ten.
    EXPECT_LT(std::stoi(shaders.output), 24) << "one or more for each frame";
}

TEST_F(RenderCommand, FramesAModelAndWritesLuminanceBuffersSheetsAndTurntables) {
    write_card(folder,
               "{'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.25,0.1,1],'metallicFactor':0},"
               "'extensions':{'KHR_materials_specular':{'specularFactor':0}}}");
    const Image light = render("card.gltf --lighting furnace --size 48x32 --buffers --validate");
    EXPECT_THAT(vec3(light.at(24, 16)), is_near({0.5f, 0.25f, 0.1f}, 0.005f));
    for (const glm::ivec2 rim : {glm::ivec2(24, 0), glm::ivec2(24, 31)})
        EXPECT_THAT(vec3(light.at(rim.x, rim.y)), is_near(vec3(1), 0.01f));
    EXPECT_LT(light.at(24, 4).b, 0.2f) << "the model fills the frame";
    const Layers layers = read_layers(folder / "out.exr");
    EXPECT_THAT(vec3(layers[Layer::Albedo]->at(24, 16)), is_near({0.5f, 0.25f, 0.1f}));
    EXPECT_GT(layers[Layer::Normals]->at(24, 16).z, 0.97f);
    EXPECT_NEAR(read_depth(folder / "out.exr").at(24, 16).x, 3.6, 0.3);

    folder.write("albedo.glsl",
                 "/* gloam stage = \"pixel\"\nalbedo = true */\nvec3 effect(vec3 albedo) { return albedo.bgr; }");
    folder.write("albedo.toml", "format = 1\n[[effect]]\ntype = 'albedo.glsl'");
    ASSERT_EQ(shell(folder.path(), "gloam apply out.exr --look albedo.toml -o applied.exr").errors, "");
    EXPECT_THAT(vec3(read_picture(folder / "applied.exr").pixels.at(24, 16)), is_near({0.1f, 0.25f, 0.5f}));

    // Seen from behind, the one-sided card is gone.
    ASSERT_EQ(
        shell(folder.path(), "gloam render card.gltf --lighting furnace --size 16x16 --turntable 2 -o turn.exr").errors,
        "");
    EXPECT_NEAR(read_picture(folder / "turn.0001.exr").pixels.at(8, 8).r, 0.5, 0.01);
    EXPECT_NEAR(read_picture(folder / "turn.0002.exr").pixels.at(8, 8).r, 1, 0.01);

    // Each preset brings its exposure, so the card is neither black nor white under moonlight or noon.
    const Image sheet = render("card.gltf --lighting all --size 180x120 --samples 1", "sheet.png");
    for (int cell = 0; cell < 6; ++cell) {
        const vec3 color = sheet.at(30 + 60 * (cell % 3), 23 + 60 * (cell / 3));
        EXPECT_THAT(color.r, testing::AllOf(testing::Gt(0.2f), testing::Lt(0.99f), testing::Gt(color.b))) << cell;
    }
    EXPECT_THAT(shell(folder.path(), "gloam render card.gltf --camera eye -o x.png").errors,
                HasSubstr("no camera 'eye'"));
    EXPECT_THAT(shell(folder.path(), "gloam render card.gltf --buffers -o x.png").errors, HasSubstr("only an .exr"));
    EXPECT_EQ(shell(folder.path(), "gloam render card.gltf").status, 2);
}

TEST_F(RenderCommand, TheDemoShowsTheHorrorLookInHardPixels) {
    ASSERT_EQ(shell(folder.path(), "gloam sample --levels demo").errors, "");
    const Image picture = render("demo/facility.toml --size 172x104 --set look.resolution=86,52 --validate", "out.png");
    EXPECT_TRUE(picture == resized(resized(picture, {86, 52}), {172, 104}));
    EXPECT_GT(luminance(mean(picture, {60, 20, 110, 80})), 3 * luminance(mean(picture, {0, 0, 8, 8})))
        << "the visor's rim is dark";

    folder.write("demo/facility.toml", "edited");
    shell(folder.path(), "gloam sample --levels demo");
    EXPECT_EQ(read_file(folder / "demo/facility.toml"), "edited");
}

class Materials : public Set {
protected:
    /// The card, seen from the front under a lamp of 1000 pi lux.
    void show(const std::string& material, vec3 light_direction = {0, 0, -1}) {
        const std::string textures =
            ",'images':[{'uri':'map.png'}],'samplers':[{'magFilter':9728}],'textures':[{'source':0,'sampler':0}]";
        Level level = read_level(write_card(folder, material, textures));
        replace_lighting(level, "none");
        scene = SceneLoader().load(level);
        add_light(LightKind::Directional, {}, light_direction, 1000 * std::numbers::pi_v<float>);
        view.camera.world_from_camera = facing({0, 0, 5}, {0, 0, -1});
        shoot();
    }
    void paint(const Painter& painter) {
        write_picture(folder / "map.png", {painted({2, 2}, PixelFormat::Rgba8, painter)});
    }
    vec3 color(int x = 10, int y = 10) const { return frame.picture.pixels.at(x, y); }

    ScratchFolder folder;
    const std::string lambert =
        "'extensions':{'KHR_materials_specular':{'specularFactor':0}},'pbrMetallicRoughness':{'metallicFactor':0";
};

TEST_F(Materials, EachMapIsReadInItsOwnSpaceAndPlace) {
    paint([](int x, int y) { return vec3(x, y, 128 / 255.0f); });
    show("{" + lambert + ",'baseColorTexture':{'index':0}}}");
    EXPECT_THAT(color(30, 10), is_near({1, 0, 0.21586f}, 2e-3f));
    show("{" + lambert +
         ",'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{'rotation':1.5707963}}}}}");
    EXPECT_THAT(color(30, 30), is_near({1, 0, 0.21586f}, 2e-3f)) << "u runs down, and v to the left";
    show(
        "{'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1]},'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0},"
        "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':2000}}}",
        {0, 0, 1});
    EXPECT_THAT(color(10, 30), is_near({0, 2, 0.43172f}, 4e-3f));

    // Green is roughness and blue metalness. Head on, a white metal's GGX lobe gives at least 1 / (4 roughness^4).
    paint([](int, int) { return vec3(0, 51, 255) / 255.0f; });
    show("{'pbrMetallicRoughness':{'metallicRoughnessTexture':{'index':0}}}");
    EXPECT_THAT(color().r, within(0.01, 156.25));

    // Green tilts the normal up the picture, here by 45 degrees.
    paint([](int, int) { return vec3(0.5f, 0.8536f, 0.8536f); });
    show("{'normalTexture':{'index':0}," + lambert + "}}", {0, -1, -1});
    EXPECT_NEAR(color().r, 1, 0.01);

    paint([](int, int) { return vec3(0.4f, 0, 0); });
    show("{'occlusionTexture':{'index':0,'strength':0.5}," + lambert + "}}");
    set_uniform_sky(1000);
    shoot();
    EXPECT_NEAR(color().r, 1 + 0.7, 0.005) << "occlusion darkens the sky's light alone";
}

TEST_F(Materials, ASurfaceFunctionTakesItsParametersAndItsMistakesKeepTheirLine) {
    paint([](int, int) { return vec3(1); });
    const std::string header =
        "/* gloam\nstage = \"surface\"\nparams.paint = { default = [1, 0, 0] }\nparams.half = { default = true }\n*/\n";
    folder.write("split.glsl", header +
                                   "const float pi = 0.5;\nvoid surface(inout Surface s) {\n"
                                   "    if (options.half && s.uv.x > pi) s.base_color = params.paint;\n}\n");
    folder.write("card.materials.toml",
                 "format = 1\n[[material]]\nname = '#1'\nsurface = 'split.glsl'\nparams.paint = [0, 0.5, 0]");
    show("{" + lambert + "}}");
    EXPECT_THAT(color(10), is_near({1, 1, 1}, 1e-3f));
    EXPECT_THAT(color(30), is_near({0, 0.5f, 0}, 1e-3f));

    folder.write("split.glsl", header + "void surface(inout Surface s) {\n    s.colour = params.paint;\n}\n");
    EXPECT_THAT(error_of([&] { show("{}"); }), HasSubstr("split.glsl:7"));
    view.surface_functions = false;
    EXPECT_THAT(vec3(renderer.render(view, {{side, side}}).picture.pixels.at(30, 10)), is_near({1, 1, 1}, 1e-3f));
}

using Models = Set;

TEST_F(Models, EachOfTheSharedOnesIsFramedAndExposed) {
    SKIP_WITHOUT_SHARED_DATA();
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(shared_data("data/models"))) {
        if (!is_model_file(entry.path())) continue;
        scene = SceneLoader().load(read_level(entry.path()));
        renderer.set_scene(scene);
        view = {.camera = choose_camera(scene, "", 1), .exposed = true};
        view.ev100 = scene.ev100 ? *scene.ev100 : metered_ev100(renderer, view, 1);
        shoot();
        const std::span depths(reinterpret_cast<const float*>(frame.depth->bytes().data()), side * side);
        EXPECT_GT(std::ranges::count_if(depths, [](float depth) { return std::isfinite(depth); }), side * side / 10)
            << entry.path();
        EXPECT_THAT(luminance(mean(frame.picture.pixels)), testing::AllOf(testing::Gt(0.02f), testing::Lt(2)))
            << entry.path();
        ++count;
    }
    EXPECT_EQ(count, 8);
}

using LightBands = DeviceTest;

TEST_F(LightBands, BandTheFogAndKeepTheShadingWithinABand) {
    const Extent size{64, 8};
    const auto fog = [](int x) { return 0.01f * std::exp2(x / 16.0f); };
    Frame frame = light_frame(size, [&](int x, int y) { return vec3(fog(x) + 0.1f * y); });
    frame.layers[Layer::Volumetric] = light_frame(size, [&](int x, int) { return vec3(fog(x)); }).picture.pixels;
    const Look look = look_of(
        "[[effect]]\ntype = 'exposure'\nstops = 2\n[[effect]]\ntype = 'light_bands'\namount = 1\ncontrast = 0.5");
    const Image result = run(look, frame);
    for (const auto& [x, band] :
         {std::pair(1, 0), std::pair(7, 0), std::pair(9, 1), std::pair(23, 1), std::pair(25, 2)}) {
        for (const int y : {0, 3, 7})
            EXPECT_THAT(result.at(x, y).r,
                        within(1e-4, 4 * (fog(x) + 0.1 * y) * std::exp2(0.5 * band) + 0.04 * std::exp2(band)));
    }
    EXPECT_THAT(build_graph(look, frame.format({})).notes, testing::IsEmpty());
    EXPECT_THAT(build_graph(look, {.size = size}).notes, testing::ElementsAre(HasSubstr("bands blurred luminance")));
}

using Resolution = DeviceTest;

TEST_F(Resolution, ALookWorksAtItsOwnAndIsStretchedToTheFrame) {
    const Frame frame = light_frame({8, 4}, [](int x, int y) { return vec3(x, y, 0); });
    const Image blocks = run(look_of("resolution = [4, 1]"), frame);
    EXPECT_THAT(vec3(blocks.at(2, 0)), is_near({2.5f, 1.5f, 0}, 0.01f));
    EXPECT_EQ(blocks.at(3, 3), blocks.at(2, 0));
    EXPECT_THAT(vec3(run(look_of("resolution = [4, 1]\nupscale = 'smooth'"), frame).at(3, 0)),
                is_near({3, 1.5f, 0}, 0.01f));
    EXPECT_THAT(vec3(run(look_of("resolution = [4, 1]\nopacity = 0.5"), frame).at(2, 0)),
                is_near({2.25f, 0.75f, 0}, 0.01f));
}

}  // namespace
}  // namespace gloam::test
