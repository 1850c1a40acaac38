#include "scene/depth_finder.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace gloam::layer {
namespace {

double score_of(const DepthCandidate& candidate, Extent screen) {
    const VkViewport& viewport = candidate.busiest.viewport;
    const double width = std::max(viewport.width, 1.0f);
    const double height = std::max(std::abs(viewport.height), 1.0f);
    const double off_shape = std::abs(std::log(width * screen.height / (height * screen.width)));
    const double size = width * height / static_cast<double>(screen.area());

    double score = std::sqrt(static_cast<double>(candidate.busiest.weight));
    score *= std::min(size, std::pow(size, -0.25));  // reflections and icons are small; supersampling is no fault
    if (off_shape > 0.1 && !candidate.is_on_screen) score *= 0.1;
    if (!candidate.has_color) score *= 0.01;  // a shadow map
    return candidate.is_on_screen ? 1.5 * score : score;
}

}  // namespace

void DepthFinder::add(const Segment& segment) {
    if (segment.weight == 0) return;
    const std::lock_guard lock(mutex_);
    auto known =
        std::ranges::find(candidates_, segment.image, [](const auto& candidate) { return candidate.busiest.image; });
    if (known == candidates_.end()) {
        // A swapchain that no longer presents must not collect images for ever.
        std::erase_if(candidates_, [](const auto& candidate) { return candidate.busiest.image->is_destroyed.load(); });
        known = candidates_.insert(candidates_.end(), {.busiest = segment});
    }
    if (segment.writes && (!known->busiest.writes || segment.weight > known->busiest.weight)) known->busiest = segment;
    known->has_color = known->has_color || segment.has_color;
    known->is_on_screen = known->is_on_screen || (segment.screen && segment.weight * 4 >= known->busiest.weight);
    known->is_copied = known->is_copied || segment.is_copied;
}

std::vector<DepthCandidate> DepthFinder::end_frame(const TrackedImage& screen) {
    const std::lock_guard lock(mutex_);
    std::vector<DepthCandidate> candidates = std::exchange(candidates_, {});
    std::erase_if(candidates, [](const auto& candidate) {
        return !candidate.busiest.writes || candidate.busiest.image->is_destroyed;
    });

    std::map<std::string, int> seen;
    for (DepthCandidate& candidate : candidates) {
        TrackedImage& image = *candidate.busiest.image;
        image.heaviest = candidate.busiest.weight;
        candidate.name = image.depth_name;
        if (const int count = ++seen[candidate.name]; count > 1) candidate.name += fmt::format(" #{}", count);
        // The margin keeps two similar images from taking turns.
        candidate.score = score_of(candidate, screen.size) * (candidate.name == last_best_ ? 1.2 : 1);
    }
    std::ranges::sort(candidates, std::greater(), &DepthCandidate::score);
    if (!candidates.empty()) last_best_ = candidates.front().name;
    return candidates;
}

}  // namespace gloam::layer
