#pragma once

// What each command takes. syntax/ fills these from the command line.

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
    std::string input_encoding;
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

/// The signal that a look's result is given in.
struct OutputOptions {
    std::string encoding;
    std::string ungraded;  ///< hlg or log
    std::optional<float> paper_white;
    std::optional<float> peak;
    bool dither = false;

    /// For encoding_named().
    std::string encoding_name() const {
        return ungraded.empty() ? encoding : ungraded == "hlg" ? "hlg-grading" : ungraded;
    }
};

struct ApplyOptions {
    OutputOptions signal;
    FrameOptions frame;
    LookOptions look;
    DeviceOptions device;
    std::string output;
    std::string dump;
    int quality = 0;  ///< of a JPEG; 0 leaves the default
    bool compare = false;
    bool overwrite_input = false;
    // For folders, sequences and video.
    std::string frames;
    std::string fps;
    std::string extension;
    std::string ffmpeg_arguments;
    bool skip_existing = false;
    bool quiet = false;
};

struct BenchOptions {
    OutputOptions signal;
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

struct LooksOptions {
    std::string name;
    bool hash = false;
};

struct ImportOptions {
    std::string preset;
    std::string output;
};

struct SampleOptions {
    std::string levels;
    DeviceOptions device;
    std::string output;
    std::string size = "1280x720";
};

struct LutOptions {
    std::string input;  ///< to convert
    LookOptions look;   ///< to export
    DeviceOptions device;
    std::string output;
    std::string space = "srgb";
    std::string output_space;
    int size = 0;
    bool hald = false;
};

/// Of inspect and scopes.
struct InspectOptions {
    FrameOptions frame;
    LookOptions look;
    OutputOptions signal;
    DeviceOptions device;
    std::string after;
    std::vector<int> at;
    std::string output;
    bool json = false;
};

struct RunOptions {
    OutputOptions signal;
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
void looks(const LooksOptions& options);
void import_preset(const ImportOptions& options);
void convert_lut(const LutOptions& options);
void export_lut(const LutOptions& options);
void inspect(const InspectOptions& options);
void scopes(const InspectOptions& options);
void sample(const SampleOptions& options);
/// Throws unless a look can be run.
void doctor();

}  // namespace gloam::cli
