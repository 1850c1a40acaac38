#include "file_commands.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "base/user_folders.hpp"
#include "effects/catalog.hpp"
#include "host/look_file.hpp"
#include "sample/demo.hpp"
#include "scene/level.hpp"
#include "ui/look_panel.hpp"

namespace gloam::studio {
namespace {
namespace fs = std::filesystem;

fs::path whole(const fs::path& path) {
    return fs::absolute(path).lexically_normal();
}

/// Calls `then` once the user has saved the drafts that are about to close, or given them up.
void before_closing(Studio& studio, bool closes_look, bool closes_level, const std::function<void()>& then) {
    std::vector<fs::path> origins;
    std::vector<std::string> titles;
    for (const Draft* draft : studio.project.drafts.all()) {
        if (!(draft->is_look() ? closes_look : closes_level) || !studio.project.is_unsaved(*draft)) continue;
        origins.push_back(draft->origin);
        titles.push_back(draft->is_look() && !draft->has_file ? "the look" : draft->title());
    }
    if (origins.empty()) return then();
    studio.questions.push_back(
        {fmt::format("Save the changes to {}?", joined(titles, " and ")),
         {{"Save", [&studio, origins, then] { save(studio, origins, then); }}, {"Discard", then}, {"Cancel"}}});
}

void take_look(Studio& studio, Draft look) {
    studio.project.open_look(std::move(look));
    studio.viewer.settings.effect_count = SIZE_MAX;
    studio.viewer.reload_look_files();
    studio.tool = {};
}

/// A look that the user chose stays for the next subject, unless that has its own.
void take_subject(Studio& studio, const std::optional<Draft>& level, const std::function<void()>& begin) {
    const Drafts& drafts = studio.project.drafts;
    const std::string own_look = level ? levels_look(*level) : "";
    const bool came_with_level =
        drafts.level && !looks_name(drafts.look).empty() && levels_look(*drafts.level) == looks_name(drafts.look);
    const bool closes_look = !own_look.empty() || (came_with_level && !studio.project.is_unsaved(drafts.look));
    before_closing(studio, closes_look, true, [=, &studio] {
        std::vector<std::string> notes;
        bool is_problem = false;
        if (closes_look) take_look(studio, Draft::of_automatic_look({}));
        try {
            if (!own_look.empty()) take_look(studio, Draft::of_look(own_look, notes));
        } catch (const Error& error) {
            notes = {error.what()};
            is_problem = true;
        }
        studio.project.open_level(level);
        studio.image_file = studio.depth_file = "";
        studio.tool = {};
        studio.zoom = {};
        studio.item.reset();
        studio.material = 0;
        studio.tell(joined(notes, "\n"), is_problem);
        begin();
    });
}

void open_level(Studio& studio, const fs::path& path) {
    take_subject(studio, Draft::of_level(path), [&studio, path] {
        studio.viewer.begin(nullptr);
        studio.viewer.bakes = !is_model_file(path);
        studio.tab = is_model_file(path) ? Tab::Lighting : Tab::Level;
    });
}

/// The level itself, or the model that a file of material edits belongs to.
fs::path level_of(const fs::path& toml) {
    if (lower_case(toml.stem().extension().string()) != ".materials") return toml;
    for (const char* extension : {".glb", ".gltf"}) {
        fs::path model = (toml.parent_path() / toml.stem()).replace_extension(extension);
        if (fs::exists(model)) return model;
    }
    fail("{}: the model that these materials belong to is not beside them", toml.string());
}

void add_to_look(Studio& studio, const fs::path& path, bool is_code) {
    const std::string name = studio.look().folder.empty() ? path.string() : name_from(studio.look().folder, path);
    Effect effect(built_in_effects().open(is_code ? name : "lut", path));
    if (!is_code) effect.set("file", name);
    ui::insert_effect(studio.look(), studio.look().effects.size(), std::move(effect));
    studio.look_changed();
    studio.tab = Tab::Look;
}

}  // namespace

const std::vector<std::string>& image_extensions() {
    static const std::vector<std::string> extensions = {".png", ".jpg", ".jpeg", ".tif", ".tiff", ".exr", ".hdr"};
    return extensions;
}

std::string levels_look(const Draft& level) {
    const Effect& settings = level.document().settings;
    if (!settings.is_set("look") || settings.text("look") == "none") return {};
    const std::string& name = settings.text("look");
    return is_bare_name(name) ? name : whole(resolve_in(level.origin.parent_path(), name)).string();
}

std::string looks_name(const Draft& look) {
    if (look.origin.is_absolute()) return look.origin.string();
    return look.origin.has_extension() ? look.origin.stem().string() : "";
}

bool is_part_of_look(const fs::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension != ".toml") return extension == ".ini" || extension == ".glsl" || extension == ".cube";
    try {
        load_look(whole(path).string(), built_in_effects());
        return true;
    } catch (const Error&) {
        return read_file(path).contains("effect]]");  // a look with a mistake is to be told of as a look
    }
}

