#include "grading/inspection.hpp"

#include <algorithm>
#include <cstring>

#include "color/exposure.hpp"
#include "color/transfer.hpp"
#include "gpu/pipeline.hpp"

namespace gloam {

float Inspection::luminance(int index) const {
    return gloam::luminance(light.at(index)) * white_luminance;
}

float Inspection::ev100(int index) const {
    return ev100_for_grey(std::max(luminance(index), 0.0f));
}

Inspection inspect_image(const Image& image, const Encoding& encoding, glm::ivec2 at) {
    Image around({probe_side * probe_side, 1}, PixelFormat::Rgba32f);
    for (int i = 0; i < around.size().width; ++i) {
        around.set(i, 0,
                   image.at(std::clamp(at.x + i % probe_side - probe_side / 2, 0, image.size().width - 1),
                            std::clamp(at.y + i / probe_side - probe_side / 2, 0, image.size().height - 1)));
    }
    around = recoded(around, encoding, Encoding::scene_linear(), PixelFormat::Rgba32f);
    Inspection inspection{.white_luminance = encoding.white_luminance};
    for (int i = 0; i < around.size().width; ++i) inspection.light.at(i) = around.at(i, 0);
    return inspection;
}

std::optional<Inspection> read_inspection(const gpu::Pipeline& pipeline) {
    const Graph& graph = pipeline.plan().graph;
    if (pipeline.last_finished() == 0 || std::ranges::count(graph.buffers, Report::Probe, &GraphBuffer::report) == 0)
        return std::nullopt;
    Inspection inspection;
    for (std::size_t index = 0; index < graph.buffers.size(); ++index) {
        const GraphBuffer& buffer = graph.buffers[index];
        if (buffer.report == Report::None) continue;
        const std::byte* bytes = pipeline.report(pipeline.last_finished(), BufferId(index)).data();
        if (buffer.report == Report::Ev100) {
            inspection.exposures.push_back({buffer.label});
            std::memcpy(&inspection.exposures.back().ev100, bytes, sizeof(float));
            continue;
        }
        const auto& block = *reinterpret_cast<const ProbeBlock*>(bytes);
        std::ranges::copy(block.light, inspection.light.begin());
        inspection.white_luminance = block.white_luminance;
        inspection.is_tone_mapped = block.is_tone_mapped != 0;
        inspection.signal = {
            probe_grid, scope_encoding(graph.format.output.encoding), {block.signal.begin(), block.signal.end()}};
    }
    return inspection;
}

}  // namespace gloam
