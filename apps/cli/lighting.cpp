#include "lighting.hpp"

#include <glm/trigonometric.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "bake.hpp"
#include "bake/capture.hpp"
#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "color/transfer.hpp"
#include "common.hpp"
#include "io/lut_file.hpp"
#include "lighting/assemble.hpp"
#include "lighting/built_in.hpp"
#include "lighting/preset_folder.hpp"
#include "lighting/sheet.hpp"
#include "scene/level.hpp"

namespace gloam::cli {
namespace {

namespace fs = std::filesystem;

std::string lux_text(float lux) {
    return lux < 100 ? fmt::format("{:.3g} lux", lux) : fmt::format("{:.0f} lux", lux);
}

float ground_lux(const LightingPreset& preset) {
    return luminance(illuminance(preset, {0, 1, 0}));
}

std::string summary(const LightingPreset& preset) {
    const std::string light = fmt::format("EV {:.1f}, {} on the ground", preset.ev100, lux_text(ground_lux(preset)));
    if (!preset.sun) return light + ", no sun";
    return fmt::format("{}, a sun of {} at {:.0f}°", light, lux_text(preset.sun->lux),
                       glm::degrees(std::asin(preset.sun->direction.y)));
}

/// A recipe's source, which is looked at only if the preset must be made.
class LightSource {
public:
    LightSource(const Recipe& recipe, SceneLoader& loader) : recipe_(recipe) {
        const std::string& file = recipe.text("source");
        if (recipe.is_level()) scene_ = loader.load(read_level(file));
        digest_ = recipe.digest(scene_ ? capture_digest(*scene_) : Digest().add_file(file).text());
    }

    bool is_made_in(const fs::path& folder) const {
        try {
            return read_preset(folder).digest == digest_ && fs::exists(folder / "thumbnail.png");
        } catch (const Error&) {
            return false;
        }
    }

    void make_in(const fs::path& folder) const {
        std::vector<std::string> notes;
        if (recipe_.is_set("lut")) read_lut(recipe_.text("lut"));
        LightingPreset preset = make_preset(recipe_, scene_ ? captured() : photographed(recipe_, notes));
        preset.digest = digest_;
        write_preset(folder, preset);
        if (!preset.sun && preset.harmonics[0] == glm::vec3(0)) {
            notes.push_back(
                fmt::format("{}: {}", recipe_.origin(), scene_ ? "no light reaches that place" : "it is black"));
        }
        print_notes(notes);
        fmt::print("{}: {}\n", folder.string(), summary(preset));
    }

private:
    Surroundings captured() const {
        print_notes(scene_->notes);
        BakeControl control;
        std::optional<Surroundings> result;
        run_watched(control, [&] { result = capture_surroundings(*scene_, recipe_, control); });
        return std::move(*result);
    }

    const Recipe& recipe_;
    std::optional<Scene> scene_;
    std::string digest_;
};

nlohmann::ordered_json as_json(const LightingPreset& preset) {
    nlohmann::ordered_json entry{{"name", preset.name}, {"ev100", preset.ev100}, {"lux", ground_lux(preset)}};
    if (const auto& sun = preset.sun) {
        entry["sun"] = {{"direction", {sun->direction.x, sun->direction.y, sun->direction.z}}, {"lux", sun->lux}};
    }
    if (find_built_in_lighting(preset.name) == nullptr) entry["folder"] = (lighting_library() / preset.name).string();
    return entry;
}

}  // namespace

RecipeOption recipe_option(const Parameter& key) {
    RecipeOption option{key.name == "source" ? key.name : "--" + key.name, "TEXT", key.help};
    std::ranges::replace(option.name, '_', '-');
    if (key.name == "ev100") option.name += ",--ev";
    switch (key.type) {
        case ParameterType::Choice: option.value = joined(key.choices, "|"); break;
        case ParameterType::Vector: option.value = "X,Y,Z"; break;
        case ParameterType::Color: option.value = "R,G,B"; break;
        case ParameterType::File: option.value = "FILE"; break;
        case ParameterType::Integer:
        case ParameterType::Number: option.value = "N"; break;
        default: break;
    }
    if (key.has_default()) option.help += fmt::format(" [{}]", to_toml(*key.default_value));
    return option;
}

void make_lighting(const MakeLightingOptions& options) {
    const Recipe& recipe = options.recipe;
    const fs::path folder =
        options.output.empty() ? library_place(lighting_library(), recipe.name()) : fs::path(options.output);
    SceneLoader loader;
    LightSource(recipe, loader).make_in(folder);
}

void build_lighting(const BuildLightingOptions& options) {
    std::vector<std::string> notes;
    const std::vector<Recipe> recipes = read_sheet(options.sheet, notes);
    print_notes(notes);
    const fs::path library = options.output.empty() ? lighting_library() : fs::path(options.output);
    SceneLoader loader;
    int made = 0;
    std::vector<std::string> failures;
    for (const Recipe& recipe : recipes) {
        try {
            const fs::path folder = library_place(library, recipe.name());
            const LightSource source(recipe, loader);
            if (source.is_made_in(folder)) continue;
            source.make_in(folder);
            ++made;
        } catch (const Error& error) {
            failures.push_back(fmt::format("{}: {}", recipe.place(), error.what()));
        }
    }
    fmt::print("{} made, {} up to date\n", made, recipes.size() - made - failures.size());
    if (!failures.empty()) fail("{}", joined(failures, "\ngloam: "));
}

void list_lighting(const bool& wants_json) {
    auto entries = nlohmann::ordered_json::array();
    for (const std::string& name : lighting_names()) {
        try {
            const bool is_built_in = find_built_in_lighting(name) != nullptr;
            const auto preset = load_lighting(is_built_in ? name : (lighting_library() / name).string());
            entries.push_back(as_json(*preset));
            if (!wants_json) fmt::print("{:<13} {}\n", name, summary(*preset));
        } catch (const Error& error) {
            print_notes({error.what()});
        }
    }
    if (wants_json) fmt::print("{}\n", entries.dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace gloam::cli
