// gloam against AcerolaFX's own pictures, by the method and bars of the outside test data's cases.csv.

#include <regex>

#include "base/file.hpp"
#include "base/text.hpp"
#include "effects/catalog.hpp"
#include "host/look_file.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

struct Case {
    std::string folder;
    int box = 0;
    double bar = 0;
};

/// The cases with a bar; or, without the data, one that reports itself as skipped.
std::vector<Case> cases() {
    const std::regex translated(
        "effects/(AutoExposure|Blend|Bloom|ColorCorrection|Fog|Gamma|Sharpness|StartEnd|Tonemapping).*|presets/"
        "Gameplay.*");
    if (!std::filesystem::exists(shared_data("reference"))) return {{"no_data"}};
    std::vector<Case> found;
    for (const std::string& line : split(read_file(shared_data("reference/cases.csv")), '\n')) {
        const std::vector<std::string> cells = split(line, ',');
        if (cells.size() == 3 && !cells[2].empty() && std::regex_match(cells[0], translated))
            found.push_back({cells[0], std::stoi(cells[1]), std::stod(cells[2])});
    }
    return found;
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

class Reference : public DeviceTest, public testing::WithParamInterface<Case> {};

TEST_P(Reference, MeetsItsBar) {
    SKIP_WITHOUT_SHARED_DATA();
    const std::filesystem::path folder = shared_data("reference/" + GetParam().folder);
    const Look look = load_look(folder / "preset.ini", built_in_effects()).look;
    int pictures = 0;
    for (const std::string name : {"day_island", "indoor_mine"}) {
        if (!std::filesystem::exists(folder / (name + ".png"))) continue;
        const Image result = run(look, shared_frame("reference/inputs/" + name));
        EXPECT_GE(psnr(result, read_picture(folder / (name + ".png")).pixels, GetParam().box), GetParam().bar) << name;
        ++pictures;
    }
    EXPECT_GT(pictures, 0);
}

INSTANTIATE_TEST_SUITE_P(AcerolaFx, Reference, testing::ValuesIn(cases()), [](const auto& named) {
    return std::regex_replace(named.param.folder, std::regex("/"), "_");
});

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
