#pragma once

// The man page and shell completion, made from the command line's own definitions.

#include <string>
#include <vector>

namespace gloam::cli {

struct OptionHelp {
    std::vector<std::string> names;  ///< with their dashes; none for an argument by position
    std::string value;               ///< what it takes, as in FILE; empty for a flag
    std::vector<std::string> choices;
    std::string help;
};

struct CommandHelp {
    std::string name;  ///< with the commands above it, as in "gloam lut convert"
    std::string help;
    std::vector<OptionHelp> options;
    std::vector<CommandHelp> commands;
};

/// `format` is man, bash, zsh or fish.
void print_manual(const CommandHelp& program, const std::string& format);

}  // namespace gloam::cli
