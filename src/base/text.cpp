#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gloam {
namespace {

/// Levenshtein distance, with a swap of neighbours counted as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = i;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] != b[j - 1] ? 1 : 0)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(space);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(space) - first + 1);
}

}  // namespace

std::string suggestion(std::string_view typed, std::span<const std::string> names) {
    constexpr std::size_t longest_name = 255;
    if (typed.size() > longest_name) return "";
    const std::string wanted = lower_case(typed);
    const std::size_t tolerance = std::max<std::size_t>(2, wanted.size() / 3);
    std::size_t best_distance = tolerance + 1;
    std::string_view best;
    for (const std::string& name : names) {
        const std::string candidate = lower_case(name);
        std::size_t distance = edit_distance(wanted, candidate);
        if (wanted.size() >= 4 && candidate.contains(wanted)) distance = std::min(distance, tolerance);
        if (distance < best_distance) {
            best_distance = distance;
            best = name;
        }
    }
    return best.empty() ? "" : fmt::format("; did you mean '{}'?", best);
}

std::string suggestion_or_list(std::string_view typed, std::span<const std::string> names) {
    const std::string nearest = suggestion(typed, names);
    return nearest.empty() && !names.empty() ? "; expected one of " + joined(names, ", ") : nearest;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> pieces;
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        pieces.emplace_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return pieces;
}

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

}  // namespace gloam
