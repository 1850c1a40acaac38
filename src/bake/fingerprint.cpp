#include "bake/fingerprint.hpp"

#include <map>

#include "base/digest.hpp"

namespace gloam {
namespace {

/// Many placements may share one model or image.
class Memo {
public:
    const std::string& of(const Model& model) {
        return remembered(&model, [&](Digest& digest) {
            for (const Mesh& mesh : model.meshes) {
                digest.add_all(mesh.vertices).add_all(mesh.indices).add_values(mesh.material, mesh.has_second_uv);
            }
            digest.add_all(model.parts);
        });
    }

    const std::string& of(const Image& image) {
        return remembered(&image, [&](Digest& digest) { digest.add_values(image.size()).add_all(image.bytes()); });
    }

private:
    const std::string& remembered(const void* key, const auto& add_to) {
        std::string& text = texts_[key];
        if (text.empty()) {
            Digest digest;
            add_to(digest);
            text = digest.text();
        }
        return text;
    }

    std::map<const void*, std::string> texts_;
};

void add_material(Digest& digest, const Material& material, Memo& memo) {
    digest.add_values(material.base_color, material.emission, material.alpha_mode, material.alpha_cutoff,
                      material.double_sided, material.unlit);
    for (const Map map : {Map::BaseColor, Map::Emissive}) {
        const TextureUse& use = material[map];
        if (use.image)
            digest.add(memo.of(*use.image)).add_values(map, use.uv_set, use.transform, use.wrap_u, use.wrap_v);
    }
}

}  // namespace

BakeFingerprint::BakeFingerprint(const Scene& scene) {
    Memo memo;
    Digest of_models;
    Digest of_materials;
    Digest of_settings;
    for (const Placement& placement : scene.placements) {
        const BakeRole& role = placement.bake;
        shapes.emplace_back();
        if (!role.baked) continue;
        shapes.back() = Digest().add(memo.of(*placement.model)).add_values(placement.world_from_model).text();
        of_models.add(shapes.back());
        for (const Material& material : placement.materials) add_material(of_materials, material, memo);
        of_settings.add_values(placement.shadows, role.bounce, role.emission, role.lightmap_resolution,
                               role.shadow_resolution);
    }
    models = of_models.text();
    materials = of_materials.text();
    const BakeSettings& bake = scene.bake;
    of_settings.add_values(bake.diffuse_boost, bake.culling, bake.texels_per_metre);
    settings = of_settings.add_all(scene.probes).text();

    Digest of_lights;
    for (const Light& light : scene.lights) {
        if (light.on_camera) continue;
        of_lights.add_values(light.kind, light.world_from_light, light.intensity, light.range, light.inner_angle,
                             light.outer_angle, light.size, light.shadows);
    }
    lights = of_lights.text();

    Digest of_sky;
    if (const auto& preset = scene.sky.preset) {
        of_sky.add(memo.of(preset->background.levels.front())).add_values(preset->background.unit, scene.sky.rotation);
    }
    sky = of_sky.add_values(scene.sky.sun().value_or(Sun{})).text();
}

}  // namespace gloam
