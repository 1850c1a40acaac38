// From a level's keys to a scene.

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <numbers>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "color/transfer.hpp"
#include "io/image_file.hpp"
#include "look/look.hpp"
#include "scene/default_lighting.hpp"
#include "scene/file_cache.hpp"
#include "scene/level.hpp"
#include "scene/material_edits.hpp"

namespace gloam {
namespace {
namespace fs = std::filesystem;

constexpr float pi = std::numbers::pi_v<float>;

/// A colour of luminance 1, or black.
glm::vec3 hue_of(glm::vec3 color) {
    return luminance(color) > 0 ? color / luminance(color) : color;
}

float number_or(const Effect& item, std::string_view key, float otherwise) {
    return item.is_set(key) ? item.number(key) : otherwise;
}

Light light_of(const Effect& item) {
    const std::string& type = item.type().name;
    Light light{.world_from_light = place_of(item),
                .range = number_or(item, "range", 0),
                .shadows = item.flag("shadows"),
                .on_camera = item.flag("on_camera")};
    std::string_view key = "candela";
    if (type == "spot_light") {
        light.kind = LightKind::Spot;
        light.outer_angle = glm::radians(item.number("outer_angle"));
        light.inner_angle = std::min(glm::radians(item.number("inner_angle")), light.outer_angle);
    } else if (type == "area_light") {
        light.kind = LightKind::Area;
        light.size = item.pair("size");
        key = "luminance";
    }
    if (item.is_set("lumens") && item.is_set(key)) fail("give either 'lumens' or '{}', not both", key);
    light.intensity = hue_of(item.channels("color")) *
                      (item.is_set("lumens") ? item.number("lumens") / lumens_per_unit(item) : item.number(key));
    return light;
}

FogVolume volume_of(const Effect& item) {
    return {.medium = {item.number("density"), item.channels("albedo")},
            .world_from_volume = glm::scale(place_of(item), item.channels("size") / 2.0f),
            .is_round = item.text("shape") == "sphere",
            .softness = item.number("softness")};
}

std::optional<Sun> own_sun(const Effect& settings, const LightingPreset* preset) {
    const auto is_set = [&](const char* key) { return settings.is_set(key); };
    if (std::ranges::none_of(std::array{"sun.direction", "sun.lux", "sun.color", "sun.diameter"}, is_set)) return {};
    const bool has_sun = preset != nullptr && preset->sun;
    const auto is_given = [&](const char* key) { return is_set(key) || !has_sun; };
    Sun sun = has_sun ? *preset->sun : Sun{};
    if (is_given("sun.direction")) sun.direction = unit_or_zero(settings.channels("sun.direction"));
    if (is_given("sun.lux")) sun.lux = settings.number("sun.lux");
    if (is_given("sun.color")) sun.color = hue_of(settings.channels("sun.color"));
    if (is_given("sun.diameter")) sun.diameter = settings.number("sun.diameter");
    if (sun.direction == glm::vec3(0)) fail("the sun's 'direction' cannot be [0, 0, 0]");
    return sun;
}

void take_settings(const Effect& settings, Scene& scene) {
    scene.sky.rotation = settings.number("lighting_rotation");
    scene.sky.own_sun = own_sun(settings, scene.sky.preset.get());
    scene.sky.background_blur = settings.number("background_blur");
    scene.sky.background_stops = settings.number("background_stops");
    scene.fog = {.medium = {settings.number("fog.density"), settings.channels("fog.albedo")},
                 .height = settings.number("fog.height"),
                 .height_falloff = settings.number("fog.height_falloff"),
                 .anisotropy = settings.number("fog.anisotropy"),
                 .distance = settings.number("fog.distance"),
                 .ambient = settings.number("fog.ambient"),
                 .volumes = std::move(scene.fog.volumes)};
    const std::string& culling = settings.text("bake.culling");
    scene.bake = {.diffuse_boost = settings.number("bake.diffuse_boost"),
                  .culling = culling == "back"    ? RayCulling::Back
                             : culling == "front" ? RayCulling::Front
                                                  : RayCulling::None,
                  .texels_per_metre = number_or(settings, "bake.texels_per_metre", 0),
                  .samples = static_cast<int>(number_or(settings, "bake.samples", 0)),
                  .seed = settings.integer("bake.seed")};
    if (settings.is_set("ev100")) scene.ev100 = settings.number("ev100");
}

/// Runs `action`, and puts the item's place before any error.
void at_place(const Effect& item, const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        if (item.place().empty()) throw;
        fail("{}: {}", item.place(), error.what());
    }
}

/// A bare word stays one, unless the folder has something of that name.
std::string name_or_path(const fs::path& folder, const std::string& name) {
    const bool is_word = is_bare_name(name) && !fs::is_directory(folder / name);
    return is_word ? name : resolve_in(folder / ".", name).string();
}

}  // namespace

