// Ulichney, "The void-and-cluster method for dither array generation" (1993).

#include "effects/blue_noise.hpp"

#include <array>
#include <random>

namespace gloam::effects {
namespace {

constexpr int side = blue_noise_side;
constexpr int count = side * side;

/// Points on a torus, and how crowded each place is. Integers make it the same on every machine.
class Pattern {
public:
    Pattern() {
        constexpr double sigma = 1.6;
        for (int i = 0; i <= reach; ++i) bell_.at(i) = std::lround(4096 * std::exp(-i * i / (2 * sigma * sigma)));
        // A trace of noise breaks ties, which would otherwise form a lattice.
        std::minstd_rand noise;  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same pattern every time
        for (int& place : crowding_) place = static_cast<int>(noise() % 1024);
        for (int y = 0; y < side; ++y) survey_row(y);
    }

    bool has(int place) const { return crowding_[place] >= taken; }
    int largest_void() const {
        const int y = static_cast<int>(std::ranges::min_element(row_least_) - row_least_.begin());
        return static_cast<int>(
            std::find(crowding_.begin() + y * std::ptrdiff_t{side}, crowding_.end(), row_least_[y]) -
            crowding_.begin());
    }
    int tightest_cluster() const { return static_cast<int>(std::ranges::max_element(crowding_) - crowding_.begin()); }

    void toggle(int place) {
        const int sign = has(place) ? -1 : 1;
        crowding_[place] += sign * taken;
        for (int dy = -reach; dy <= reach; ++dy) {
            const int y = (place / side + dy + side) % side;
            const int weight = sign * bell_[std::abs(dy)];
            for (int dx = -reach; dx <= reach; ++dx)
                crowding_[y * side + (place + dx + side) % side] += weight * bell_[std::abs(dx)];
            survey_row(y);
        }
    }

private:
    static constexpr int reach = 6;
    static constexpr int taken = 1 << 30;  ///< added where a point is; more than any crowding

    void survey_row(int y) {
        int least = crowding_[y * std::size_t{side}];
        for (int x = 1; x < side; ++x) least = std::min(least, crowding_[y * side + x]);
        row_least_[y] = least;
    }

    std::array<int, reach + 1> bell_{};
    std::array<int, count> crowding_{};
    std::array<int, side> row_least_{};
};

/// The order in which the pixels light up.
std::vector<int> ranks() {
    constexpr int first_points = count / 16;
    Pattern pattern;
    for (int i = 0; i < first_points; ++i) pattern.toggle(pattern.largest_void());
    for (int i = 0; i < first_points; ++i) {
        pattern.toggle(pattern.tightest_cluster());
        pattern.toggle(pattern.largest_void());
    }

    std::vector<int> result(count);
    Pattern thinned = pattern;
    for (int rank = first_points - 1; rank >= 0; --rank) {
        const int place = thinned.tightest_cluster();
        result[place] = rank;
        thinned.toggle(place);
    }
    for (int rank = first_points; rank < count; ++rank) {
        const int place = pattern.largest_void();
        result[place] = rank;
        pattern.toggle(place);
    }
    return result;
}

/// Two 12-bit ranks fit a float exactly.
std::vector<glm::vec4> packed(const std::vector<int>& ranks) {
    std::vector<glm::vec4> vectors(count / 8, glm::vec4(0));
    for (int i = 0; i < count; ++i) vectors[i / 8][i / 2 % 4] += static_cast<float>(ranks[i] << (i % 2 * 12));
    return vectors;
}

}  // namespace

ImageId blue_noise(Builder& builder) {
    if (const auto known = builder.named("blue_noise")) return *known;
    // A constant that takes milliseconds to work out, while a graph is built for every move of a slider.
    static const std::vector<glm::vec4> table = packed(ranks());
    const ImageId image = builder.add(Stage(shader("textures"), "blue_noise")
                                          .uniform("ranks", table)
                                          .size({side, side})
                                          .precision(Precision::Full)
                                          .once());
    builder.set_named("blue_noise", image);
    return image;
}

}  // namespace gloam::effects
