#pragma once

#include "gpu/pipeline.hpp"
#include "host/shared_image.hpp"
#include "io/image_file.hpp"

namespace gloam {

/// A frame in memory.
struct Frame {
    Picture picture;
    std::optional<Image> depth;  ///< R32f
    DepthEncoding depth_encoding = DepthEncoding::Metres;
    std::optional<Image> ui_mask;  ///< R8, of the picture's size
    bool alpha_is_ui_mask = false;
    FrameState state;
    Layers layers;
    std::optional<Extent> screen;  ///< the size that the result is stretched to, if not the picture's

    FrameFormat format(const ColorFormat& output) const;
};

struct FrameTimes {
    std::vector<double> frames;               ///< milliseconds
    std::vector<std::vector<double>> passes;  ///< for each pass, from other frames, since timers slow a frame down
};

/// Runs a look on frames in memory, all of one format, keeping its state from one to the next.
class Processor {
public:
    Processor(OwnDevice& device, gpu::Services& services, Plan plan);

    const Plan& plan() const { return pipeline_.plan(); }

    /// Takes new values for the parameters. False, and nothing changes, if the structure differs.
    [[nodiscard]] bool update(const Graph& graph) { return pipeline_.update(graph); }

    Picture process(const Frame& frame);
    /// The result may take over the memory of the frame's picture.
    Picture process(Frame&& frame);

    /// For the reports of the frame that process() ran last.
    const gpu::Pipeline& pipeline() const { return pipeline_; }

    /// Device time with the frame already there, for about `seconds` after a warm-up.
    FrameTimes measure(const Frame& frame, double seconds);

private:
    void run(const Frame& frame);
    Picture result(Image spare) const;
    gpu::FrameImages upload(const gpu::Commands& commands, const Frame& frame) const;

    OwnDevice& device_;
    FrameFormat format_;
    gpu::Pipeline pipeline_;
    SharedImage color_;
    std::optional<SharedImage> depth_;
    std::optional<SharedImage> ui_mask_;
    PerLayer<std::optional<SharedImage>> layers_;
    SharedImage output_;
};

}  // namespace gloam
