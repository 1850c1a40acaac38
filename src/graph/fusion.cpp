#include "graph/fusion.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <tuple>

namespace gloam {
namespace {

constexpr double impossible = std::numeric_limits<double>::infinity();

// Within what every desktop driver allows one shader, and short enough to compile quickly.
constexpr std::size_t max_stages_per_pass = 96;
constexpr std::size_t max_images_per_pass = 16;
constexpr std::size_t max_buffers_per_pass = 8;
constexpr std::size_t max_uniform_vectors = 900;

std::size_t index_of(ImageId image) {
    return static_cast<std::size_t>(image);
}

/// Which stages the output and the reports depend on.
std::vector<bool> live_stages(const Graph& graph) {
    std::vector<bool> live(graph.stages.size());
    std::set<BufferId> read_buffers;
    const auto is_read = [&](BufferId buffer) {
        return read_buffers.contains(buffer) || graph.buffers[static_cast<std::size_t>(buffer)].report != Report::None;
    };
    for (std::size_t i = graph.stages.size(); i-- > 0;) {
        const GraphStage& stage = graph.stages[i];
        if (stage.output && graph[*stage.output].source == ImageSource::Output) live[i] = true;
        for (const BufferUse& use : stage.buffers) live[i] = live[i] || (use.writes && is_read(use.buffer));
        if (!live[i]) continue;
        for (const BufferUse& use : stage.buffers) read_buffers.insert(use.buffer);
        for (const Read& read : stage.reads) {
            if (graph[read.image].producer >= 0) live[graph[read.image].producer] = true;
        }
    }
    return live;
}

/// Gathers one pass and estimates its time.
class PassEstimate {
public:
    PassEstimate(const Graph& graph, const std::vector<bool>& stored, const DeviceProfile& device, int root)
        : graph_(graph), stored_(stored), device_(device) {
        find_tile(root);
        double per_pixel = pixel_cost(root, pass_.tile);
        if (pass_.tile) per_pixel += tile_cost();
        pass_.stages.assign(stages_.begin(), stages_.end());
        pass_.cost_per_pixel = static_cast<float>(per_pixel);
        cost_ = within_limits() ? frame_cost(graph.stages[root], per_pixel) : impossible;
    }

    double cost() const { return cost_; }
    const FusedPass& pass() const { return pass_; }

private:
    void find_tile(int root) {
        for (const int index : stages_at_pixel(graph_, stored_, root)) {
            for (const Read& read : graph_.stages[index].reads) {
                if (read.access != Access::Window || stored_[index_of(read.image)]) continue;
                // The last one wins; pixel_cost() rules the plan out if another is still needed.
                pass_.tile_radius = pass_.tile == read.image ? std::max(pass_.tile_radius, read.radius) : read.radius;
                pass_.tile = read.image;
            }
        }
    }

    double tile_cost() {
        const int border = 2 * pass_.tile_radius;
        Extent block = device_.tile_block;
        if (device_.tile_memory == TileMemory::Shared) {
            block = {block.width * device_.tile_group_size.width, block.height * device_.tile_group_size.height};
        }
        const double overlap =
            static_cast<double>(Extent{block.width + border, block.height + border}.area()) / block.area();
        const double cost = pixel_cost(graph_[*pass_.tile].producer, {});
        if (pass_.tile_radius > device_.max_tile_radius || cost > device_.max_tile_cost) return impossible;
        return overlap * (cost + device_.tile_read_cost);
    }

    double pixel_cost(int root, std::optional<ImageId> tile) {
        double cost = 0;
        std::set<ImageId> fetched;
        for (const int index : stages_at_pixel(graph_, stored_, root, tile)) {
            stages_.insert(index);
            cost += graph_.stages[index].cost + graph_.stages[index].powers * device_.power_cost;
            for (const Read& read : graph_.stages[index].reads) {
                const bool is_aligned = read.access == Access::Point || read.access == Access::Window;
                const bool is_stored = stored_[index_of(read.image)];
                if (read.access == Access::Composed || (read.access == Access::Texels && !is_stored)) {
                    cost += read.taps * pixel_cost(graph_[read.image].producer, {});
                } else if (is_stored) {
                    images_.insert(read.image);
                    const bool repeats = read.access == Access::Point && !fetched.insert(read.image).second;
                    if (!repeats) cost += read.taps * device_.fetch_cost;
                } else if (read.image == tile && is_aligned) {
                    cost += read.taps * device_.tile_read_cost;
                } else if (read.access != Access::Point) {
                    return impossible;
                }
            }
        }
        return cost;
    }

    bool within_limits() const {
        std::size_t buffers = 0;
        std::size_t vectors = 0;
        for (const int index : stages_) {
            buffers += graph_.stages[index].buffers.size();
            for (const Uniform& uniform : graph_.stages[index].uniforms) vectors += uniform.data.size();
        }
        return stages_.size() <= max_stages_per_pass && images_.size() <= max_images_per_pass &&
               buffers <= max_buffers_per_pass && vectors <= max_uniform_vectors;
    }

    double frame_cost(const GraphStage& root, double per_pixel) const {
        if (root.once) return 0;
        const auto bytes_per_pixel = [&](ImageId image) { return traits(graph_[image].format).pixel_bytes(); };
        const auto pixels =
            static_cast<double>(root.dispatch ? root.dispatch->groups.area() * root.dispatch->group_size.area()
                                              : graph_[*root.output].size.area());
        if (root.output) per_pixel += device_.store_cost + device_.byte_cost * bytes_per_pixel(*root.output);
        double cost = device_.pass_cost + pixels * per_pixel;
        for (const ImageId image : images_) {
            // A sparse reader touches about a cache line per pixel, and never more than the image.
            const auto whole = static_cast<double>(graph_[image].size.area() * bytes_per_pixel(image));
            cost += device_.byte_cost * std::min(whole, 64 * pixels);
        }
        return cost;
    }

