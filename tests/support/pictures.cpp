#include "support/pictures.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "sample/sample_frame.hpp"
#include "support/files.hpp"

void glm::PrintTo(const vec3& color, std::ostream* stream) {
    *stream << '(' << color.r << ", " << color.g << ", " << color.b << ')';
}

namespace gloam::test {
namespace {

MATCHER_P2(channels_within, expected, tolerance, "") {
    return glm::all(glm::lessThanEqual(glm::abs(arg - expected), glm::vec3(tolerance)));
}

}  // namespace

Image painted(Extent size, PixelFormat format, const Painter& paint) {
    Image image(size, format);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.set(x, y, {paint(x, y), 1});
    }
    return image;
}

Frame light_frame(Extent size, const Painter& paint) {
    return {{painted(size, PixelFormat::Rgba32f, paint), Encoding::scene_linear()}};
}

Frame encoded_frame(Extent size, const Painter& paint) {
    return {{painted(size, PixelFormat::Rgba32f, paint), Encoding::sdr()}};
}

Image depth_of(Extent size, const std::function<float(int, int)>& metres) {
    return painted(size, PixelFormat::R32f, [&](int x, int y) { return glm::vec3(metres(x, y)); });
}

Frame sample_frame(Extent size, bool hdr) {
    const sample::Frame rendered = sample::render_frame(size);
    Frame frame{
        .picture = {rendered.color, Encoding::scene_linear()}, .depth = rendered.depth, .state = {rendered.camera}};
    if (!hdr) frame.picture = {recoded(rendered.color, Encoding::scene_linear(), Encoding::sdr(), PixelFormat::Rgba8)};
    return frame;
}

Frame shared_frame(const std::string& stem) {
    return {.picture = read_picture(shared_data(stem + ".png")),
            .depth = read_depth(shared_data(stem + ".depth.exr")),
            .state = {.camera = {.vertical_fov = 80}}};
}

glm::vec3 mean(const Image& image, glm::ivec4 box) {
    glm::dvec3 sum(0);
    for (int y = box.y; y < box.w; ++y) {
        for (int x = box.x; x < box.z; ++x) sum += glm::dvec3(image.at(x, y));
    }
    return sum / static_cast<double>((box.z - box.x) * (box.w - box.y));
}

glm::vec3 mean(const Image& image) {
    return mean(image, {0, 0, image.size().width, image.size().height});
}

double share_beyond_one_code(const Image& a, const Image& b) {
    int count = 0;
    for (int y = 0; y < a.size().height; ++y) {
        for (int x = 0; x < a.size().width; ++x) {
            if (glm::any(glm::greaterThan(glm::abs(a.at(x, y) - b.at(x, y)), glm::vec4(1.5f / 255)))) ++count;
        }
    }
    return count / static_cast<double>(a.size().area());
}

testing::Matcher<glm::vec3> is_near(glm::vec3 expected, float tolerance) {
    return channels_within(expected, tolerance);
}

}  // namespace gloam::test
