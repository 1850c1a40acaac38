// The shared library, through its public headers.

#include <gloam/gloam.hpp>

#include <numbers>
#include <thread>

#include "effects/catalog.hpp"
#include "host/look_file.hpp"
#include "support/device_test.hpp"
#include "support/program.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;

api::Look parsed(const std::string& effects, const std::string& top = "", const std::string& origin = "look") {
    return api::Look::parse("format = 1\n" + top + "\neffect = [" + effects + "]", origin).value();
}

std::string failure(const auto& result) {
    return result ? "no error" : result.error();
}

std::string failure(gloam_error* error) {
    const std::string message = gloam_error_message(error);
    gloam_error_free(error);
    return message;
}

/// An engine's side, under validation.
class Library : public DeviceTest {
protected:
    api::Result<api::Renderer> create(const api::Look& look, api::RendererInfo info) const {
        info.cache_folder = "";
        return api::Renderer::create(handles, look, info);
    }

    gpu::Texture texture(const Image& pixels, VkFormat format = VK_FORMAT_UNDEFINED) {
        VkImageUsageFlags usage =
            VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
        if (format == VK_FORMAT_UNDEFINED) usage |= VK_IMAGE_USAGE_STORAGE_BIT;
        gpu::Texture made(device.device(), pixels.size(),
                          format != VK_FORMAT_UNDEFINED ? format : gpu::to_vulkan(pixels.format()), usage);
        const gpu::Buffer staging(device.device(), pixels.bytes());
        device.run([&](const gpu::Commands& commands) { commands.upload(staging, made); });
        return made;
    }

    gpu::Texture flat(glm::vec3 color, Extent size = {4, 4}) {
        return texture(painted(size, PixelFormat::Rgba32f, [=](int, int) { return color; }));
    }

    static gloam_image of(const gpu::Texture& texture) {
        return {texture.ref().image, texture.ref().view, texture.ref().layout};
    }

    Image draw(api::Renderer& renderer, api::Frame frame, const gpu::Texture& output,
               PixelFormat format = PixelFormat::Rgba32f) {
        Image result(output.size(), format);
        const gpu::Buffer readback(device.device(), result.bytes().size(), VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                   gpu::MemoryUse::Readback);
        frame.output = of(output);
        uint64_t number = 0;
        device.run([&](const gpu::Commands& commands) {
            number = renderer.record(commands.handle, frame).value();
            commands.download(output.ref(), output.size(), readback);
        });
        renderer.finished(number);
        std::ranges::copy(readback.mapped(), result.bytes().begin());
        return result;
    }

    glm::vec3 first_pixel(api::Renderer& renderer, const api::Frame& frame) {
        return draw(renderer, frame, flat({})).at(0, 0);
    }

    static constexpr api::RendererInfo floats{.width = 4, .height = 4, .input_format = {VK_FORMAT_R32G32B32A32_SFLOAT}};
    // The instance is a stand-in, which only the engine's own function understands.
    api::Device handles{reinterpret_cast<VkInstance>(&device), device.info().handle, device.device().handle,
                        [](VkInstance owner, const char* name) {
                            return reinterpret_cast<OwnDevice*>(owner)->instance().function<PFN_vkVoidFunction>(name);
                        }};
};

TEST_F(Library, AnEngineGetsTheProgramsPixels) {
    const Frame frame = sample_frame({64, 36}, false);
    const Image expected = run(load_look("film", built_in_effects()).look, frame);
    const gpu::Texture depth = texture(*frame.depth);
    const Camera& camera = frame.state.camera;
    for (const auto& [format, output] : {std::pair(VK_FORMAT_R8G8B8A8_UNORM, GLOAM_OUTPUT_IN_PLACE),
                                         std::pair(VK_FORMAT_R8G8B8A8_SRGB, GLOAM_OUTPUT_COPY)}) {
        const gpu::Texture color =
            texture(frame.picture.pixels, output == GLOAM_OUTPUT_COPY ? format : VK_FORMAT_UNDEFINED);
        auto renderer =
            create(api::Look::load("film").value(),
                   {.width = 64, .height = 36, .input_format = {format}, .output = output, .depth = GLOAM_DEPTH_METRES})
                .value();
        const Image result =
            draw(renderer,
                 {.color = of(color), .depth = of(depth), .camera = {camera.vertical_fov, camera.near, camera.far}},
                 color, PixelFormat::Rgba8);
        EXPECT_LT(share_beyond_one_code(result, expected), 0.001) << format;
    }
}

