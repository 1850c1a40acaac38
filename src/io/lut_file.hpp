#pragma once

#include <filesystem>
#include <string>

#include "color/lut.hpp"

namespace gloam {

/// Reads a .cube, a strip or Hald .png, a .dds volume, or any other LUT that OpenColorIO reads, by its extension.
Lut read_lut(const std::filesystem::path& path);

struct LutFileOptions {
    int size = 0;         ///< of the cube to write; 0 keeps the LUT's own where the format can
    bool hald = false;    ///< a PNG is a Hald image, not a strip
    std::string comment;  ///< one line, for a .cube
};

/// Writes the format that the extension names, and gives notes for the user on what it could not keep.
std::vector<std::string> write_lut(const std::filesystem::path& path, const Lut& lut,
                                   const LutFileOptions& options = {});

}  // namespace gloam
