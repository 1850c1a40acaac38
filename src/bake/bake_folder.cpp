#include "bake/bake_folder.hpp"

#include <cstring>
#include <ranges>
#include <set>

#include "bake/fingerprint.hpp"
#include "bake/raster.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/folder.hpp"
#include "base/text.hpp"
#include "io/image_file.hpp"
#include "lighting/preset_folder.hpp"
#include "look/document.hpp"

namespace gloam {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view progress_file = "progress.bin";
// These follow a lightmap's number.
constexpr const char* direct_file = ".direct.exr";
constexpr const char* indirect_file = ".indirect.exr";
constexpr const char* mask_file = ".sun.png";
constexpr const char* corners_file = ".uv.bin";
constexpr const char* back_mark = ".back";

struct Cause {
    const char* name;
    std::string BakeFingerprint::* digest;
};
constexpr std::array<Cause, 5> causes{{{"models", &BakeFingerprint::models},
                                       {"materials", &BakeFingerprint::materials},
                                       {"lights", &BakeFingerprint::lights},
                                       {"sky", &BakeFingerprint::sky},
                                       {"settings", &BakeFingerprint::settings}}};

std::string key_of(const Cause& cause) {
    return fmt::format("digests.{}", cause.name);
}

Schema manifest_schema() {
    using namespace parameter;
    constexpr Range any{-1e30f, 1e30f};
    std::vector<Parameter> settings{flag("finished", false, "Whether it ran to its end"),
                                    number("samples", 0, "", any, any, "For each texel, on average")};
    for (const Cause& cause : causes) settings.push_back(text(key_of(cause), "Of what the bake was made from"));
    return {record_type("bake", "Lightmaps and probes", settings),
            {record_type("lightmap", "The light on one model",
                         {text("model", "Its name in the level"),
                          integer("number", 0, "", {1, max_items}, {1, max_items}, "Its files start with this"),
                          flag("back", false, "Whether its back has files too"),
                          fraction("fill", 0, "The share of the atlas that its charts cover"),
                          text("shape", "A digest of its triangles")}),
             record_type("probe", "The light at one place",
                         {vector("position", {}, "m", any, any, "+Y is up"),
                          harmonics_key("direct", "From the sky and emissive meshes"),
                          harmonics_key("indirect", "After one bounce or more")})}};
}

/// What the paths of a lightmap's files start with.
std::string stem_of(const fs::path& folder, const Effect& lightmap) {
    return (folder / std::to_string(lightmap.integer("number"))).string();
}

void write_side(const std::string& stem, const LightmapSide& side) {
    write_picture(stem + direct_file, {side.direct, Encoding::scene_linear()});
    write_picture(stem + indirect_file, {side.indirect, Encoding::scene_linear()});
    Image grey(side.sun_mask.size(), PixelFormat::Rgba8);
    const std::span<std::byte> codes = grey.bytes();
    for (std::size_t i = 0; i < codes.size(); ++i) codes[i] = side.sun_mask.bytes()[i / 4];
    write_picture(stem + mask_file, {std::move(grey), Encoding::sdr()});
}

LightmapSide read_side(const std::string& stem) {
    const auto lux = [&](const char* file) {
        return converted(read_picture(stem + file).pixels, PixelFormat::Rgba32f);
    };
    return {lux(direct_file), lux(indirect_file), read_mask(stem + mask_file)};
}

void write_lightmap(const std::string& stem, const Lightmap& lightmap) {
    write_side(stem, lightmap);
    if (lightmap.back) write_side(stem + back_mark, *lightmap.back);
    const auto corners = lightmap.corners | std::views::join | std::ranges::to<std::vector>();
    write_file(stem + corners_file, std::as_bytes(std::span(corners)));
}

Lightmap read_lightmap(const std::string& stem, bool has_back, const Model& model) {
    Lightmap lightmap{read_side(stem)};
    if (has_back) lightmap.back = read_side(stem + back_mark);
    const std::string bytes = read_file(stem + corners_file);
    std::size_t used = 0;
    for (const Part& part : model.parts) {
        const auto corners =
            std::as_writable_bytes(std::span(lightmap.corners.emplace_back(model.meshes[part.mesh].indices.size())));
        if (used + corners.size() <= bytes.size()) std::memcpy(corners.data(), &bytes[used], corners.size());
        used += corners.size();
    }
    if (used != bytes.size()) fail("{}{}: it is damaged; run gloam bake again", stem, corners_file);
    return lightmap;
}

Document read_manifest(const fs::path& folder) {
    if (!holds_bake(folder)) fail("{}: there is no bake here; make one with gloam bake", folder.string());
    const fs::path path = folder / bake_manifest;
    return parse_document(read_file(path), path, manifest_schema());
}

std::set<std::string> lightmap_files(const fs::path& folder, const Document& manifest) {
    std::set<std::string> files;
    for (const Effect& item : manifest.items) {
        if (item.type().name != "lightmap") continue;
        const std::string stem = stem_of(folder, item);
        files.insert(stem + corners_file);
        for (const char* file : {direct_file, indirect_file, mask_file}) {
            files.insert(stem + file);
            if (item.flag("back")) files.insert(stem + back_mark + file);
        }
    }
    return files;
}

}  // namespace

