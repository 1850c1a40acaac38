#pragma once

// What crosses between the public API and the rest of gloam.

#include <gloam/gloam.hpp>

#include "base/camera.hpp"
#include "graph/frame_format.hpp"
#include "look/look.hpp"

namespace gloam::api {

struct [[gnu::visibility("hidden")]] Look::Data : gloam::Look {};

/// What `action` returns, or the message of whatever it throws.
template <class Action>
auto guarded(const Action& action) noexcept -> Result<std::invoke_result_t<Action>> {
    try {
        try {
            if constexpr (std::is_void_v<std::invoke_result_t<Action>>) {
                action();
                return {};
            } else {
                return action();
            }
        } catch (const std::bad_alloc&) {
            throw;
        } catch (const std::exception& error) {
            return std::unexpected(error.what());
        }
    } catch (...) {
        return std::unexpected("out of memory");  // short enough for a string not to allocate
    }
}

/// One of the caller's colour images, as a plan sees it.
struct CallersColor {
    ColorFormat color;
    VkFormat raw = VK_FORMAT_UNDEFINED;  ///< the same bits, without sRGB decoding
};

// These fill in the defaults, and throw at a value that is out of range.
Extent size_from(uint32_t width, uint32_t height);
CallersColor color_from(const gloam_color_format& format);
Camera camera_from(const gloam_camera& camera);
/// The output's format, which by default is the input's.
gloam_color_format output_or(gloam_color_format output, const gloam_color_format& input);
void require_time(double seconds);

}  // namespace gloam::api
