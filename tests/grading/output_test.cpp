// The HLG and log curves, output for HDR displays, dither, and the files' tags.

#include "base/file.hpp"
#include "color/transfer.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

using testing::HasSubstr;
using namespace std::string_literals;

class Output : public DeviceTest {
protected:
    glm::vec3 shown(const Look& look, glm::vec3 light, const Encoding& encoding) {
        return run(look, light_frame({1, 1}, [&](int, int) { return light; }),
                   ColorFormat{PixelFormat::Rgba32f, encoding})
            .at(0, 0);
    }
};

TEST_F(Output, GradingHlgIsAribsWithWhiteAtAHalf) {
    const std::vector<glm::vec2> rows = {{0.18, 0.212132}, {0.25, 0.25},  {1, 0.5}, {2, 0.656410},
                                         {3.179551, 0.75}, {4, 0.794623}, {12, 1}};
    const auto processor = compile({}, light_frame({1, 1}, [](int, int) { return glm::vec3(0); }),
                                   ColorFormat{PixelFormat::Rgba32f, Encoding::hlg_grading()});
    for (const glm::vec2 row : rows) {
        EXPECT_NEAR(hlg_encode(glm::vec3(row.x)).g, row.y, 1e-6);
        EXPECT_NEAR(hlg_decode(glm::vec3(row.y)).g / row.x, 1, 1e-5);
        EXPECT_NEAR(
            processor->process(light_frame({1, 1}, [&](int, int) { return glm::vec3(row.x); })).pixels.at(0, 0).g,
            row.y, 1e-5);
    }
    EXPECT_NEAR(std::log2(hlg_decode(glm::vec3(1)).g), 3.585, 1e-3);
    EXPECT_NEAR(std::log2(hlg_decode(glm::vec3(1)).g / 0.18), 6, 0.1);
}

TEST_F(Output, LogIsAcescct) {
    const glm::vec3 light(0, 0.18f, 222.861f);
    const glm::vec3 signal(0.0729055f, 0.4135884f, 1);
    EXPECT_THAT(shown({}, light, Encoding::log()), is_near(signal, 1e-5f));
    EXPECT_THAT(log_decode(signal), is_near(light, 1e-3f));
}

TEST_F(Output, PaperWhiteIsWhereTheStandardsPutIt) {
    // ITU-R BT.2408: 203 cd/m^2 is 58% in PQ and 75% in HLG, and 26 cd/m^2 is 38% in both.
    const glm::vec3 white(1);
    EXPECT_NEAR(shown({}, white, Encoding::hdr10()).g, 0.5807, 2e-4);
    EXPECT_NEAR(shown({}, white, Encoding::hlg()).g, 0.75, 2e-4);
    EXPECT_NEAR(shown({}, white * (26.0f / 203), Encoding::hlg()).g, 0.38, 3e-3);
    EXPECT_NEAR(shown({}, white, Encoding::scrgb()).g, 203.0 / 80, 1e-5);
    EXPECT_NEAR(shown({}, white, {Transfer::Pq, Primaries::Rec2020, 100}).g, 0.5081, 2e-4);
    // ITU-R BT.2087: Rec.709's red in Rec.2020.
    const glm::vec3 red = 203.0f * glm::vec3(0.6274f, 0.0691f, 0.0164f);
    EXPECT_THAT(pq_decode(shown({}, {1, 0, 0}, Encoding::hdr10())), is_near(red, 0.05f));
    EXPECT_THAT(transfer_decode(shown({}, {1, 0, 0}, Encoding::hlg()), static_cast<int>(Transfer::Hlg), 1),
                is_near(red, 0.05f));
}

TEST_F(Output, EveryCurveKeepsItsMidTonesAndRisesToThePeak) {
    const Frame ramp = light_frame({120, 1}, [](int x, int) { return glm::vec3(std::exp2(0.25f * (x - 40))); });
    const Look defaults = effect("tonemap");
    for (const std::string& curve : defaults.effects[0].type().parameter("curve").choices) {
        const Look look = effect("tonemap", "curve = '" + curve + "'");
        const Image sdr = run(look, ramp);
        const Image hdr =
            run(look, ramp, ColorFormat{PixelFormat::Rgba32f, {Transfer::ScRgb, Primaries::Rec709, 160, 800}});
        for (int x = 0; x <= 40; ++x) EXPECT_NEAR(hdr.at(x, 0).g, 2 * sdr.at(x, 0).g, 1e-5) << curve;
        for (int x = 41; x < 120; ++x) EXPECT_GE(hdr.at(x, 0).g, hdr.at(x - 1, 0).g) << curve;
        EXPECT_NEAR(80 * hdr.at(119, 0).g, 800, 2) << curve;
    }
    const Look brightened = look_of("effect = [{type = 'tonemap'}, {type = 'exposure', stops = 4}]");
    EXPECT_NEAR(80 * shown(brightened, glm::vec3(50), Encoding::scrgb()).g, 1000, 0.01);
    EXPECT_NEAR(80 * shown(effect("exposure"), glm::vec3(50), Encoding::scrgb()).g, 50 * 203, 0.01);
}