glm::mat4 place_of(const Effect& item) {
    const glm::vec3 position = item.channels("position");
    if (item.is_set("target")) return facing(position, item.channels("target") - position);
    return placed(position, item.is_set("rotation") ? item.channels("rotation") : glm::vec3(0));
}

float lumens_per_unit(const Effect& light) {
    if (light.type().name == "area_light") return pi * light.pair("size").x * light.pair("size").y;
    if (light.type().name != "spot_light") return 4 * pi;
    const float outer = std::cos(glm::radians(light.number("outer_angle")));
    const float inner = std::max(std::cos(glm::radians(light.number("inner_angle"))), outer);
    // The cone's squared ramp averages a third.
    return 2 * pi * (1 - inner + (inner - outer) / 3);
}

struct SceneLoader::Files {
    FileCache<Model> models;
    FileCache<Image> textures;
    FileCache<LightingPreset> presets;
    std::map<fs::path, Document> previews;

    std::vector<Material> edited_materials(const fs::path& path, const Model& model, Scene& scene) {
        const auto read_texture = [&](const fs::path& file) {
            const auto decode = [&] {
                const std::string bytes = read_file(file);
                try {
                    return std::make_shared<const Image>(converted(decode_texture(bytes), PixelFormat::Rgba8));
                } catch (const Error& error) {
                    fail("{}: {}", file.string(), error.what());
                }
            };
            return textures.get(scene.files.emplace_back(file), decode,
                                [&](const Image&) { return std::vector{file}; });
        };
        std::vector<Material> materials = model.materials;
        std::vector<std::string> labels;
        const auto preview = previews.find(fs::weakly_canonical(path));
        const Document edits = preview != previews.end() ? preview->second : read_material_edits(path);
        if (fs::exists(material_edits_path(path))) scene.files.push_back(material_edits_path(path));
        for (std::size_t i = 0; i < materials.size() && !edits.items.empty(); ++i)
            labels.push_back(material_label(materials, i));
        for (const Effect& edit : edits.items) {
            at_place(edit, [&] {
                if (!edit.is_set("name")) fail("this material needs a 'name'");
                const std::string& name = edit.text("name");
                auto index = static_cast<std::size_t>(std::ranges::find(labels, name) - labels.begin());
                if (name.starts_with('#')) index = std::strtoull(name.c_str() + 1, nullptr, 10) - 1;
                if (index >= labels.size())
                    fail("the model has no material '{}'{}", name, suggestion_or_list(name, labels));
                apply_edit(edit, materials[index], path.parent_path(), read_texture);
                if (edit.is_set("surface")) scene.files.push_back(resolve_in(path.parent_path(), edit.text("surface")));
            });
        }
        return materials;
    }

