#pragma once

#include "graph/fusion.hpp"
#include "graph/memory_layout.hpp"

namespace gloam {

enum class BindingKind { Nearest, Linear, Repeating, LoadedImage, WrittenImage, ReadBuffer, WrittenBuffer };

/// A pass's bindings are numbered from here; 0 is its uniform block.
inline constexpr int first_resource_binding = 1;

/// A LUT table's size, scale and offset are specialisation constants, numbered from this times its binding's number.
inline constexpr int constants_per_lut_table = 7;

struct Binding {
    BindingKind kind = BindingKind::Nearest;
    ImageId image{};
    int level = 0;  ///< of a written image
    BufferId buffer{};

    bool is_buffer() const { return kind == BindingKind::ReadBuffer || kind == BindingKind::WrittenBuffer; }
    bool writes() const { return kind == BindingKind::WrittenImage || kind == BindingKind::WrittenBuffer; }
    bool operator==(const Binding&) const = default;
};

/// One dispatch.
struct Pass {
    FusedPass fused;
    std::string label;
    std::string glsl;
    std::vector<Binding> bindings;
    /// The start of the pass's uniform block. The uniforms of its stages follow, in order.
    std::vector<glm::vec4> constants;
    Extent groups;
    bool once = false;
};

/// An image that reaches memory. Those whose lifetimes do not overlap share it.
struct Allocation {
    Extent size;
    PixelFormat format = PixelFormat::Rgba16f;
    int levels = 1;
    Lifetime lifetime;
};

struct PlanOptions {
    DeviceProfile device = DeviceProfile::gpu();
    /// Off, each stage is a pass of its own in full floats: the definition of the right picture.
    bool fuse = true;

    /// What the image is in memory.
    PixelFormat format_of(const GraphImage& image) const;
};

struct Plan {
    Graph graph;
    PlanOptions options;
    std::vector<Pass> passes;
    std::vector<Allocation> allocations;
    std::map<ImageId, std::size_t> allocation_of;

    /// Of intermediate images and buffers, without the driver's padding, the caller's images or texture files.
    std::size_t memory_bytes() const;
    bool reads(ImageSource source) const;
    /// True if the output may overwrite the input: the last pass reads only the pixel that it writes.
    bool can_run_in_place() const;
    /// The current contents of the pass's uniform block.
    std::vector<glm::vec4> uniform_block(const Pass& pass) const;
};

Plan make_plan(Graph graph, const PlanOptions& options);

}  // namespace gloam
