#include "effects/catalog.hpp"
#include "host/look_file.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {

/// The caller's side of the runtime: an image of its own that is both input and output.
class BorrowedDevice : public DeviceTest {
protected:
    gpu::Pipeline make(const Look& look, const gpu::PipelineOptions& options) {
        return {device.device(), services, make_plan(build_graph(look, frame.format(eight_bits)), plan_options),
                options};
    }

    Image run_in_place(const Look& look, gpu::OutputMode mode) {
        const VkImageUsageFlags storage = mode == gpu::OutputMode::InPlace ? VK_IMAGE_USAGE_STORAGE_BIT : 0;
        const gpu::Texture image(device.device(), size, VK_FORMAT_R8G8B8A8_UNORM, usage | storage);
        const gpu::Buffer upload(device.device(), frame.picture.pixels.bytes());
        const gpu::Buffer readback(device.device(), size.area() * 4, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                   gpu::MemoryUse::Readback);
        gpu::Pipeline pipeline = make(look, {.output_mode = mode});
        device.run([&](const gpu::Commands& commands) {
            // Three frames in flight, of which the last is kept.
            for (int i = 0; i < 3; ++i) {
                commands.upload(upload, image);
                pipeline.record(commands.handle, {.color = image.ref(), .output = image.ref()}, {});
            }
            commands.download(image.ref(), size, readback);
        });
        Image result(size, PixelFormat::Rgba8);
        std::ranges::copy(readback.mapped(), result.bytes().begin());
        return result;
    }

    static constexpr Extent size{160, 90};
    static constexpr VkImageUsageFlags usage =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    Frame frame{sample_frame(size, false).picture};
};

TEST_F(BorrowedDevice, InputAndOutputMayBeOneImageWithOrWithoutStorage) {
    for (const Look& look :
         {load_look("photo", built_in_effects()).look, effect("bloom"), effect("blend", "texture = 'paper'")}) {
        const Image expected = run(look, frame);
        EXPECT_TRUE(run_in_place(look, gpu::OutputMode::InPlace) == expected);
        EXPECT_TRUE(run_in_place(look, gpu::OutputMode::Copy) == expected);
    }
}

TEST_F(BorrowedDevice, FramesInFlightAreCountedAndMakeNoDeviceObjects) {
    const gpu::Texture image(device.device(), size, VK_FORMAT_R8G8B8A8_UNORM, usage | VK_IMAGE_USAGE_STORAGE_BIT);
    gpu::Device borrowed = device.device();
    gpu::Pipeline pipeline(borrowed, services,
                           make_plan(build_graph(effect("bloom"), frame.format(eight_bits)), plan_options),
                           {.frames_in_flight = 2, .output_mode = gpu::OutputMode::InPlace});
    // Calling any of these from here on would crash the test.
    borrowed.AllocateMemory = nullptr;
    borrowed.AllocateDescriptorSets = nullptr;
    borrowed.CreateBuffer = nullptr;
    borrowed.CreateImageView = nullptr;
    borrowed.QueueSubmit = nullptr;
    borrowed.WaitForFences = nullptr;

    const gpu::FrameImages images{.color = image.ref(), .output = image.ref()};
    for (gpu::FrameNumber last = 2; last <= 6; last += 2) {
        device.run([&](const gpu::Commands& commands) {
            commands.initialize(image);
            pipeline.record(commands.handle, images, {});
            EXPECT_EQ(pipeline.record(commands.handle, images, {}, gpu::Timing::Passes), last);
            EXPECT_THAT(error_of([&] { pipeline.record(commands.handle, images, {}); }),
                        testing::HasSubstr("2 frames are in flight"));
        });
        pipeline.finished(last);
        EXPECT_EQ(pipeline.milliseconds(last).size(), pipeline.plan().passes.size());
    }
}

TEST_F(BorrowedDevice, MovingASliderCompilesNothing) {
    const Frame grey = light_frame({1, 1}, [](int, int) { return glm::vec3(0.25f); });
    const auto processor = compile(effect("color_correction"), grey);
    const FrameFormat format = processor->plan().graph.format;
    EXPECT_NEAR(processor->process(grey).pixels.at(0, 0).g, 0.25, 1e-5);
    const int compilations = services.compilations();
    ASSERT_TRUE(processor->update(build_graph(effect("color_correction", "exposure = 2"), format)));
    EXPECT_NEAR(processor->process(grey).pixels.at(0, 0).g, 1, 1e-5);
    EXPECT_EQ(services.compilations(), compilations);
    EXPECT_FALSE(processor->update(build_graph(effect("color_correction", "clip = 'black'"), format)));
}

}  // namespace
}  // namespace gloam::test
