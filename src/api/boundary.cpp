#include "api/boundary.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "gpu/color_layout.hpp"

namespace gloam::api {
namespace {

Encoding encoding_from(gloam_encoding encoding, PixelFormat format) {
    switch (encoding) {
        case GLOAM_ENCODING_DEFAULT: return traits(format).is_float ? Encoding::scene_linear() : Encoding::sdr();
        case GLOAM_ENCODING_SRGB: return Encoding::sdr();
        case GLOAM_ENCODING_LINEAR: return Encoding::scene_linear();
        case GLOAM_ENCODING_HDR10: return Encoding::hdr10();
        case GLOAM_ENCODING_HLG: return Encoding::hlg();
        case GLOAM_ENCODING_SCRGB: return Encoding::scrgb();
    }
    fail("{} is no gloam_encoding", static_cast<int>(encoding));
}

}  // namespace

Extent size_from(uint32_t width, uint32_t height) {
    if (std::min(width, height) < 1 || std::max(width, height) > max_image_side)
        fail("the size is {}x{}, but each side must be from 1 to {} pixels", width, height, max_image_side);
    return {static_cast<int>(width), static_cast<int>(height)};
}

CallersColor color_from(const gloam_color_format& format) {
    // Engines often render to this one, which no window shows.
    const auto layout = format.format == VK_FORMAT_B10G11R11_UFLOAT_PACK32
                            ? gpu::ColorLayout{format.format, PixelFormat::Rgba16f}
                            : gpu::color_layout(format.format);
    if (!layout) fail("gloam does not take colour in VkFormat {}", static_cast<int>(format.format));
    Encoding encoding = encoding_from(format.encoding, layout->nominal);
    if (layout->is_srgb && encoding.transfer != Transfer::Srgb) fail("an _SRGB format takes no other encoding");
    if (format.white_luminance != 0) encoding.white_luminance = format.white_luminance;
    if (format.peak_luminance != 0) encoding.peak_luminance = format.peak_luminance;
    for (const float luminance : {encoding.white_luminance, encoding.peak_luminance}) {
        const bool is_sound = luminance >= 1e-6f && luminance <= 1e9f;
        if (!is_sound) fail("a white or peak luminance is {}, but must be from 1e-6 to 1e9", luminance);
    }
    return {{layout->nominal, encoding}, layout->raw};
}

gloam_color_format output_or(gloam_color_format output, const gloam_color_format& input) {
    if (output.format != VK_FORMAT_UNDEFINED) return output;
    output.format = input.format;
    if (output.encoding != GLOAM_ENCODING_DEFAULT) return output;
    output.encoding = input.encoding;
    if (output.white_luminance == 0) output.white_luminance = input.white_luminance;
    if (output.peak_luminance == 0) output.peak_luminance = input.peak_luminance;
    return output;
}

Camera camera_from(const gloam_camera& given) {
    Camera camera;
    if (given.vertical_fov != 0) camera.vertical_fov = given.vertical_fov;
    if (given.near_plane != 0) camera.near = given.near_plane;
    if (given.far_plane != 0) camera.far = given.far_plane;
    if (given.view_from_world[15] != 0) camera.view_from_world = glm::make_mat4(given.view_from_world);
    const bool is_sound = camera.near > 0 && camera.near < camera.far && camera.far <= 1e9f &&
                          camera.vertical_fov > 0 && camera.vertical_fov < 180;
    if (!is_sound) {
        fail(
            "the camera has planes at {} and {} m and sees {} degrees, but 0 < near < far <= 1e9 and 0 < fov < 180 "
            "must hold",
            camera.near, camera.far, camera.vertical_fov);
    }
    return camera;
}

void require_time(double seconds) {
    if (!std::isfinite(seconds)) fail("the time is {}, but must be a number of seconds", seconds);
}

}  // namespace gloam::api
