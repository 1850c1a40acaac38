#pragma once

// The commands and options that the program takes, as CLI11 parses them.

#include <CLI/CLI.hpp>

#include <span>

namespace gloam::cli {

/// `words` is the whole command line, and `status` gets the game's exit status.
void add_look_commands(CLI::App& app, std::span<char*> words, int& status);
void add_scene_commands(CLI::App& app);
void add_grading_commands(CLI::App& app);
void add_manual(CLI::App& app);

}  // namespace gloam::cli
