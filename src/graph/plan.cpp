#include "graph/plan.hpp"

#include <algorithm>

#include "graph/shader_writer.hpp"

namespace gloam {
namespace {

PixelFormat full_floats(int channels) {
    return channels == 1 ? PixelFormat::R32f : channels == 2 ? PixelFormat::Rg32f : PixelFormat::Rgba32f;
}

/// Gives each stored image the first free allocation of its size and format.
void allocate(Plan& plan, bool use_full_floats) {
    std::map<ImageId, std::size_t> last_use;
    for (std::size_t i = 0; i < plan.passes.size(); ++i) {
        for (const Binding& binding : plan.passes[i].bindings) {
            if (!binding.is_buffer()) last_use[binding.image] = i;
        }
    }
    std::vector<std::size_t> busy_until;
    for (std::size_t i = 0; i < plan.passes.size(); ++i) {
        const Pass& pass = plan.passes[i];
        const auto output = plan.graph.stages[pass.fused.root()].output;
        if (!output || plan.graph[*output].source != ImageSource::Stage) continue;
        const GraphImage& image = plan.graph[*output];
        const Allocation wanted{image.size, use_full_floats ? full_floats(image.channels) : image.format, image.levels};

        // An image that is computed once must survive every frame, so it shares with nothing.
        std::size_t slot = pass.once ? busy_until.size() : 0;
        while (slot < busy_until.size() && (busy_until[slot] >= i || plan.allocations[slot] != wanted)) ++slot;
        if (slot == busy_until.size()) {
            plan.allocations.push_back(wanted);
            busy_until.emplace_back();
        }
        busy_until[slot] = pass.once ? plan.passes.size() : last_use[*output];
        plan.allocation_of[*output] = slot;
    }
}

}  // namespace

std::size_t Plan::memory_bytes() const {
    std::size_t bytes = 0;
    for (const Allocation& allocation : allocations) {
        for (int level = 0; level < allocation.levels; ++level) {
            const Extent size{std::max(allocation.size.width >> level, 1),
                              std::max(allocation.size.height >> level, 1)};
            bytes += size.area() * traits(allocation.format).pixel_bytes();
        }
    }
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
    Plan plan{std::move(graph)};
    const Fusion fusion = options.fuse ? fuse(plan.graph, options.device) : leave_unfused(plan.graph, options.device);
    for (const FusedPass& fused : fusion.passes) {
        plan.passes.push_back(write_pass(plan.graph, fusion, fused, options));
    }
    allocate(plan, !options.fuse);
    return plan;
}

}  // namespace gloam
