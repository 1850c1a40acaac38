#pragma once

#include "base/image.hpp"
#include "look/effect.hpp"
#include "look/key_chord.hpp"

namespace gloam {

/// The number in a look's `format` key that this release writes.
inline constexpr int look_format = 1;
inline constexpr int max_effects = 256;

struct Look;

/// A key that changes a look while it runs.
struct KeyBinding {
    KeyChord press;
    std::string target;       ///< the effect to toggle, or the "effect.key" to step
    std::optional<float> by;  ///< the step; none toggles
    std::string place;

    /// Changes the look, and says how. A step stops at the limit. Throws if the target is not there.
    std::string act(Look& look) const;
};

/// Effects in order.
struct Look {
    std::string description;
    /// Every effect works on sRGB-encoded numbers, whatever signal it expects, as in ReShade.
    bool srgb_numbers = false;
    /// Without depth, leave out what needs it instead of failing.
    bool depth_optional = false;
    /// How much of the result is mixed over the input, in the output's encoding.
    std::optional<float> opacity;
    std::vector<Effect> effects;
    std::vector<KeyBinding> keys;
    std::filesystem::path folder;  ///< what file names are relative to
    /// The size that the effects work at, whatever the frame's. The result is stretched to the frame.
    std::optional<Extent> resolution;
    bool smooth_upscale = false;

    /// The only effect with this label, or else of this type. "blend#2" is the second blend.
    Effect& find(std::string_view label);

    /// False if no enabled effect can need depth.
    bool may_use_depth() const;

    /// True if an enabled effect takes detail away from the player. A screenshot must then hold only the output.
    bool conceals_input() const;

    /// Where the file that the look names is.
    std::filesystem::path resolve(std::string name) const;

    /// Makes the look's file names relative to another folder. True if any changed.
    bool move_to(const std::filesystem::path& new_folder);

    /// Throws if `key` of `effect` names a file that is not there.
    void require_file_of(const Effect& effect, std::string_view key) const;
};

/// Where a file in `folder` means by `name`. `~/` is the home folder, and backslashes separate folders too.
std::filesystem::path resolve_in(const std::filesystem::path& folder, std::string name);

/// The text of the looks that come with gloam.
std::span<const EmbeddedFile> shipped_looks();

}  // namespace gloam
