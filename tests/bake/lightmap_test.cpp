// Atlases, seams and leaks; progress and the bake's folder.
#include <random>
#include <thread>

#include "bake/bake_folder.hpp"
#include "bake/charts.hpp"
#include "bake/test_level.hpp"
#include "base/file.hpp"
#include "color/transfer.hpp"
#include "scene/level.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;

Scene lit_by(const std::string& preset, BakeSettings settings) {
    return {.sky = {load_lighting(preset)}, .bake = settings};
}

/// The layout alone, with no light traced.
std::shared_ptr<const BakedLight> laid_out(const Scene& scene) {
    BakeControl control;
    return Baker(scene, control).snapshot();
}

bool has_overlap(const Lightmap& lightmap) {
    std::vector<bake::Corners2> triangles;
    for (const std::vector<glm::vec2>& part : lightmap.corners) {
        for (std::size_t i = 0; i < part.size(); i += 3) triangles.push_back({part[i], part[i + 1], part[i + 2]});
    }
    return bake::overlap(triangles, glm::vec2(1));
}

TEST(Atlas, ChartsFillThreeFifthsOfItWithoutOverlap) {
    std::mt19937 random(1);
    const auto any = [&] { return std::uniform_real_distribution(0.1f, 1.0f)(random); };
    Mesh crates;
    for (int i = 0; i < 40; ++i) crates = crates + box({2 * i, 0, 0}, {2 * i + any(), any(), any()});
    for (const Mesh& mesh : {sphere(1), box({0, 0, 0}, {1, 2, 3}), crates, floor_at(0, 30) + sphere(0.2f)}) {
        for (const int resolution : {0, 256}) {
            Scene scene;
            add(scene, mesh, plaster(0.5f)).bake.lightmap_resolution = resolution;
            const Lightmap lightmap = *laid_out(scene)->lightmaps[0];
            EXPECT_GE(atlas_fill(lightmap), 0.6f) << mesh.indices.size() << " indices at " << resolution;
            EXPECT_FALSE(has_overlap(lightmap));
        }
    }
}

TEST(Atlas, SampleModelsFillThreeFifthsOfIt) {
    SKIP_WITHOUT_SHARED_DATA();
    for (const char* name : {"CornellBox.glb", "marble_bust_1k.glb", "VolumetricFogExample.glb"}) {
        Scene scene = SceneLoader().load(read_level(shared_data("data/models") / name));
        EXPECT_GE(atlas_fill(*laid_out(scene)->lightmaps[0]), 0.6f) << name;
    }
}

TEST(Atlas, ASecondUvSetIsKeptUnlessItOverlaps) {
    Mesh mesh = floor_at(0, 1);
    mesh.has_second_uv = true;
    for (Vertex& vertex : mesh.vertices) vertex.uv[1] = vertex.uv[0] * 0.8f + 0.1f;
    Scene scene;
    add(scene, mesh, plaster(0.5f));
    add(scene, mesh + floor_at(1, 1), plaster(0.5f));
    const auto light = laid_out(scene);
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        EXPECT_EQ(light->lightmaps[0]->corners[0][i], mesh.vertices[mesh.indices[i]].uv[1]);
    }
    EXPECT_FALSE(has_overlap(*light->lightmaps[1]));
}

TEST(Atlas, WhatCannotFitIsRefused) {
    Scene scene{.bake = {.texels_per_metre = 1000}};
    add(scene, box({0, 0, 0}, {100, 100, 100}), plaster(0.5f));
    EXPECT_THAT(error_of([&] { laid_out(scene); }), HasSubstr("lower 'texels_per_metre'"));
    scene.placements[0].bake.lightmap_resolution = 4;
    EXPECT_THAT(error_of([&] { laid_out(scene); }), HasSubstr("the model 'model': its 6 charts do not fit"));
}

