#include "bake/capture.hpp"

#include "bake/denoise.hpp"
#include "bake/fingerprint.hpp"
#include "bake/sun_mask.hpp"
#include "bake/tracer.hpp"
#include "base/digest.hpp"
#include "base/error.hpp"

namespace gloam {
using namespace bake;
namespace {

constexpr int usual_paths = 16;
constexpr int narrowest = 256;
constexpr int widest = 4096;  ///< which takes 1 GB

/// A panorama's layers. Only the light is denoised, so textures and the sky stay sharp.
struct Film {
    explicit Film(Extent size)
        : emitted(size), albedo(size.area()), direct(size.area()), indirect(size.area()), centers(size.area()) {}

    Panorama emitted;
    std::vector<glm::vec3> albedo;
    std::vector<glm::vec4> direct, indirect;
    std::vector<Receiver> centers;  ///< with no normal where the sky is
};

class Viewpoint {
public:
    Viewpoint(const Scene& scene, glm::vec3 position) : world_(scene), position_(position) {
        if (scene.sky.preset) sky_ = Cube(scene.sky.preset->background, 0);
    }

    void expose(Film& film, int x, int y) const {
        const Scene& scene = world_.scene();
        const int pixel = y * film.emitted.size.width + x;
        const int paths = scene.bake.samples > 0 ? scene.bake.samples : usual_paths;
        Tally direct;
        Tally indirect;
        int hits = 0;
        for (int path = 0; path < paths; ++path) {
            Sampler sampler(hashed(hashed(scene.bake.seed) + pixel), path);
            const glm::vec3 direction = film.emitted.direction(glm::vec2(x, y) + sampler.pair());
            const Tracer::Sight sight = tracer_.look({position_, direction});
            glm::vec3 emitted = sight.emitted;
            if (sight.reaches_sky && !sight.surface) emitted += sky_.at(direction * world_from_sky_);
            film.emitted.pixels[pixel] += emitted / static_cast<float>(paths);
            if (!sight.surface) continue;

            Receiver receiver = Receiver::facing(world_, sight.surface, direction);
            const glm::vec3 smooth = interpolated(world_.normals(sight.surface.triangle), sight.surface.weights);
            receiver.smooth_normal = glm::normalize(glm::dot(smooth, receiver.normal) > 0 ? smooth : -smooth);
            const Gathered light = tracer_.gather(receiver, Direct::LampsAndSun, sampler);
            direct.add(light.direct(), hits);
            indirect.add(light.indirect.lux, hits++);
            film.albedo[pixel] += world_.albedo(sight.surface) / static_cast<float>(paths);
            film.centers[pixel] = receiver;
        }
        film.direct[pixel] = direct.mean(hits);
        film.indirect[pixel] = indirect.mean(hits);
    }

    /// Neighbours share light where they see one surface.
    std::vector<std::uint8_t> links(const Film& film) const {
        const auto are_joined = [&](const Receiver& a, const Receiver& b) {
            const glm::vec3 step = b.position - a.position;
            return glm::dot(a.smooth_normal, b.smooth_normal) > 0.9f &&
                   std::abs(glm::dot(step, a.normal)) < 0.01f * glm::distance(a.position, position_);
        };
        const int width = film.emitted.size.width;
        std::vector<std::uint8_t> result(film.centers.size());
        for (int i = 0; i < std::ssize(result); ++i) {
            if ((i + 1) % width != 0 && are_joined(film.centers[i], film.centers[i + 1])) result[i] |= link_right;
            if (i + width < std::ssize(result) && are_joined(film.centers[i], film.centers[i + width]))
                result[i] |= link_down;
        }
        return result;
    }

    /// A lamp has no size, so no ray finds it. Each becomes a disc a few pixels wide that gives the same lux.
    void add_lamps(Panorama& panorama) const {
        constexpr int points = 1024;
        const float sagitta = 1 - std::cos(2 * pi / panorama.size.height);
        for (const Light& lamp : world_.scene().lights) {
            if (lamp.on_camera || lamp.kind == LightKind::Area) continue;
            const Arrival arrival = tracer_.lamp_light(lamp, position_, glm::vec3(0));
            for (int i = 0; i < points && arrival.lux != glm::vec3(0); ++i) {
                const glm::vec3 direction = around(arrival.direction, 1 - sagitta * (i + 0.5f) / points, i * 0.618034f);
                const glm::ivec2 last(panorama.size.width - 1, panorama.size.height - 1);
                const glm::ivec2 pixel = glm::min(glm::ivec2(panorama.position(direction)), last);
                panorama.pixels[pixel.y * panorama.size.width + pixel.x] +=
                    arrival.lux / (points * panorama.solid_angle(pixel.y));
            }
        }
    }

    std::optional<Sun> sun() const {
        std::optional<Sun> seen = world_.scene().sky.sun();
        if (seen) seen->lux *= sun_share(world_, *seen, position_);
        return seen && seen->lux > 0 ? seen : std::nullopt;
    }

private:
    World world_;
    Tracer tracer_{world_};
    glm::vec3 position_;
    Cube sky_{1};
    glm::mat3 world_from_sky_ = world_.scene().sky.world_from_preset();
};

}  // namespace

Surroundings capture_surroundings(const Scene& scene, const Recipe& recipe, BakeControl& control) {
    if (!recipe.is_set("at"))
        fail("{}: a level needs a place to capture from; give 'at', as in 0,1.5,0", recipe.origin());
    const Viewpoint viewpoint(scene, recipe.channels("at"));
    const int width = std::clamp(recipe.panorama_width(), narrowest, widest);
    const Extent size{width, width / 2};
    Film film(size);
    std::atomic<int> rows = 0;
    parallel_for(size.height, [&](int y) {
        for (int x = 0; x < size.width; ++x) {
            control.throw_if_stopped();
            viewpoint.expose(film, x, y);
        }
        control.progress = static_cast<float>(++rows) / size.height;
    });

    const std::vector<std::uint8_t> links = viewpoint.links(film);
    denoise(film.direct, size, links);
    denoise(film.indirect, size, links);
    for (std::size_t i = 0; i < size.area(); ++i) {
        film.emitted.pixels[i] += film.albedo[i] * glm::vec3(film.direct[i] + film.indirect[i]) / pi;
    }
    viewpoint.add_lamps(film.emitted);
    return {std::move(film.emitted), false, viewpoint.sun(), scene.ev100};
}

std::string capture_digest(const Scene& scene) {
    const float ev100 = scene.ev100.value_or(std::numeric_limits<float>::infinity());
    return Digest().add(BakeFingerprint(scene).whole()).add_values(scene.bake.samples, scene.bake.seed, ev100).text();
}

}  // namespace gloam