    void add_model(const Effect& item, const fs::path& folder, Scene& scene) {
        if (!item.is_set("file")) fail("this model needs a 'file'");
        const fs::path path = resolve_in(folder, item.text("file"));
        const auto model = models.get(
            path, [&] { return std::make_shared<const Model>(read_model(path)); },
            [](const Model& read) { return read.files; });
        const Placement& placement = scene.placements.emplace_back(
            Placement{.name = item.is_set("name") ? item.text("name") : path.stem().string(),
                      .model = model,
                      .materials = edited_materials(path, *model, scene),
                      .world_from_model = glm::scale(place_of(item), item.channels("scale")),
                      .on_camera = item.flag("on_camera"),
                      .shadows = item.flag("shadows") && !item.flag("on_camera"),
                      .bake = {.baked = item.flag("baked") && !item.flag("on_camera"),
                               .bounce = item.flag("bounce"),
                               .emission = item.flag("emission"),
                               .lightmap_resolution = static_cast<int>(number_or(item, "lightmap_resolution", 0)),
                               .shadow_resolution = static_cast<int>(number_or(item, "shadow_resolution", 0))}});

        for (Material& material : scene.placements.back().materials) material.emission *= item.number("light_scale");
        for (Light light : model->lights) {
            light.world_from_light = without_scale(placement.world_from_model * light.world_from_light);
            light.intensity *= item.number("light_scale");
            light.on_camera = placement.on_camera;
            scene.lights.push_back(light);
        }
        for (SceneCamera camera : model->cameras) {
            camera.world_from_camera = without_scale(placement.world_from_model * camera.world_from_camera);
            if (!placement.on_camera) scene.cameras.push_back(camera);
        }
        scene.files.insert(scene.files.end(), model->files.begin(), model->files.end());
        for (const std::string& note : model->notes) {
            if (std::ranges::count(scene.notes, note) == 0) scene.notes.push_back(note);
        }
    }

    void add_sky(const Effect& settings, const fs::path& folder, Scene& scene) {
        std::string name = settings.text("lighting");
        const bool is_auto = name == "auto";
        if (name == "none") return;
        name = is_auto ? "studio" : name_or_path(folder, name);
        const fs::path file = fs::is_directory(name) ? fs::path(name) / "lighting.toml" : fs::path(name);
        scene.sky.preset = presets.get(
            name, [&] { return load_lighting(name); }, [&](const LightingPreset&) { return std::vector{file}; });
        if (fs::exists(file)) scene.files.push_back(file);
        const float share = is_auto ? share_for_scene(*scene.sky.preset, scene) : 1;
        if (share == 1) return;
        scene.sky.preset = presets.get(
            fmt::format("auto x {}", share),
            [&] { return std::make_shared<const LightingPreset>(dimmed(*scene.sky.preset, share)); },
            [](const LightingPreset&) { return std::vector<fs::path>(); });
    }
};

SceneLoader::SceneLoader() : files_(std::make_unique<Files>()) {}

SceneLoader::~SceneLoader() = default;

Scene SceneLoader::load(const Level& level) {
    const fs::path folder = level.origin.parent_path();
    Scene scene;
    std::vector<SceneCamera> own_cameras;
    std::size_t triangles = 0;
    for (const Effect& item : level.document.items) {
        at_place(item, [&] {
            const std::string& type = item.type().name;
            if (type == "model") {
                files_->add_model(item, folder, scene);
                const Model& model = *scene.placements.back().model;
                for (const Part& part : model.parts) triangles += model.meshes[part.mesh].indices.size() / 3;
                if (triangles > max_triangles)
                    fail("with this model, the level has more than the limit of {} triangles", max_triangles);
            }
            if (type.ends_with("_light")) scene.lights.push_back(light_of(item));
            if (type == "fog_volume") scene.fog.volumes.push_back(volume_of(item));
            if (type == "camera") own_cameras.push_back({item.label(), place_of(item), item.number("fov")});
            if (type == "probe") scene.probes.push_back(item.channels("position"));
        });
    }
    scene.cameras.insert(scene.cameras.begin(), own_cameras.begin(), own_cameras.end());

    const Effect& settings = level.document.settings;
    at_place(settings, [&] {
        files_->add_sky(settings, folder, scene);
        take_settings(settings, scene);
    });
    if (settings.is_set("look")) scene.look = name_or_path(folder, settings.text("look"));
    // A preset's exposure suits a model that stands in the open and in no other light.
    const bool is_in_open = is_model_file(level.origin) && scene.lights.empty() && !scene.sky.own_sun;
    if (!scene.ev100 && is_in_open && scene.sky.preset) scene.ev100 = scene.sky.preset->ev100;
    if (!is_model_file(level.origin)) scene.files.push_back(level.origin);

    files_->models.forget_unused();
    files_->textures.forget_unused();
    files_->presets.forget_unused();
    return scene;
}

void SceneLoader::preview_materials(const fs::path& model, std::optional<Document> edits) {
    files_->previews.erase(fs::weakly_canonical(model));
    if (edits) files_->previews.emplace(fs::weakly_canonical(model), std::move(*edits));
}

}  // namespace gloam