    const Graph& graph_;
    const std::vector<bool>& stored_;
    const DeviceProfile& device_;
    FusedPass pass_;
    std::set<int> stages_;
    std::set<ImageId> images_;
    double cost_ = 0;
};

/// A local search over which images are stored, from the plan that stores them all.
class Search {
public:
    Search(const Graph& graph, const DeviceProfile& device)
        : graph_(graph), device_(device), live_(live_stages(graph)), stored_(graph.images.size(), true) {
        for (std::size_t i = 0; i < live_.size(); ++i) {
            if (live_[i]) passes_.emplace(i, estimate(static_cast<int>(i)));
        }
    }

    /// Going backwards joins an image's readers into one pass before the image itself is decided.
    void improve() {
        for (bool changed = true; changed;) {
            changed = false;
            for (std::size_t i = graph_.stages.size(); i-- > 0;) {
                if (is_optional(i)) changed = flip_if_cheaper(static_cast<int>(i)) || changed;
            }
            for (std::size_t i = 0; !changed && i < graph_.stages.size(); ++i) {
                changed = is_optional(i) && store_in_place_of_window(static_cast<int>(i));
            }
        }
    }

    Fusion result() const {
        Fusion fusion{stored_};
        for (const auto& [root, pass] : passes_) fusion.passes.push_back(pass.fused);
        return fusion;
    }

private:
    struct Costed {
        FusedPass fused;
        double cost = 0;
    };

    Costed estimate(int root) const {
        const PassEstimate estimate(graph_, stored_, device_, root);
        return {estimate.pass(), estimate.cost()};
    }

    bool is_optional(std::size_t index) const {
        const GraphStage& stage = graph_.stages[index];
        if (!live_[index] || !stage.output || stage.dispatch) return false;
        const GraphImage& image = graph_[*stage.output];
        return image.source == ImageSource::Stage && image.levels == 1 && !graph_.is_table(stage);
    }

    bool reads(const FusedPass& pass, ImageId image) const {
        return std::ranges::any_of(pass.stages, [&](int index) {
            return std::ranges::count(graph_.stages[index].reads, image, &Read::image) > 0;
        });
    }

    double total_cost() const {
        double cost = 0;
        for (const auto& [root, pass] : passes_) cost += pass.cost;
        return cost;
    }

    /// Storing a stage's result may let its window become a tile, which pays only if both change at once.
    bool store_in_place_of_window(int index) {
        const std::vector<Read>& reads = graph_.stages[index].reads;
        const auto window = std::ranges::find(reads, Access::Window, &Read::access);
        if (passes_.contains(index) || window == reads.end()) return false;
        const int source = graph_[window->image].producer;
        if (!passes_.contains(source) || !is_optional(source)) return false;

        const auto before = std::pair(stored_, passes_);
        const double old_cost = total_cost();
        flip_if_cheaper(index, impossible);
        if (flip_if_cheaper(source) && total_cost() < old_cost * (1 - 1e-9)) return true;
        std::tie(stored_, passes_) = before;
        return false;
    }

    bool flip_if_cheaper(int index, double allowance = 0) {
        const ImageId image = *graph_.stages[index].output;
        stored_[index_of(image)].flip();
        const bool now_stored = stored_[index_of(image)];

        std::map<int, Costed> changed;
        double old_cost = now_stored ? 0 : passes_.at(index).cost;
        if (now_stored) changed.emplace(index, estimate(index));
        for (const auto& [root, pass] : passes_) {
            if (!reads(pass.fused, image)) continue;
            old_cost += pass.cost;
            changed.emplace(root, estimate(root));
        }
        double new_cost = 0;
        for (const auto& [root, pass] : changed) new_cost += pass.cost;

        // The margin keeps rounding from flipping an image back and forth.
        if (new_cost >= old_cost * (1 - 1e-9) + allowance) {
            stored_[index_of(image)].flip();
            return false;
        }
        passes_.erase(index);
        for (auto& [root, pass] : changed) passes_.insert_or_assign(root, std::move(pass));
        return true;
    }

    const Graph& graph_;
    const DeviceProfile& device_;
    std::vector<bool> live_;
    std::vector<bool> stored_;
    std::map<int, Costed> passes_;  ///< by root stage
};

}  // namespace

std::vector<int> stages_at_pixel(const Graph& graph, const std::vector<bool>& stored, int root,
                                 std::optional<ImageId> tile) {
    std::vector<int> stages = {root};
    for (std::size_t next = 0; next < stages.size(); ++next) {
        for (const Read& read : graph.stages[stages[next]].reads) {
            if (read.access != Access::Point || stored[index_of(read.image)] || read.image == tile) continue;
            const int producer = graph[read.image].producer;
            if (std::ranges::find(stages, producer) == stages.end()) stages.push_back(producer);
        }
    }
    std::ranges::sort(stages);
    return stages;
}

Fusion fuse(const Graph& graph, const DeviceProfile& device) {
    // A small frame is planned as a larger one is. Otherwise any recomputing would pay to save a pass, and the shaders
    // would take far longer to compile than the frames ever take to run.
    constexpr Extent smallest_planned{1280, 720};
    DeviceProfile costs = device;
    costs.pass_cost *= std::min(static_cast<float>(graph.format.size.area()) / smallest_planned.area(), 1.0f);
    Search search(graph, costs);
    search.improve();
    return search.result();
}

Fusion leave_unfused(const Graph& graph, const DeviceProfile& device) {
    return Search(graph, device).result();
}

}  // namespace gloam
