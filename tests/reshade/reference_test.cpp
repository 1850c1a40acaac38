// gloam against AcerolaFX's own pictures, by the method and bars of the outside test data's cases.csv.

#include <algorithm>
#include <cmath>

#include "base/file.hpp"
#include "base/text.hpp"
#include "effects/catalog.hpp"
#include "host/look_file.hpp"
#include "look/look_text.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

struct Case {
    std::string folder;
    int box = 0;
    double bar = 0;
};

/// The cases with a bar, or those without; or, without the data, one that reports itself as skipped.
std::vector<Case> cases(bool with_bar) {
    if (!std::filesystem::exists(shared_data("reference"))) return {{"no_data"}};
    std::vector<Case> found;
    for (const std::string& line : split(read_file(shared_data("reference/cases.csv")), '\n')) {
        const std::vector<std::string> cells = split(line, ',');
        if (!line.contains('/') || with_bar != (cells.size() > 2 && !cells[2].empty())) continue;
        found.push_back(with_bar ? Case{cells[0], std::stoi(cells[1]), std::stod(cells[2])} : Case{cells[0]});
    }
    return found;
}

std::string name_of(const testing::TestParamInfo<Case>& named) {
    std::string name = named.param.folder;
    std::ranges::replace(name, '/', '_');
    return name;
}

double psnr(const Image& a, const Image& b, int box) {
    constexpr int border = 16;
    double squares = 0;
    int count = 0;
    for (int y = border; y + box <= a.size().height - border; y += box) {
        for (int x = border; x + box <= a.size().width - border; x += box, count += 3) {
            const glm::vec3 difference = mean(a, {x, y, x + box, y + box}) - mean(b, {x, y, x + box, y + box});
            squares += difference.r * difference.r + difference.g * difference.g + difference.b * difference.b;
        }
    }
    return -10 * std::log10(squares / count);
}

class Reference : public DeviceTest, public testing::WithParamInterface<Case> {
protected:
    /// Calls `check` with the case's look, and with each input and the picture that AcerolaFX makes of it.
    static void for_each_picture(const std::function<void(const Look&, const Frame&, const Image&)>& check) {
        const std::filesystem::path folder = shared_data("reference/" + GetParam().folder);
        const Look look = load_look(folder / "preset.ini", built_in_effects()).look;
        int pictures = 0;
        for (const auto& file : std::filesystem::directory_iterator(folder)) {
            if (file.path().extension() != ".png") continue;
            SCOPED_TRACE(file.path().string());
            check(look, shared_frame("reference/inputs/" + file.path().stem().string()),
                  read_picture(file.path()).pixels);
            ++pictures;
        }
        EXPECT_GT(pictures, 0);
    }
};

TEST_P(Reference, MeetsItsBar) {
    SKIP_WITHOUT_SHARED_DATA();
    for_each_picture([&](const Look& look, const Frame& frame, const Image& theirs) {
        EXPECT_GE(psnr(run(look, frame), theirs, GetParam().box), GetParam().bar);
    });
}

INSTANTIATE_TEST_SUITE_P(AcerolaFx, Reference, testing::ValuesIn(cases(true)), name_of);

/// Cases with gloam's own noise, textures, occlusion or depth of field, whose pixels cannot match.
using ReferenceWithoutBar = Reference;

TEST_P(ReferenceWithoutBar, GivesAFiniteChangedPictureOfAboutTheSameBrightness) {
    SKIP_WITHOUT_SHARED_DATA();
    for_each_picture([&](const Look& look, const Frame& frame, const Image& theirs) {
        // An 8-bit or saturating store would hide NaN and infinity.
        Graph graph = build_graph(look, frame.format({PixelFormat::Rgba16f, Encoding::sdr()}));
        graph.images.back().saturate = false;
        const Image floats = Processor(device, services, make_plan(graph, plan_options)).process(frame).pixels;
        const glm::vec3 average = mean(floats);
        EXPECT_TRUE(std::isfinite(average.r + average.g + average.b));

        const Image ours = converted(floats, PixelFormat::Rgba8);
        EXPECT_GT(share_beyond_one_code(ours, frame.picture.pixels), 0.05);
        EXPECT_THAT(mean(ours), is_near(mean(theirs), 0.1f));
    });
}

INSTANTIATE_TEST_SUITE_P(AcerolaFx, ReferenceWithoutBar, testing::ValuesIn(cases(false)), name_of);

TEST(PublishedPresets, ImportWholeAndReadBackTheSame) {
    SKIP_WITHOUT_SHARED_DATA();
    const FrameFormat format{.size = {1920, 1080}, .depth = DepthFormat{{1920, 1080}}};
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator(shared_data("reference/acerolafx"))) {
        if (file.path().extension() != ".ini") continue;
        const auto loaded = load_look(file.path(), built_in_effects());
        EXPECT_THAT(loaded.notes, testing::Each(testing::Not(testing::HasSubstr("no translation"))));
        const Look again = parse_look(to_toml(loaded.look), "again.toml", built_in_effects());
        EXPECT_TRUE(build_graph(again, format).same_structure(build_graph(loaded.look, format))) << file.path();
        ++count;
    }
    EXPECT_EQ(count, 18);
}

using ImportedOcclusion = DeviceTest;

TEST_F(ImportedOcclusion, DarkensAboutAsMuchAsTheOriginal) {
    SKIP_WITHOUT_SHARED_DATA();
    const Frame frame = shared_frame("reference/inputs/day_island");
    const float before = mean(frame.picture.pixels).g;
    for (const std::string name : {"XeGTAO", "XeGTAO_highest"}) {
        const std::filesystem::path folder = shared_data("reference/effects/" + name);
        const float ours = before - mean(run(load_look(folder / "preset.ini", built_in_effects()).look, frame)).g;
        const float theirs = before - mean(read_picture(folder / "day_island.png").pixels).g;
        EXPECT_NEAR(ours / theirs, 1, 0.35) << name;
    }
}

}  // namespace
}  // namespace gloam::test
