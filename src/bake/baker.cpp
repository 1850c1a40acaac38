#include "bake/baker.hpp"

#include <fmt/core.h>

#include <ranges>

#include "bake/canvas.hpp"
#include "bake/fingerprint.hpp"
#include "bake/probes.hpp"
#include "bake/sun_mask.hpp"
#include "base/digest.hpp"
#include "base/parallel.hpp"
#include "color/transfer.hpp"

namespace gloam {
using namespace bake;
namespace {

/// Raise it when the layout of texels or the meaning of their sums changes.
constexpr int progress_format = 1;

// Paths for each texel.
constexpr std::uint32_t first_round = 4;
constexpr std::uint32_t longest_round = 64;
constexpr std::uint32_t probe_paths_per_texel_path = 16;
constexpr std::uint32_t usual_probe_paths = 4096;  ///< in the end, if the level does not say
constexpr std::uint32_t most_probe_paths = 16384;

constexpr float negligible_light = 0.002f;  ///< of the level's mean
constexpr float stragglers = 0.002f;        ///< the share of texels that is not worth another round

Image to_image(Extent size, std::span<const glm::vec4> pixels) {
    Image image(size, PixelFormat::Rgba32f);
    std::ranges::transform(pixels, reinterpret_cast<glm::vec4*>(image.bytes().data()),
                           [](glm::vec3 lux) { return glm::vec4(glm::max(lux, 0.0f), 1); });
    return image;
}

std::vector<std::vector<glm::vec2>> corners_by_part(const Model& model, const Atlas& atlas) {
    std::vector<std::vector<glm::vec2>> parts;
    auto next = atlas.corners.begin();
    for (const Part& part : model.parts) {
        std::vector<glm::vec2>& corners = parts.emplace_back();
        for (std::size_t i = 0; i < model.meshes[part.mesh].indices.size() / 3; ++i) corners.append_range(*next++);
    }
    return parts;
}

}  // namespace

struct Baker::Work {
    Work(const Scene& scene, BakeControl& watcher) : control(watcher), world(scene) {
        for (int sheet = 0; sheet < world.sheet_count(); ++sheet) {
            if (atlases[sheet].triangles.count == 0) continue;
            texels += canvases.emplace_back(world, sheet, atlases[sheet], control).tallies().size();
        }
    }

    /// Decides on the next round, unless one is under way.
    void plan() {
        double light = 0;
        bool is_under_way = false;
        for (const Canvas& canvas : canvases) {
            for (const TexelTally& tally : canvas.tallies()) {
                light += luminance(tally.direct.lux + tally.indirect.lux) / std::max(tally.paths, 1u);
                is_under_way |= tally.paths < tally.wanted;
            }
        }
        const float darkest = std::max(negligible_light * light / (texels + 1), 1e-15);
        std::vector<TexelTally*> noisy;
        std::uint64_t done = 0;
        std::uint32_t most = texels == 0 ? most_paths : 0;
        paths_needed = 0;
        for (Canvas& canvas : canvases) {
            for (const auto& [tally, need] : std::views::zip(canvas.tallies(), canvas.needs(darkest))) {
                if (tally.paths < need) noisy.push_back(&tally);
                done += tally.paths;
                most = std::max(most, tally.wanted);
                paths_needed += std::max<double>(need, tally.wanted);
            }
        }
        paths_done = done;

        const auto asked = static_cast<std::uint32_t>(world.scene().bake.samples);
        if (!is_under_way && noisy.size() > (asked > 0 ? 0 : stragglers * texels)) {
            for (TexelTally* tally : noisy) {
                tally->wanted = std::min(tally->paths + std::clamp(tally->paths, first_round, longest_round),
                                         asked > 0 ? asked : most_paths);
                most = std::max(most, tally->wanted);
            }
            is_under_way = true;
        }
        // In the first rounds, the noise says little about how many paths are needed.
        if (asked == 0 && most < fewest_paths) paths_needed = std::max(paths_needed, 4.0 * fewest_paths * texels);
        probe_paths = std::min(most * probe_paths_per_texel_path, most_probe_paths);
        if (asked == 0) probe_paths = is_under_way ? std::min(probe_paths, usual_probe_paths) : usual_probe_paths;
        is_done = !is_under_way &&
                  std::ranges::all_of(probes, [&](const ProbeTally& probe) { return probe.paths >= probe_paths; });
        if (is_done) control.progress = 1;
    }

    void trace_probes() {
        parallel_for(probes.size(), [&](std::size_t i) {
            const std::uint32_t seed = hashed(~hashed(world.scene().bake.seed) + i);
            while (probes[i].paths < probe_paths && !control.stop) probes[i].add_path(tracer, positions[i], seed);
        });
    }

