#pragma once

// What each command takes. main.cpp fills these from the command line, and is alone in paying for CLI11.

#include <optional>
#include <string>
#include <vector>

namespace gloam::cli {

struct LookOptions {
    std::string look;
    std::vector<std::string> settings;
};

struct DeviceOptions {
    std::string device;
    bool no_fuse = false;
    bool validate = false;
};

struct FrameOptions {
    std::string input;
    std::string depth;
    std::string depth_encoding;
    std::optional<float> near;
    std::optional<float> far;
    std::optional<float> fov;
    std::vector<float> camera_position;
    std::vector<float> camera_target;
    std::string ui_mask;
    double time = 0;
};

struct ApplyOptions {
    FrameOptions frame;
    LookOptions look;
    DeviceOptions device;
    std::string output;
    std::string dump;
    int quality = 0;  ///< of a JPEG; 0 leaves the default
    bool compare = false;
    bool overwrite_input = false;
};

struct BenchOptions {
    FrameOptions frame;
    LookOptions look;
    DeviceOptions device;
    std::string size;
    double seconds = 1;
    bool json = false;
};

struct ExplainOptions {
    LookOptions look;
    std::string size = "1920x1080";
    std::string target = "gpu";
    bool hdr = false;
    bool no_depth = false;
    bool no_fuse = false;
    bool glsl = false;
    bool json = false;
};

struct EffectsOptions {
    std::string name;
    bool json = false;
    bool markdown = false;
};

struct ImportOptions {
    std::string preset;
    std::string output;
};

struct SampleOptions {
    std::string output;
    std::string size = "1280x720";
};

struct RunOptions {
    std::string look;
    std::vector<std::string> command;
    bool opengl = false;
    bool no_depth = false;
    bool verbose = false;
};

/// Gives the game's exit status.
int run_game(const RunOptions& options);
void apply(const ApplyOptions& options);
void bench(const BenchOptions& options);
void explain(const ExplainOptions& options);
void effects(const EffectsOptions& options);
void looks(const std::string& name);
void import_preset(const ImportOptions& options);
void sample(const SampleOptions& options);
/// Throws unless a look can be run.
void doctor();

}  // namespace gloam::cli
