#include "graph/adaptation.hpp"

#include "graph/builder.hpp"

namespace gloam {

double seconds_remembered(Look look) {
    const Extent any_size{64, 64};
    look.depth_optional = true;
    double seconds = 0;
    const Graph graph = build_graph(look, {.size = any_size, .depth = DepthFormat{any_size}});
    for (const GraphStage& stage : graph.stages) {
        for (const Uniform& uniform : stage.uniforms) {
            if (stage.dispatch && uniform.name == "memory") seconds += uniform.data.front().x;
        }
    }
    return seconds;
}

}  // namespace gloam