    void trace_texels() {
        constexpr std::size_t batch = 64;
        std::vector<std::pair<Canvas*, std::size_t>> batches;
        for (Canvas& canvas : canvases) {
            for (std::size_t i = 0; i < canvas.tallies().size(); i += batch) batches.emplace_back(&canvas, i);
        }
        parallel_for(batches.size(), [&](std::size_t index) {
            const auto [canvas, begin] = batches[index];
            const std::size_t end = std::min(begin + batch, canvas->tallies().size());
            std::uint64_t added = 0;
            for (std::size_t i = begin; i < end && !control.stop; ++i) added += canvas->trace(tracer, i);
            const float share = std::min((paths_done += added) / paths_needed, 0.99);
            if (share > control.progress) control.progress = share;
        });
    }

    /// All that has been traced.
    std::vector<std::span<std::byte>> sums() {
        std::vector parts{std::as_writable_bytes(std::span(probes))};
        for (Canvas& canvas : canvases) parts.push_back(std::as_writable_bytes(canvas.tallies()));
        return parts;
    }

    BakeControl& control;
    std::vector<std::string> notes;
    World world;
    Tracer tracer{world};
    Edges edges{world};
    std::vector<Atlas> atlases = make_atlases(world, edges, control, notes);
    Seams seams{world, edges, atlases};
    std::vector<Image> masks = trace_sun_masks(world, atlases, seams, control);
    std::vector<glm::vec3> positions = probe_positions(world);
    std::string heading = fmt::format("gloam bake progress, format = {}\n{} {}\n", progress_format,
                                      BakeFingerprint(world.scene()).whole(), world.scene().bake.seed);

    std::vector<Canvas> canvases;
    std::size_t texels = 0;
    std::vector<ProbeTally> probes{positions.size()};
    std::uint32_t probe_paths = 0;  ///< by the end of this round
    std::atomic<std::uint64_t> paths_done = 0;
    double paths_needed = 0;
    bool is_done = false;
};

Baker::Baker(const Scene& scene, BakeControl& control) : work_(std::make_unique<Work>(scene, control)) {
    work_->plan();
}

Baker::~Baker() = default;

void Baker::refine() {
    work_->trace_probes();
    work_->trace_texels();
    work_->plan();
}

bool Baker::is_done() const {
    return work_->is_done;
}

std::shared_ptr<const BakedLight> Baker::snapshot() const {
    const Work& work = *work_;
    std::vector<Canvas::Layers> layers(work.atlases.size());
    for (const Canvas& canvas : work.canvases) layers[canvas.sheet()] = canvas.developed();
    parallel_for(std::tuple_size_v<Canvas::Layers>, [&](std::size_t layer) {
        std::vector<Seams::Picture> pictures(layers.size());
        for (std::size_t i = 0; i < layers.size(); ++i) pictures[i] = {work.atlases[i].size, layers[i][layer]};
        work.seams.stitch(pictures);
    });
    const auto side = [&](int sheet) -> std::optional<LightmapSide> {
        const Atlas& atlas = work.atlases[sheet];
        if (atlas.triangles.count == 0) return std::nullopt;
        return LightmapSide{to_image(atlas.size, layers[sheet][0]), to_image(atlas.size, layers[sheet][1]),
                            work.masks[sheet]};
    };

    auto baked = std::make_shared<BakedLight>();
    for (const auto& [i, placement] : std::views::enumerate(work.world.scene().placements)) {
        baked->lightmaps.push_back(side(i).transform([&](LightmapSide front) {
            return Lightmap{std::move(front), corners_by_part(*placement.model, work.atlases[i]),
                            side(work.world.back_of(i))};
        }));
    }
    for (const auto& [tally, position] : std::views::zip(work.probes, work.positions)) {
        baked->probes.push_back(tally.mean(position));
    }
    return baked;
}

std::size_t Baker::texels() const {
    return work_->texels;
}

float Baker::samples() const {
    return static_cast<float>(work_->paths_done) / std::max<std::size_t>(texels(), 1);
}

const std::vector<std::string>& Baker::notes() const {
    return work_->notes;
}

std::string Baker::progress() const {
    std::string bytes = work_->heading;
    for (const auto part : work_->sums()) bytes.append(reinterpret_cast<const char*>(part.data()), part.size());
    return bytes.append(Digest().add(bytes).text());
}

bool Baker::resume(std::string_view progress) {
    std::size_t size = work_->heading.size();
    for (const auto part : work_->sums()) size += part.size();
    if (!progress.starts_with(work_->heading) || progress.size() < size) return false;
    if (progress.substr(size) != Digest().add(progress.substr(0, size)).text()) return false;
    progress.remove_prefix(work_->heading.size());
    for (const auto part : work_->sums()) {
        std::ranges::copy(std::as_bytes(std::span(progress).first(part.size())), part.begin());
        progress.remove_prefix(part.size());
    }
    work_->plan();
    return true;
}

}  // namespace gloam
