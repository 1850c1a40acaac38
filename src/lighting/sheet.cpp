#include "lighting/sheet.hpp"

#include <csv.h>

#include <algorithm>
#include <bit>
#include <ranges>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "look/look.hpp"

namespace gloam {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_sheet_bytes = 16 << 20;

struct Row {
    int line = 1;
    std::vector<std::string> cells;
};

struct Table {
    std::vector<Row> rows{1};
    bool quotes_match = true;
};

bool is_utf8(std::string_view text) {
    int owed = 0;
    for (const unsigned char byte : text) {
        const int ones = std::countl_one(byte);
        if (byte == 0 || ones > 4 || (ones == 1) != (owed > 0)) return false;
        owed = ones > 1 ? ones - 1 : owed - ones;
    }
    return owed == 0;
}

std::string trimmed(std::string text) {
    for (const std::string_view blank : {"\u00a0", "\u200b", " ", "\t"}) {
        while (text.starts_with(blank)) text.erase(0, blank.size());
        while (text.ends_with(blank)) text.resize(text.size() - blank.size());
    }
    return text;
}

Table parse_table(std::string_view text, char separator) {
    Table table;
    const auto on_cell = [](void* cell, std::size_t size, void* data) {
        static_cast<Table*>(data)->rows.back().cells.push_back(trimmed({static_cast<const char*>(cell), size}));
    };
    const auto on_row = [](int, void* data) { static_cast<Table*>(data)->rows.emplace_back(); };
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    csv_set_delim(&parser, separator);
    csv_set_space_func(&parser, [](unsigned char letter) -> int { return letter == ' '; });
    // One line at a time, so that each row knows where it starts.
    for (int line = 1; !text.empty() && table.quotes_match; ++line) {
        std::size_t length = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
        if (text.substr(length - 1).starts_with("\r\n")) ++length;
        if (table.rows.back().cells.empty()) table.rows.back().line = line;
        table.quotes_match = csv_parse(&parser, text.data(), length, on_cell, on_row, &table) == length;
        text.remove_prefix(length);
    }
    table.quotes_match = table.quotes_match && csv_fini(&parser, on_cell, on_row, &table) == 0;
    csv_free(&parser);
    return table;
}

/// "Sun lux" is sun_lux.
std::string key_of(const std::string& heading) {
    std::string key = lower_case(heading);
    std::ranges::replace_if(key, [](char letter) { return letter == ' ' || letter == '-' || letter == '\n'; }, '_');
    if (key == "panorama" || key == "level" || key == "file") return "source";
    if (key == "position") return "at";
    if (key == "ev") return "ev100";
    return key == "sun_colour" ? "sun_color" : key;
}

bool is_header(const Row& row) {
    return std::ranges::any_of(row.cells, [](const std::string& cell) { return key_of(cell) == "source"; });
}

/// The key of each column, or nothing for one that is the user's own.
std::vector<std::string> keys_of(const Row& header, const std::string& place, std::vector<std::string>& notes) {
    std::vector<std::string> known;
    const Recipe recipe;
    for (const Parameter& key : recipe.type().parameters) known.push_back(key.name);
    std::vector<std::string> keys;
    for (const std::string& heading : header.cells) {
        std::string key = key_of(heading);
        if (!std::ranges::contains(known, key)) {
            const bool is_remark = key.empty() || key.starts_with("note") || key.starts_with("comment");
            if (!is_remark) {
                notes.push_back(
                    fmt::format("{}: the column '{}' is not used{}", place, heading, suggestion(key, known)));
            }
            key.clear();
        }
        keys.push_back(key);
    }
    return keys;
}

Recipe recipe_of(const Row& row, std::span<const std::string> keys, const fs::path& sheet, char separator) {
    Recipe recipe(fmt::format("{}:{}", sheet.string(), row.line));
    try {
        if (!std::ranges::all_of(row.cells | std::views::drop(keys.size()), &std::string::empty)) {
            fail("the row has more cells than the header; put quotes around a cell with commas");
        }
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            const std::string& cell = row.cells[i];
            if (cell.empty() || keys[i].empty()) continue;
            if (recipe.is_set(keys[i])) fail("two cells give '{}'", keys[i]);
            const bool is_file = recipe.type().parameter(keys[i]).type == ParameterType::File;
            recipe.set_typed(keys[i], is_file ? resolve_in(sheet.parent_path(), cell).string() : cell,
                             separator == ';');
        }
        if (!recipe.is_set("source")) fail("the row has no source");
    } catch (const Error& error) {
        fail("{}: {}", recipe.place(), error.what());
    }
    return recipe;
}

std::vector<Recipe> recipes_of(const Table& table, const fs::path& path, char separator,
                               std::vector<std::string>& notes) {
    if (!table.quotes_match) fail("{}:{}: a quotation mark is out of place", path.string(), table.rows.back().line);
    const auto header = std::ranges::find_if(table.rows, is_header);
    const std::vector<std::string> keys = keys_of(*header, fmt::format("{}:{}", path.string(), header->line), notes);
    std::vector<Recipe> recipes;
    for (const Row& row : std::span(header + 1, table.rows.end())) {
        if (std::ranges::all_of(row.cells, &std::string::empty)) continue;
        if (row.cells[0].starts_with('#') || row.cells == header->cells) continue;
        const Recipe recipe = recipe_of(row, keys, path, separator);
        const auto twin = std::ranges::find(recipes, recipe.name(), &Recipe::name);
        if (twin != recipes.end())
            fail("{}: '{}' is also the name at {}", recipe.place(), recipe.name(), twin->place());
        recipes.push_back(recipe);
    }
    if (recipes.empty()) fail("{}: there are no rows below the header", path.string());
    return recipes;
}

}  // namespace

std::vector<Recipe> read_sheet(const fs::path& path, std::vector<std::string>& notes) {
    require_file(path);
    if (fs::file_size(path) > max_sheet_bytes) fail("{}: a sheet holds at most 16 MiB", path.string());
    std::string text = read_file(path);
    if (!is_utf8(text)) fail("{}: this is not UTF-8 text; save it as \"CSV UTF-8\"", path.string());
    if (text.starts_with("\ufeff")) text.erase(0, 3);

    // The separator is the one that gives the header the most columns.
    char separator = ',';
    std::size_t most_columns = 0;
    for (const char candidate : {',', ';', '\t', '|'}) {
        const Table table = parse_table(text, candidate);
        const auto header = std::ranges::find_if(table.rows, is_header);
        if (header == table.rows.end() || header->cells.size() <= most_columns) continue;
        most_columns = header->cells.size();
        separator = candidate;
    }
    if (most_columns == 0) fail("{}: no row is a header with a 'source' column", path.string());
    return recipes_of(parse_table(text, separator), path, separator, notes);
}

}  // namespace gloam
