#pragma once

#include <list>

#include "grading/inspection.hpp"
#include "look/look.hpp"
#include "render/renderer.hpp"

namespace gloam::studio {

/// A frame whose images are on the device.
using DeviceFrame = Renderer::Recorded;

/// Keeps an image on the device, so that a moving slider uploads nothing.
class ResidentImage {
public:
    /// It lasts until the next call.
    DeviceFrame hold(OwnDevice& device, const std::shared_ptr<const Frame>& frame);

private:
    std::shared_ptr<const Frame> frame_;
    std::vector<gpu::Texture> textures_;
    gpu::FrameImages images_;
};

struct LookResult {
    Image pixels;
    std::optional<Inspection> inspection;
    std::shared_ptr<const Plan> plan;
    std::vector<double> milliseconds;  ///< of each pass
};

/// Runs looks, and keeps the last few compiled: a draft and the full picture, or before and after, come in turns.
class LookRunner {
public:
    LookRunner(OwnDevice& device, LocalServices& services) : device_(device), services_(services) {}

    /// With another `files_version`, the look's LUTs and textures are read again.
    LookResult run(const DeviceFrame& frame, const Look& look, int files_version,
                   const std::optional<Probe>& probe = {});

private:
    struct Compiled {
        Compiled(OwnDevice& device, LocalServices& services, Plan made, int version);

        int files_version;
        std::shared_ptr<const Plan> plan;
        gpu::Pipeline pipeline;
        SharedImage output;
    };

    Compiled& compile(Graph graph, int files_version);

    OwnDevice& device_;
    LocalServices& services_;
    std::list<Compiled> recent_;  ///< the latest first
};

}  // namespace gloam::studio
