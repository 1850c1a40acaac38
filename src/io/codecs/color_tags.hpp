#pragma once

#include <string>

#include "color/encoding.hpp"

namespace gloam::codecs {

/// ITU-T H.273's numbers.
struct CodePoints {
    int primaries = 0;
    int transfer = 0;

    bool operator==(const CodePoints&) const = default;
};

std::optional<CodePoints> code_points_of(const Encoding& encoding);
std::optional<Encoding> encoding_of(CodePoints points);

/// Names the encoding where no standard tag can. Empty for sRGB and linear, which need none.
std::string comment_for(const Encoding& encoding);
std::optional<Encoding> encoding_of_comment(std::string_view comment);

}  // namespace gloam::codecs
