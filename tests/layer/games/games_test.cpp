// The layer in real games. `run`, beside this file, prepares and starts these tests.

#include <glm/geometric.hpp>

#include "base/file.hpp"
#include "base/text.hpp"
#include "layer/rig/game_test.hpp"
#include "support/pictures.hpp"

namespace gloam::test {
namespace {
using namespace std::chrono_literals;
using testing::AssertionResult;

const std::filesystem::path games = build_folder / "games";
constexpr auto loading_time = 240s;

/// The mean step in colour across the steps in depth, with the depth where `place` puts it.
double agreement(const Image& color, const Image& view, const std::function<glm::ivec2(int, int)>& place) {
    constexpr int margin = 10;
    double sum = 0;
    int edges = 0;
    for (int y = margin; y < view.size().height - margin; ++y) {
        for (int x = margin; x < view.size().width - margin; ++x) {
            if (std::abs(view.at(x - 1, y - 1).r - view.at(x + 1, y + 1).r) < 0.015f) continue;
            const glm::ivec2 a = place(x - 1, y - 1);
            const glm::ivec2 b = place(x + 1, y + 1);
            sum += glm::distance(color.at(a.x, a.y), color.at(b.x, b.y));
            ++edges;
        }
    }
    return edges < 200 ? 0 : sum / edges;
}

struct Capture {
    Image color;
    Image depth;  ///< as `debug_view` shows it; empty if there is none

    /// A game's true depth is not known, but its edges must fit the picture better than if flipped or moved.
    AssertionResult lines_up() const {
        if (depth.size().area() == 0) return testing::AssertionFailure() << "there is no depth";
        const int last = color.size().height - 1;
        const double right = agreement(color, depth, [](int x, int y) { return glm::ivec2(x, y); });
        const double flipped = agreement(color, depth, [&](int x, int y) { return glm::ivec2(x, last - y); });
        const double moved = agreement(color, depth, [](int x, int y) { return glm::ivec2(x + 6, y + 4); });
        return AssertionResult(right > 1.25 * std::max(flipped, moved))
               << "edges agree by " << right << "; flipped, by " << flipped << "; moved, by " << moved;
    }
};

void save(const std::string& name, const Image& image) {
    write_picture(games / (name + ".png"), {converted(image, PixelFormat::Rgba8), Encoding::sdr()});
}

class Games : public GameTest {
protected:
    /// Returns once the look runs.
    void launch(const std::string& environment, const std::string& command) {
        save_look(half_light + "[[effect]]\ntype = 'fog'\n");
        xdotool("mousemove 200 200");
        start(
            fmt::format("SDL_AUDIODRIVER=dummy ALSOFT_DRIVERS=null PATH=$PATH:/usr/games {} gloam run --verbose "
                        "--look look.toml {}",
                        environment, command));
        if (!eventually([&] { return AssertionResult(count("gloam: depth is") > 0); }, loading_time)) {
            fail("no depth was found");
        }
    }

    int count(const std::string& message) const {
        return std::ranges::count_if(split(errors(), '\n'),
                                     [&](const auto& line) { return line.starts_with(message); });
    }

    Capture capture(const std::string& name) {
        const auto file = screenshot("shift+Print", ".exr");
        const Image light = read_picture(file).pixels;
        Capture made{Image(light.size(), PixelFormat::Rgba32f)};
        for (int y = 0; y < light.size().height; ++y) {
            for (int x = 0; x < light.size().width; ++x) {
                made.color.set(x, y, {to_stored(light.at(x, y), Encoding::sdr()), 1});
            }
        }
        save(name + "-color", made.color);
        if (const auto metres = read_depth_layer(file)) save(name + "-depth", made.depth = depth_view(*metres));
        return made;
    }

    AssertionResult has_depth_that_lines_up(const std::string& name) {
        return eventually([&] { return capture(name).lines_up(); }, loading_time);
    }

