#include <embree3/rtcore.h>

#include <memory>
#include <numeric>
#include <string_view>
#include <vector>

#include "bake/ray_scene.hpp"

namespace gloam::bake {
namespace {

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, void (*)(Handle)>;

struct Context : RTCIntersectContext {
    explicit Context(const RayFilter& ray_filter) : RTCIntersectContext{}, asked(&ray_filter) {
        rtcInitIntersectContext(this);
    }
    const RayFilter* asked;
};

/// Only single rays are traced.
void ask_filter(const RTCFilterFunctionNArguments* call) {
    const auto* triangles = static_cast<const int*>(call->geometryUserPtr);
    const auto* hit = reinterpret_cast<const RTCHit*>(call->hit);
    const Hit candidate{triangles[hit->primID], {hit->u, hit->v}, reinterpret_cast<const RTCRay*>(call->ray)->tfar};
    if (!static_cast<const Context*>(call->context)->asked->stops(candidate)) call->valid[0] = 0;
}

RTCRay to_embree(const Ray& ray) {
    return {.org_x = ray.origin.x,
            .org_y = ray.origin.y,
            .org_z = ray.origin.z,
            .dir_x = ray.direction.x,
            .dir_y = ray.direction.y,
            .dir_z = ray.direction.z,
            .tfar = ray.length,
            .mask = ~0u};
}

class EmbreeScene final : public RayScene {
public:
    bool build(std::span<const Corners> triangles, std::span<const int> solid, std::span<const int> filtered) {
        if (!device_) return false;
        scene_.reset(rtcNewScene(device_.get()));
        rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);  // no ray slips between two triangles
        triangles_[0].assign(solid.begin(), solid.end());
        triangles_[1].assign(filtered.begin(), filtered.end());
        if (!attach(triangles, 0, nullptr) || !attach(triangles, 1, ask_filter)) return false;
        rtcCommitScene(scene_.get());
        return rtcGetDeviceError(device_.get()) == RTC_ERROR_NONE;
    }

    Hit intersect(const Ray& ray, const RayFilter& filter) const override {
        Context context(filter);
        RTCRayHit query{to_embree(ray), {.geomID = RTC_INVALID_GEOMETRY_ID}};
        rtcIntersect1(scene_.get(), &context, &query);
        if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
        return {triangles_[query.hit.geomID][query.hit.primID], {query.hit.u, query.hit.v}, query.ray.tfar};
    }

    bool is_blocked(const Ray& ray, const RayFilter& filter) const override {
        Context context(filter);
        RTCRay query = to_embree(ray);
        rtcOccluded1(scene_.get(), &context, &query);
        return query.tfar < 0;
    }

private:
    bool attach(std::span<const Corners> all, unsigned id, RTCFilterFunctionN filter) {
        std::vector<int>& chosen = triangles_[id];
        if (chosen.empty()) return true;
        const Owned<RTCGeometry> mesh(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
        auto* corners = static_cast<Corners*>(rtcSetNewGeometryBuffer(
            mesh.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), 3 * chosen.size()));
        auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
            mesh.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), chosen.size()));
        if (corners == nullptr || indices == nullptr) return false;
        for (const int triangle : chosen) *corners++ = all[triangle];
        std::iota(indices, indices + 3 * chosen.size(), 0u);
        rtcSetGeometryUserData(mesh.get(), chosen.data());
        rtcSetGeometryIntersectFilterFunction(mesh.get(), filter);
        rtcSetGeometryOccludedFilterFunction(mesh.get(), filter);
        rtcCommitGeometry(mesh.get());
        rtcAttachGeometryByID(scene_.get(), mesh.get(), id);
        return true;
    }

    Owned<RTCDevice> device_{rtcNewDevice(nullptr), rtcReleaseDevice};
    Owned<RTCScene> scene_{nullptr, rtcReleaseScene};
    std::array<std::vector<int>, 2> triangles_;  ///< ours, for each of Embree's two meshes
};

std::unique_ptr<RayScene> make_scene(std::span<const Corners> triangles, std::span<const int> solid,
                                     std::span<const int> filtered) {
    auto scene = std::make_unique<EmbreeScene>();
    return scene->build(triangles, solid, filtered) ? std::move(scene) : nullptr;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] const RayModule* gloam_embree_module(const char* version) {
    static constexpr RayModule module{make_scene};
    return std::string_view(version) == GLOAM_VERSION ? &module : nullptr;
}

}  // namespace gloam::bake
