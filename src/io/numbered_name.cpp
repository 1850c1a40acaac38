#include "io/numbered_name.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"

namespace gloam {
namespace {
namespace fs = std::filesystem;

std::optional<int> number_in(std::string_view text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    const bool fits = error == std::errc() && end == text.end() && number >= 0 && number <= max_frame_number;
    return fits ? std::optional(number) : std::nullopt;
}

}  // namespace

std::optional<NumberedName> NumberedName::parse(const fs::path& path) {
    constexpr int max_digits = 32;
    const std::string name = path.filename().string();
    // The last one counts, since a number is usually just before the extension.
    for (std::size_t at = name.size(); at-- > 0;) {
        std::size_t start = at;
        std::optional<int> digits;
        if (name[at] == '#') {
            start = name.find_last_not_of('#', at) + 1;
            digits = at + 1 - start;
        } else if (name[at] == 'd' && at > 0) {
            start = name.find_last_not_of("0123456789", at - 1);
            if (start == std::string::npos || name[start] != '%') continue;
            digits = number_in('0' + name.substr(start + 1, at - start - 1));
        }
        if (!digits || *digits > max_digits) continue;
        NumberedName numbered;
        numbered.folder_ = path.parent_path();
        numbered.before_ = name.substr(0, start);
        numbered.after_ = name.substr(at + 1);
        numbered.digits_ = *digits;
        return numbered;
    }
    return std::nullopt;
}

fs::path NumberedName::path_of(int number) const {
    return folder_ / fmt::format("{}{:0{}}{}", before_, number, std::max(digits_, 1), after_);
}

std::vector<int> NumberedName::existing() const {
    std::vector<int> numbers;
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(folder_ / ".", missing)) {
        const std::string name = entry.path().filename().string();
        if (name.size() <= before_.size() + after_.size()) continue;
        const auto number = number_in(name.substr(before_.size(), name.size() - before_.size() - after_.size()));
        if (number && path_of(*number).filename() == name) numbers.push_back(*number);
    }
    std::ranges::sort(numbers);
    return numbers;
}

}  // namespace gloam
