// `gloam run`, and how the layer is built and found.

#include <csignal>
#include <regex>

#include "base/file.hpp"
#include "base/text.hpp"
#include "layer/rig/game_test.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;

using Running = GameTest;

const std::filesystem::path library = build_folder / "lib/gloam/libgloam_layer.so";
const std::filesystem::path manifests = build_folder / "share/gloam/vulkan/implicit_layer.d";

TEST_F(Running, TheLayerIsNotLoadedUnlessAskedFor) {
    // As if it were installed where every program's loader finds it.
    start_client(
        fmt::format("XDG_DATA_DIRS='{}':/usr/share VK_LOADER_DEBUG=layer", (build_folder / "share/gloam").string()));
    EXPECT_THAT(errors(), HasSubstr(manifests));
    EXPECT_THAT(shell(home.path(), fmt::format("cat /proc/{}/maps", game->id())).output,
                testing::AllOf(HasSubstr("libgloam_test_shim"), testing::Not(HasSubstr("libgloam_layer"))));
    EXPECT_TRUE(untouched(0)(read()));
}

TEST_F(Running, EndsWithTheGamesStatus) {
    play(half_light);
    game->send("exit 7");
    EXPECT_EQ(finish(), 7);
    EXPECT_EQ(shell(home.path(), "gloam run -- sh -c 'kill -TERM $$'").status, 128 + SIGTERM);
}

TEST_F(Running, NamesAGameThatCannotStart) {
    const Outcome outcome = shell(home.path(), "gloam run -- ./no-such-game");
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.errors, HasSubstr("no-such-game"));
}

TEST_F(Running, PassesArgumentsOnAsTheyAre) {
    EXPECT_EQ(shell(home.path(), "gloam run -- printf '[%s]' --look 'a b' '' --").output, "[--look][a b][][--]");
}

TEST_F(Running, RemembersTheLook) {
    play(half_light);
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    ASSERT_EQ(finish(), 0);
    // From another folder, where the look's relative name means nothing.
    std::filesystem::create_directory(home / "elsewhere");
    start_client("env -C elsewhere gloam run -- env -C ..");
    EXPECT_TRUE(shows(exposed_by(0.5f)));
}

TEST_F(Running, TheGameKeepsItsLookWhenGloamRunIsKilled) {
    play(half_light);
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    kill(game->id(), SIGKILL);
    tell("draw 20");
    EXPECT_TRUE(exposed_by(0.5f)(read()));
    tell("resize 360 240");
    EXPECT_TRUE(shows(exposed_by(0.5f)));
    EXPECT_EQ(finish(), 128 + SIGKILL);
}

TEST_F(Running, TheGameDoesNotWaitForAStoppedGloamRun) {
    play(half_light);
    ASSERT_TRUE(shows(exposed_by(0.5f)));
    kill(game->id(), SIGSTOP);
    save_look(quarter_light);
    tell("resize 360 240");
    tell("draw 100");
    kill(game->id(), SIGCONT);
    EXPECT_TRUE(shows(exposed_by(0.25f)));
}

TEST(LayerLibrary, ExportsOnlyVulkansEntryPoints) {
    const Outcome symbols = shell(build_folder, fmt::format("nm -D --defined-only -j '{}'", library.string()));
    EXPECT_THAT(split(symbols.output, '\n'), testing::AllOf(testing::Contains("vkNegotiateLoaderLayerInterfaceVersion"),
                                                            testing::Each(testing::MatchesRegex("(vk[A-Za-z_]+)?"))));
}

TEST(LayerLibrary, NeedsOnlyWhatEveryContainerHas) {
    const Outcome needed =
        shell(build_folder, fmt::format("objdump -p '{}' | awk '$1 == \"NEEDED\" {{print $2}}'", library.string()));
    EXPECT_THAT(
        split(needed.output, '\n'),
        testing::AllOf(testing::Contains("libc.so.6"),
                       testing::Each(testing::MatchesRegex("((lib(c|m|dl|pthread|xcb)|ld-linux.*)\\.so\\.[0-9])?"))));
}

TEST(LayerLibrary, HasAManifestForEachArchitectureThatDoctorKnows) {
    const ScratchFolder home;
    const std::string report = shell(home.path(), "gloam doctor").output;
    int count = 0;
    for (const auto& manifest : std::filesystem::directory_iterator(manifests)) {
        const std::string text = read_file(manifest);
        std::smatch path;
        ASSERT_TRUE(std::regex_search(text, path, std::regex(R"x("library_path": *"([^"]+)")x")));
        constexpr int elf_class = 4;
        const int bits = 32 * read_file(manifests / path.str(1)).at(elf_class);
        // The loader takes only one layer of each name.
        EXPECT_THAT(text, testing::ContainsRegex(fmt::format(R"("name": "\w+{}")", bits)));
        EXPECT_THAT(report, HasSubstr(fmt::format("{}-bit layer: installed", bits)));
        ++count;
    }
    EXPECT_GE(count, 1);
    EXPECT_EQ(report.contains("layer: missing"), count < 2);
}

}  // namespace
}  // namespace gloam::test
