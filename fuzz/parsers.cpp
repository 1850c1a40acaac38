#include "parsers.hpp"

#include <libdeflate.h>

#include <array>
#include <fstream>

#include "base/error.hpp"
#include "base/file.hpp"
#include "effects/catalog.hpp"
#include "graph/builder.hpp"
#include "io/codecs/raw.hpp"
#include "io/dds.hpp"
#include "io/image_file.hpp"
#include "io/lut_file.hpp"
#include "lighting/sheet.hpp"
#include "look/look_edit.hpp"
#include "look/look_text.hpp"
#include "reshade/import.hpp"
#include "scene/level.hpp"
#include "seeds.hpp"

namespace gloam::fuzz {
namespace {
using Path = const std::filesystem::path&;

const Catalog& catalog() {
    static const Catalog effects = built_in_effects();
    return effects;
}

/// What gloam writes, it must read again.
void require_round_trip(const std::string& text, Path path) {
    try {
        parse_look(text, path, catalog());
    } catch (const Error& error) {
        throw std::logic_error(fmt::format("{} in\n{}", error.what(), text));
    }
}

void read_look(Path path) {
    const std::string text = read_file(path);
    Look look = parse_look(text, path, catalog());
    require_round_trip(to_toml(look), path);
    for (Effect& effect : look.effects) effect.set("opacity", 0.25f);
    require_round_trip(rewrite_look(text, path, look, catalog()), path);
}

void read_effect(Path path) {
    const Extent size{64, 64};
    build_graph({.effects = {Effect(catalog().open(path.string(), path))}}, {.size = size, .depth = DepthFormat{size}});
}

void read_preset(Path path) {
    require_round_trip(to_toml(reshade::import_preset(read_file(path), path, catalog()).look), path);
}

void read_recipes(Path path) {
    std::vector<std::string> notes;
    read_sheet(path, notes);
}

void read_image(Path path) {
    read_picture(path);
}

void read_panorama(Path path) {
    read_picture(path);
    read_float_strips(path, [](auto...) {});
}

void mend_png(std::string& file) {
    constexpr std::size_t frame = 12;
    for (std::size_t at = 8; at + frame <= file.size();) {
        const std::size_t length = codecs::big_endian(file.substr(at, 4));
        if (length > file.size() - at - frame) return;
        const std::uint32_t sum = libdeflate_crc32(0, &file[at + 4], 4 + length);
        for (int i = 0; i < 4; ++i) file[at + 8 + length + i] = static_cast<char>(sum >> (24 - 8 * i));
        at += frame + length;
    }
}

constexpr std::array all = {
    Parser{"look.toml", look_seeds, read_look},
    Parser{"effect.glsl", effect_seeds, read_effect},
    Parser{"preset.ini", preset_seeds, read_preset},
    Parser{"level.toml", level_seeds, [](Path path) { read_level(path); }},
    Parser{"model.gltf", model_seeds, [](Path path) { read_model(path); }},
    Parser{"sheet.csv", sheet_seeds, read_recipes},
    Parser{"lut.cube", cube_seeds, [](Path path) { read_lut(path); }},
    Parser{"lut.dds", lut_seeds, [](Path path) { read_lut(path); }},
    Parser{"sky.dds", cube_map_seeds, [](Path path) { read_dds_cube(path); }},
    Parser{"image.png", image_seeds, read_image, mend_png},
    Parser{"image.jpg", image_seeds, read_image},
    Parser{"image.tif", image_seeds, read_image},
    Parser{"image.hdr", image_seeds, read_panorama},
    Parser{"image.exr", image_seeds, read_panorama},
};

}  // namespace

std::string Parser::error_for(std::string bytes, Path folder) const {
    mend(bytes);
    std::filesystem::remove(folder / name);  // to truncate it would wait for the disk
    std::ofstream(folder / name, std::ios::binary) << bytes;
    try {
        read(folder / name);
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

std::span<const Parser> parsers() {
    return all;
}

}  // namespace gloam::fuzz
