#pragma once

#include <CLI/CLI.hpp>

#include "../commands.hpp"

namespace gloam::cli {

/// Options that live as long as the command's callback.
template <class Options>
Options& bind(CLI::App& command, void (*run)(const Options&)) {
    const auto options = std::make_shared<Options>();
    command.callback([options, run] { run(*options); });
    return *options;
}

CLI::Option* add_size(CLI::App& command, std::string& size, const std::string& help);
void add_look(CLI::App& command, LookOptions& options, const std::string& name, bool is_required = true);
void add_device(CLI::App& command, DeviceOptions& options);
void add_encoding(CLI::App& command, OutputOptions& options, const std::vector<std::string>& encodings);
/// Every encoding, with paper white and peak.
void add_signal(CLI::App& command, OutputOptions& options);
/// The same, and dither.
void add_output(CLI::App& command, OutputOptions& options);
void add_frame(CLI::App& command, FrameOptions& options);

}  // namespace gloam::cli
