#pragma once

#include <filesystem>
#include <string>

namespace gloam::test {

struct Outcome {
    int status = 0;
    std::string output;
    std::string errors;
};

/// Runs a shell command in `folder`, where `gloam` is the built program and the home folder is `folder` too.
Outcome shell(const std::filesystem::path& folder, const std::string& command);

}  // namespace gloam::test