TEST_F(Output, ExpansionTakesWhiteTowardsThePeakOnlyInHdr) {
    const Look look = effect("expand_highlights", "amount = 1");
    EXPECT_NEAR(80 * shown(look, glm::vec3(1), Encoding::scrgb()).g, 1000, 0.01);
    EXPECT_NEAR(80 * shown(look, glm::vec3(0.3f), Encoding::scrgb()).g, 0.3 * 203, 0.01);
    EXPECT_THAT(shown(look, glm::vec3(1), Encoding::sdr()), is_near(glm::vec3(1)));
}

TEST_F(Output, DitherKeepsTheMeanBetweenCodesAndLeavesWholeCodes) {
    const ColorFormat dithered{PixelFormat::Rgba8, Encoding::sdr(), 8};
    const Frame frame = encoded_frame({32, 32}, [](int, int) { return glm::vec3(100.3f, 77, 254.75f) / 255.0f; });
    const Image result = run({}, frame, dithered);
    EXPECT_THAT(255.0f * mean(result), is_near({100.3f, 77, 254.75f}, 0.02f));
    EXPECT_THAT(255.0f * mean(result, {8, 8, 14, 14}), is_near({100.3f, 77, 254.75f}, 0.08f));
    EXPECT_EQ(run({}, {.picture = {result}}, dithered), result);
}

TEST(ColorTags, EveryEncodingComesBackFromItsFiles) {
    const ScratchFolder folder;
    const auto write = [&](const std::string& name, const Encoding& encoding) {
        const Storage storage = storage_for(folder / name, PixelFormat::Rgba16f, encoding);
        const Picture picture{painted({2, 2}, storage.format, [](int x, int) { return glm::vec3(0.3f, x, 0.7f); }),
                              encoding};
        write_picture(folder / name, picture);
        EXPECT_EQ(name_of(read_picture(folder / name).encoding), name_of(encoding));
        EXPECT_EQ(read_picture(folder / name).pixels, picture.pixels);
        return read_file(folder / name);
    };
    EXPECT_THAT(write("a.png", Encoding::sdr()), HasSubstr("sRGB\0"s));
    EXPECT_THAT(write("a.png", Encoding::hdr10()), HasSubstr("cICP\x09\x10\0\1"s));
    EXPECT_THAT(write("a.png", Encoding::hdr10()), HasSubstr("\x3d\x13\x40\x42\0\x98\x96\x80"s))
        << "D65 and 1000 cd/m^2";
    EXPECT_THAT(write("a.png", Encoding::hlg()), HasSubstr("cICP\x09\x12\0\1"s));
    EXPECT_THAT(write("a.png", Encoding::hlg_grading()), HasSubstr("cICP\x01\x12\0\1"s));
    EXPECT_THAT(write("a.tif", Encoding::hdr10()), HasSubstr("cicp\0\0\0\0\x09\x10\0\1"s));
    EXPECT_THAT(write("a.tif", Encoding::hlg()), HasSubstr("cicp\0\0\0\0\x09\x12\0\1"s));
    EXPECT_THAT(write("a.exr", Encoding::scrgb()), HasSubstr("whiteLuminance"));
    write("a.tif", Encoding::scrgb());
    write("a.tif", Encoding::hlg_grading());
    for (const char* name : {"a.png", "a.tif"}) {
        write(name, Encoding::log());
        EXPECT_EQ(read_picture(folder / name).pixels.format(), PixelFormat::Rgba16);
    }
    EXPECT_THAT(error_of([&] { write("a.jpg", Encoding::hdr10()); }), HasSubstr("cannot hold pq; write .png or .tif"));
    EXPECT_THAT(error_of([&] { write("a.png", Encoding::scrgb()); }), HasSubstr("cannot hold scrgb; write .exr"));
}

}  // namespace
}  // namespace gloam::test
