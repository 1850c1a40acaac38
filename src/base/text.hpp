#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gloam {

/// "; did you mean 'x'?" for the name nearest to `typed`, or nothing if none is close.
std::string suggestion(std::string_view typed, std::span<const std::string> names);

/// The suggestion if there is one, else "; expected one of a, b, c".
std::string suggestion_or_list(std::string_view typed, std::span<const std::string> names);

std::string joined(std::span<const std::string> parts, std::string_view separator);

/// The pieces between separators, without white space at their ends. Empty text has none.
std::vector<std::string> split(std::string_view text, char separator);

/// Lowers ASCII letters only.
std::string lower_case(std::string_view text);

}  // namespace gloam