    /// The share of the picture that a look which paints everything leaves alone, once that look runs.
    AssertionResult keeps_a_hud(const std::string& name) {
        save_look("[[effect]]\ntype = 'blend'\nmode = 'normal'\ncolor = [1, 0, 1]\n");
        return eventually([&] {
            const Image shot = read_picture(screenshot("Print", ".png")).pixels;
            save(name + "-hud", shot);
            double kept = 0;
            for (int y = 0; y < shot.size().height; ++y) {
                for (int x = 0; x < shot.size().width; ++x) kept += glm::vec3(shot.at(x, y)) != glm::vec3(1, 0, 1);
            }
            kept /= shot.size().area();
            return AssertionResult(kept > 0.005 && kept < 0.25) << kept << " of the picture is kept";
        });
    }
};

TEST_F(Games, Glmark2BesideItsShadowMap) {
    own_faults = {"parameter attachmentCount must be greater than 0", "doesn't set up VK_DYNAMIC_STATE_COLOR_BLEND"};
    launch("", "--opengl -- glmark2 --size 640x480 -b shadow:duration=600");
    EXPECT_TRUE(has_depth_that_lines_up("glmark2"));
    stop();
}

TEST_F(Games, Neverball) {
    launch("", "--opengl -- neverball");
    EXPECT_TRUE(has_depth_that_lines_up("neverball"));
    stop();
}

TEST_F(Games, SuperTuxKart) {
    launch("",
           "-- unshare -cn supertuxkart --render-driver=vulkan --windowed --screensize=800x600 --no-sound --race-now "
           "--track=lighthouse --numkarts=2");
    EXPECT_TRUE(has_depth_that_lines_up("supertuxkart"));
    EXPECT_TRUE(keeps_a_hud("supertuxkart"));
    stop();
}

TEST_F(Games, OpenArena) {
    launch("",
           "--opengl -- unshare -cn openarena +set net_enabled 0 +set r_fullscreen 0 +set r_mode 4 +set s_initsound 0 "
           "+set com_introplayed 1 +set com_maxfps 15 +devmap oa_dm1");
    ASSERT_TRUE(has_depth_that_lines_up("openarena"));
    EXPECT_TRUE(keeps_a_hud("openarena"));
    const int compiled = count("gloam: compiled");
    save_look("[[effect]]\ntype = 'blur'\nradius = 30\n");
    ASSERT_TRUE(eventually([&] { return AssertionResult(count("gloam: compiled") > compiled); }));
    save("openarena-blurred", read_picture(screenshot("Print", ".png")).pixels);

    // The weapon sways and items spin, so a still view is one whose depth is mostly the same.
    const Image view = capture("openarena").depth;
    const auto moved = [&] { return share_beyond_one_code(capture("openarena-later").depth, view); };
    tap("Home");
    screenshot("Print", ".png");  // by then the overlay is open
    xdotool("mousemove 200 117 mousedown 1 mousemove 150 117 mousemove 100 117 mouseup 1");  // the look's opacity
    xdotool("mousemove 34 90 click 1");                                                      // Save
    EXPECT_TRUE(eventually([&] { return AssertionResult(read_file(home / "look.toml").contains("opacity = 0.")); }));
    EXPECT_LT(moved(), 0.05);
    tap("Home");
    EXPECT_LT(moved(), 0.05);
    xdotool("mousemove_relative 200 0");
    EXPECT_TRUE(eventually([&] { return AssertionResult(moved() > 0.3); }));
    stop();
}

TEST_F(Games, Direct3D11WithReversedZUnderWine) {
    const std::string wine = fmt::format(
        "WINEPREFIX='{}' WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= "
        "WINE_D3D_CONFIG=renderer=vulkan",
        (games / "wine").string());
    // Wine's server leaves the process group. This ends that of the tests' own prefix, however the test ends.
    const std::shared_ptr<void> server(nullptr, [&](void*) { spawn("env " + wine + " wineserver -k")->finish(); });
    own_faults = {"VUID-VkImageCreateInfo-samples-02258", "during load with loadOp VK_ATTACHMENT_LOAD_OP_CLEAR"};
    launch(wine, fmt::format("-- wine '{}'", (games / "direct3d11.exe").string()));
    EXPECT_TRUE(eventually([&] {
        return matches(capture("direct3d11").depth, scene_depth_view({640, 400}), {.value = 1e-3f, .first_row = 0});
    }));
    tap("Escape");
    EXPECT_EQ(finish(), 0);
}

TEST_F(Games, WaylandTakesTenOfTenTaps) {
    const auto weston = spawn(
        "weston --backend=x11-backend.so --use-pixman --socket=wl --no-config --shell=kiosk-shell.so --width=500 "
        "--height=500");  // vkcube keeps its size, which the shell insists on
    ASSERT_TRUE(eventually([&] { return AssertionResult(std::filesystem::exists(home / "wl")); }));
    xdotool("search --sync --onlyvisible --class Weston windowfocus");
    launch("env -u DISPLAY WAYLAND_DISPLAY=wl", "-- vkcube-wayland");
    EXPECT_TRUE(has_depth_that_lines_up("vkcube-wayland"));
    for (int i = 0; i < 10; ++i) tap("End");
    screenshot("Print", ".png");
    EXPECT_EQ(count("gloam: the look is off"), 5);
    EXPECT_EQ(count("gloam: the look is on"), 5);
    // vkcube reuses its own semaphores early, and those are presented while the look is off.
    shim.early_semaphores = 0;
    screenshot("Print", ".png");
    stop();
}

TEST_F(Games, A32BitGame) {
    const std::string root = games / "i386";
    if (!std::filesystem::exists(root)) GTEST_SKIP() << "the 32-bit layer is not built; see gloam doctor";
    layers = "";  // they are 64-bit
    home.write("lvp.json", R"({"file_format_version": "1.0.0",
                               "ICD": {"library_path": "libvulkan_lvp.so", "api_version": "1.3.230"}})");
    launch("VK_DRIVER_FILES=$HOME/lvp.json",
           fmt::format("-- '{0}/lib/ld-linux.so.2' --library-path '{0}/lib/i386-linux-gnu:{0}/usr/lib/i386-linux-gnu' "
                       "'{0}/usr/bin/vkcube'",
                       root));
    EXPECT_TRUE(has_depth_that_lines_up("vkcube-i386"));
    stop();
}

using MangoHud = GameVariants;

TEST_P(MangoHud, TheLookIsAppliedOnce) {
    // The loader stacks implicit layers in the order of these folders.
    const std::string ours = build_folder / "share/gloam";
    const std::string folders = has("above") ? "/usr/share:" + ours : ours + ":/usr/share";
    own_faults = {"READ_AFTER_WRITE in subpass 0 for attachment 0 aspect color during load"};
    save_look(half_light);
    start_client(
        fmt::format("XDG_DATA_DIRS='{}' VK_LOADER_DEBUG=layer MANGOHUD=1 MANGOHUD_CONFIG=legacy_layout=0,fps "
                    "gloam run --look look.toml --",
                    folders));
    // The loader lists the chain from the bottom up.
    const std::size_t mango = errors().find("Insert instance layer \"VK_LAYER_MANGOHUD");
    const std::size_t gloam = errors().find("Insert instance layer \"VK_LAYER_GLOAM_look");
    ASSERT_NE(std::max(mango, gloam), std::string::npos);
    EXPECT_EQ(mango > gloam, has("above"));
    EXPECT_TRUE(shows(exposed_by(0.5f)));
    EXPECT_TRUE(shows([](const GameFrame& frame) {
        return !matches(frame.presented, exposed(frame.drawn, 0.5f), {.value = one_code, .first_row = 0});
    })) << "MangoHud does not show";
    save("mangohud-" + GetParam(), read().presented);
}

INSTANTIATE_TEST_SUITE_P(, MangoHud, testing::Values("above", "below"), GameVariants::name);

}  // namespace
}  // namespace gloam::test
