// Damaged and hostile files. fuzz/run searches further, with the same parsers and seeds.

#include <sys/stat.h>

#include <array>
#include <random>

#include "base/error.hpp"
#include "fuzz/parsers.hpp"
#include "io/image_file.hpp"
#include "support/gltf_text.hpp"
#include "support/shell_test.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;

std::string damaged(std::string bytes, std::mt19937& random) {
    constexpr std::array words = {"-1", "0", "9", "99999999999", "1e39", "nan", "\"", "[", "}", ",", "\n", "\xff"};
    const std::size_t at = random() % bytes.size();
    const std::size_t length = 1 + random() % 8;
    switch (random() % 5) {
        case 0: return bytes.substr(0, at);
        case 1: return bytes.erase(at, length);
        case 2: return bytes.insert(at, bytes.substr(random() % bytes.size(), 4 * length));
        case 3:
            return bytes.replace(std::min(bytes.find_first_of("0123456789", at), bytes.size() - 1), 1,
                                 words[random() % words.size()]);
        default: bytes[at] = static_cast<char>(bytes[at] ^ 1 << random() % 8); return bytes;
    }
}

using BrokenFiles = ShellTest;

TEST_F(BrokenFiles, AreReadOrGiveAnErrorThatNamesTheFile) {
    for (const fuzz::Parser& parser : fuzz::parsers()) {
        SCOPED_TRACE(parser.name);
        const std::vector<std::string> seeds = parser.seeds(folder / parser.name);
        for (const std::string& seed : seeds) EXPECT_EQ(parser.error_for(seed, folder.path()), "");
        int refused = 0;
        for (unsigned round = 0; round < 300; ++round) {
            std::mt19937 random(round);
            const std::string error = parser.error_for(damaged(seeds[round % seeds.size()], random), folder.path());
            if (error.empty()) continue;
            ++refused;
            ASSERT_THAT(error, HasSubstr(parser.name)) << "round " << round;
        }
        EXPECT_GT(refused, 30);
    }
}

TEST_F(BrokenFiles, WhatTheFuzzerFound) {
    const auto error = [&](std::string_view name, const std::string& bytes) {
        return std::ranges::find(fuzz::parsers(), name, &fuzz::Parser::name)->error_for(bytes, folder.path());
    };
    for (const std::string line : {"é = 1", "opacity = 1é", "[.", "opacity = [1, }"})
        EXPECT_THAT(error("look.toml", "format = 1\n" + line), HasSubstr("look.toml:2: ")) << line;
    EXPECT_EQ(error("look.toml", "format = 1\ndescription = \"\"\"a \\\n é\"\"\""), "");
}

TEST_F(BrokenFiles, APipeOrDeviceThatAFileNamesIsNeverRead) {
    for (const char* name : {"pipe.cube", "pipe.png", "pipe.glsl", "pipe.glb", "pipe.hdr"})
        mkfifo((folder / name).c_str(), 0600);
    const auto expect_refused = [&](const std::string& arguments) {
        EXPECT_THAT(errors_of("timeout 60 gloam " + arguments), HasSubstr("not a regular file")) << arguments;
    };
    for (const char* effect : {"{type = 'lut', file = 'pipe.cube'}", "{type = 'blend', texture = 'pipe.png'}",
                               "{type = 'blend', texture = '/dev/zero'}", "{type = 'pipe.glsl'}"}) {
        write_look("look", effect);
        expect_refused("explain look.toml");
    }
    for (const std::string level : {"[[model]]\nfile = 'pipe.glb'", "lighting = 'pipe.hdr'"}) {
        folder.write("level.toml", "format = 1\n" + level);
        expect_refused("render level.toml -o out.png");
    }
    write_card(folder, "{}", ",'images':[{'uri':'pipe.png'}]");
    expect_refused("render card.gltf -o out.png");
}

TEST_F(BrokenFiles, TextInThemStaysText) {
    write_card(folder, "{}", ",'images':[{'uri':'$(touch ran).png'}]");
    EXPECT_THAT(errors_of("gloam render card.gltf -o out.png"), HasSubstr("$(touch ran).png: no such file"));
    write_look("look", R"({type = "tint", name = "../out */ marker"})");
    EXPECT_EQ(output_of("gloam explain look.toml --glsl | sed -n '/#version/,$p' | grep -c marker || true"), "0\n");
    write_picture(folder / "in.png", {Image({4, 4}, PixelFormat::Rgba8), Encoding::sdr()});
    EXPECT_EQ(output_of("gloam apply in.png --look look.toml -o out.png --dump steps; ls steps"),
              "01_.._out *_ marker.png\n");
    EXPECT_FALSE(std::filesystem::exists(folder / "ran"));
}

}  // namespace
}  // namespace gloam::test
