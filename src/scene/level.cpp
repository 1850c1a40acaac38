// What a level file may say.

#include "scene/level.hpp"

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "look/look.hpp"

namespace gloam {
namespace {
using namespace parameter;

constexpr Range far_enough{-1e6f, 1e6f};
constexpr Range any_light{0, 1e12f};

using Keys = std::vector<Parameter>;

Keys operator+(Keys keys, const Keys& more) {
    keys.insert(keys.end(), more.begin(), more.end());
    return keys;
}

Parameter text_with_default(Name name, std::string value, Help help) {
    return {std::string(name), ParameterType::Text, std::string(help), std::move(value)};
}

Parameter albedo(Name name) {
    Parameter key = color(name, glm::vec3(0.9f), "The share of the light that it takes away which it scatters.");
    key.limit = {0, 1};
    return key;
}

Parameter density(Name name, float value) {
    return number(name, value, "/m", {0, 0.5f}, {0, 1000}, "After 1 / density metres, 37% of the light is left.");
}

Keys settings() {
    return {
        text("description", "One line."),
        number("ev100", 12, "EV", {-6, 18}, {-30, 30}, "The exposure. Without it, the picture is metered.").optional(),
        text("look", "A shipped look's name, or a file."),
        text_with_default("lighting", "none",
                          "The sky and sun: a preset's name or folder, a panorama, or `none`. `auto` is `studio`, "
                          "dimmed until the level's own lights and emission show."),
        number("lighting_rotation", 0, "degrees", {-180, 180}, {-3600, 3600},
               "Turns sun, sky and background together, counter-clockwise from above."),
        fraction("background_blur", 0, "Blurs the background alone."),
        number("background_stops", 0, "stops", {-6, 2}, {-30, 30}, "Darkens or brightens the background alone."),
        vector("sun.direction", {0.4f, 0.8f, 0.45f}, "", {-1, 1}, far_enough, "Towards the sun.").optional(),
        number("sun.lux", 100000, "lux", {0.01f, 130000}, any_light, "On a surface that faces it. 0 takes it away.")
            .optional(),
        color("sun.color", glm::vec3(1), "Its colour; `lux` alone says how bright it is.").optional(),
        number("sun.diameter", 0.53f, "degrees", {0.1f, 10}, {0.01f, 45}, "Of its disc.").optional(),
        density("fog.density", 0),
        albedo("fog.albedo"),
        number("fog.height", 0, "m", {-10, 50}, far_enough, "Above this the fog thins."),
        number("fog.height_falloff", 0, "/m", {0, 2}, {0, 100}, "How fast it thins; 0 is the same at every height."),
        number("fog.anisotropy", 0.3f, "", {-0.9f, 0.9f}, {-0.95f, 0.95f},
               "Above 0, light scatters forwards and glows around lamps. It holds for volumes too."),
        number("fog.distance", 100, "m", {5, 1000}, {0.1f, 1e5f}, "How far from the camera fog and volumes reach."),
        fraction("fog.ambient", 1, "The share of the sky's light that reaches the fog. Lower it indoors."),
        number("bake.diffuse_boost", 1, "", {0, 3}, {0, 10}, "Multiplies the colour of every bounce."),
        choice("bake.culling", {"none", "back", "front"}, "Which side of a one-sided polygon rays pass through."),
        number("bake.texels_per_metre", 16, "", {1, 128}, {0.001f, 10000}, "The density of lightmaps.").optional(),
        integer("bake.samples", 256, "", {16, 4096}, {1, 1e7f}, "For each texel. Without it, until the noise is low.")
            .optional(),
        integer("bake.seed", 0, "", {0, 100}, {0, 1e7f}, "The same seed gives the same bake."),
    };
}

Keys located() {
    return {text("name", "What the studio and messages call it."),
            vector("position", {}, "m", {-10, 10}, far_enough, "+Y is up.")};
}

Keys turned() {
    return located() + Keys{vector("rotation", {}, "degrees", {-180, 180}, {-3600, 3600},
                                   "About X, Y and Z. It rolls about Z, then pitches about X, then turns about Y.")};
}

Keys aimed() {
    return turned() + Keys{vector("target", {}, "m", {-10, 10}, far_enough,
                                  "The point that it faces, in place of `rotation`. Unturned, it faces -Z.")
                               .optional()};
}

Parameter on_camera() {
    return flag("on_camera", false, "Fixed to the camera, which is at the origin and looks along -Z. Never baked.");
}

Keys model() {
    const auto resolution = [](Name name, Help help) {
        return integer(name, 256, "px", {16, 2048}, {4, 8192}, help).optional();
    };
    return turned() + Keys{file("file", {}, "A .gltf or .glb."),
                           channels("scale", 1, {0.01f, 100}, far_enough, "One number, or one for each axis."),
                           number("light_scale", 1, "", {0.001f, 1000}, any_light,
                                  "Multiplies its own lights and emission. Blender's export modes differ by 683."),
                           on_camera(),
                           flag("shadows", true, "It casts shadows."),
                           flag("baked", true, "Off, it is left out of the bake, and probes light it."),
                           flag("bounce", true, "It adds diffuse bounce to the bake."),
                           flag("emission", true, "Its emissive materials light the bake."),
                           resolution("lightmap_resolution", "The side of its lightmap."),
                           resolution("shadow_resolution", "The side of its mask of the sun's shadow.")};
}

Keys light(const Parameter& intensity) {
    return {
        color("color", glm::vec3(1), "Its colour; the intensity alone says how bright it is."),
        intensity,
        number("lumens", 800, "lm", {1, 100000}, any_light, "All the light that it gives, in place of the key above.")
            .optional(),
        number("range", 10, "m", {0.5f, 100}, {0.001f, 1e6f}, "It fades to nothing here.").optional(),
        flag("shadows", true, "It is shadowed."),
        on_camera()};
}

Keys spot_cone() {
    return {number("inner_angle", 20, "degrees", {0, 90}, {0, 90}, "From its axis to where it starts to fade."),
            number("outer_angle", 30, "degrees", {1, 90}, {0.1f, 90}, "From its axis to where it ends.")};
}

Keys fog_volume() {
    return turned() + Keys{vector("size", glm::vec3(2), "m", {0, 20}, {0.001f, 1e6f}, "From side to side."),
                           choice("shape", {"box", "sphere"}, "A sphere is stretched to the size."),
                           density("density", 0.2f), albedo("albedo"),
                           fraction("softness", 0.3f, "The outer share of it over which it fades.")};
}

Schema make_schema() {
    const Parameter candela = number("candela", 100, "cd", {0.1f, 100000}, any_light, "Its intensity.");
    const Parameter luminance = number("luminance", 1000, "cd/m2", {1, 1e6f}, any_light, "Of its surface.");
    const Parameter rectangle = pair("size", {1, 1}, "m", {0.05f, 10}, {0.001f, 1e4f}, "Its width and height.");
    const Parameter fov = number("fov", 50, "degrees", {10, 120}, {0.1f, 179}, "The vertical field of view.");
    return {
        .settings = record_type("level", "The top of the file.", settings()),
        .items = {record_type("model", "A glTF file, with its lights and cameras.", model()),
                  record_type("point_light", "A lamp that shines all around.", located() + light(candela)),
                  record_type("spot_light", "A lamp with a cone.", aimed() + light(candela) + spot_cone()),
                  record_type("area_light", "A rectangle that shines from one side, as a softbox or reflector does.",
                              aimed() + light(luminance) + Keys{rectangle}),
                  record_type("fog_volume", "Fog in one place.", fog_volume()),
                  record_type("camera", "A view. The first is the default.", aimed() + Keys{fov}),
                  record_type("probe", "A place at which a bake records light for unbaked models.", located())}};
}

}  // namespace

const Schema& level_schema() {
    static const Schema schema = make_schema();
    return schema;
}

bool is_model_file(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    return extension == ".gltf" || extension == ".glb";
}

void replace_lighting(Level& level, const std::string& lighting) {
    Effect& settings = level.document.settings;
    const bool is_path = !is_bare_name(lighting) || std::filesystem::is_directory(lighting);
    settings.set("lighting", is_path ? std::filesystem::absolute(resolve_in("", lighting)).string() : lighting);
    for (const char* key : {"ev100", "sun.direction", "sun.lux", "sun.color", "sun.diameter"}) settings.unset(key);
}

Level read_level(const std::filesystem::path& path) {
    require_file(path);
    if (lower_case(path.extension().string()) == ".toml")
        return {parse_document(read_text(path), path, level_schema()), path};
    if (!is_model_file(path)) fail("{}: expected a glTF model (.gltf or .glb) or a level (.toml)", path.string());
    Level level{{Effect(level_schema().settings), {Effect(level_schema().items.front())}}, path};
    level.document.settings.set("lighting", std::string("auto"));
    level.document.items.front().set("file", path.filename().string());
    return level;
}

}  // namespace gloam
