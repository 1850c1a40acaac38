#pragma once

#include "gpu/commands.hpp"
#include "gpu/kernel.hpp"
#include "gpu/timer.hpp"
#include "graph/frame_block.hpp"

namespace gloam::gpu {

/// How the caller's output image gets its pixels.
enum class OutputMode {
    Storage,  ///< written by a shader, in the general layout
    InPlace,  ///< it is also the input; needs storage and transfer usage, in the general layout
    Copy,     ///< copied to, for images without storage usage; it may be the input too
};

struct PipelineOptions {
    int frames_in_flight = 3;
    OutputMode output_mode = OutputMode::Storage;
    /// What is copied to the output: a storage format with the output's bit layout. By default the frame format's.
    VkFormat copy_format = VK_FORMAT_UNDEFINED;
};

/// The caller's images. Those that the plan does not read may be left empty.
struct FrameImages {
    ImageRef color;
    ImageRef depth;
    ImageRef ui_mask;
    ImageRef output;
    PerLayer<ImageRef> layers;
};

enum class Timing { None, Frame, Passes };

/// Counts the frames that a Pipeline has recorded, from 1.
using FrameNumber = std::uint64_t;

/// A plan, ready to run on a borrowed device.
///
/// Making one compiles and allocates, and may happen on any thread. After that it owns no queue, never waits and
/// allocates nothing. Its frames must be submitted in order to one queue, and finish before it is destroyed.
class Pipeline {
public:
    Pipeline(const Device& device, Services& services, Plan plan, const PipelineOptions& options = {});

    const Plan& plan() const { return plan_; }
    /// Whether each frame must bring this image.
    bool needs(ImageSource source) const;

    /// Takes the parameter values of `graph` for the following frames, unless its structure differs.
    [[nodiscard]] bool update(const Graph& graph);

    /// Records one frame. The caller makes the inputs visible to compute shaders before it, and waits for compute
    /// and transfer work after it. Throws if `frames_in_flight` frames are unfinished.
    FrameNumber record(VkCommandBuffer command_buffer, const FrameImages& images, const FrameState& state,
                       Timing timing = Timing::None);

    /// Says that this frame and all before it have finished on the device.
    void finished(FrameNumber frame);
    FrameNumber last_finished() const { return finished_; }

    /// Device milliseconds of a finished frame that was timed: one number, or one for each pass. They last until
    /// `frames_in_flight` more frames are recorded.
    std::vector<double> milliseconds(FrameNumber frame) const;

    /// What a finished frame left in a buffer that has a Report. It lasts as long as the times do.
    std::span<const std::byte> report(FrameNumber frame, BufferId buffer) const;

private:
    struct CompiledPass {
        const Kernel* kernel = nullptr;
        VkDeviceSize uniform_offset = 0;
        std::vector<glm::vec4> uniforms;
        bool is_stale = true;  ///< it has not run with these uniforms
        bool needs_barrier = false;
        const Texture* takes_over = nullptr;  ///< its output, if that shares memory with other images
        std::vector<VkDescriptorSet> sets;    ///< one for each frame in flight
    };

    /// A descriptor that holds one of the caller's images, and so is written for every frame.
    struct FrameBinding {
        std::size_t pass = 0;
        std::size_t index = 0;
        Binding binding;
        ImageSource source = ImageSource::Color;
    };

    /// Gives the constants of each LUT table, numbered from 0.
    std::map<ImageId, Constants> load_luts(Services& services);
    void compile_passes(Services& services, const std::map<ImageId, Constants>& lut_constants);
    void create_allocations();
    void create_resources(Services& services);
    void create_descriptors();
    void place_barriers();
    void name_objects() const;
    void bind_image(VkDescriptorSet set, std::size_t index, const Binding& binding, ImageRef image) const;
    /// The pipeline's own image behind a binding, if it is not one of the caller's.
    std::optional<ImageRef> own_image(const Binding& binding) const;
    void bind_frame_images(std::size_t slot, const FrameImages& images) const;
    void record_uploads(const Commands& commands);
    void record_reports(const Commands& commands, std::size_t slot) const;
    std::uint32_t first_query(FrameNumber frame) const;

    const Device& device_;
    Plan plan_;
    PipelineOptions options_;

    std::map<std::string, std::optional<Kernel>> kernels_;  ///< by kernel_key; empty only while they compile
    std::vector<CompiledPass> passes_;
    std::vector<FrameBinding> frame_bindings_;
    std::vector<Owned<VkDeviceMemory>> memory_blocks_;
    std::vector<Texture> allocations_;
    std::map<ImageId, Texture> files_;
    std::map<ImageId, Buffer> file_uploads_;
    std::optional<Texture> staged_output_;
    std::vector<Buffer> buffers_;
    std::map<BufferId, Buffer> reports_;  ///< each holds a copy for every frame in flight
    std::optional<Buffer> uniforms_;
    std::map<BindingKind, Owned<VkSampler>> samplers_;
    Owned<VkDescriptorPool> descriptor_pool_;
    std::optional<Timer> timer_;

    std::vector<Timing> timing_of_slot_;
    FrameNumber recorded_ = 0;
    FrameNumber finished_ = 0;
    bool uniforms_changed_ = true;
};

}  // namespace gloam::gpu
