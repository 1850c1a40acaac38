#include "graph/plan.hpp"

#include <algorithm>

#include "graph/precision.hpp"
#include "graph/shader_writer.hpp"

namespace gloam {
namespace {

void allocate(Plan& plan) {
    std::map<ImageId, std::size_t> last_use;
    for (std::size_t i = 0; i < plan.passes.size(); ++i) {
        for (const Binding& binding : plan.passes[i].bindings) {
            if (!binding.is_buffer()) last_use[binding.image] = i;
        }
    }
    for (std::size_t i = 0; i < plan.passes.size(); ++i) {
        const Pass& pass = plan.passes[i];
        const auto output = plan.graph.stages[pass.fused.root()].output;
        if (!output || plan.graph[*output].source != ImageSource::Stage) continue;
        const GraphImage& image = plan.graph[*output];
        // An image that is computed once must survive every frame, so it shares with nothing.
        const Lifetime lifetime = pass.once ? Lifetime{0, plan.passes.size()} : Lifetime{i, last_use[*output]};
        plan.allocation_of[*output] = plan.allocations.size();
        plan.allocations.push_back({image.size, plan.options.format_of(image), image.levels, lifetime});
    }
}

std::size_t bytes_of(const Allocation& allocation) {
    std::size_t pixels = 0;
    for (int level = 0; level < allocation.levels; ++level) {
        pixels +=
            Extent{std::max(allocation.size.width >> level, 1), std::max(allocation.size.height >> level, 1)}.area();
    }
    return pixels * traits(allocation.format).pixel_bytes();
}

}  // namespace

PixelFormat PlanOptions::format_of(const GraphImage& image) const {
    // A processor has a LUT in its cache either way, and need not convert full floats.
    const bool is_full =
        image.source == ImageSource::Stage ? !fuse : image.content != FileContent::Picture && device.is_processor;
    return is_full ? full_floats(image.channels) : image.format;
}

std::size_t Plan::memory_bytes() const {
    std::vector<MemoryRequest> requests;
    requests.reserve(allocations.size());
    for (const Allocation& allocation : allocations) requests.push_back({allocation.lifetime, bytes_of(allocation)});
    std::size_t bytes = 0;
    for (const MemoryLayout::Block& block : lay_out(requests).blocks) bytes += block.bytes;
    for (const GraphBuffer& buffer : graph.buffers) bytes += buffer.bytes;
    return bytes;
}

bool Plan::reads(ImageSource source) const {
    return std::ranges::any_of(passes, [&](const Pass& pass) {
        return std::ranges::any_of(pass.bindings, [&](const Binding& binding) {
            return !binding.is_buffer() && graph[binding.image].source == source;
        });
    });
}

bool Plan::can_run_in_place() const {
    const Pass& last = passes.back();
    const bool reads_input = std::ranges::any_of(last.bindings, [&](const Binding& binding) {
        return !binding.is_buffer() && graph[binding.image].source == ImageSource::Color;
    });
    const auto may_hold_input = [&](ImageId image) {
        return graph[image].source == ImageSource::Color ||
               std::ranges::count(last.fused.stages, graph[image].producer) > 0;
    };
    return !reads_input || std::ranges::all_of(last.fused.stages, [&](int stage) {
        return std::ranges::none_of(graph.stages[stage].reads, [&](const Read& read) {
            return read.access != Access::Point && may_hold_input(read.image);
        });
    });
}

std::vector<glm::vec4> Plan::uniform_block(const Pass& pass) const {
    std::vector<glm::vec4> block = pass.constants;
    for (const int stage : pass.fused.stages) {
        for (const Uniform& uniform : graph.stages[stage].uniforms) {
            block.insert(block.end(), uniform.data.begin(), uniform.data.end());
        }
    }
    return block;
}

Plan make_plan(Graph graph, const PlanOptions& options) {
    Plan plan{std::move(graph), options};
    const Fusion fusion = options.fuse ? fuse(plan.graph, options.device) : leave_unfused(plan.graph, options.device);
    for (const FusedPass& fused : fusion.passes) {
        plan.passes.push_back(write_pass(plan.graph, fusion, fused, options));
    }
    allocate(plan);
    return plan;
}

}  // namespace gloam
