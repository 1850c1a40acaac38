#include "support/pictures.hpp"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/vector_relational.hpp>

#include "support/files.hpp"
#include "support/solids.hpp"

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
    solids::Scene scene{.spheres = {{{-1.6f, 0.6f, -5}, 0.6f}, {{2, 0.4f, -4}, 0.4f}, {{0.8f, 2.2f, -7}, 0.25f}},
                        .boxes = {{{-90, -1, -90}, {90, 0, 9}}, {{-9, 0, -70}, {9, 12, -60}}}};
    for (int i = 0; i < 8; ++i) {
        const glm::vec3 corner(i % 2 == 0 ? -5 : 4, 0, -6 - 3 * i);
        scene.boxes.push_back({corner, corner + glm::vec3(0.8f, 4, 0.8f)});
    }
    const Camera camera{.view_from_world = glm::translate(glm::mat4(1), {0, -1.6f, 0})};
    const glm::vec3 to_sun = glm::normalize(glm::vec3(-0.7f, 0.5f, 0.4f));
    const Image light = painted(size, PixelFormat::Rgba16f, [&](int x, int y) {
        const solids::Ray ray = solids::camera_ray(camera, size, glm::vec2(x, y) + 0.5f);
        const auto hit = scene.intersect(ray);
        if (!hit)
            return glm::mix(glm::vec3(0.04f, 0.1f, 0.3f), glm::vec3(2, 0.8f, 0.3f),
                            std::exp(-6 * std::abs(ray.direction.y)));
        const glm::vec3 point = hit->position + 0.01f * hit->normal;
        if (glm::distance(point, scene.spheres.back().center) < 0.3f) return glm::vec3(40, 16, 3.5f);  // a lamp
        const float block = glm::dot(glm::floor(1.7f * point), glm::vec3(1.3f, 2.1f, 3.7f));
        const glm::vec3 albedo =
            0.35f + 0.12f * glm::sin(block + glm::vec3(0, 0.7f, 1.6f)) + 0.05f * std::sin(9 * point.x + 7 * point.z);
        const float sun = scene.intersect({point, to_sun}) ? 0 : std::max(glm::dot(hit->normal, to_sun), 0.0f);
        return albedo * (glm::vec3(0.2f, 0.24f, 0.35f) + sun * glm::vec3(2.4f, 1.5f, 0.8f));
    });
    Frame frame{.picture = {light, Encoding::scene_linear()},
                .depth = solids::depth_image(scene, camera, size),
                .state = {camera}};
    if (!hdr) frame.picture = {recoded(light, Encoding::scene_linear(), Encoding::sdr(), PixelFormat::Rgba8)};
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
