#include "graph/graph.hpp"

#include <algorithm>

namespace gloam {

bool GraphStage::same_work(const GraphStage& other) const {
    return entry == other.entry && options == other.options && uniforms == other.uniforms && reads == other.reads &&
           buffers == other.buffers && dispatch == other.dispatch &&
           std::ranges::equal(code, other.code, {}, &Declaration::text, &Declaration::text);
}

bool Graph::same_structure(const Graph& other) const {
    // The input's white reaches shaders as a uniform, so that a renderer can change its exposure in every frame.
    FrameFormat other_format = other.format;
    other_format.input.encoding.white_luminance = format.input.encoding.white_luminance;
    return format == other_format && working_size == other.working_size && images == other.images &&
           buffers == other.buffers && std::ranges::equal(stages, other.stages, &GraphStage::same_work);
}

}  // namespace gloam
