// The .cube format, as Adobe's "Cube LUT Specification 1.0" and DaVinci Resolve each define it.

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/luts/formats.hpp"

namespace gloam::luts {
namespace {

// Video levels, as fractions of the full range.
constexpr float video_black = 64.0f / 1023;
constexpr float video_span = 876.0f / 1023;

/// Beyond this, interpolating could overflow.
constexpr float largest_number = 1e30f;

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

bool ends_line(char letter) {
    return letter == '\n' || letter == '\r';
}

class CubeReader {
public:
    CubeReader(std::string_view text, const std::filesystem::path& path) : rest_(text), path_(path) {}

    Lut read() && {
        if (rest_.starts_with("\xef\xbb\xbf")) rest_.remove_prefix(3);
        if (rest_.substr(0, 8).contains('\0')) refuse("this is not plain text; if it is UTF-16, save it as UTF-8");
        for (; !rest_.empty(); next_line()) {
            if (!has_word()) continue;
            last_line_ = line_;
            const bool is_row = std::string_view("0123456789-+.").contains(rest_.front());
            is_row ? read_row() : read_keyword();
        }
        line_ = last_line_;
        if (rows_ == 0) begin_rows();
        if (rows_ < expected_rows_) refuse(fmt::format("the file ends after {} of its {} rows", rows_, expected_rows_));
        expand_video_range();
        return std::move(lut_);
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const { fail("{}:{}: {}", path_.string(), line_, cause); }

    bool at_word_end() const {
        return rest_.empty() || is_blank(rest_.front()) || ends_line(rest_.front()) || rest_.front() == '#';
    }

    bool has_word() {
        while (!rest_.empty() && is_blank(rest_.front())) rest_.remove_prefix(1);
        return !at_word_end();
    }

    void next_line() {
        while (!rest_.empty() && !ends_line(rest_.front())) rest_.remove_prefix(1);
        if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
        ++line_;
    }

    /// Fit for a message: short, and printable.
    std::string take_word() {
        std::string word;
        for (; !at_word_end(); rest_.remove_prefix(1)) {
            if (word.size() < 40) word += rest_.front() > ' ' && rest_.front() <= '~' ? rest_.front() : '?';
        }
        return word;
    }

    float take_number() {
        const std::string_view start = rest_;
        if (rest_.front() == '+') rest_.remove_prefix(1);
        double number = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
        rest_.remove_prefix(end - rest_.data());
        if (error == std::errc() && at_word_end() && std::abs(number) <= largest_number)
            return static_cast<float>(number);
        rest_ = start;
        const std::string word = take_word();
        const bool has_comma = word.find_first_of(",;") != std::string::npos;
        refuse(
            fmt::format("'{}' is not a {}", word,
                        has_comma ? "number; use a point for decimals, and spaces between numbers" : "finite number"));
    }

    /// The rest of the line, which must be `count` numbers.
    glm::vec3 take_numbers(int count, std::string_view owner) {
        glm::vec3 numbers(0);
        int found = 0;
        for (; has_word(); ++found) numbers[std::min(found, 2)] = take_number();
        if (found != count)
            refuse(fmt::format("{} takes {} number{}, not {}", owner, count, count == 1 ? "" : "s", found));
        return numbers;
    }

    void read_size(const std::string& keyword, LutTable& table, int limit) {
        const float size = take_numbers(1, keyword).x;
        if (size < 2 || size > static_cast<float>(limit) || size != std::floor(size))
            refuse(fmt::format("{} is {}, but must be a whole number from 2 to {}", keyword, size, limit));
        table.size = static_cast<int>(size);
    }

    void read_range(const std::string& keyword, LutTable& table) {
        const glm::vec3 range = take_numbers(2, keyword);
        table.low = glm::vec3(range.x);
        table.high = glm::vec3(range.y);
        require_sound_domain(table);
    }

    void require_sound_domain(const LutTable& table) const {
        if (any(lessThan(table.high - table.low, glm::vec3(1 / largest_number))))
            refuse("the top of the input range must be above its bottom");
    }

    void read_keyword() {
        const std::vector<std::string> names = {"TITLE",
                                                "LUT_1D_SIZE",
                                                "LUT_3D_SIZE",
                                                "DOMAIN_MIN",
                                                "DOMAIN_MAX",
                                                "LUT_1D_INPUT_RANGE",
                                                "LUT_3D_INPUT_RANGE",
                                                "LUT_IN_VIDEO_RANGE",
                                                "LUT_OUT_VIDEO_RANGE"};
        const std::string word = take_word();
        const auto known =
            std::ranges::find(names, lower_case(word), [](const auto& name) { return lower_case(name); });
        if (known == names.end())
            refuse(fmt::format("'{}' is not a keyword or a number{}", word, suggestion(word, names)));
        const std::string& keyword = *known;
        if (keyword == "TITLE") return;
        if (rows_ > 0) refuse(keyword + " must come before the rows");
        if (!seen_.insert(keyword).second) refuse(keyword + " is there twice");

        if (keyword == "LUT_1D_SIZE") read_size(keyword, lut_.curves, max_curve_size);
        if (keyword == "LUT_3D_SIZE") read_size(keyword, lut_.cube, max_cube_size);
        if (keyword == "LUT_1D_INPUT_RANGE") read_range(keyword, lut_.curves);
        if (keyword == "LUT_3D_INPUT_RANGE") read_range(keyword, lut_.cube);
        if (keyword.ends_with("VIDEO_RANGE")) take_numbers(0, keyword);
        if (keyword.starts_with("DOMAIN")) {
            (keyword == "DOMAIN_MIN" ? domain_.low : domain_.high) = take_numbers(3, keyword);
            domain_line_ = line_;
        }
    }

    LutTable& first_table() { return lut_.curves.size > 0 ? lut_.curves : lut_.cube; }

    void begin_rows() {
        if (first_table().size == 0) refuse("there is no LUT_3D_SIZE or LUT_1D_SIZE before the rows");
        const std::size_t side = lut_.cube.size;
        expected_rows_ = lut_.curves.size + side * side * side;
        constexpr std::size_t shortest_row = 6;
        lut_.cube.entries.reserve(std::min(expected_rows_, rest_.size() / shortest_row));
        if (domain_.covers_unit_range()) return;

        const int row_line = std::exchange(line_, domain_line_);
        require_sound_domain(domain_);
        LutTable& table = first_table();
        if (!table.covers_unit_range() && (table.low != domain_.low || table.high != domain_.high))
            refuse("DOMAIN_MIN and DOMAIN_MAX contradict the INPUT_RANGE");
        table.low = domain_.low;
        table.high = domain_.high;
        line_ = row_line;
    }

    void read_row() {
        if (rows_ == 0) begin_rows();
        if (rows_ == expected_rows_) refuse(fmt::format("the size calls for {} rows, and this is one more", rows_));
        LutTable& table = rows_++ < static_cast<std::size_t>(lut_.curves.size) ? lut_.curves : lut_.cube;
        table.entries.push_back(take_numbers(3, "a row"));
    }

    /// Such a LUT takes or gives video levels, and pictures here are full range.
    void expand_video_range() {
        const auto to_full = [](glm::vec3 video) { return (video - video_black) / video_span; };
        if (seen_.contains("LUT_IN_VIDEO_RANGE")) {
            first_table().low = to_full(first_table().low);
            first_table().high = to_full(first_table().high);
        }
        LutTable& last = lut_.cube.size > 0 ? lut_.cube : lut_.curves;
        if (seen_.contains("LUT_OUT_VIDEO_RANGE")) last = mapped(std::move(last), to_full);
    }

    std::string_view rest_;
    const std::filesystem::path& path_;
    int line_ = 1;
    int last_line_ = 1;  ///< that is not blank
    Lut lut_;
    LutTable domain_;
    int domain_line_ = 0;
    std::set<std::string> seen_;
    std::size_t rows_ = 0;
    std::size_t expected_rows_ = 0;
};

float least(glm::vec3 v) {
    return std::min({v.x, v.y, v.z});
}

/// Resolve's dialect has one range for all channels. The curves get the widest, and end in the cube's.
void give_common_ranges(Lut& lut) {
    const auto is_common = [](const LutTable& table) {
        return table.low == glm::vec3(table.low.x) && table.high == glm::vec3(table.high.x);
    };
    if (!is_common(lut.curves)) {
        const glm::vec3 low(least(lut.curves.low));
        const glm::vec3 high(-least(-lut.curves.high));
        lut.curves = mapped(identity_curves(max_curve_size, low, high), Lut{lut.curves});
    }
    if (is_common(lut.cube)) return;
    lut.curves = mapped(lut.curves, [&](glm::vec3 x) { return (x - lut.cube.low) / (lut.cube.high - lut.cube.low); });
    lut.cube.low = glm::vec3(0);
    lut.cube.high = glm::vec3(1);
}

}  // namespace

Lut parse_cube(std::string_view text, const std::filesystem::path& path) {
    return CubeReader(text, path).read();
}

std::string cube_text(Lut lut, std::string_view comment) {
    const bool is_resolve = lut.curves.size > 0 && lut.cube.size > 0;
    if (is_resolve) give_common_ranges(lut);
    std::string text = comment.empty() ? "" : fmt::format("# {}\n", comment);
    const auto out = std::back_inserter(text);
    for (const auto& [kind, table] : {std::pair("1D", &lut.curves), std::pair("3D", &lut.cube)}) {
        if (table->size == 0) continue;
        fmt::format_to(out, "LUT_{}_SIZE {}\n", kind, table->size);
        if (table->covers_unit_range()) continue;
        const glm::vec3 low = table->low;
        const glm::vec3 high = table->high;
        text += is_resolve ? fmt::format("LUT_{}_INPUT_RANGE {} {}\n", kind, low.x, high.x)
                           : fmt::format("DOMAIN_MIN {} {} {}\nDOMAIN_MAX {} {} {}\n", low.r, low.g, low.b, high.r,
                                         high.g, high.b);
    }
    for (const LutTable* table : {&lut.curves, &lut.cube}) {
        for (const glm::vec3 entry : table->entries) fmt::format_to(out, "{} {} {}\n", entry.r, entry.g, entry.b);
    }
    return text;
}

}  // namespace gloam::luts
