#include "lighting/preset_folder.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/folder.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/user_folders.hpp"
#include "color/transfer.hpp"
#include "io/dds.hpp"
#include "io/image_file.hpp"
#include "lighting/built_in.hpp"
#include "lighting/thumbnail.hpp"
#include "look/document.hpp"
#include "look/look.hpp"

namespace gloam {
namespace {

namespace fs = std::filesystem;

constexpr Range any_size{-1e30f, 1e30f};
constexpr Range positive{1e-30f, 1e30f};

Schema manifest_schema() {
    using namespace parameter;
    const auto required = [](const Parameter& declared) {
        Parameter key = declared;
        key.default_value.reset();
        return key;
    };
    return {record_type(
        "lighting preset", "Distant light in real units",
        {required(number("ev100", 0, "", {-6, 18}, ev100_limit, "The exposure")),
         file("lut", {}, "A grade that goes with it"), lut_space_key(), text("digest", "Of all that it was made from"),
         required(vector("sun.direction", {}, "", {-1, 1}, {-1e6f, 1e6f}, "Towards the sun, with +Y up")),
         color("sun.color", glm::vec3(1), "Linear"),
         required(number("sun.lux", 0, "lux", {0, 1e5f}, {0, any_size.high}, "On a surface that faces it")),
         number("sun.diameter", Sun{}.diameter, "degrees", {0, 10}, {0, 90}, "Of its disc"),
         required(number("background.unit", 1, "cd/m2", positive, positive, "What 1 stands for")),
         required(number("specular.unit", 1, "cd/m2", positive, positive, "What 1 stands for")),
         text("specular.levels", "What each level holds"), text("harmonics.basis", "The signs and scaling"),
         text("harmonics.lux", "How illuminance follows from them"),
         harmonics_key("harmonics.three_bands", "Nine colours"),
         harmonics_key("harmonics.two_bands", "The first four again")})};
}

Numbers numbers(glm::vec3 value) {
    return {value.x, value.y, value.z};
}

Effect manifest_of(const LightingPreset& preset, const Schema& schema) {
    Effect manifest(schema.settings);
    manifest.set("ev100", std::clamp(preset.ev100, ev100_limit.low, ev100_limit.high));
    if (!preset.digest.empty()) manifest.set("digest", preset.digest);
    if (!preset.lut.empty()) manifest.set("lut", preset.lut.filename().string()).set("lut_space", preset.lut_space);
    if (const auto& sun = preset.sun) {
        manifest.set("sun.direction", numbers(sun->direction)).set("sun.color", numbers(sun->color));
        manifest.set("sun.lux", sun->lux).set("sun.diameter", sun->diameter);
    }
    manifest.set("background.unit", preset.background.unit).set("specular.unit", preset.specular.unit);
    manifest.set("specular.levels",
                 fmt::format("GGX; level k has glTF's roughness k / {}", preset.specular.levels.size() - 1));
    manifest.set("harmonics.basis", std::string("cd/m2 over 0.282095; 0.488603 (y, z, x); 1.092548 (xy, yz); "
                                                "0.315392 (3zz - 1); 1.092548 xz; 0.546274 (xx - yy)"));
    manifest.set("harmonics.lux", std::string("multiply the bands by pi, 2 pi / 3 and pi / 4"));
    const Rows rows = to_rows(preset.harmonics);
    manifest.set("harmonics.three_bands", rows).set("harmonics.two_bands", Rows(rows.begin(), rows.begin() + 4));
    return manifest;
}

std::optional<Sun> sun_of(const Effect& manifest) {
    if (!manifest.is_set("sun.direction") && !manifest.is_set("sun.lux")) return std::nullopt;
    if (!manifest.is_set("sun.direction") || !manifest.is_set("sun.lux")) {
        fail("{}: [sun] needs both 'direction' and 'lux'", manifest.place());
    }
    const glm::vec3 direction = manifest.channels("sun.direction");
    const glm::vec3 color = manifest.channels("sun.color");
    if (glm::length(direction) < 1e-6f || luminance(color) < 1e-6f) {
        fail("{}: the sun's 'direction' and 'color' cannot be all zeros", manifest.place());
    }
    return Sun{glm::normalize(direction), color / luminance(color), manifest.number("sun.lux"),
               manifest.number("sun.diameter")};
}

}  // namespace

Parameter lut_space_key() {
    return parameter::choice("lut_space", {"srgb", "hlg", "log", "linear"}, "What the LUT takes");
}

Parameter harmonics_key(std::string_view name, std::string_view help) {
    Parameter key = parameter::colors(name, help);
    key.limit = any_size;
    return key;
}

Rows to_rows(const Harmonics& harmonics) {
    Rows rows;
    for (const glm::vec3& coefficient : harmonics) rows.push_back(numbers(coefficient));
    return rows;
}

Harmonics harmonics_of(const Effect& record, std::string_view key) {
    Harmonics harmonics;
    if (!record.is_set(key) || record.rows(key).size() != harmonics.size()) {
        fail("{}: '{}' must have nine colours", record.place(), key);
    }
    std::ranges::transform(record.rows(key), harmonics.begin(),
                           [](const Numbers& row) { return glm::vec3(row[0], row[1], row[2]); });
    return harmonics;
}

void write_preset(const fs::path& folder, const LightingPreset& preset) {
    const Schema schema = manifest_schema();
    const std::string lut = preset.lut.empty() ? "" : read_file(preset.lut);
    write_folder(folder, preset_manifest, [&](const fs::path& draft) {
        write_dds_cube(draft / "background.dds", preset.background.levels);
        write_dds_cube(draft / "specular.dds", preset.specular.levels);
        write_picture(draft / "thumbnail.png", {thumbnail(preset), Encoding::sdr()});
        write_file(draft / preset_manifest, to_toml(Document{manifest_of(preset, schema)}, schema));
        std::error_code missing;
        if (preset.lut.empty() || fs::equivalent(preset.lut, folder / preset.lut.filename(), missing)) return;
        if (fs::exists(draft / preset.lut.filename())) {
            fail("{}: a preset has a file of this name; rename the LUT", preset.lut.string());
        }
        write_file(draft / preset.lut.filename(), lut);
    });
}

LightingPreset read_preset(const fs::path& folder) {
    const fs::path path = folder / preset_manifest;
    const Effect manifest = parse_document(read_text(path), path, manifest_schema()).settings;
    for (const char* key : {"ev100", "background.unit", "specular.unit"}) {
        if (!manifest.is_set(key)) fail("{}: '{}' is missing", path.string(), key);
    }
    LightingPreset preset{.name = fs::weakly_canonical(fs::absolute(path)).parent_path().filename().string(),
                          .ev100 = manifest.number("ev100"),
                          .sun = sun_of(manifest),
                          .harmonics = harmonics_of(manifest, "harmonics.three_bands"),
                          .background = {read_dds_cube(folder / "background.dds"), manifest.number("background.unit")},
                          .specular = {read_dds_cube(folder / "specular.dds"), manifest.number("specular.unit")}};
    preset.background.levels.resize(1);
    if (preset.specular.levels.size() < 2) fail("{}: it has no rough levels", (folder / "specular.dds").string());
    if (manifest.is_set("digest")) preset.digest = manifest.text("digest");
    if (manifest.is_set("lut")) {
        preset.lut = resolve_in(folder, manifest.text("lut"));
        preset.lut_space = manifest.text("lut_space");
        require_file(preset.lut);
    }
    return preset;
}

fs::path lighting_library() {
    const fs::path data = user_folder("XDG_DATA_HOME", ".local/share");
    return data.empty() ? data : data / "lighting";
}

fs::path library_place(const fs::path& library, const std::string& name) {
    if (library.empty()) fail("there is no home folder to hold the library of presets; name a folder");
    const auto is_unfit = [](unsigned char letter) { return letter < ' ' || letter == '/' || letter == '\\'; };
    if (name.empty() || name.starts_with('.') || std::ranges::any_of(name, is_unfit)) {
        fail("'{}' cannot be a preset's name: it must not start with a dot, or hold a slash or a line break", name);
    }
    const bool is_taken = find_built_in_lighting(name) != nullptr || name == "all" || name == "none";
    if (is_taken && library == lighting_library()) fail("the name '{}' is one of gloam's own; choose another", name);
    return library / name;
}

}  // namespace gloam
