#include "io/dds.hpp"

#include <glm/gtc/packing.hpp>
#include <glm/packing.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "base/error.hpp"
#include "base/file.hpp"

namespace gloam {
namespace {

namespace fs = std::filesystem;
using Word = std::uint32_t;
static_assert(std::endian::native == std::endian::little);

constexpr Word dds_magic = 0x20534444;  // "DDS "
constexpr Word dx10_code = 0x30315844;  // "DX10"
constexpr Word basic_flags = 0x100f, levels_flag = 0x20000, depth_flag = 0x800000;
constexpr Word code_flag = 0x4;
constexpr Word texture_caps = 0x1008, levels_caps = 0x400000;
constexpr Word cube_caps = 0xfe00, volume_caps = 0x200000;
constexpr Word cube_flag = 0x4;
constexpr Word two_dimensions = 3, three_dimensions = 4;
constexpr Word rgba16f_format = 10;
constexpr int half_texel_bytes = 8;

/// The magic number and DDS_HEADER.
struct Header {
    Word magic = dds_magic, size = 124, flags = basic_flags, height = 0, width = 0, pitch = 0, depth = 0, levels = 1;
    std::array<Word, 11> reserved{};
    Word format_size = 32, format_flags = code_flag, code = dx10_code, bits = 0;
    std::array<Word, 4> masks{};
    Word caps = texture_caps, shape = 0;
    std::array<Word, 3> unused{};
};

/// DDS_HEADER_DXT10.
struct Extension {
    Word format = rgba16f_format, dimensions = two_dimensions, flags = 0, layers = 1, alpha_mode = 0;
};

template <class Bits>
Bits load(const char* from) {
    Bits bits;
    std::memcpy(&bits, from, sizeof bits);
    return bits;
}

struct Format {
    Word dxgi;
    Word old_code;  ///< the D3DFORMAT in a header without the extension
    Word red_mask;  ///< the same for 32-bit formats that have no code
    std::size_t bytes;
    glm::vec4 (*decode)(const char*);
};

constexpr auto from_rgba8 = [](const char* at) { return glm::unpackUnorm4x8(load<Word>(at)); };
constexpr auto from_bgra8 = [](const char* at) {
    const glm::vec4 stored = from_rgba8(at);
    return glm::vec4(stored.b, stored.g, stored.r, stored.a);
};

constexpr std::array<Format, 9> formats{{
    {2, 116, 0, 16, load<glm::vec4>},
    {rgba16f_format, 113, 0, 8, [](const char* at) { return glm::unpackHalf4x16(load<std::uint64_t>(at)); }},
    {11, 36, 0, 8, [](const char* at) { return glm::unpackUnorm4x16(load<std::uint64_t>(at)); }},
    {24, 0, 0x3ff, 4, [](const char* at) { return glm::unpackUnorm3x10_1x2(load<Word>(at)); }},
    {28, 0, 0xff, 4, from_rgba8},
    {29, 0, 0, 4, from_rgba8},
    {67, 0, 0, 4, [](const char* at) { return glm::vec4(glm::unpackF3x9_E1x5(load<Word>(at)), 1); }},
    {87, 0, 0xff0000, 4, from_bgra8},
    {91, 0, 0, 4, from_bgra8},
}};

struct Surface {
    Header header;
    bool is_cube = false;
    bool is_volume = false;
    Format format{};
    std::string_view texels;
};

Surface parse(std::string_view file, const fs::path& path) {
    if (!file.starts_with("DDS ")) fail("{}: not a DDS file", path.string());
    const auto take = [&]<class Part>(Part& part) {
        if (file.size() < sizeof part) fail("{}: the DDS file is truncated", path.string());
        part = load<Part>(&file.front());
        file.remove_prefix(sizeof part);
    };
    Header header;
    take(header);
    const bool has_code = (header.format_flags & code_flag) != 0;
    const bool is_extended = has_code && header.code == dx10_code;
    Extension extension;
    if (is_extended) take(extension);

    const auto* format = std::ranges::find_if(formats, [&](const Format& known) {
        if (is_extended) return known.dxgi == extension.format;
        if (has_code) return known.old_code != 0 && known.old_code == header.code;
        return header.bits == 32 && known.red_mask != 0 && known.red_mask == header.masks[0];
    });
    if (format == formats.end()) {
        fail("{}: this DDS pixel format is not supported; save it uncompressed, as RGBA half floats", path.string());
    }
    return {.header = header,
            .is_cube = (extension.flags & cube_flag) != 0 || (header.shape & cube_caps) == cube_caps,
            .is_volume = extension.dimensions == three_dimensions || (header.shape & volume_caps) != 0,
            .format = *format,
            .texels = file};
}

void require_texels(const Surface& surface, std::size_t count, const fs::path& path) {
    if (surface.texels.size() < count * surface.format.bytes) fail("{}: the DDS file is truncated", path.string());
}

void append(std::string& file, const auto& value) {
    file.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

std::vector<Image> read_dds_cube(const fs::path& path) {
    const std::string file = read_file(path);
    const Surface surface = parse(file, path);
    const Word side = surface.header.width;
    const Word count = std::max(surface.header.levels, 1u);
    if (!surface.is_cube || side != surface.header.height) fail("{}: the DDS file is not a cube map", path.string());
    if (surface.format.dxgi != rgba16f_format) fail("{}: a cube map must hold RGBA half floats", path.string());
    if (side < 1 || side > max_cube_side) {
        fail("{}: the faces are {} pixels wide, but must be from 1 to {}", path.string(), side, max_cube_side);
    }
    if (std::cmp_greater(count, std::bit_width(side))) {
        fail("{}: the DDS file is damaged: {} levels do not fit faces of {} pixels", path.string(), count, side);
    }
    std::size_t face_texels = 0;
    for (Word level = 0; level < count; ++level) face_texels += (side >> level) * (side >> level);
    require_texels(surface, 6 * face_texels, path);

    // The file holds all levels of one face, and then the next face.
    std::vector<Image> levels;
    const char* start = surface.texels.data();
    for (Word level = 0; level < count; ++level) {
        const int width = static_cast<int>(side >> level);
        Image& image = levels.emplace_back(Extent{width, 6 * width}, PixelFormat::Rgba16f);
        const std::size_t bytes = image.bytes().size() / 6;
        for (int face = 0; face < 6; ++face) {
            std::memcpy(&image.bytes()[face * bytes], start + face * face_texels * half_texel_bytes, bytes);
        }
        start += bytes;
    }
    return levels;
}

void write_dds_cube(const fs::path& path, std::span<const Image> levels) {
    const Word side = levels.front().size().width;
    std::string file;
    append(file, Header{.flags = basic_flags | levels_flag,
                        .height = side,
                        .width = side,
                        .pitch = side * half_texel_bytes,
                        .levels = static_cast<Word>(levels.size()),
                        .caps = texture_caps | (levels.size() > 1 ? levels_caps : 0),
                        .shape = cube_caps});
    append(file, Extension{.flags = cube_flag});
    for (int face = 0; face < 6; ++face) {
        for (const Image& level : levels) {
            const std::size_t bytes = level.bytes().size() / 6;
            file.append(reinterpret_cast<const char*>(&level.bytes()[face * bytes]), bytes);
        }
    }
    write_file(path, file);
}

Volume read_dds_volume(const fs::path& path) {
    const std::string file = read_file(path);
    const Surface surface = parse(file, path);
    if (!surface.is_volume) fail("{}: the DDS file is not a volume", path.string());
    const Header& header = surface.header;
    if (const auto [least, most] = std::minmax({header.width, header.height, header.depth});
        least < 1 || most > max_volume_side) {
        fail("{}: the size is {}x{}x{}, but each side must be from 1 to {}", path.string(), header.width, header.height,
             header.depth, max_volume_side);
    }
    const std::size_t count = header.width * header.height * header.depth;
    require_texels(surface, count, path);
    Volume volume{glm::ivec3(header.width, header.height, header.depth), std::vector<glm::vec4>(count)};
    for (std::size_t i = 0; i < count; ++i) {
        volume.texels[i] = surface.format.decode(&surface.texels[i * surface.format.bytes]);
    }
    return volume;
}

void write_dds_volume(const fs::path& path, const Volume& volume) {
    const glm::uvec3 size(volume.size);
    std::string file;
    append(file, Header{.flags = basic_flags | depth_flag,
                        .height = size.y,
                        .width = size.x,
                        .pitch = size.x * half_texel_bytes,
                        .depth = size.z,
                        .shape = volume_caps});
    append(file, Extension{.dimensions = three_dimensions});
    for (const glm::vec4& texel : volume.texels) append(file, glm::packHalf4x16(texel));
    write_file(path, file);
}

}  // namespace gloam