bool holds_bake(const fs::path& folder) {
    std::error_code unreadable;
    return fs::exists(folder / bake_manifest, unreadable);
}

float atlas_fill(const Lightmap& lightmap) {
    double area = 0;
    for (const std::vector<glm::vec2>& part : lightmap.corners) {
        for (std::size_t i = 0; i + 2 < part.size(); i += 3) area += bake::area_of({part[i], part[i + 1], part[i + 2]});
    }
    return static_cast<float>(area);
}

void write_bake(const fs::path& folder, const Scene& scene, const Baker& baker) {
    const Schema schema = manifest_schema();
    const BakeFingerprint fingerprint(scene);
    const std::shared_ptr<const BakedLight> baked = baker.snapshot();
    Document manifest{Effect(schema.settings)};
    manifest.settings.set("finished", baker.is_done()).set("samples", std::round(baker.samples()));
    for (const Cause& cause : causes) manifest.settings.set(key_of(cause), fingerprint.*cause.digest);

    std::set<std::string> unused;
    if (holds_bake(folder)) unused = lightmap_files(folder, read_manifest(folder));
    write_folder(folder, bake_manifest, [&](const fs::path& draft) {
        for (int i = 0; i < std::ssize(baked->lightmaps); ++i) {
            if (!baked->lightmaps[i]) continue;
            const Lightmap& lightmap = *baked->lightmaps[i];
            manifest.items.emplace_back(schema.items[0])
                .set("model", scene.placements[i].name)
                .set("number", static_cast<float>(i + 1))
                .set("back", lightmap.back.has_value())
                .set("fill", std::min(std::round(atlas_fill(lightmap) * 1000) / 1000, 1.0f))
                .set("shape", fingerprint.shapes[i]);
            write_lightmap(stem_of(draft, manifest.items.back()), lightmap);
        }
        for (const LightProbe& probe : baked->probes) {
            manifest.items.emplace_back(schema.items[1])
                .set("position", Numbers{probe.position.x, probe.position.y, probe.position.z})
                .set("direct", to_rows(probe.direct))
                .set("indirect", to_rows(probe.indirect));
        }
        write_file(draft / progress_file, baker.progress());
        write_file(draft / bake_manifest, to_toml(manifest, schema));
    });
    for (const std::string& file : lightmap_files(folder, manifest)) unused.erase(file);
    for (const std::string& file : unused) fs::remove(file);
}

bool resume_bake(const fs::path& folder, Baker& baker) {
    if (!holds_bake(folder)) return false;
    read_manifest(folder);  // a newer release's bake is refused before any work, and so is never replaced
    return fs::exists(folder / progress_file) && baker.resume(read_file(folder / progress_file));
}

std::shared_ptr<const BakedLight> read_bake(const fs::path& folder, const Scene& scene,
                                            std::vector<std::string>& notes) {
    const Document manifest = read_manifest(folder);
    const BakeFingerprint fingerprint(scene);
    std::vector<std::string> changed;
    for (const Cause& cause : causes) {
        const std::string key = key_of(cause);
        if (manifest.settings.is_set(key) && manifest.settings.text(key) == fingerprint.*cause.digest) continue;
        changed.emplace_back(cause.name);
    }
    if (!changed.empty()) {
        notes.push_back(
            fmt::format("{}: the bake is out of date and no longer matches the level (changed: {}); run "
                        "gloam bake again",
                        folder.string(), joined(changed, ", ")));
    } else if (!manifest.settings.flag("finished")) {
        notes.push_back(fmt::format("{}: the bake was stopped early; run gloam bake again to go on", folder.string()));
    }

    auto baked = std::make_shared<BakedLight>();
    baked->lightmaps.resize(scene.placements.size());
    for (const Effect& item : manifest.items) {
        if (item.type().name == "probe") {
            baked->probes.push_back(
                {item.channels("position"), harmonics_of(item, "direct"), harmonics_of(item, "indirect")});
            continue;
        }
        if (!item.is_set("shape") || !item.is_set("number")) fail("{}: it needs 'shape' and 'number'", item.place());
        for (std::size_t i = 0; i < scene.placements.size(); ++i) {
            if (baked->lightmaps[i] || !scene.placements[i].bake.baked || fingerprint.shapes[i] != item.text("shape"))
                continue;
            baked->lightmaps[i] = read_lightmap(stem_of(folder, item), item.flag("back"), *scene.placements[i].model);
            break;
        }
    }
    return baked;
}

}  // namespace gloam
