#include "host/look_file.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "look/look_text.hpp"
#include "reshade/import.hpp"

namespace gloam {

std::vector<std::string> shipped_look_names() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : shipped_looks()) names.push_back(std::filesystem::path(file.name).stem().string());
    return names;
}

EmbeddedFile shipped_look(const std::string& name) {
    const std::vector<std::string> names = shipped_look_names();
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) fail("there is no look '{}'{}", name, suggestion_or_list(name, names));
    return shipped_looks()[found - names.begin()];
}

bool is_preset_name(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    return extension == ".ini" || extension == ".conf";  // the importer refuses vkBasalt's .conf by name
}

LoadedLook load_look(const std::string& name_or_path, const Catalog& catalog) {
    const std::filesystem::path path = Look{}.resolve(name_or_path);
    if (is_bare_name(name_or_path)) {
        const EmbeddedFile file = shipped_look(name_or_path);
        return {parse_look(file.text, file.name, catalog), std::string(file.text), file.name};
    }
    const std::string text = read_text(path);
    if (!is_preset_name(path)) return {parse_look(text, path, catalog), text, path};
    reshade::Import import = reshade::import_preset(text, path, catalog);
    return {import.look, to_toml(import.look), path, std::move(import.notes)};
}

}  // namespace gloam
