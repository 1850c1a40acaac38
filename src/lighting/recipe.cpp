#include "lighting/recipe.hpp"

#include <algorithm>
#include <bit>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "color/exposure.hpp"
#include "color/transfer.hpp"
#include "io/dds.hpp"
#include "lighting/assemble.hpp"
#include "lighting/preset_folder.hpp"
#include "lighting/sun_finder.hpp"
#include "lighting/typed_numbers.hpp"
#include "look/document.hpp"

namespace gloam {
namespace {

namespace fs = std::filesystem;

std::shared_ptr<const EffectType> recipe_type() {
    using namespace parameter;
    constexpr Range lux_limit{1e-6f, 1e7f};
    constexpr Range side_limit{16, max_cube_side};
    return record_type(
        "lighting preset", "How to make a lighting preset",
        {file("source", {}, "An .hdr or .exr panorama, a level or a glTF file"),
         text("name", "Its name in the library; by default the source's"),
         vector("at", {}, "m", {-10, 10}, {-1e6f, 1e6f}, "Where in a level to capture it").optional(),
         number("lux", 1, "lux", lux_limit, lux_limit, "Calibrate by this reading on level ground, sun included")
             .optional(),
         number("ev100", 0, "", {-6, 18}, ev100_limit, "Its exposure; without lux, a panorama's 1.0 is white at it")
             .optional(),
         choice("sun", {"auto", "none"}, "Whether to look for a sun"),
         vector("sun_direction", {0, 1, 0}, "", {-1, 1}, {-1e6f, 1e6f}, "Towards the sun, with +Y up").optional(),
         number("sun_lux", 1, "lux", lux_limit, lux_limit, "On a surface that faces the sun").optional(),
         color("sun_color", glm::vec3(1), "The sun's linear red, green and blue").optional(),
         file("lut", {}, "A grade that goes with it"), lut_space_key(),
         integer("size", 256, "pixels", side_limit, side_limit, "Of the cube maps' faces: a power of two"),
         integer("background_size", 256, "pixels", side_limit, side_limit, "Of the background's faces, if it differs")
             .optional()});
}

int background_side(const Recipe& recipe) {
    return recipe.integer(recipe.is_set("background_size") ? "background_size" : "size");
}

bool says_anything_of_the_sun(const Recipe& recipe) {
    return recipe.is_set("sun_direction") || recipe.is_set("sun_lux") || recipe.is_set("sun_color");
}

/// With the lux that the surroundings give it.
std::optional<Sun> take_sun(const Recipe& recipe, Surroundings& surroundings) {
    if (recipe.text("sun") == "none") {
        if (says_anything_of_the_sun(recipe)) fail("the sun is 'none', so it can have no direction, lux or colour");
        return std::nullopt;
    }
    std::optional<Sun> sun = surroundings.sun;
    if (recipe.is_set("sun_direction")) {
        const glm::vec3 direction = glm::normalize(recipe.channels("sun_direction"));
        sun = surroundings.is_photograph ? extract_sun_near(surroundings.panorama, direction) : sun.value_or(Sun{});
        sun->direction = direction;
        if (sun->lux <= 0 && !recipe.is_set("sun_lux")) fail("there is no sun in that direction; give its lux too");
    } else if (surroundings.is_photograph) {
        sun = extract_sun(surroundings.panorama);
    }
    if (!sun && says_anything_of_the_sun(recipe)) fail("no sun was found; give its direction too");
    if (recipe.is_set("sun_color")) sun->color = recipe.channels("sun_color") / luminance(recipe.channels("sun_color"));
    return sun;
}

/// What the surroundings must be multiplied by.
float calibration(const Recipe& recipe, const Surroundings& surroundings, const Sun& sun) {
    if (recipe.is_set("lux")) {
        const bool sun_is_given = recipe.is_set("sun_lux");
        const float sun_share = std::max(sun.direction.y, 0.0f);
        const float wanted = recipe.number("lux") - (sun_is_given ? recipe.number("sun_lux") * sun_share : 0);
        const float present = surroundings.panorama.ground_lux() + (sun_is_given ? 0 : sun.lux * sun_share);
        if (wanted <= 0) fail("that sun alone puts more than {} lux on the ground", recipe.number("lux"));
        if (present < 1e-20f) fail("no light comes from above, so lux cannot calibrate it");
        return wanted / present;
    }
    if (!recipe.is_set("ev100") || !surroundings.is_photograph) return 1;
    return white_at_ev100(recipe.number("ev100")) / luminance_unit;
}

}  // namespace

Recipe::Recipe(std::string place) : Effect(recipe_type(), std::move(place)) {}

void Recipe::set_typed(const std::string& key, const std::string& text, bool comma_is_decimal) {
    const ParameterType kind = type().parameter(key).type;
    if (kind == ParameterType::Choice) {
        set(key, lower_case(text));
    } else if (kind == ParameterType::Vector || kind == ParameterType::Color) {
        set(key, typed_triple(key, text));
        if (key != "at" && glm::length(channels(key)) < 1e-6f) fail("'{}' cannot be all zeros", key);
    } else if (kind == ParameterType::Number || kind == ParameterType::Integer) {
        set(key, typed_number(key, text, comma_is_decimal));
        if (kind == ParameterType::Integer && !std::has_single_bit(static_cast<unsigned>(integer(key)))) {
            fail("'{}' is {}, but must be a power of two", key, text);
        }
    } else {
        set(key, text);
    }
}

std::string Recipe::name() const {
    if (is_set("name")) return text("name");
    return is_set("source") ? fs::path(text("source")).stem().string() : "capture";
}

std::string Recipe::origin() const {
    return is_set("source") ? text("source") : name();
}

bool Recipe::is_level() const {
    const std::string extension = lower_case(fs::path(text("source")).extension().string());
    return extension == ".toml" || extension == ".gltf" || extension == ".glb";
}

std::string Recipe::digest(const std::string& source_digest) const {
    Digest inputs;
    inputs.add(source_digest);
    for (const Parameter& key : type().parameters) {
        if (key.name == "source" || key.name == "name" || !(is_set(key.name) || key.has_default())) continue;
        if (key.type == ParameterType::File) {
            inputs.add_file(text(key.name)).add(fs::path(text(key.name)).filename().string());
        } else {
            inputs.add(fmt::format("{} = {}\n", key.name, to_toml(value(key.name))));
        }
    }
    return inputs.text();
}

int Recipe::panorama_width() const {
    return 4 * std::max(integer("size"), background_side(*this));
}

Surroundings photographed(const Recipe& recipe, std::vector<std::string>& notes) {
    if (recipe.is_set("at")) fail("{}: only a level has places to capture from", recipe.text("source"));
    constexpr int resolves_the_sun = 2048;
    Panorama panorama =
        read_panorama(recipe.text("source"), std::max(recipe.panorama_width(), resolves_the_sun), notes);
    for (glm::vec3& pixel : panorama.pixels) pixel *= luminance_unit;
    return {std::move(panorama)};
}

LightingPreset make_preset(const Recipe& recipe, Surroundings surroundings) try {
    std::optional<Sun> sun = take_sun(recipe, surroundings);
    const float scale = calibration(recipe, surroundings, sun.value_or(Sun{}));
    if (sun) sun->lux = recipe.is_set("sun_lux") ? recipe.number("sun_lux") : sun->lux * scale;
    for (glm::vec3& pixel : surroundings.panorama.pixels) pixel *= scale;

    LightingPreset preset = assemble_preset(surroundings.panorama.to_cube(recipe.integer("size")), sun);
    if (background_side(recipe) != recipe.integer("size")) {
        const Cube background = surroundings.panorama.to_cube(background_side(recipe));
        preset.background = to_cube_map({&background, 1});
    }
    preset.name = recipe.name();
    if (recipe.is_set("ev100")) {
        preset.ev100 = recipe.number("ev100");
    } else if (surroundings.ev100 && !recipe.is_set("lux")) {
        preset.ev100 = *surroundings.ev100;
    }
    if (recipe.is_set("lut")) {
        preset.lut = recipe.text("lut");
        preset.lut_space = recipe.text("lut_space");
    }
    return preset;
} catch (const Error& error) {
    fail("{}: {}", recipe.origin(), error.what());
}

}  // namespace gloam
