#pragma once

// Opening and saving, with the questions that keep work from being lost. They throw, so call them through later().

#include "studio.hpp"

namespace gloam::studio {

const std::vector<std::string>& image_extensions();

/// True for a look, a LUT or a user's effect; false for what could be a subject.
bool is_part_of_look(const std::filesystem::path& path);

/// An image, a look, a model or a level. A LUT or a user's effect is added to the look.
void open_file(Studio& studio, const std::filesystem::path& path);
void open_image(Studio& studio, const std::filesystem::path& image, const std::filesystem::path& depth);
/// With no name, it goes back to the look that merely shows the subject.
void open_look(Studio& studio, const std::string& name_or_path);
/// One of the demo's levels, which are written to the user's data folder the first time.
void open_demo(Studio& studio, const std::string& name);
void open_reference(Studio& studio, const std::filesystem::path& path);

/// Saves the drafts of these origins, asking for a name where one has no file, and then calls `then`.
void save(Studio& studio, std::vector<std::filesystem::path> origins, const std::function<void()>& then = {});
void save_as(Studio& studio, const std::filesystem::path& origin, const std::function<void()>& then = {});
void quit(Studio& studio);

/// Asks the user for a file, starting beside the subject.
void choose_file(Studio& studio, std::string title, std::vector<std::string> extensions,
                 std::function<void(const std::filesystem::path&)> then);

/// What the open level's `look` key names, as open_look() takes it; empty if nothing.
std::string levels_look(const Draft& level);
/// The same for the look that is open; empty if it has no name yet.
std::string looks_name(const Draft& look);

}  // namespace gloam::studio
