#include "io/lut_file.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "io/dds.hpp"
#include "io/image_file.hpp"
#include "io/luts/formats.hpp"

namespace gloam {
namespace {
namespace fs = std::filesystem;

/// The largest cube, with nine digits to a number, is below this.
constexpr std::uintmax_t max_file_bytes = 1 << 30;

/// Throws unless the extension is one of gloam's own or of `others`, which is asked only if need be.
std::string extension_of(const fs::path& path, std::vector<std::string> (*others)(), std::string_view verb) {
    std::string extension = lower_case(path.extension().string());
    std::vector<std::string> known = {".cube", ".png", ".dds"};
    if (std::ranges::contains(known, extension)) return extension;
    std::ranges::copy_if(others(), std::back_inserter(known), [](const auto& other) { return other != ".cube"; });
    if (std::ranges::contains(known, extension)) return extension;
    fail("{}: cannot {} this type of LUT; the name must end in {}", path.string(), verb, joined(known, ", "));
}

LutTable cube_from_volume(const Volume& volume, const fs::path& path) {
    if (volume.size != glm::ivec3(volume.size.x) || volume.size.x < 2) {
        fail("{}: it is {}x{}x{}, but a LUT has equal sides of 2 or more", path.string(), volume.size.x, volume.size.y,
             volume.size.z);
    }
    LutTable cube{.size = volume.size.x, .entries = {volume.texels.begin(), volume.texels.end()}};
    if (!std::ranges::all_of(cube.entries, [](glm::vec3 entry) { return std::isfinite(entry.r + entry.g + entry.b); }))
        fail("{}: it holds NaN or infinity", path.string());
    return cube;
}

Volume volume_of(const LutTable& cube) {
    constexpr float half_max = 65504;
    Volume volume{glm::ivec3(cube.size)};
    for (const glm::vec3 entry : cube.entries) volume.texels.emplace_back(glm::clamp(entry, -half_max, half_max), 1);
    return volume;
}

/// The cube at another size, behind the same curves. Curves alone become a cube.
Lut resized(Lut lut, int size) {
    if (size == 0 || size == lut.cube.size) return lut;
    if (lut.cube.size == 0) return {.cube = mapped(identity_cube(size, lut.curves.low, lut.curves.high), lut)};
    lut.cube = mapped(identity_cube(size, lut.cube.low, lut.cube.high), Lut{.cube = lut.cube});
    return lut;
}

/// One cube over 0 to 1, which is all that most formats hold.
LutTable flattened(const Lut& lut, const LutFileOptions& options, std::vector<std::string>& notes) {
    const bool is_flat = lut.curves.size == 0 && lut.cube.covers_unit_range();
    const bool can_keep_size = is_flat && (!options.hald || std::fmod(std::sqrt(lut.cube.size), 1) == 0);
    const int size = options.size > 0 ? options.size : can_keep_size ? lut.cube.size : 64;
    if (!(lut.curves.size > 0 ? lut.curves : lut.cube).covers_unit_range())
        notes.emplace_back("the LUT has an input range of its own, and this format holds inputs from 0 to 1 only");
    if (lut.curves.size > 0)
        notes.push_back(fmt::format("this format has no curves, so they are baked into a cube of {}", size));
    return is_flat && size == lut.cube.size ? lut.cube : mapped(identity_cube(size), lut);
}

}  // namespace

Lut read_lut(const fs::path& path) {
    require_file(path);
    const std::string extension = extension_of(path, luts::opencolorio_reads, "read");
    if (fs::file_size(path) > max_file_bytes) fail("{}: a LUT file can be 1 GiB at most", path.string());
    if (extension == ".cube") return luts::parse_cube(read_file(path), path);
    if (extension == ".png") return {.cube = luts::cube_from_image(read_picture(path, Encoding::sdr()).pixels, path)};
    if (extension == ".dds") return {.cube = cube_from_volume(read_dds_volume(path), path)};
    return luts::parse_with_opencolorio(read_file(path), path);
}

std::vector<std::string> write_lut(const fs::path& path, const Lut& lut, const LutFileOptions& options) {
    const std::string extension = extension_of(path, luts::opencolorio_writes, "write");
    if (options.hald && extension != ".png") fail("{}: a Hald image must be a .png", path.string());
    if (extension == ".cube") {
        write_file(path, luts::cube_text(resized(lut, options.size), options.comment));
        return {};
    }
    std::vector<std::string> notes;
    const LutTable cube = flattened(lut, options, notes);
    // Its first line lists the steps, and with three or fewer nothing tells that from a row.
    if (extension == ".3dl" && cube.size < 4) fail("{}: a .3dl needs a size of 4 or more", path.string());
    const auto is_beyond = [](glm::vec3 entry) { return glm::clamp(entry, -1e-4f, 1.0001f) != entry; };
    if ((extension == ".png" || extension == ".3dl") && std::ranges::any_of(cube.entries, is_beyond))
        notes.emplace_back("the LUT gives values beyond 0 to 1, which this format cuts off");

    if (extension == ".png") {
        write_picture(path, {luts::image_of_cube(cube, options.hald, path), Encoding::sdr()});
    } else if (extension == ".dds") {
        write_dds_volume(path, volume_of(cube));
    } else {
        write_file(path, luts::opencolorio_text(cube, path));
    }
    return notes;
}

}  // namespace gloam
