#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <string>

#include "color/encoding.hpp"

namespace gloam {

/// Encoded colours, row after row. Scopes show them from 0 to 1, and put anything beyond at the ends.
struct SignalPicture {
    Extent size;
    Encoding encoding;
    std::vector<glm::vec3> samples;
};

/// The numbers that `image` stores, with NaN as 0. One of more than 4096 pixels a side is thinned out to that.
SignalPicture signal_of(const Image& image, const Encoding& encoding);

enum class ScopeKind { Histogram, Waveform, Parade, Vectorscope };
inline constexpr std::array<const char*, 4> scope_names = {"histogram", "waveform", "parade", "vectorscope"};

/// A scope, ready to draw. Places are fractions of the trace, from its top left.
struct Scope {
    struct Line {
        glm::vec2 from;
        glm::vec2 to;
    };
    struct Label {
        glm::vec2 at;  ///< its top left
        std::string text;
    };

    Image trace;  ///< Rgba8, on black
    std::vector<Line> graticule;
    std::vector<Label> labels;
};

/// A vectorscope is a square of the size's height.
Scope make_scope(ScopeKind kind, const SignalPicture& picture, Extent size);

/// All four scopes on one sRGB picture, with their titles.
Image scope_sheet(const SignalPicture& picture);

}  // namespace gloam
