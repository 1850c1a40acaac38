#include "graph/graph.hpp"

#include <algorithm>

namespace gloam {

bool GraphStage::same_work(const GraphStage& other) const {
    return entry == other.entry && options == other.options && uniforms == other.uniforms && reads == other.reads &&
           buffers == other.buffers && dispatch == other.dispatch &&
           std::ranges::equal(code, other.code, {}, &Declaration::text, &Declaration::text);
}

bool Graph::same_structure(const Graph& other) const {
    return format == other.format && working_size == other.working_size && images == other.images &&
           buffers == other.buffers && std::ranges::equal(stages, other.stages, &GraphStage::same_work);
}

}  // namespace gloam
