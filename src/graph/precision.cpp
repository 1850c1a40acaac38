#include "graph/precision.hpp"

#include <algorithm>
#include <set>

namespace gloam {

PixelFormat full_floats(int channels) {
    return channels == 1 ? PixelFormat::R32f : channels == 2 ? PixelFormat::Rg32f : PixelFormat::Rgba32f;
}

void widen_before_amplifiers(Graph& graph) {
    std::map<ImageId, Amplification> downstream;
    std::set<ImageId> filtered;
    for (std::size_t i = graph.stages.size(); i-- > 0;) {
        const GraphStage& stage = graph.stages[i];
        const Amplification after = stage.output ? downstream[*stage.output] : Amplification::None;
        for (const Read& read : stage.reads) {
            downstream[read.image] = std::max({downstream[read.image], stage.amplification, after});
            if (read.access == Access::Filtered || read.access == Access::Tiled) filtered.insert(read.image);
        }
    }
    for (const auto& [id, amplification] : downstream) {
        GraphImage& image = graph[id];
        const bool rounds =
            image.source == ImageSource::Stage && !image.exact && traits(image.format).sample_bytes == 2;
        if (!rounds || amplification == Amplification::None) continue;
        // Filtering would blend the extra bits as if they were a number.
        image.extended = amplification == Amplification::Steps && image.channels == 3 && !filtered.contains(id);
        if (!image.extended) image.format = full_floats(image.channels);
    }
}

}  // namespace gloam
