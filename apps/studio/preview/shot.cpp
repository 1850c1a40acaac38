#include "preview/shot.hpp"

#include <stb/stb_image_resize.h>
#include <glm/ext/matrix_transform.hpp>

#include "base/error.hpp"
#include "color/exposure.hpp"
#include "graph/builder.hpp"
#include "host/alpha_conversion.hpp"
#include "host/depth_checks.hpp"
#include "io/file_type.hpp"
#include "render/shot.hpp"
#include "sample/shapes.hpp"

namespace gloam::studio {
namespace {
namespace fs = std::filesystem;

std::shared_ptr<const Model> unit_ball() {
    static const auto ball = [] {
        Mesh mesh;
        sample::add_sphere(mesh, glm::vec3(0), 1);
        mesh.bounds = {glm::vec3(-1), glm::vec3(1)};
        return std::make_shared<const Model>(
            Model{.meshes = {mesh}, .parts = {{}}, .materials = {{}}, .bounds = mesh.bounds});
    }();
    return ball;
}

Frame scaled_image(const Shot& shot, Extent size) {
    Frame frame = *shot.image;
    frame.state.time = shot.view.time;
    if (size == frame.picture.pixels.size()) return frame;
    frame.picture = resampled(frame.picture, size);
    for (std::optional<Image>& layer : frame.layers.values) {
        if (layer) layer = resized(*layer, size);
    }
    return frame;
}

Frame rendered(OwnDevice& device, LocalServices& services, const Shot& shot, const Look& look, Extent size,
               bool exposed) {
    const float aspect = target_for(look, size).shape();
    Renderer renderer(device, services);
    View view = shot.view;
    view.camera = shot.camera(aspect);
    view.exposed = exposed;
    view.samples = default_samples(look);
    renderer.set_scene(shot.staged(aspect), shot.bake);
    view.ev100 = shot.scene->ev100 ? *shot.scene->ev100 : metered_ev100(renderer, view, aspect);
    return render_for(renderer, view, look, size);
}

}  // namespace

SceneCamera Shot::camera(float aspect) const {
    return is_framed ? framing_camera(*scene, aspect) : view.camera;
}

Scene Shot::staged(float aspect) const {
    Scene result = *scene;
    if (!has_balls) return result;
    // So near that nothing comes between them and the camera.
    const SceneCamera lens = camera(aspect);
    const float depth = 8 * lens.near;
    const float top = lens.orthographic_height > 0 ? lens.orthographic_height / 2
                                                   : depth * std::tan(glm::radians(lens.vertical_fov) / 2);
    const float radius = 0.12f * top * std::min(aspect, 1.0f);
    const Material grey{.base_color = {glm::vec3(middle_grey), 1}, .metallic = 0, .specular = 0};
    const Material chrome{.roughness = 0};
    for (float x = 1.7f * radius - top * aspect; const Material& material : {grey, chrome}) {
        const glm::mat4 place = placed({x, 1.6f * radius - top, -depth - radius}, {});
        result.placements.push_back({.model = unit_ball(),
                                     .materials = {material},
                                     .world_from_model = glm::scale(place, glm::vec3(radius)),
                                     .on_camera = true,
                                     .shadows = false,
                                     .bake = {.baked = false}});
        x += 2.5f * radius;
    }
    return result;
}

Frame read_frame(const fs::path& image, const fs::path& depth) {
    Frame frame{.picture = read_picture(image), .depth = depth.empty() ? read_depth_layer(image) : read_depth(depth)};
    frame.layers = read_layers(image);
    if (!frame.depth) return frame;
    require_same_shape(depth.string(), frame.depth->size(), frame.picture.pixels.size());
    const DepthSpread spread = spread_of(*frame.depth);
    if (!depth.empty() && spread.may_be_raw())
        fail("{}: all depth is between 0 and 1, and the studio takes depth in metres", depth.string());
    frame.state.camera.far = spread.far_plane();
    return frame;
}

Picture resampled(const Picture& picture, Extent size) {
    const Image from = recoded(picture.pixels, picture.encoding, Encoding::scene_linear(), PixelFormat::Rgba32f);
    Image to(size, PixelFormat::Rgba32f);
    // A sharper filter would ring, to below black, around a bright light.
    const int is_done = stbir_resize_float_generic(
        reinterpret_cast<const float*>(from.bytes().data()), from.size().width, from.size().height, 0,
        reinterpret_cast<float*>(to.bytes().data()), size.width, size.height, 0, 4, STBIR_ALPHA_CHANNEL_NONE, 0,
        STBIR_EDGE_CLAMP, STBIR_FILTER_TRIANGLE, STBIR_COLORSPACE_LINEAR, nullptr);
    if (is_done == 0) throw std::bad_alloc();
    return {recoded(to, Encoding::scene_linear(), picture.encoding, picture.pixels.format()), picture.encoding,
            picture.has_alpha};
}

void export_shot(OwnDevice& device, LocalServices& services, const Shot& shot, Extent size, const fs::path& path) {
    const PixelFormat source = shot.image ? shot.image->picture.pixels.format() : PixelFormat::Rgba32f;
    const Storage storage = shot.signal ? storage_for(path, source, *shot.signal) : storage_for(path, source);
    const bool is_light = !shot.has_own_look && storage.encoding.transfer == Transfer::Linear;
    const Look look = is_light ? Look{} : shot.look;
    Frame frame = shot.image ? scaled_image(shot, size) : rendered(device, services, shot, look, size, !is_light);
    if (is_light && shot.scene) return write_picture(path, frame.picture);
    Graph graph = build_graph(look, frame.format({storage.format, storage.encoding}));
    const AlphaConversion alpha(frame, storage.format, can_hold_alpha(path));
    Processor processor(device, services, make_plan(std::move(graph), {device.device().profile()}));
    write_picture(path, alpha.finished(processor.process(std::move(frame))));
}

}  // namespace gloam::studio
