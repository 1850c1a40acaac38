#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gloam {

/// A text file that the build put into the program (see gloam_embed in cmake/Targets.cmake).
struct EmbeddedFile {
    std::string_view name;
    std::string_view text;
};

inline EmbeddedFile find_embedded(std::span<const EmbeddedFile> files, std::string_view name) {
    for (const EmbeddedFile& file : files) {
        if (file.name == name) return file;
    }
    throw std::logic_error("the build embedded no " + std::string(name));
}

}  // namespace gloam
