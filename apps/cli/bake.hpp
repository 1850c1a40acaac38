#pragma once

#include <functional>
#include <optional>
#include <string>

namespace gloam {
struct BakeControl;
}

namespace gloam::cli {

struct BakeOptions {
    std::string level;
    std::string output;
    std::string lighting;
    std::optional<int> samples;
    std::optional<int> seed;
};

void bake_level(const BakeOptions& options);

/// Runs `work` with a progress bar on a terminal, and stops it once `must_stop` says so.
void run_watched(BakeControl& control, const std::function<void()>& work, const std::function<bool()>& must_stop = {});

}  // namespace gloam::cli
