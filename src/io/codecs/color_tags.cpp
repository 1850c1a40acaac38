#include "io/codecs/color_tags.hpp"

#include <array>

namespace gloam::codecs {
namespace {

constexpr std::array<std::pair<CodePoints, Encoding>, 4> known_points{{
    {{1, 13}, Encoding::sdr()},
    {{9, 16}, Encoding::hdr10()},
    {{9, 18}, Encoding::hlg()},
    {{1, 18}, Encoding::hlg_grading()},
}};

constexpr std::string_view comment_start = "gloam encoding: ";

}  // namespace

std::optional<CodePoints> code_points_of(const Encoding& encoding) {
    for (const auto& [points, known] : known_points) {
        if (name_of(known) == name_of(encoding)) return points;
    }
    return std::nullopt;
}

std::optional<Encoding> encoding_of(CodePoints points) {
    for (const auto& [known, encoding] : known_points) {
        if (known == points) return encoding;
    }
    return std::nullopt;
}

std::string comment_for(const Encoding& encoding) {
    const bool is_assumed = encoding.transfer == Transfer::Srgb || encoding.transfer == Transfer::Linear;
    return is_assumed ? "" : std::string(comment_start).append(name_of(encoding));
}

std::optional<Encoding> encoding_of_comment(std::string_view comment) {
    return comment.starts_with(comment_start) ? encoding_named(comment.substr(comment_start.size())) : std::nullopt;
}

}  // namespace gloam::codecs