TEST_F(Library, ParametersChangeByNameHandleAndBlend) {
    api::Look look = parsed("{type = 'exposure', name = 'eye'}, {type = 'tint', color = 1}");
    const api::Look dusk = parsed("{type = 'exposure', stops = -4}, {type = 'tint', color = [1, 0.2, 0.6]}");
    const api::Look original = look;
    auto renderer = create(look, floats).value();
    const gpu::Texture white = flat(glm::vec3(1));
    const auto shown = [&](const api::Look& next) {
        EXPECT_EQ(failure(renderer.update(next)), "no error");
        return first_pixel(renderer, {.color = of(white)});
    };
    ASSERT_TRUE(look.set("eye.stops", 1));
    EXPECT_THAT(shown(look), is_near({2, 2, 2}));
    ASSERT_TRUE(look.set(look.find("tint.color").value(), std::array{0.5f, 0.25f, 1.0f}));
    EXPECT_THAT(shown(look), is_near({1, 0.5f, 2}));
    EXPECT_THAT(shown(api::Look::blend(original, dusk, 0.5f).value()), is_near({0.25f, 0.15f, 0.2f}));

    EXPECT_THAT(failure(look.set("eye.stop", 1)), HasSubstr("did you mean 'stops'"));
    EXPECT_THAT(failure(look.set("eye.stops", NAN)), HasSubstr("stops"));
    EXPECT_THAT(failure(look.set(api::Parameter{7, 0}, 1)), HasSubstr("another look"));
    EXPECT_THAT(failure(api::Look::blend(look, parsed("{type = 'exposure'}, {type = 'fog'}"), 0)),
                HasSubstr("effect 2 is tint in one and fog in the other"));
    EXPECT_THAT(failure(renderer.update(parsed("{type = 'gamma'}"))), HasSubstr("needs a new renderer"));
    EXPECT_THAT(shown(look), is_near({1, 0.5f, 2}));
}

TEST_F(Library, OptionalImagesAndTheCameraReachTheLook) {
    const ScratchFolder folder;
    folder.write("all.glsl", R"(/* gloam
        purpose = "Shows its inputs."
        stage = "pixel"
        depth = true
        normals = true
        albedo = true
        volumetric = true
        */
        vec3 effect(float depth, vec3 normals, vec3 albedo, vec3 volumetric) {
            return vec3(depth + frame.time, normals.y + albedo.r, volumetric.b);
        })");
    const api::Look look = parsed("{type = 'all.glsl'}", "", folder / "look.toml");
    api::RendererInfo info = floats;
    info.depth = GLOAM_DEPTH_RAW;
    info.depth_width = info.depth_height = 2;
    EXPECT_THAT(failure(create(look, info)), HasSubstr("albedo"));
    info.has_normals = info.has_albedo = info.has_volumetric_light = true;
    auto renderer = create(look, info).value();
    const std::array images = {flat(glm::vec3(1)), flat(glm::vec3(0.9f), {2, 2}), flat({0, 0.6f, 0.8f}),
                               flat({0.25f, 0, 0}), flat({0, 0, 0.5f})};
    api::Frame frame{.color = of(images[0]),
                     .depth = of(images[1]),
                     .normals = of(images[2]),
                     .albedo = of(images[3]),
                     .volumetric_light = of(images[4]),
                     .camera = {.near_plane = 1, .far_plane = 9},
                     .time = 100};
    EXPECT_THAT(first_pixel(renderer, frame), is_near({105, 0.85f, 0.5f}, 1e-3f));

    frame.albedo = {};
    frame.output = of(images[3]);
    device.run([&](const gpu::Commands& commands) {
        EXPECT_THAT(failure(renderer.record(commands.handle, frame)), HasSubstr("albedo lacks a view"));
    });
}

TEST_F(Library, ExposureAdaptsOverTimeAndSettlesAtACut) {
    auto renderer = create(parsed("{type = 'auto_exposure', speed_up = 2}"), floats).value();
    const gpu::Texture dim = flat(glm::vec3(1));
    const gpu::Texture bright = flat(glm::vec3(16));
    EXPECT_NEAR(first_pixel(renderer, {.color = of(dim)}).g, 0.18, 1e-4);
    EXPECT_NEAR(first_pixel(renderer, {.color = of(bright), .time = 0.5}).g, 0.18 * std::exp2(4 / std::numbers::e),
                1e-3);
    EXPECT_NEAR(first_pixel(renderer, {.color = of(bright), .time = 0.6, .cut = true}).g, 0.18, 1e-4);
}

TEST_F(Library, AnEngineMayDrawAtTheLooksResolution) {
    const api::Look look = parsed("{type = 'exposure', stops = 1}", "resolution = [2, 2]");
    api::RendererInfo info = floats;
    info.input_width = look.resolution().width;
    info.input_height = look.resolution().height;
    auto renderer = create(look, info).value();
    const gpu::Texture input =
        texture(painted({2, 2}, PixelFormat::Rgba32f, [](int x, int y) { return glm::vec3(x, y, 1); }));
    EXPECT_TRUE(draw(renderer, {.color = of(input)}, flat({})) ==
                painted({4, 4}, PixelFormat::Rgba32f, [](int x, int y) { return glm::vec3(x & 2, y & 2, 2); }));
}

