#pragma once

#include "reshade/import.hpp"
#include "reshade/preset.hpp"

namespace gloam::reshade {

/// The settings of one technique of a preset. A `#` in a key stands for the number of a numbered copy.
class Source {
public:
    Source(const Preset& preset, std::string section, std::string copy_number)
        : preset_(preset), section_(std::move(section)), copy_number_(std::move(copy_number)) {}

    bool is_copy() const { return !copy_number_.empty(); }
    /// The settings of another file of the same preset.
    Source of_file(std::string section) const { return {preset_, std::move(section), ""}; }

    float number(std::string_view key, float fallback) const { return numbers(key, {fallback})[0]; }
    Numbers pair(std::string_view key, float fallback) const { return numbers(key, Numbers(2, fallback)); }
    Numbers rgb(std::string_view key, float fallback) const { return numbers(key, Numbers(3, fallback)); }
    /// As many as `fallback` has. A key with too few gets zeros for the rest, as in ReShade.
    Numbers numbers(std::string_view key, Numbers fallback) const;
    /// The leading decimal integer, as in ReShade.
    int integer(std::string_view key, int fallback) const;
    bool flag(std::string_view key, bool fallback) const { return integer(key, fallback ? 1 : 0) != 0; }
    /// The name at the key's index.
    std::string choice(std::string_view key, int fallback, const std::vector<std::string>& names) const;

    int defined(std::string_view name, int fallback) const;
    std::string defined_text(std::string_view name, std::string_view fallback) const;

private:
    std::string spelled(std::string_view key) const;

    const Preset& preset_;
    std::string section_;
    std::string copy_number_;
};

/// The look that a preset becomes. The calls after add() concern the effect that it added.
class Target {
public:
    Target(Import& import, const Catalog& catalog) : import_(import), catalog_(catalog) {}

    Target& add(std::string_view type);
    /// Writes the value unless it is the default. Numbers are brought within the key's limits.
    Target& set(std::string_view key, Value value);
    Target& set(std::string_view key, std::same_as<int> auto number) { return set(key, static_cast<float>(number)); }
    /// Sets a file from ReShade's texture folder if it lies beside the preset, and otherwise `substitute`.
    Target& set_texture(std::string_view key, const std::string& file, const std::string& substitute);

    /// Says that the effect's results lie within 0..1.
    Target& bounded(bool is_bounded = true);
    /// Clamps the picture to 0..1, unless it is known to lie there.
    Target& clamp();

    /// Sets the opacity of the whole look.
    void set_look_opacity(float opacity);

    void note(std::string text) { import_.notes.push_back(std::move(text)); }

private:
    Import& import_;
    const Catalog& catalog_;
    bool bounded_ = false;  ///< the input may be HDR
};

/// A row of the import tables.
struct Technique {
    std::string_view file;
    std::string_view name;
    void (*translate)(const Source&, Target&) = nullptr;
    std::string_view copy_count;  ///< the preprocessor value that adds numbered copies, if any
    std::string_view copy_name;   ///< their name without the number, if it is not `name`
};

/// AcerolaFX's techniques, but for those that only start, end or prepare a chain.
std::vector<Technique> gameplay_techniques();
std::vector<Technique> lens_techniques();
std::vector<Technique> paint_techniques();
std::vector<Technique> print_techniques();
std::vector<Technique> tool_techniques();

/// AcerolaFX's depth is a fraction of this many metres.
inline constexpr float far_plane = 1000;

/// A factor as stops.
float stops(float factor);
Numbers scaled(Numbers numbers, float factor);

}  // namespace gloam::reshade
