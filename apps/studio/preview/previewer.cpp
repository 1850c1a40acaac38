#include "preview/previewer.hpp"

#include <algorithm>
#include <bit>

#include "base/error.hpp"
#include "effects/catalog.hpp"
#include "render/frame_timer.hpp"
#include "render/shot.hpp"
#include "threads/worker.hpp"

namespace gloam::studio {
namespace {
using namespace std::chrono_literals;

glm::vec4 lens_of(const SceneCamera& camera, float aspect) {
    return {camera.vertical_fov, camera.near, camera.orthographic_height, aspect};
}

bool has_surface_function(const Scene& scene) {
    return std::ranges::any_of(scene.placements, [](const Placement& placement) {
        return std::ranges::any_of(placement.materials,
                                   [](const Material& material) { return material.surface.has_value(); });
    });
}

/// How many times smaller a picture must be for the camera to follow the mouse.
int draft_divisor(double seconds) {
    constexpr double longest = 0.06;
    return seconds < longest ? 1 : seconds < 4 * longest ? 2 : 4;
}

}  // namespace

Previewer::Previewer(OwnDevice& device, LocalServices& services)
    : device_(device),
      services_(services),
      looks_(device, services),
      seconds_per_pixel_(device.info().properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? 5e-7 : 0) {}

void Previewer::draw(const PreviewRequest& request, const std::stop_token& stop, const Deliver& deliver) {
    if (request.shot.scene) {
        image_ = {};
        return draw_scene(request, stop, deliver);
    }
    renderer_.reset();
    scene_.reset();
    scene_problem_.clear();
    scene_times_.clear();
    deliver(finish(request, image_.hold(device_, request.shot.image), request.shot.image->picture.pixels.size()));
}

void Previewer::stage(const Shot& shot, float aspect) {
    const glm::vec4 balls_lens = shot.has_balls ? lens_of(shot.camera(aspect), aspect) : glm::vec4(0);
    if (std::tie(shot.scene, shot.bake, balls_lens) == std::tie(scene_, bake_, balls_lens_)) return;
    std::tie(scene_, bake_, balls_lens_) = std::tie(shot.scene, shot.bake, balls_lens);
    if (!renderer_) renderer_.emplace(device_, services_);
    sight_.reset();
    scene_problem_.clear();
    try {
        renderer_->set_scene(shot.staged(aspect), shot.bake);
    } catch (const Error& error) {
        scene_problem_ = error.what();
    }
}

double Previewer::add_sample(View view, int number, const RenderTarget& target) {
    const auto start = std::chrono::steady_clock::now();
    view.first_sample = number;
    samples_ = 0;  // if this throws, the renderer's images are gone
    std::tie(rendered_, scene_times_) = timed_frame(device_, *renderer_, view, target);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Previewer::draw_scene(const PreviewRequest& request, const std::stop_token& stop, const Deliver& deliver) {
    const Shot& shot = request.shot;
    const RenderTarget target = target_for(shot.look, request.size);
    stage(shot, target.shape());
    View view = shot.view;
    view.camera = shot.camera(target.shape());
    view.exposed = true;
    const Sight sight{view.camera.world_from_camera,
                      lens_of(view.camera, target.shape()),
                      target.size,
                      has_surface_function(*scene_) ? view.time : 0,
                      view.shading,
                      view.surface_functions,
                      view.plain_materials};
    const bool is_new = std::exchange(sight_, sight) != sight;
    if (is_new) {
        samples_ = 0;
        ev100_ = scene_->ev100 ? *scene_->ev100 : metered_ev100(*renderer_, view, target.shape());
    }
    view.ev100 = ev100_;

    const int divisor = draft_divisor(seconds_per_pixel_ * static_cast<double>(target.size.area()));
    if (samples_ > 0) {
        deliver(finish(request, rendered_, request.size));
    } else if (is_new && divisor > 1 && !shot.look.resolution) {
        add_sample(view, 0, {target.size.divided(divisor), target.shape()});
        deliver(finish(request, rendered_, rendered_.format.size));
        // A full sample cannot be cut short, so it waits until the mouse rests.
        if (!pause(stop, 200ms)) return;
    }
    for (int count = samples_; count < default_samples(shot.look) && (count == 0 || !stop.stop_requested());) {
        seconds_per_pixel_ = add_sample(view, count, target) / static_cast<double>(target.size.area());
        samples_ = ++count;
        if (std::has_single_bit(static_cast<unsigned>(count))) deliver(finish(request, rendered_, request.size));
    }
}

Preview Previewer::finish(const PreviewRequest& request, DeviceFrame frame, Extent size) {
    const Shot& shot = request.shot;
    if (size != frame.format.size) frame.format.input_size = std::exchange(frame.format.size, size);
    frame.format.output = {shot.signal ? PixelFormat::Rgba16 : PixelFormat::Rgba8,
                           shot.signal.value_or(Encoding::sdr())};
    frame.state.time = shot.view.time;
    std::optional<Probe> probe = request.probe;
    if (probe && shot.scene) probe->at = probe->at * size.height / request.size.height;

    Preview preview{.scene_times = scene_times_, .ev100 = ev100_};
    std::optional<LookResult> result;
    for (const auto& [look, version] : {std::pair(shot.look, request.files_version), last_good_, {}}) {
        try {
            result = looks_.run(frame, look, version, probe);
            last_good_ = {look, version};
            break;
        } catch (const Error& error) {
            if (look.effects.empty()) throw;
            if (preview.problem.empty()) preview.problem = error.what();
        }
    }
    if (!scene_problem_.empty()) preview.problem = scene_problem_;
    preview.signal = signal_of(resized(result->pixels, probe_grid), frame.format.output.encoding);
    preview.picture = std::move(result->pixels);
    preview.inspection = std::move(result->inspection);
    preview.plan = std::move(result->plan);
    preview.look_times = std::move(result->milliseconds);
    if (request.wants_before) preview.before = looks_.run(frame, {}, 0).pixels;
    if (request.reference) preview.reference = shown_reference(request, last_good_.first);
    return preview;
}

/// A finished photograph is shown as it is. One that holds light gets the scene's exposure and look.
Image Previewer::shown_reference(const PreviewRequest& request, Look look) {
    const Picture& photograph = request.reference->picture;
    if (photograph.encoding.transfer == Transfer::Srgb) return converted(photograph.pixels, PixelFormat::Rgba8);
    DeviceFrame frame = reference_.hold(device_, request.reference);
    frame.format.input.encoding.white_luminance = request.reference_white;
    look.effects.insert(look.effects.begin(), Effect(built_in_effects().find("exposure")).set("ev100", ev100_));
    look.depth_optional = true;
    return looks_.run(frame, look, last_good_.second).pixels;
}

}  // namespace gloam::studio
