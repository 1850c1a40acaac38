#pragma once

#include "bake/light_tree.hpp"
#include "bake/sampler.hpp"
#include "bake/sky_dome.hpp"
#include "bake/world.hpp"

namespace gloam::bake {

/// A place that gathers light: on a surface, or with no normals, from all sides alike.
struct Receiver {
    glm::vec3 position{0};  ///< already off the surface
    glm::vec3 normal{0};    ///< of the triangle
    glm::vec3 smooth_normal{0};

    /// On the front of a triangle that has these normals.
    static Receiver on_front(const World& world, const Hit& place, const Corners& normals);
    /// On the side that a ray came from.
    static Receiver facing(const World& world, const Hit& hit, glm::vec3 ray_direction);

    /// What light from this direction counts for: on a surface, its cosine.
    float response(glm::vec3 direction) const;
    /// The integral of that.
    float total_response() const { return normal == glm::vec3(0) ? 4 * pi : pi; }
    /// A direction, drawn in proportion to the response.
    glm::vec3 direction(glm::vec2 random) const;
};

/// Which direct light is gathered. Each has all of those before it.
enum class Direct { SkyAndMeshes, AreaLights, LampsAndSun };

/// Light from one direction, as its share of the lux.
struct Arrival {
    glm::vec3 direction{0};
    glm::vec3 lux{0};
};

/// One path's estimate of the light on a receiver.
struct Gathered {
    Arrival emitter, sky;  ///< found by aiming at them
    Arrival along_path;    ///< the same sources, found by the path
    glm::vec3 lamps{0};    ///< with the sun
    Arrival indirect;

    glm::vec3 direct() const { return emitter.lux + sky.lux + along_path.lux + lamps; }
};

/// An unbiased path tracer for diffuse surfaces.
class Tracer {
public:
    explicit Tracer(const World& world);

    Gathered gather(const Receiver& receiver, Direct wanted, Sampler& sampler) const;

    /// What a ray sees shine, and the surface whose reflected light it sees.
    struct Sight {
        glm::vec3 emitted{0};  ///< by surfaces
        bool reaches_sky = false;
        Hit surface;
    };
    Sight look(const Ray& ray) const;

    /// Lux on a surface that faces a point, spot or directional light.
    Arrival lamp_light(const Light& lamp, glm::vec3 position, glm::vec3 normal) const;

private:
    Sight look(const Ray& ray, const auto& weight_of) const;
    /// Gathers the direct light, and leaves the path's direction in `indirect`.
    Hit gather_direct(const Receiver& receiver, Direct wanted, Sampler& sampler, Gathered& light) const;
    Arrival aim_at_emitter(const Receiver& receiver, Direct wanted, glm::vec2 random) const;
    Arrival aim_at_sky(const Receiver& receiver, glm::vec2 random) const;
    glm::vec3 aim_at_lamps(const Receiver& receiver, Sampler& sampler) const;
    glm::vec3 emitted(const Hit& hit, glm::vec3 ray_direction) const;

    const World& world_;
    SkyDome sky_;
    LightTree emitters_;          ///< of the world's triangles
    LightTree lamps_;             ///< of the scene's lights
    std::vector<Light> distant_;  ///< with the sun
};

}  // namespace gloam::bake
