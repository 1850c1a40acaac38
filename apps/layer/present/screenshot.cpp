#include "present/screenshot.hpp"

#include "link/protocol.hpp"
#include "present/screen_format.hpp"

namespace gloam::layer {

void take_screenshot(FrameSlot& slot, Game& game, const ScreenshotSource& source, const std::string& extension) {
    const auto read_back = [&](gpu::ImageRef image, std::size_t pixel_bytes) {
        auto buffer = std::make_shared<gpu::Buffer>(slot.commands.device, source.size.area() * pixel_bytes,
                                                    VK_BUFFER_USAGE_TRANSFER_DST_BIT, gpu::MemoryUse::Readback);
        slot.commands.download(image, source.size, *buffer);
        return buffer;
    };
    const bool is_wide =
        source.format == VK_FORMAT_R16G16B16A16_SFLOAT || source.format == VK_FORMAT_R16G16B16A16_UNORM;
    const auto color = read_back(source.color, is_wide ? 8 : 4);
    const auto depth = source.depth.image != VK_NULL_HANDLE ? read_back(source.depth, sizeof(float)) : nullptr;

    const auto save = [&game, source, color, depth, extension,
                       folder = game.settings.text("screenshots")](Remote& remote) {
        const Image pixels = unpack(color->mapped(), source.size, source.format);
        const link::Message reply =
            remote.ask({link::request::screenshot, folder, extension,
                        link::to_text({source.size, pixels.format(), source.encoding}), link::to_text(pixels.bytes()),
                        depth ? link::to_text(depth->mapped()) : ""});
        const std::lock_guard lock(game.mutex);
        game.say("saved " + reply.at(0));
        game.detail("saved " + reply.at(0));
    };
    slot.when_finished.emplace_back([&game, save] { game.in_background(save); });
}

}  // namespace gloam::layer
