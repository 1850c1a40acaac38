#pragma once

#include "look/effect.hpp"

namespace gloam {

/// The number in a look's `format` key that this release writes.
inline constexpr int look_format = 1;
inline constexpr int max_effects = 256;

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
    std::filesystem::path folder;  ///< what file names are relative to

    /// The effect with this `name`, or else the only one of this type. "blend#2" is the second blend.
    Effect& find(std::string_view label);

    /// Where the file that a look names is. `~/` is the home folder, and backslashes separate folders too.
    std::filesystem::path resolve(std::string name) const;

    /// Throws if `key` of `effect` names a file that is not there.
    void require_file_of(const Effect& effect, std::string_view key) const;
};

/// The text of the looks that come with gloam.
std::span<const EmbeddedFile> shipped_looks();

}  // namespace gloam
