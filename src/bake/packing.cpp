#include "bake/packing.hpp"

#include <numeric>

namespace gloam::bake {

/// The free stretches of each row of an atlas that has no bottom.
class Packer::FreeSpace {
public:
    explicit FreeSpace(int width) : width_(width) {}

    /// The leftmost place for the outline with its top at row `y`.
    std::optional<int> find(const Outline& outline, int y) {
        while (std::ssize(rows_) < y + outline.size.height) rows_.push_back({{0, width_}});
        int x = 0;
        for (auto run = outline.runs.begin(); run != outline.runs.end();) {
            const Row& row = rows_[y + run->y];
            auto gap = ending_after(row, x + run->end - 1);
            while (gap != row.end() && gap->end - gap->begin < run->end - run->begin) ++gap;
            if (gap == row.end()) return std::nullopt;
            const bool fits = gap->begin <= x + run->begin;
            if (!fits) x = gap->begin - run->begin;
            run = fits ? run + 1 : outline.runs.begin();
        }
        return x + outline.size.width <= width_ ? std::optional(x) : std::nullopt;
    }

    void take(const Outline& outline, glm::ivec2 corner) {
        for (const Run& run : outline.runs) {
            Row& row = rows_[corner.y + run.y];
            auto gap = ending_after(row, corner.x + run.begin);
            const std::array<Gap, 2> rest{{{corner.x + run.end, gap->end}, {gap->begin, corner.x + run.begin}}};
            gap = row.erase(gap);
            for (const Gap& part : rest) {
                if (part.end > part.begin) gap = row.insert(gap, part);
            }
        }
    }

private:
    struct Gap {
        int begin = 0;
        int end = 0;
    };
    using Row = std::vector<Gap>;

    static Row::const_iterator ending_after(const Row& row, int x) {
        return std::ranges::upper_bound(row, x, {}, &Gap::end);
    }

    int width_;
    std::vector<Row> rows_;
};

Packer::Packer(std::span<const Chart> charts, float texels_per_metre, int gutter)
    : gutter_(gutter), pieces_(charts.size()), largest_first_(charts.size()) {
    for (int i = 0; i < std::ssize(charts); ++i) {
        Piece& piece = pieces_[i];
        // Whole texels put a rectangle's edges on texels' centres.
        piece.span = glm::clamp(glm::round(charts[i].size * texels_per_metre), 1.0f, max_image_side / 4.0f);
        piece.scale = glm::vec2(piece.span) / charts[i].size;
        for (int turns = 0; turns < 4; ++turns) piece.turned[turns] = outline(i, charts[i], turns);
        for (const Run& run : piece.turned[0].runs) piece.cells += run.end - run.begin;
    }
    std::ranges::iota(largest_first_, 0);
    std::ranges::stable_sort(largest_first_, std::greater(),
                             [&](int i) { return pieces_[i].span.x + pieces_[i].span.y; });
}

Corners2 Packer::placed(int chart, const Corners2& corners, const Packing::Place& place) const {
    Corners2 result = scaled(corners, pieces_[chart].scale);
    glm::vec2 span = pieces_[chart].span;
    for (int turn = 0; turn < place.turns; ++turn) {
        for (glm::vec2& corner : result) corner = {span.y - corner.y, corner.x};
        span = {span.y, span.x};
    }
    return scaled(result, glm::vec2(1), glm::vec2(place.corner) + gutter_ / 2.0f);
}

Packer::Outline Packer::outline(int chart, const Chart& source, int turns) const {
    const glm::ivec2 span = pieces_[chart].span + gutter_;
    Outline result{turns % 2 == 0 ? Extent{span.x, span.y} : Extent{span.y, span.x}};
    const int width = result.size.width;
    std::vector<std::uint8_t> is_used(result.size.area());
    for (const Corners2& corners : source.corners) {
        for_each_cell(placed(chart, corners, {.turns = turns}), (gutter_ + 1) / 2.0f, result.size,
                      [&](int x, int y) { is_used[y * width + x] = 1; });
    }
    for (int y = 0; y < result.size.height; ++y) {
        for (int x = 0; x < width; ++x) {
            if (is_used[y * width + x] == 0) continue;
            if (x == 0 || is_used[y * width + x - 1] == 0) result.runs.push_back({y, x, x});
            ++result.runs.back().end;
        }
    }
    std::ranges::stable_sort(result.runs, std::greater(), [](const Run& run) { return run.end - run.begin; });
    return result;
}

Packer::Packing Packer::pack_into(int width) const {
    FreeSpace space(width);
    Packing packing{.places = std::vector<Packing::Place>(pieces_.size())};
    // A piece seldom fits above the last one that was as large, so the search starts from the top only now and then.
    int start = 0;
    int cells_at_restart = std::numeric_limits<int>::max();
    int placed_since_restart = 0;
    for (const int index : largest_first_) {
        const Piece& piece = pieces_[index];
        const int patience = static_cast<int>(pieces_.size()) / 500;
        if (++placed_since_restart > patience || piece.cells < cells_at_restart / 2) {
            start = placed_since_restart = 0;
            cells_at_restart = piece.cells;
        }
        int best_bottom = std::numeric_limits<int>::max();
        Packing::Place& best = packing.places[index];
        for (int turns = 0; turns < 4; ++turns) {
            const Outline& shape = piece.turned[turns];
            for (int y = start; shape.size.width <= width && y + shape.size.height < best_bottom; ++y) {
                const std::optional<int> x = space.find(shape, y);
                if (!x) continue;
                best = {{*x, y}, turns};
                best_bottom = y + shape.size.height;
            }
        }
        const Outline& shape = piece.turned[best.turns];
        space.take(shape, best.corner);
        start = std::max(best.corner.y - shape.size.height, 0);
        packing.size = {std::max(packing.size.width, best.corner.x + shape.size.width),
                        std::max(packing.size.height, best_bottom)};
    }
    return packing;
}

Packer::Packing Packer::pack(int limit) const {
    double cells = 0;
    int narrowest = 1;
    for (const Piece& piece : pieces_) {
        cells += piece.cells;
        narrowest = std::max(narrowest, std::min(piece.span.x, piece.span.y) + gutter_);
    }
    Packing best;
    if (narrowest > limit || cells > static_cast<double>(limit) * limit) return best;
    // The width matters when a few pieces decide the shape.
    const std::size_t tries = pieces_.size() > 200 ? 1 : 6;
    constexpr std::array ratios{1.15, 1.3, 1.02, 1.5, 0.9, 0.75};
    for (const double ratio : std::span(ratios).first(tries)) {
        Packing packing = pack_into(std::clamp(static_cast<int>(std::sqrt(cells) * ratio), narrowest, limit));
        if (packing.size.height > limit) continue;
        if (best.places.empty() || packing.size.area() < best.size.area()) best = std::move(packing);
    }
    if (!best.places.empty()) return best;
    Packing widest = pack_into(limit);
    return widest.size.height <= limit ? widest : best;
}

}  // namespace gloam::bake
