#include <gmock/gmock.h>

#include <random>

#include "base/file.hpp"
#include "scene/level.hpp"
#include "support/gltf_text.hpp"
#include "support/pictures.hpp"

namespace gloam::test {
namespace {

using glm::vec3;
using testing::HasSubstr;

const std::pair<std::string, std::vector<float>> triangle = {"VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}};

class Scenes : public testing::Test {
protected:
    Scene load(const std::string& text) { return SceneLoader().load(read_level(folder.write("level.toml", text))); }
    std::string error_in(const std::string& text) {
        return error_of([&] { load("format = 1\n" + text); });
    }

    ScratchFolder folder;
};

TEST_F(Scenes, AMeshWithoutAFrameGetsFlatNormalsAndTangentsThatFollowItsTexture) {
    const Mesh card = read_model(write_card(folder, "{}")).meshes.at(0);
    ASSERT_EQ(card.indices.size(), 6);
    for (const Vertex& vertex : card.vertices) {
        EXPECT_THAT(vertex.normal, is_near({0, 0, 1}));
        EXPECT_EQ(vertex.tangent, glm::vec4(1, 0, 0, 1));
    }
    // Two triangles that share an edge, with the texture mirrored across it.
    const Mesh mirrored =
        read_model(write_gltf(folder, "m",
                              {{"VEC3", {-1, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0}},
                               {"VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}},
                               {"VEC2", {1, 1, 0, 1, 0, 0, 1, 1}}},
                              "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2},"
                              "'mode':5}]}],'nodes':[{'mesh':0}]"))
            .meshes.at(0);
    for (int corner = 0; corner < 6; ++corner) {
        const float hand = corner < 3 ? -1 : 1;
        EXPECT_EQ(mirrored.vertices[mirrored.indices[corner]].tangent, glm::vec4(hand, 0, 0, hand));
    }
}

TEST_F(Scenes, MorphsSkinsAndColoursTakeTheirDefaultPose) {
    const Model model = read_model(write_gltf(
        folder, "m",
        {triangle,
         {"VEC3", {0, 0, 2, 0, 0, 2, 0, 0, 2}},
         {"VEC4", {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}},
         {"VEC4", {1, 0, 0, 0, 0.5f, 0.5f, 0, 0, 0, 1, 0, 0}}},
        "'meshes':[{'weights':[0.25],'primitives':[{'attributes':{'POSITION':0,'COLOR_0':0,'JOINTS_0':2,'WEIGHTS_0':3},"
        "'targets':[{'POSITION':1}]}]}],'skins':[{'joints':[1,2]}],"
        "'nodes':[{'mesh':0,'skin':0,'translation':[99,0,0]},{'translation':[0,10,0],'children':[2]},{'translation':[4,"
        "0,0]}]"));
    const std::vector<Vertex>& vertices = model.meshes.at(0).vertices;
    EXPECT_EQ(model.parts.at(0).model_from_mesh, glm::mat4(1));
    EXPECT_THAT(vertices[0].position, is_near({0, 10, 0.5f}));
    EXPECT_THAT(vertices[1].position, is_near({3, 10, 0.5f}));
    EXPECT_THAT(vertices[2].position, is_near({4, 11, 0.5f}));
    EXPECT_EQ(vertices[1].color, glm::vec4(1, 0, 0, 1));
}

TEST_F(Scenes, LightsAndCamerasGoWhereTheLevelPutsTheirModel) {
    write_gltf(
        folder, "m", {triangle},
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','intensity':683,'color':[1,0.5,0],'range':7,"
        "'spot':{'outerConeAngle':0.5}}]}},'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':0.2}}],"
        "'nodes':[{'name':'eye','camera':0,'translation':[0,0,3],'extensions':{'KHR_lights_punctual':{'light':0}}}]");
    const Scene scene = load(
        "format = 1\n[[model]]\nfile = 'm.gltf'\nrotation = [0, 90, 0]\nscale = 2\nlight_scale = 0.5\n"
        "[[point_light]]\nlumens = 1000\ncolor = [1, 0, 0]\n[[area_light]]\nlumens = 3141.593\nsize = [2, 1]\n");
    ASSERT_EQ(scene.lights.size(), 3);
    EXPECT_THAT(scene.lights[0].position(), is_near({6, 0, 0}));
    EXPECT_THAT(scene.lights[0].direction(), is_near({-1, 0, 0}));
    EXPECT_THAT(scene.lights[0].intensity, is_near({341.5f, 170.75f, 0}));
    EXPECT_EQ(scene.lights[0].range, 7);
    EXPECT_NEAR(0.2126 * scene.lights[1].intensity.r, 79.577472, 1e-3);
    EXPECT_THAT(scene.lights[2].intensity, is_near(vec3(500), 1e-2f));
    EXPECT_EQ(scene.cameras.at(0).name, "eye");
    EXPECT_NEAR(scene.cameras[0].vertical_fov, 57.29578, 1e-3);
}

TEST_F(Scenes, TheDefaultLightingLetsAModelsOwnGlowShow) {
    const auto ev100_with = [&](const std::string& material) {
        return SceneLoader().load(read_level(write_card(folder, material))).ev100.value();
    };
    EXPECT_EQ(ev100_with("{}"), load_lighting("studio")->ev100);
    // 1 cd/m^2 is white at EV 0.33.
    EXPECT_NEAR(ev100_with("{'emissiveFactor':[0,1,0]}"), 0.33, 0.5);
}

TEST_F(Scenes, ABrokenModelGetsOneMessageWithItsCause) {
    const auto error_with = [&](const std::string& rest) {
        return error_of([&] { read_model(write_gltf(folder, "m", {triangle, {"SCALAR", {0, 1, 7}}}, rest)); });
    };
    const auto with_mesh = [&](const std::string& primitive) {
        return error_with("'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" + primitive + "}]}]");
    };
    EXPECT_THAT(error_with("'extensionsRequired':['KHR_draco_mesh_compression']"),
                HasSubstr("m.gltf: it requires KHR_draco_mesh_compression"));
    EXPECT_THAT(error_with("'nodes':[{'children':[1]},{'children':[0]}]"), HasSubstr("its own ancestor"));
    EXPECT_THAT(error_with("'nodes':[{'children':[0]}],'scenes':[{'nodes':[0]}]"), HasSubstr("its own ancestor"));
    EXPECT_THAT(error_with("'nodes':[{'mesh':3}]"), HasSubstr("names mesh 3"));
    EXPECT_THAT(error_with("'extras':" + std::string(100000, '[')), HasSubstr("nested"));
    EXPECT_THAT(error_with("'images':[{'uri':'gone.png'}]"), HasSubstr("gone.png"));
    EXPECT_THAT(with_mesh("'attributes':{'POSITION':0},'indices':1"), HasSubstr("uses vertex 7, but has 3"));
    EXPECT_THAT(with_mesh("'attributes':{'POSITION':5}"), HasSubstr("names accessor 5"));
    EXPECT_THAT(with_mesh("'attributes':{'POSITION':0},'material':0"), HasSubstr("names material 0"));
    EXPECT_THAT(error_of([&] { read_model(folder.write("m.glb", std::string("glTF\2\0\0\0\xff\xff", 10))); }),
                HasSubstr("truncated"));
}

TEST_F(Scenes, AModelWithAnyNumberChangedIsReadOrRefused) {
    const std::string text = read_file(write_card(folder, "{'pbrMetallicRoughness':{'metallicFactor':0}}"));
    std::mt19937 dice(1);
    int refused = 0;
    for (std::size_t at = text.find_first_of("0123456789"); at != std::string::npos;
         at = text.find_first_of("0123456789", at + 1)) {
        for (const std::string& number :
             {std::string("-1"), std::string("4294967295"), std::string("1e300"), std::to_string(dice() % 99)})
            refused += error_of([&] {
                           read_model(folder.write("m.gltf", std::string(text).replace(at, 1, number)));
                       }) != "no error"
                           ? 1
                           : 0;
    }
    EXPECT_GT(refused, 50);
}

TEST_F(Scenes, ABrokenLevelGetsItsLine) {
    EXPECT_THAT(error_in("\n[[spot_light]]\ncandella = 3"),
                HasSubstr("level.toml:4: spot_light has no key 'candella'; did you mean 'candela'"));
    EXPECT_THAT(error_in("[[spotlight]]"), HasSubstr("did you mean 'spot_light'"));
    EXPECT_THAT(error_in("[fog]\ndensity = -1"), HasSubstr("level.toml:3: 'fog.density' is -1"));
    EXPECT_THAT(error_in("[[model]]\nfile = 'gone.glb'"), HasSubstr("level.toml:2: "));
    EXPECT_THAT(error_in("[[point_light]]\nlumens = 1\ncandela = 1"), HasSubstr("not both"));
    EXPECT_THAT(error_in("[[camera]]\nposition = [1, 2]"), HasSubstr("three numbers"));
    EXPECT_THAT(error_of([&] { load("format = 2"); }), HasSubstr("update gloam"));
}

TEST_F(Scenes, TheTriangleLimitCountsEveryCopyInALevel) {
    std::string nodes = "{'mesh':0}";
    for (int i = 1; i < 1000; ++i) nodes += ",{'mesh':0}";
    write_gltf(folder, "m", {{"VEC3", std::vector<float>(std::size_t{9} * 10000)}},
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[" + nodes + "]");
    std::string models;
    for (int i = 0; i < 5; ++i) models += "[[model]]\nfile = 'm.gltf'\n";
    EXPECT_EQ(error_in(models), "no error");
    EXPECT_THAT(error_in(models + models), HasSubstr("level.toml:12: with this model, the level has more than"));
}

TEST_F(Scenes, ALevelSavedOnWindowsIsTheSame) {
    std::filesystem::create_directory(folder / "café props");
    write_gltf(folder, "café props/m", {triangle},
               "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]");
    std::string model = read_file(folder / "café props/m.gltf");
    folder.write("café props/M.GLTF",
                 "\xEF\xBB\xBF" + model.replace(model.find("café props"), 12, R"(..\\caf%C3%A9%20props\\)"));
    const Scene scene = load(
        "\xEF\xBB\xBF"
        "format = 1\r\n[[model]]\r\nfile = 'café props\\M.GLTF'\r\nposition = [0, 2, 0]\r\n");
    EXPECT_THAT(scene.bounds().high, is_near({1, 3, 0}));
}

TEST_F(Scenes, SavingALevelKeepsWhatItsAuthorWrote) {
    const std::string text =
        "format = 1\n\n# the key\n[[point_light]]\ncandela = 5  # dim\n\n[fog]\ndensity = 0.1  # thick\n\n[[probe]]\n";
    Document level = parse_document(text, "l.toml", level_schema());
    level.items[0].set("candela", 7.0f);
    level.items[1] = level.items[0];
    level.settings.set("ev100", 3.0f).set("sun.lux", 9.0f);
    EXPECT_EQ(rewrite_document(text, "l.toml", level, level_schema()),
              "format = 1\nev100 = 3\n\n[fog]\ndensity = 0.1  # thick\n\n[sun]\nlux = 9\n\n# the key\n[[point_light]]\n"
              "candela = 7  # dim\n\n[[point_light]]\ncandela = 7\n");
}

TEST_F(Scenes, EditsBesideAModelChangeItsMaterialsAndFilesAreReadAgainOnlyIfTheyChange) {
    const Level level = read_level(write_card(folder, "{'name':'paint'}"));
    SceneLoader loader;
    const auto first = loader.load(level).placements.at(0).model;
    folder.write("card.materials.toml",
                 "format = 1\n[[material]]\nname = 'paint'\nroughness = 0.25\nemissive_luminance = 40");
    const Placement edited = loader.load(level).placements.at(0);
    EXPECT_EQ(edited.model, first);
    EXPECT_EQ(edited.materials[0].roughness, 0.25f);
    EXPECT_EQ(edited.materials[0].emission, vec3(40));

    std::filesystem::last_write_time(folder / "card.bin",
                                     std::filesystem::file_time_type::clock::now() + std::chrono::hours(1));
    EXPECT_NE(loader.load(level).placements.at(0).model, first);
    folder.write("card.materials.toml", "format = 1\n[[material]]\nname = 'pant'");
    EXPECT_THAT(error_of([&] { loader.load(level); }),
                HasSubstr("card.materials.toml:2: the model has no material 'pant'; did you mean 'paint'"));
}

}  // namespace
}  // namespace gloam::test
