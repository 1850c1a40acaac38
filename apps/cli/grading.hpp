#pragma once

#include "common.hpp"

namespace gloam::cli {

/// What --encoding or --ungraded names, with its paper white and peak; nothing if neither is given.
std::optional<Encoding> wanted_encoding(const OutputOptions& options);

/// How the image at `path` is to hold a picture that was read as `source`.
ColorFormat output_format(const OutputOptions& options, const std::filesystem::path& path, PixelFormat source);

/// The look with its --set values, cut short if the output is to be --ungraded.
Look open_look(const LookOptions& look, const OutputOptions& output);

}  // namespace gloam::cli
