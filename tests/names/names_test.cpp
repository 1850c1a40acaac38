#include "gpu/names.hpp"

#include "base/text.hpp"
#include "render/renderer.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {
using namespace testing;

/// What a capture tool would be told. Vulkan's functions carry no pointer of ours, so it is a global.
struct Capture {
    std::multimap<VkObjectType, std::string> names;
    std::vector<std::string> open_labels;
    std::vector<std::string> dispatches;  ///< the labels around each
    PFN_vkCmdDispatch dispatch = nullptr;
} capture;

class Names : public DeviceTest {
protected:
    Names() {
        capture = {.dispatch = functions.CmdDispatch};
        EXPECT_NE(functions.SetDebugUtilsObjectNameEXT, nullptr);
        functions.SetDebugUtilsObjectNameEXT = [](VkDevice, const VkDebugUtilsObjectNameInfoEXT* info) {
            capture.names.emplace(info->objectType, info->pObjectName);
            return VK_SUCCESS;
        };
        functions.CmdBeginDebugUtilsLabelEXT = [](VkCommandBuffer, const VkDebugUtilsLabelEXT* label) {
            capture.open_labels.emplace_back(label->pLabelName);
        };
        functions.CmdEndDebugUtilsLabelEXT = [](VkCommandBuffer) { capture.open_labels.pop_back(); };
        functions.CmdDispatch = [](VkCommandBuffer commands, std::uint32_t x, std::uint32_t y, std::uint32_t z) {
            capture.dispatches.push_back(joined(capture.open_labels, " > "));
            capture.dispatch(commands, x, y, z);
        };
    }

    gpu::Device& functions = const_cast<gpu::Device&>(device.device());
};

TEST_F(Names, EveryPassOfALookIsLabelledAndItsObjectsAreNamed) {
    const Frame frame = light_frame({32, 32}, [](int, int) { return glm::vec3(1); });
    const auto processor = compile(effect("blur"), frame);
    processor->process(frame);

    std::vector<std::string> expected;
    for (const Pass& pass : processor->plan().passes) {
        expected.push_back("gloam look > " + pass.label);
        EXPECT_THAT(capture.names, Contains(Pair(VK_OBJECT_TYPE_PIPELINE, pass.label)));
    }
    EXPECT_EQ(capture.dispatches, expected);
    EXPECT_THAT(capture.open_labels, IsEmpty());
    EXPECT_THAT(capture.names, Contains(Pair(VK_OBJECT_TYPE_IMAGE, "load")));
}

TEST_F(Names, TheRenderersPassesAndImagesHaveThemToo) {
    Renderer(device, services).render({}, {{8, 8}});
    EXPECT_THAT(capture.dispatches, IsSupersetOf({"gloam scene > lighting", "gloam scene > averaging"}));
    EXPECT_THAT(capture.open_labels, IsEmpty());
    EXPECT_THAT(capture.names,
                IsSupersetOf({Pair(VK_OBJECT_TYPE_IMAGE, "shadow atlas"), Pair(VK_OBJECT_TYPE_IMAGE, "G-buffer 0"),
                              Pair(VK_OBJECT_TYPE_PIPELINE, "lighting")}));
}

TEST_F(Names, ABorrowedDeviceIsNotAskedForThem) {
    const gpu::Device borrowed(functions.handle, functions.find_function, functions.properties, functions.memory);
    EXPECT_EQ(borrowed.SetDebugUtilsObjectNameEXT, nullptr);
    EXPECT_EQ(borrowed.CmdBeginDebugUtilsLabelEXT, nullptr);
    const gpu::Pipeline pipeline(borrowed, services, make_plan(build_graph(effect("gamma"), {.size = {8, 8}}), {}));
    const gpu::Label label({borrowed, VK_NULL_HANDLE}, "nothing");
    EXPECT_THAT(capture.names, IsEmpty());
}

}  // namespace
}  // namespace gloam::test