void open_file(Studio& studio, const fs::path& path) {
    require_file(path);
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".glsl" || extension == ".cube") return add_to_look(studio, whole(path), extension == ".glsl");
    if (is_part_of_look(path)) return open_look(studio, whole(path).string());
    if (extension == ".toml") return open_level(studio, level_of(whole(path)));
    is_model_file(path) ? open_level(studio, whole(path)) : open_image(studio, path, {});
}

void open_image(Studio& studio, const fs::path& image, const fs::path& depth) {
    studio.reader.add([&studio, image, depth](const std::stop_token&) {
        const auto frame = std::make_shared<const Frame>(read_frame(image, depth));
        studio.later([=, &studio] {
            take_subject(studio, {}, [=, &studio] {
                studio.image_file = whole(image);
                studio.depth_file = depth.empty() ? depth : whole(depth);
                studio.viewer.begin(frame);
                studio.tab = Tab::Look;
            });
        });
    });
}

void open_look(Studio& studio, const std::string& name_or_path) {
    std::vector<std::string> notes;
    const Draft look =
        name_or_path.empty()
            ? Draft::of_automatic_look({})
            : Draft::of_look(is_bare_name(name_or_path) ? name_or_path : whole(name_or_path).string(), notes);
    before_closing(studio, true, false, [=, &studio] {
        take_look(studio, look);
        studio.tab = Tab::Look;
        studio.tell(joined(notes, "\n"));
    });
}

void open_demo(Studio& studio, const std::string& name) {
    const fs::path data = user_folder("XDG_DATA_HOME", ".local/share");
    if (data.empty()) fail("there is no home folder to put the demo in");
    open_level(studio, sample::write_demo(data / "demo").replace_filename(name + ".toml"));
}

void open_reference(Studio& studio, const fs::path& path) {
    studio.reader.add([&studio, path](const std::stop_token&) {
        // It goes through the look with every new picture, and has half a viewport.
        constexpr int longest_side = 1280;
        Picture picture = read_picture(path);
        const Extent size = picture.pixels.size();
        const int factor = (std::max(size.width, size.height) + longest_side - 1) / longest_side;
        if (factor > 1) picture = resampled(picture, size.divided(factor));
        studio.later([&studio, path, frame = std::make_shared<const Frame>(std::move(picture))] {
            studio.reference_file = path;
            studio.viewer.reference = frame;
        });
    });
}

void choose_file(Studio& studio, std::string title, std::vector<std::string> extensions,
                 std::function<void(const fs::path&)> then) {
    studio.file_request = {std::move(title), studio.subject().parent_path(), std::move(extensions), false,
                           std::move(then)};
}

void save_as(Studio& studio, const fs::path& origin, const std::function<void()>& then) {
    const Draft* draft = studio.project.drafts.find(origin);
    if (draft == nullptr) return;
    const fs::path suggestion =
        fs::path(origin.is_absolute() ? origin : studio.subject().parent_path() / origin).replace_extension(".toml");
    studio.file_request = {draft->is_look() ? "Save the look as" : "Save the level as",
                           suggestion,
                           {".toml"},
                           true,
                           [&studio, origin, then](const fs::path& path) {
                               if (lower_case(path.extension().string()) != ".toml")
                                   fail("{}: the name must end in .toml", path.string());
                               studio.project.save(origin, path);
                               studio.tell("Saved " + path.filename().string());
                               if (then) then();
                           }};
}

void save(Studio& studio, std::vector<fs::path> origins, const std::function<void()>& then) {
    std::vector<std::string> saved;
    while (!origins.empty()) {
        const fs::path origin = origins.back();
        origins.pop_back();
        const Draft* draft = studio.project.drafts.find(origin);
        if (draft == nullptr) continue;
        if (!draft->has_file) return save_as(studio, origin, [=, &studio] { save(studio, origins, then); });
        studio.project.save(origin, origin);
        saved.push_back(draft->title());
        studio.tell("Saved " + joined(saved, " and "));
    }
    if (then) then();
}

void quit(Studio& studio) {
    if (studio.questions.empty()) before_closing(studio, true, true, [&studio] { studio.is_done = true; });
}

}  // namespace gloam::studio
