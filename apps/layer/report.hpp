#pragma once

#include <cstdio>
#include <exception>
#include <string_view>

namespace gloam::layer {

inline void report(std::string_view message) {
    std::fprintf(stderr, "gloam: %.*s\n", static_cast<int>(message.size()), message.data());
}

/// Runs work of our own inside one of the game's calls. If it fails, the game goes on without it.
template <class Work>
bool guarded(const Work& work) noexcept {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        report(error.what());
        return false;
    }
}

}  // namespace gloam::layer