TEST(Lightmap, TheSidesOfASeamAgree) {
    Scene scene = lit_by("studio", {.texels_per_metre = 16});
    const Mesh ball = sphere(1, 12);
    add(scene, ball, plaster(0.5f));
    add(scene, floor_at(-1.2f, 4), plaster(0.5f));
    const Lightmap lightmap = *baked(scene)->lightmaps[0];
    const auto lux = [&](std::pair<int, int> edge, float along) {
        const glm::vec2 uv = glm::mix(lightmap.corners[0][edge.first], lightmap.corners[0][edge.second], along);
        return luminance(filtered(lightmap.direct, uv) + filtered(lightmap.indirect, uv));
    };
    std::map<std::pair<int, int>, std::pair<int, int>> edges;  // from vertices to corners
    int seams = 0;
    for (int from = 0; from < std::ssize(ball.indices); ++from) {
        const int to = from / 3 * 3 + (from + 1) % 3;
        edges[{ball.indices[from], ball.indices[to]}] = {to, from};
        const auto twin = edges.find({ball.indices[to], ball.indices[from]});
        if (twin == edges.end() || lightmap.corners[0][twin->second.first] == lightmap.corners[0][from]) continue;
        if (lightmap.corners[0][twin->second.first] == glm::vec2(0) || lightmap.corners[0][from] == glm::vec2(0)) {
            continue;  // at the poles, some triangles have no area
        }
        ++seams;
        for (const float along : {0.0f, 0.2f, 0.5f, 0.9f}) {
            EXPECT_NEAR(lux({from, to}, along) / lux(twin->second, along), 1, 0.02);
        }
    }
    EXPECT_GT(seams, 30);
}

TEST(Lightmap, NoLightLeaksUnderAThinWall) {
    for (const float thickness : {0.0f, 0.01f}) {
        Scene scene{.bake = {.texels_per_metre = 5}};
        add(scene, turned_over(box({-2, 0, -1}, {2, 2, 1})), plaster(0.5f));
        Material paper = plaster(0.5f);
        paper.double_sided = true;
        const Mesh wall =
            thickness > 0 ? box({0.13f, 0, -1}, {0.13f + thickness, 2, 1}) : quad({0.13f, 0, -1}, {0, 0, 2}, {0, 2, 0});
        add(scene, wall, paper);
        scene.lights = {{LightKind::Area, facing({-1, 2, 0}, {0, -1, 0}), glm::vec3(1000)}};
        const auto light = baked(scene);
        const float bright = read_at(scene, *light, 0, {-0.3f, 0, 0}).lux();
        EXPECT_GT(bright, 200);
        for (const float x : {0.141f, 0.16f, 0.2f, 0.3f}) {
            for (const float y : {0.0f, 2.0f}) EXPECT_LT(read_at(scene, *light, 0, {x, y, 0.1f}).lux(), bright / 1000);
        }
        EXPECT_GT(read_at(scene, *light, 1, {0.13f, 1, 0}).lux(), 200);
        EXPECT_EQ(read_at(scene, *light, 1, {0.13f + thickness, 1, 0}, thickness == 0).lux(), 0);
    }
}

TEST(Lightmap, BothSidesOfATwoSidedSurfaceAreLit) {
    Scene scene = lit_by("furnace", {.texels_per_metre = 4});
    scene.sky.own_sun = Sun{.lux = 1};
    Material paper = plaster(0);
    paper.double_sided = true;
    add(scene, turned_over(floor_at(0, 1)), paper);
    add(scene, floor_at(-0.5f, 100), plaster(0)).bake.lightmap_resolution = 4;
    const auto light = baked(scene);
    EXPECT_LT(read_at(scene, *light, 0, {}).lux(), 3);
    EXPECT_EQ(read_at(scene, *light, 0, {}).sun, 0);
    EXPECT_NEAR(read_at(scene, *light, 0, {}, true).lux(), 3141.6, 1);
    EXPECT_EQ(read_at(scene, *light, 0, {}, true).sun, 1);
    EXPECT_FALSE(light->lightmaps[1]->back);
}

TEST(Lightmap, TheDarkUnderACrateDoesNotSeepOut) {
    Scene scene = lit_by("furnace", {.texels_per_metre = 6});
    add(scene, floor_at(0, 4), plaster(1));
    Material exported = plaster(1);
    exported.double_sided = true;  // as Blender has it, so that the crate might be a room
    add(scene, box({-0.43f, 0, -0.55f}, {0.61f, 4, 0.48f}), exported);
    const auto light = baked(scene);
    for (const glm::vec3 foot : {glm::vec3(-0.43f, 0, 0), glm::vec3(0.61f, 0, 0), glm::vec3(0, 0, 0.48f)}) {
        EXPECT_NEAR(read_at(scene, *light, 0, foot).lux() / 3141.6f, 1, 0.05);  // all is white, so all is as bright
    }
}

class Progress : public testing::Test {
protected:
    Progress() {
        Material paper = plaster(0.7f);
        paper.double_sided = true;
        scene.sky.own_sun = Sun{.lux = 2000};
        scene.probes = {{0, 2, 0}};
        add(scene, floor_at(0, 3), plaster(0.5f));
        add(scene, floor_at(1, 1), paper);
    }

