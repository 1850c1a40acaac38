// Radiance HDR: three 8-bit mantissas that share an exponent. stb_image reads it too, but takes a truncated file
// for a whole one.
#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <fstream>
#include <sstream>
#include <vector>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/codecs/chromaticities.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/orientation.hpp"
#include "io/codecs/raw.hpp"

namespace gloam::codecs {
namespace {

using Rgbe = glm::u8vec4;

constexpr int exponent_bias = 128;
constexpr int mantissa_bits = 8;
constexpr int float_bias = 127;
constexpr int narrowest_packed_row = 8;
constexpr std::size_t longest_literal = 128;  ///< a count above it repeats the next byte
constexpr std::size_t longest_run = 127;

/// Removes bytes from the front of `rest`, and returns them.
std::string_view take(std::string_view& rest, std::size_t count) {
    if (count > rest.size()) fail("the Radiance file is truncated");
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
}

std::string take_line(std::string_view& rest) {
    std::string line(take(rest, rest.find('\n')));
    take(rest, 1);
    if (line.ends_with('\r')) line.pop_back();
    return line;
}

struct Header {
    Extent size;  ///< as stored
    int orientation = 1;
    std::optional<Chromaticities> primaries;
};

Header take_header(std::string_view& rest) {
    Header header;
    for (std::string line = take_line(rest); !line.empty(); line = take_line(rest)) {
        if (line.starts_with("FORMAT=") && !line.contains("32-bit_rle_rgbe")) {
            fail("Radiance {} is not supported; save it as 32-bit_rle_rgbe", line.substr(0, 40));
        }
        if (line.starts_with("PRIMARIES=")) {
            std::istringstream numbers(line.substr(line.find('=') + 1));
            Chromaticities stated{};
            for (auto* xy : {&stated.red, &stated.green, &stated.blue, &stated.white}) numbers >> xy->x >> xy->y;
            if (numbers && stated.white.y > 0) header.primaries = stated;  // Photoshop writes zeros
        }
    }
    std::istringstream resolution(take_line(rest));
    std::string row_axis;
    std::string column_axis;
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    resolution >> row_axis >> rows >> column_axis >> columns;
    constexpr std::array in_exif_order{"-Y+X", "-Y-X", "+Y-X", "+Y+X", "+X-Y", "-X-Y", "-X+Y", "+X+Y"};
    const auto* axes = std::ranges::find(in_exif_order, row_axis + column_axis);
    if (!resolution || axes == in_exif_order.end()) fail("the Radiance file is damaged: it states no size");
    header.orientation = 1 + static_cast<int>(axes - in_exif_order.begin());
    header.size = checked_extent(columns, rows);
    return header;
}

void take_packed_channel(std::string_view& rest, std::span<Rgbe> row, int channel) {
    while (!row.empty()) {
        const std::size_t code = big_endian(take(rest, 1));
        const bool is_run = code > longest_literal;
        const std::size_t count = is_run ? code - longest_literal : code;
        if (count == 0 || count > row.size()) fail("the Radiance file is damaged: a run does not fit its row");
        const std::string_view bytes = take(rest, is_run ? 1 : count);
        std::uint8_t* to = &row[0][channel];
        for (std::size_t i = 0; i < count; ++i) to[i * sizeof(Rgbe)] = bytes[is_run ? 0 : i];
        row = row.subspan(count);
    }
}

void take_row(std::string_view& rest, std::span<Rgbe> row) {
    const bool is_packed =
        row.size() >= narrowest_packed_row && rest.starts_with("\2\2") && big_endian(rest.substr(2, 1)) < 128;
    if (is_packed) {
        if (big_endian(take(rest, 4).substr(2)) != row.size()) {
            fail("the Radiance file is damaged: a row has the wrong length");
        }
        for (int channel = 0; channel < 4; ++channel) take_packed_channel(rest, row, channel);
        return;
    }
    const auto is_repeat = [](Rgbe pixel) { return pixel.r == 1 && pixel.g == 1 && pixel.b == 1; };
    std::memcpy(row.data(), take(rest, row.size_bytes()).data(), row.size_bytes());
    if (std::ranges::any_of(row, is_repeat)) fail("Radiance's old run-length encoding is not supported");
}

/// Zero below the normal floats.
float power_of_two(int exponent) {
    return std::bit_cast<float>(std::max(exponent + float_bias, 0) << 23);
}

glm::vec4 from_rgbe(Rgbe pixel) {
    return {glm::vec3(pixel) * power_of_two(pixel.a - exponent_bias - mantissa_bits), 1};
}

/// The format has no negative numbers, NaN or infinity.
Rgbe to_rgbe(glm::vec3 color) {
    for (int c = 0; c < 3; ++c) color[c] = color[c] > 0 ? std::min(color[c], 1e38f) : 0;
    const float largest = std::max({color.r, color.g, color.b});
    if (largest < 1e-32f) return Rgbe(0);
    const int exponent = (std::bit_cast<int>(largest) >> 23) - float_bias + 1;  // as frexp gives it, without the call
    const glm::vec3 mantissas = color * power_of_two(mantissa_bits - exponent) + 0.5f;
    return {glm::min(mantissas, 255.0f), exponent + exponent_bias};
}

void append_packed_channel(std::string& file, std::string_view bytes) {
    const auto run_starts_at = [&](std::size_t i) {
        return i + 2 < bytes.size() && bytes[i] == bytes[i + 1] && bytes[i] == bytes[i + 2];
    };
    while (!bytes.empty()) {
        std::size_t count = 1;
        if (run_starts_at(0)) {
            while (count < std::min(bytes.size(), longest_run) && bytes[count] == bytes[0]) ++count;
            file += {static_cast<char>(longest_literal + count), bytes[0]};
        } else {
            while (count < std::min(bytes.size(), longest_literal) && !run_starts_at(count)) ++count;
            file.append(1, static_cast<char>(count)).append(bytes, 0, count);
        }
        bytes.remove_prefix(count);
    }
}

std::string encoded_row(std::span<const glm::vec4> colors) {
    const std::size_t width = colors.size();
    std::vector<Rgbe> row(width);
    std::ranges::transform(colors, row.begin(), to_rgbe);
    if (width < narrowest_packed_row) return {reinterpret_cast<const char*>(row.data()), width * sizeof(Rgbe)};
    std::string packed = {2, 2, static_cast<char>(width >> 8), static_cast<char>(width)};
    std::string bytes(width, '\0');
    for (int channel = 0; channel < 4; ++channel) {
        copy_strided(&row[0][channel], sizeof(Rgbe), bytes.data(), 1, width, 1);
        append_packed_channel(packed, bytes);
    }
    return packed;
}

}  // namespace

Picture decode_radiance(std::string_view file, Content content) {
    const Header header = take_header(file);
    if (header.size.area() / longest_run * 2 * sizeof(Rgbe) > file.size()) fail("the Radiance file is truncated");
    Image pixels(header.size, PixelFormat::Rgba32f);
    std::vector<Rgbe> row(header.size.width);
    for (int y = 0; y < header.size.height; ++y) {
        take_row(file, row);
        std::ranges::transform(row, reinterpret_cast<glm::vec4*>(pixels.row(y).data()), from_rgbe);
    }
    if (content == Content::Color && header.primaries) convert_from_chromaticities(pixels, *header.primaries);
    return {upright(std::move(pixels), header.orientation), Encoding::scene_linear()};
}

bool stream_radiance(const std::filesystem::path& path, const StripVisitor& visit) {
    constexpr int strip_rows = 32;
    constexpr std::size_t longest_strip = strip_rows * (4 + 2 * sizeof(Rgbe) * max_image_side);
    std::ifstream stream(path, std::ios::binary);
    std::string buffer(2 * longest_strip, '\0');
    std::string_view rest = std::string_view(buffer).substr(buffer.size());
    const auto refill = [&] {
        if (rest.size() >= longest_strip) return;
        std::memmove(buffer.data(), rest.data(), rest.size());
        stream.read(&buffer[rest.size()], std::ssize(buffer) - std::ssize(rest));
        rest = {buffer.data(), rest.size() + stream.gcount()};
    };
    refill();
    const Header header = take_header(rest);
    if (header.orientation != 1) return false;

    const int width = header.size.width;
    Image strip({width, strip_rows}, PixelFormat::Rgba32f);
    std::vector<Rgbe> packed(strip.size().area());
    const auto row = [&](int y) { return std::span(packed).subspan(y * width, width); };
    for (int top = 0; top < header.size.height; top += strip_rows) {
        const int rows = std::min(strip_rows, header.size.height - top);
        refill();
        for (int y = 0; y < rows; ++y) take_row(rest, row(y));
        parallel_for(rows, [&](int y) {
            std::ranges::transform(row(y), reinterpret_cast<glm::vec4*>(strip.row(y).data()), from_rgbe);
        });
        if (header.primaries) convert_from_chromaticities(strip, *header.primaries);
        visit(header.size, top, float_pixels(strip, rows));
    }
    return true;
}

std::string encode_radiance(const Picture& picture) {
    const Extent size = picture.pixels.size();
    std::vector<std::string> rows(size.height);
    parallel_for(size.height, [&](int y) {
        rows[y] = encoded_row(
            {reinterpret_cast<const glm::vec4*>(picture.pixels.row(y).data()), static_cast<std::size_t>(size.width)});
    });
    return fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n{}", size.height, size.width,
                       joined(rows, ""));
}

}  // namespace gloam::codecs
