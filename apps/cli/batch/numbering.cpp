#include "numbering.hpp"

#include <charconv>
#include <cmath>
#include <numeric>

#include "base/error.hpp"

namespace gloam::cli {
namespace {

template <class Number>
std::optional<Number> number_in(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    const bool fits = error == std::errc() && end == text.end() && number >= 0 && number <= max_frame_number;
    return fits ? std::optional(number) : std::nullopt;
}

/// The text on both sides of `separator`, or if it has none, the text and `otherwise`.
std::pair<std::string_view, std::string_view> halves(std::string_view text, char separator,
                                                     std::string_view otherwise) {
    const std::size_t at = text.find(separator);
    return {text.substr(0, at), at == std::string_view::npos ? otherwise : text.substr(at + 1)};
}

}  // namespace

std::string FrameRange::subject() const {
    return first == last ? fmt::format("frame {} is", first) : fmt::format("frames {}-{} are", first, last);
}

std::optional<FrameRange> parse_frames(const std::string& text) {
    if (text.empty()) return std::nullopt;
    const auto [from, to] = halves(text, '-', text);
    const auto first = number_in<int>(from);
    const auto last = number_in<int>(to);
    if (!first || !last || *first > *last)
        fail("--frames {}: expected FIRST-LAST, as in 1001-1100, with numbers from 0 to {}", text, max_frame_number);
    return FrameRange{*first, *last};
}

video::Ratio parse_rate(const std::string& text) {
    const auto [frames, seconds] = halves(text, '/', "1");
    const double rate = number_in<double>(frames).value_or(0) / number_in<double>(seconds).value_or(0);
    const bool is_sound = rate >= 0.001 && rate <= 1000;
    if (!is_sound) fail("--fps {}: expected a rate from 0.001 to 1000, as in 24, 29.97 or 30000/1001", text);
    const int nominal = static_cast<int>(std::lround(rate * 1.001));
    if (nominal >= 24 && std::abs(nominal / 1.001 - rate) < 0.005) return {1000 * nominal, 1001};
    const int thousandths = static_cast<int>(std::lround(1000 * rate));
    const int common = std::gcd(thousandths, 1000);
    return {thousandths / common, 1000 / common};
}

}  // namespace gloam::cli