    static bool same(const BakedLight& a, const BakedLight& b) {
        const auto same_side = [](const LightmapSide& x, const LightmapSide& y) {
            return x.direct == y.direct && x.indirect == y.indirect && x.sun_mask == y.sun_mask;
        };
        return same_side(*a.lightmaps[0], *b.lightmaps[0]) && same_side(*a.lightmaps[1]->back, *b.lightmaps[1]->back) &&
               a.lightmaps[1]->corners == b.lightmaps[1]->corners && a.probes[0].direct == b.probes[0].direct &&
               a.probes[0].indirect == b.probes[0].indirect;
    }

    void bake_into_folder() {
        Baker baker(scene, control);
        while (!baker.is_done()) baker.refine();
        write_bake(folder.path(), scene, baker);
    }

    std::vector<std::string> notes_about(const Scene& changed) {
        std::vector<std::string> notes;
        read_bake(folder.path(), changed, notes);
        return notes;
    }

    Scene scene = lit_by("furnace", {.texels_per_metre = 12});
    BakeControl control;
    ScratchFolder folder;
};

TEST_F(Progress, OnlyAnotherSeedGivesAnotherBake) {
    const auto first = baked(scene);
    EXPECT_TRUE(same(*first, *baked(scene)));
    scene.bake.seed = 1;
    EXPECT_FALSE(same(*first, *baked(scene)));
}

TEST_F(Progress, ABakeThatIsStoppedAndResumedEndsTheSame) {
    scene.bake.samples = 500;
    Baker first(scene, control);
    std::jthread stopper([&] {
        while (control.progress < 0.3f) std::this_thread::yield();
        control.stop = true;
    });
    while (!control.stop) first.refine();
    write_bake(folder.path(), scene, first);
    if (!first.is_done()) {
        EXPECT_THAT(notes_about(scene), ElementsAre(HasSubstr("stopped early")));
    }
    EXPECT_THROW(Baker(scene, control), Stopped);

    control.stop = false;
    Baker second(scene, control);
    ASSERT_TRUE(resume_bake(folder.path(), second));
    EXPECT_EQ(second.samples(), first.samples());
    while (!second.is_done()) second.refine();
    EXPECT_EQ(control.progress, 1);
    EXPECT_TRUE(same(*second.snapshot(), *baked(scene)));
}

TEST_F(Progress, ThatOfAnotherLevelOrDamagedIsNotResumed) {
    Baker baker(scene, control);
    baker.refine();
    std::string progress = baker.progress();
    Scene other = scene;
    other.sky.rotation = 10;
    EXPECT_FALSE(Baker(other, control).resume(progress));
    EXPECT_FALSE(baker.resume(progress.substr(0, progress.size() / 2)));
    progress[progress.size() / 2] ^= 1;
    EXPECT_FALSE(baker.resume(progress));
}

TEST_F(Progress, AFolderGivesTheBakeBackAndSaysWhatHasChangedSince) {
    bake_into_folder();
    std::vector<std::string> notes;
    EXPECT_TRUE(same(*read_bake(folder.path(), scene, notes), *baked(scene)));

    Scene changed = scene;
    changed.ev100 = 3;
    changed.bake.seed = 5;
    add(changed, sphere(1), plaster(1)).bake.baked = false;
    EXPECT_THAT(notes_about(changed), ElementsAre());
    changed.lights.emplace_back();
    changed.placements[0].materials[0].base_color.r = 0;
    EXPECT_THAT(notes_about(changed), ElementsAre(HasSubstr("(changed: materials, lights)")));
    changed.placements[1].world_from_model[3].x = 1;
    const auto moved = read_bake(folder.path(), changed, notes);
    EXPECT_TRUE(moved->lightmaps[0]);
    EXPECT_FALSE(moved->lightmaps[1]);
}

TEST_F(Progress, AFolderLosesOnlyItsOwnOldFilesAndRefusesDamage) {
    bake_into_folder();
    folder.write("notes.txt", "mine");
    ASSERT_TRUE(std::filesystem::exists(folder / "2.back.direct.exr"));
    scene.placements.pop_back();
    bake_into_folder();
    EXPECT_FALSE(std::filesystem::exists(folder / "2.back.direct.exr"));
    EXPECT_EQ(read_file(folder / "notes.txt"), "mine");

    folder.write("1.uv.bin", "short");
    EXPECT_THAT(error_of([&] { notes_about(scene); }), HasSubstr("1.uv.bin: it is damaged"));
    folder.write("bake.toml", "format = 2");
    EXPECT_THAT(error_of([&] { bake_into_folder(); }), HasSubstr("format"));
    EXPECT_EQ(read_file(folder / "bake.toml"), "format = 2");
}

}  // namespace
}  // namespace gloam::test