TEST(LibraryHash, IsOfWhatDecidesThePicture) {
    const ScratchFolder folder;
    const auto hash = [&](const std::string& effects) {
        return parsed(effects, "", folder / "look.toml").hash().value();
    };
    // printf 'gloam look 1\n[exposure]\nstops=1.5\n' | sha256sum
    const std::string known = "87cbaaa606803200eae0db24733ca76cb942b9234171dc2b57d67eeea7d28a17";
    EXPECT_EQ(hash("{type = 'exposure', stops = 1.5}"), known);
    EXPECT_EQ(hash("{stops = 15e-1, name = 'x', type = 'exposure', enabled = true}, {type = 'fog', enabled = false}"),
              known);
    EXPECT_NE(hash("{type = 'exposure', stops = 1.5001}"), known);
    folder.write("look.toml",
                 "\xef\xbb\xbf# night\r\nformat = 1\r\n[[effect]]\r\ntype = 'exposure'\r\nstops = 1.5\r\n");
    EXPECT_EQ(shell(folder.path(), "gloam looks --hash look.toml").output, known + '\n');

    folder.write("a.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    folder.write("b.cube", "LUT_1D_SIZE 2\r\n0 0 0\r\n1 1 1\r\n");
    const std::string graded = hash("{type = 'lut', file = 'a.cube'}");
    EXPECT_EQ(hash("{type = 'lut', file = 'b.cube'}"), graded);
    folder.write("a.cube", "LUT_1D_SIZE 2\n0.5 0.5 0.5\n1 1 1\n");
    EXPECT_NE(hash("{type = 'lut', file = 'a.cube'}"), graded);
}

TEST(LibraryInC, PixelsInMemoryOnSeveralThreads) {
    gloam_look* look = nullptr;
    ASSERT_EQ(gloam_look_parse("format = 1\neffect = [{type = 'fog', falloff = 'linear', density = 0.1, color = 1}]",
                               nullptr, &look),
              nullptr);
    const auto fogged = [look](float metres) {
        // Two rows of one pixel, with padding between them.
        std::array<float, 12> rows = {0, 0, 0, 0.25f, 7, 7, 7, 7, 0, 0, 0, 1};
        const std::array depth = {metres, 10.0f};
        const gloam_pixels pixels{.width = 1,
                                  .height = 2,
                                  .input = rows.data(),
                                  .input_format = {VK_FORMAT_R32G32B32A32_SFLOAT},
                                  .input_stride = 32,
                                  .output = rows.data(),
                                  .output_stride = 32,
                                  .depth = depth.data()};
        EXPECT_EQ(failure(gloam_apply(look, &pixels)), "");
        const float fog = metres / 10;
        EXPECT_THAT(rows, testing::Pointwise(testing::FloatNear(1e-5f),
                                             std::array<float, 12>{fog, fog, fog, 0.25f, 7, 7, 7, 7, 1, 1, 1, 1}));
    };
    {
        const std::array threads = {std::jthread(fogged, 2), std::jthread(fogged, 5)};
    }
    gloam_look_free(look);
}

TEST(LibraryInC, ErrorsAreReturnedAndNothingIsPrinted) {
    const ScratchFolder folder;
    folder.write("bad.3dl", "0 512 1023\n1 2 3\n");
    testing::internal::CaptureStderr();
    gloam_look* look = nullptr;
    EXPECT_THAT(failure(gloam_look_load("foto", &look)), HasSubstr("did you mean 'photo'"));
    EXPECT_THAT(failure(gloam_look_parse("format = 1\n[[effect]\n", "mine.toml", &look)), HasSubstr("mine.toml:2"));
    EXPECT_EQ(look, nullptr);
    EXPECT_THAT(failure(gloam_look_load(nullptr, &look)), HasSubstr("NULL"));

    ASSERT_EQ(
        gloam_look_parse("format = 1\neffect = [{type = 'lut', file = 'bad.3dl'}]", (folder / "a").c_str(), &look),
        nullptr);
    uint32_t pixel = 42;
    gloam_pixels pixels{
        .width = 1, .height = 100000, .input = &pixel, .input_format = {VK_FORMAT_R8G8B8A8_UNORM}, .output = &pixel};
    EXPECT_THAT(failure(gloam_apply(look, &pixels)), HasSubstr("from 1 to 16384"));
    pixels.height = 1;
    EXPECT_THAT(failure(gloam_apply(look, &pixels)), HasSubstr("bad.3dl"));
    EXPECT_EQ(pixel, 42);
    gloam_renderer* renderer = nullptr;
    const gloam_device device{};
    const gloam_renderer_info info{};
    EXPECT_THAT(failure(gloam_renderer_create(&device, look, &info, &renderer)), HasSubstr("the device lacks"));
    gloam_look_free(look);
    EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::AnyOf("", testing::StartsWith("WARNING: lavapipe")));
}

}  // namespace
}  // namespace gloam::test
