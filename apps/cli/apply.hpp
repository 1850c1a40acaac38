#pragma once

// What applying a look to one picture and to many have in common.

#include "common.hpp"

namespace gloam::cli {

/// Does the whole command for a folder, a sequence or a video. False if a single picture is left to do.
bool apply_to_many(const ApplyOptions& options, const Look& look);

/// With those above it. It may be there already.
void make_folder(const std::filesystem::path& folder);

/// Unless --overwrite-input allows it. That never covers the look's own files.
void refuse_to_replace_inputs(const ApplyOptions& options, const Look& look, const FrameOptions& inputs,
                              const std::filesystem::path& output);

inline bool is_folder(const std::filesystem::path& path) {
    std::error_code missing;
    return is_directory(path, missing);
}

}  // namespace gloam::cli
