#pragma once

#include "commands.hpp"

namespace gloam::cli {

struct RenderOptions {
    std::string scene;
    std::string output;
    LookOptions look;
    OutputOptions signal;
    DeviceOptions device;
    std::string size = "1280x720";
    std::string lighting;
    std::string bake;
    std::optional<float> rotation;
    std::optional<float> background_blur;
    std::optional<float> background_stops;
    std::optional<float> light_scale;
    std::optional<float> ev100;
    std::string camera;
    std::optional<int> samples;
    std::string show = "lit";
    double time = 0;
    std::optional<int> turntable;
    std::optional<int> quality;
    bool buffers = false;
    bool bench = false;
};

void render_scene(const RenderOptions& options);
/// Lists the keys of a level.
void levels(const bool& markdown);

}  // namespace gloam::cli
