#include "lighting/preset.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "lighting/built_in.hpp"
#include "lighting/preset_folder.hpp"
#include "lighting/recipe.hpp"

namespace gloam {
namespace {

namespace fs = std::filesystem;

bool is_preset_folder(const fs::path& folder) {
    std::error_code unreadable;
    return fs::exists(folder / preset_manifest, unreadable);
}

LightingPreset open_lighting(const std::string& name_or_path) {
    if (const BuiltInLighting* built_in = find_built_in_lighting(name_or_path)) {
        LightingPreset preset = built_in->make();
        preset.name = name_or_path;
        return preset;
    }
    const fs::path path = name_or_path;
    const bool is_bare = !name_or_path.empty() && !path.has_parent_path();
    if (is_preset_folder(path) && !path.empty()) return read_preset(path);
    if (is_bare && is_preset_folder(lighting_library() / path)) return read_preset(lighting_library() / path);
    if (path.filename() == preset_manifest) return read_preset(path.parent_path());

    std::error_code unreadable;
    if (fs::is_directory(path, unreadable)) fail("{}: this folder has no {}", name_or_path, preset_manifest);
    if (!path.has_parent_path() && !path.has_extension()) {
        fail("there is no lighting preset '{}'{}", name_or_path, suggestion_or_list(name_or_path, lighting_names()));
    }
    Recipe recipe;
    recipe.set("source", name_or_path);
    if (recipe.is_level()) fail("{}: to light with a level, capture it with gloam lighting make", name_or_path);
    std::vector<std::string> notes;
    return make_preset(recipe, photographed(recipe, notes));
}

}  // namespace

std::shared_ptr<const LightingPreset> load_lighting(const std::string& name_or_path) {
    return std::make_shared<const LightingPreset>(open_lighting(name_or_path));
}

std::vector<std::string> lighting_names() {
    std::vector<std::string> names;
    for (const BuiltInLighting& built_in : built_in_lightings()) names.emplace_back(built_in.name);
    std::error_code no_library;
    for (const fs::directory_entry& entry : fs::directory_iterator(lighting_library(), no_library)) {
        const std::string name = entry.path().filename().string();
        if (is_preset_folder(entry) && find_built_in_lighting(name) == nullptr) names.push_back(name);
    }
    std::sort(names.begin() + std::ssize(built_in_lightings()), names.end());
    return names;
}

}  // namespace gloam
