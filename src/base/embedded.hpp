#pragma once

#include <span>
#include <string_view>

namespace gloam {

/// A text file that the build put into the program (see gloam_embed in cmake/Targets.cmake).
struct EmbeddedFile {
    std::string_view name;
    std::string_view text;
};

}  // namespace gloam
