#include "files/draft.hpp"

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "effects/catalog.hpp"
#include "host/look_file.hpp"
#include "host/own_inputs.hpp"
#include "look/look_edit.hpp"
#include "look/look_text.hpp"
#include "scene/level.hpp"
#include "scene/material_edits.hpp"

namespace gloam::studio {
namespace {
namespace fs = std::filesystem;

constexpr const char* empty_file = "format = 1\n";

void move_names(Document& level, const fs::path& from, const fs::path& to) {
    const auto move = [&](Effect& record, const std::string& key) {
        if (!fs::path(record.text(key)).is_absolute())
            record.set(key, name_from(to, resolve_in(from, record.text(key))));
    };
    for (Effect& item : level.items) {
        for (const std::string& key : item.file_keys()) move(item, key);
    }
    for (const char* key : {"look", "lighting"}) {
        if (level.settings.is_set(key) && fs::exists(resolve_in(from, level.settings.text(key))))
            move(level.settings, key);
    }
}

}  // namespace

Effect retyped(const Effect& record, std::shared_ptr<const EffectType> type) {
    Effect result(std::move(type), record.place());
    for (const Parameter* key : result.type().all_parameters()) {
        try {
            if (record.is_set(key->name)) result.set(key->name, record.value(key->name));
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it takes its new default
        }
    }
    return result;
}

std::string name_from(const fs::path& folder, const fs::path& path) {
    const std::string name = fs::proximate(path, folder).string();
    return is_bare_name(name) ? "./" + name : name;
}

Draft Draft::of_look(const std::string& name_or_path, std::vector<std::string>& notes) {
    LoadedLook loaded = load_look(name_or_path, built_in_effects());
    notes = std::move(loaded.notes);
    return {.content = std::move(loaded.look),
            .origin = loaded.origin,
            .text = std::move(loaded.toml),
            .has_file = !is_bare_name(name_or_path) && lower_case(loaded.origin.extension().string()) != ".ini"};
}

Draft Draft::of_automatic_look(Look look) {
    return {
        .content = std::move(look), .origin = "untitled", .text = empty_file, .has_file = false, .is_automatic = true};
}

Draft Draft::of_level(const fs::path& path) {
    if (is_model_file(path)) return {read_level(path).document, level_schema(), path, empty_file, false};
    return Draft{Document{Effect(level_schema().settings)}, level_schema(), path}.with_text(read_text(path));
}

Draft Draft::of_materials(const fs::path& model) {
    const Schema schema = material_edits_schema(model);
    const fs::path path = material_edits_path(model);
    return Draft{Document{Effect(schema.settings)}, schema, path}.with_text(fs::exists(path) ? read_text(path)
                                                                                             : empty_file);
}

std::string Draft::title() const {
    return (is_look() && !has_file ? origin.stem() : origin.filename()).string();
}

std::string Draft::meaning() const {
    if (is_automatic) return {};
    if (is_look()) return to_toml(look());
    // Trying a model under other light is not work that could be lost.
    return to_toml(has_file ? document() : Document{Effect(schema.settings), document().items}, schema);
}

std::string Draft::rewritten() const {
    return is_look() ? rewrite_look(text, origin, look(), built_in_effects())
                     : rewrite_document(text, origin, document(), schema);
}

Draft Draft::with_text(std::string new_text) const {
    Draft read{.schema = schema, .origin = origin, .text = std::move(new_text)};
    if (is_look()) read.content = parse_look(read.text, origin, built_in_effects());
    if (!is_look()) read.content = parse_document(read.text, origin, schema);
    return read;
}

Draft Draft::moved_to(const fs::path& path) const {
    Draft moved = *this;
    if (!is_look()) move_names(moved.document(), origin.parent_path(), path.parent_path());
    // A look's old text can be rewritten only while the files that it names are where it says.
    const bool is_cut_loose = is_look() && moved.look().move_to(path.parent_path());
    std::string new_text = is_cut_loose ? to_toml(moved.look()) : moved.rewritten();
    moved.origin = path;
    return moved.with_text(std::move(new_text));
}

std::vector<fs::path> Draft::named_files() const {
    if (is_look()) return files_of(look());
    const fs::path folder = origin.parent_path();
    std::vector<fs::path> files;
    for (const Effect& record : document().items) {
        for (const std::string& key : record.file_keys()) files.push_back(resolve_in(folder, record.text(key)));
        if (record.type().name == "model" && record.is_set("file")) files.push_back(material_edits_path(files.back()));
    }
    return files;
}

void Draft::reload_code() {
    if (is_look()) {
        for (Effect& effect : look().effects) {
            const std::string file = effect.type().file;
            if (!file.empty()) effect = retyped(effect, built_in_effects().open(file, look().resolve(file)));
        }
    } else if (schema.extended) {
        for (Effect& item : document().items) {
            if (item.is_set(schema.extending_key))
                item = retyped(item, schema.extended(item.text(schema.extending_key)));
        }
    }
}

}  // namespace gloam::studio
