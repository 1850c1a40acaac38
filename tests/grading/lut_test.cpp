// The lut effect, and reading LUTs, against published numbers and OpenColorIO.

#include "color/lut.hpp"

#include <OpenColorIO/OpenColorIO.h>
#include <glm/common.hpp>

#include <random>

#include "base/file.hpp"
#include "color/transfer.hpp"
#include "io/lut_file.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {
namespace fs = std::filesystem;
namespace ocio = OCIO_NAMESPACE;

const std::string identity_rows = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n";

class Luts : public DeviceTest {
protected:
    static Look look(const fs::path& file, const std::string& keys = "space = 'linear'") {
        return effect("lut", "file = '" + file.string() + "'; " + keys);
    }

    void expect(const std::string& text, glm::vec3 in, glm::vec3 out) {
        const fs::path file = folder.write("a.cube", text);
        EXPECT_THAT(of_light(look(file), in), is_near(out, 1e-6f)) << text;
        EXPECT_THAT(read_lut(file)(in), is_near(out, 1e-6f)) << text;
    }

    /// The largest difference from OpenColorIO, in and around the LUT's range, with the cube in half floats.
    float error_against(const fs::path& file, const fs::path& oracle) {
        const auto transform = ocio::FileTransform::Create();
        transform->setSrc(fs::absolute(oracle).c_str());
        transform->setInterpolation(ocio::INTERP_BEST);
        const auto processor =
            ocio::Config::CreateRaw()->getProcessor(transform)->getOptimizedCPUProcessor(ocio::OPTIMIZATION_LOSSLESS);

        const Lut lut = read_lut(file);
        const LutTable& first = lut.curves.size > 0 ? lut.curves : lut.cube;
        std::mt19937 dice(1);
        const auto share = [&](int row) {
            return std::pow(static_cast<float>(dice() % 4096) / 4095, row % 2 == 0 ? 1.0f : 6.0f);
        };
        Frame frame = light_frame({64, 32}, [&](int, int y) {
            const glm::vec3 shares(share(y), share(y), share(y));
            return glm::mix(first.low, first.high,
                            y == 0 && file.extension() == ".cube" ? 1.4f * shares - 0.2f : shares);
        });
        frame.picture.pixels = converted(frame.picture.pixels, PixelFormat::Rgba16f);
        const Image result = run(look(file), frame);
        float error = 0;
        for (int i = 0; i < 64 * 32; ++i) {
            glm::vec3 expected = frame.picture.pixels.at(i % 64, i / 64);
            processor->applyRGB(&expected.r);
            const glm::vec3 gap = glm::abs(expected - glm::vec3(result.at(i % 64, i / 64)));
            error = std::max({error, gap.r, gap.g, gap.b});
        }
        return error;
    }

    ScratchFolder folder;
};

TEST_F(Luts, KeepDomainsAndShapersAndAreTetrahedral) {
    expect("LUT_3D_SIZE 2\nDOMAIN_MAX 2 4 8\n" + identity_rows, {1, 1, 1}, {0.5f, 0.25f, 0.125f});
    expect("LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE -1 3\n" + identity_rows, {0, 1, 5}, {0.25f, 0.5f, 1});
    expect(
        "TITLE \"with a shaper\"\nLUT_1D_SIZE 3\nLUT_1D_INPUT_RANGE 0 4\nLUT_3D_SIZE 2\n0 0 0\n.75 .75 .75\n1 1 1\n" +
            identity_rows,
        {1, 2, 3}, {0.375f, 0.75f, 0.875f});
    expect("LUT_3D_SIZE 2\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n0 0 0\n1 1 1\n", {0.25f, 0.5f, 0.75f},
           glm::vec3(0.25f));
    expect("LUT_1D_SIZE 2\n-1 0 2\n3 1 0\n", {0.75f, 0.5f, -1}, {2, 0.5f, 2});
    expect("LUT_3D_SIZE 2\nLUT_IN_VIDEO_RANGE\n" + identity_rows, {0, 1, 0}, glm::vec3(64, 940, 64) / 1023.0f);
    expect("LUT_3D_SIZE 2\nLUT_OUT_VIDEO_RANGE\n" + identity_rows, glm::vec3(64, 940, 502) / 1023.0f, {0, 1, 0.5f});
}

TEST_F(Luts, AgreeWithOpenColorIoOnOutsideFiles) {
    SKIP_WITHOUT_SHARED_DATA();
    int count = 0;
    for (const fs::path& file : fs::directory_iterator(shared_data("data/luts"))) {
        if (file.extension() != ".cube") continue;
        // OpenColorIO refuses a title beside a shaper.
        std::string text = read_file(file);
        if (file.stem() == "colour_logc_video_shaper") text.insert(0, "#");
        EXPECT_LT(error_against(file, folder.write(file.filename().string(), text)), 0.002) << file;
        ++count;
    }
    EXPECT_EQ(count, 12);
}

TEST_F(Luts, AgreeWithOpenColorIoOnItsOtherFormats) {
    const Lut grade{.cube = mapped(identity_cube(9),
                                   [](glm::vec3 c) { return glm::vec3(c.r * c.g, std::sqrt(c.g), 1 - c.b * c.r); })};
    std::vector<fs::path> files;
    for (const std::string name : {"a.3dl", "a.csp", "a.clf", "a.ctf", "a.itx", "a.lut", "a.cub"}) {
        write_lut(files.emplace_back(folder / name), grade);
        EXPECT_THAT(read_lut(folder / name)({0.3f, 0.6f, 0.9f}), is_near(grade({0.3f, 0.6f, 0.9f}), 5e-4f)) << name;
    }
    files.push_back(folder.write("a.spi1d", "Version 1\nFrom -1 3\nLength 3\nComponents 1\n{\n0\n0.9\n1\n}\n"));
    files.push_back(folder.write("a.spimtx", "0.8 0.2 0 0\n0.1 0.9 0 0\n0 0.3 0.7 0\n"));
    files.push_back(
        folder.write("a.cc",
                     "<ColorCorrection id='a'><SOPNode><Slope>1.1 1 0.9</Slope><Offset>0 0 0.02</Offset><Power>0.7 1 "
                     "1.2</Power></SOPNode><SatNode><Saturation>0.7</Saturation></SatNode></ColorCorrection>"));
    files.push_back(folder.write(
        "shaped.clf",
        "<?xml version='1.0'?>\n<ProcessList id='a' compCLFversion='3'><Log inBitDepth='32f' outBitDepth='32f' "
        "style='linToLog'><LogParams base='2' logSideSlope='0.25' linSideOffset='1'/></Log><LUT3D inBitDepth='32f' "
        "outBitDepth='32f' interpolation='tetrahedral'><Array dim='2 2 2 3'>\n" +
            identity_rows + "</Array></LUT3D></ProcessList>\n"));
    for (const fs::path& file : files) EXPECT_LT(error_against(file, file), 0.002) << file;
    EXPECT_THAT(read_lut(folder / "a.spi1d")({-1, 1, 2}), is_near({0, 0.9f, 0.95f}));
    EXPECT_THAT(read_lut(folder / "shaped.clf")({1, 3, 15}), is_near({1, 0.5f, 0.25f}));
}

TEST_F(Luts, AnIdentityShiftsNoCodeInAnySpace) {
    const Image codes = painted({256, 8}, PixelFormat::Rgba8,
                                [](int x, int y) { return glm::vec3(x, (x * (y + 1)) % 256, 255 - x) / 255.0f; });
    write_lut(folder / "a.cube", {.cube = identity_cube(33)});
    for (const std::string space : {"srgb", "hlg", "log", "linear"})
        EXPECT_EQ(run(look(folder / "a.cube", "space = '" + space + "'"), {.picture = {codes}}), codes) << space;
}

TEST_F(Luts, AreTheToneMapperInHlgAndLog) {
    // This one brings HLG's top, 12 times white, to signal 0.5.
    const fs::path halves = folder.write("a.cube", "LUT_1D_SIZE 2\n0 0 0\n.5 .5 .5\n");
    const Frame frame = light_frame({1, 1}, [](int, int) { return glm::vec3(12, 1, 100); });
    EXPECT_THAT(mean(run(look(halves, "space = 'hlg'"), frame, eight_bits)), is_near({1, 137 / 255.0f, 1}));
    EXPECT_THAT(of_light(look(halves, "space = 'log'; output_space = 'srgb'"), glm::vec3(0.18f)),
                is_near(glm::vec3(srgb_decode(0.4135884f / 2))));
    EXPECT_THAT(of_encoded(look(halves, "output_space = 'hlg'"), {1, 0.5f, 0}), is_near({1, srgb_encode(0.25f), 0}));
}

TEST_F(Luts, DecodeAfterTheLookUp) {
    write_lut(folder / "a.cube", {.cube = identity_cube(33)});
    const float dark = hlg_decode(glm::vec3(0.5f / 32)).g;
    const Frame frame = light_frame({1, 1}, [&](int, int) { return glm::vec3(dark); });
    EXPECT_NEAR(
        255 * run(look(folder / "a.cube", "space = 'hlg'"), frame, ColorFormat{PixelFormat::Rgba32f}).at(0, 0).g,
        255 * srgb_encode(dark), 0.01);
    // Between entries that were decoded first, it would be twice as bright.
    EXPECT_NEAR(255 * (srgb_encode(2 * dark) - srgb_encode(dark)), 3.2, 0.05);
}

TEST_F(Luts, AnSrgbOneCarriesHighlightsToAnHdrDisplay) {
    const Look identity = look(folder.write("a.cube", "LUT_3D_SIZE 2\n" + identity_rows), "");
    const Frame frame = light_frame({1, 1}, [](int, int) { return glm::vec3(4, 0.5f, -0.1f); });
    EXPECT_THAT(mean(run(identity, frame)), is_near({1, 0.5f, 0}));
    const ColorFormat scrgb{PixelFormat::Rgba32f, {Transfer::ScRgb, Primaries::Rec709, 80}};
    EXPECT_THAT(mean(run(identity, frame, scrgb)), is_near({4, 0.5f, -0.1f}));
}

TEST_F(Luts, TwoOfDifferentShapesShareAPass) {
    const fs::path half = folder.write("a.cube", "LUT_3D_SIZE 2\nDOMAIN_MAX 2 2 2\n" + identity_rows);
    Look both = look(half);
    both.effects.push_back(look(folder.write("b.cube", "LUT_1D_SIZE 3\n1 1 1\n0 0 0\n0 0 0\n")).effects[0]);
    both.effects.push_back(both.effects[0]);
    const Frame frame = light_frame({1, 1}, [](int, int) { return glm::vec3(0.2f); });
    EXPECT_EQ(compile(both, frame)->plan().passes.size(), 1);
    for (const bool fuse : {true, false}) {
        plan_options.fuse = fuse;
        EXPECT_THAT(mean(run(both, frame)), is_near(glm::vec3(0.4f)));
    }
}

}  // namespace
}  // namespace gloam::test
