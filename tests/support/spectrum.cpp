#include "support/spectrum.hpp"

#include <cmath>
#include <complex>
#include <numbers>

#include "color/transfer.hpp"
#include "support/pictures.hpp"

namespace gloam::test {
namespace {

constexpr int side = 256;

using Row = std::vector<std::complex<double>>;

/// Cooley and Tukey's.
Row fourier_transform(const Row& row) {
    if (row.size() == 1) return row;
    const std::size_t half = row.size() / 2;
    Row even(half);
    Row odd(half);
    for (std::size_t i = 0; i < row.size(); ++i) (i % 2 == 0 ? even : odd)[i / 2] = row[i];
    even = fourier_transform(even);
    odd = fourier_transform(odd);
    Row result(row.size());
    for (std::size_t k = 0; k < half; ++k) {
        const auto turned = std::polar(1.0, -std::numbers::pi * k / half) * odd[k];
        result[k] = even[k] + turned;
        result[k + half] = even[k] - turned;
    }
    return result;
}

/// Without a window, the square's edges would count as fine detail.
double hann(int i) {
    return 1 - std::cos(2 * std::numbers::pi * i / side);
}

}  // namespace

Spectrum::Spectrum(const Image& light) {
    const int left = (light.size().width - side) / 2;
    const int top = (light.size().height - side) / 2;
    const double average = luminance(mean(light, {left, top, left + side, top + side}));

    std::vector<Row> columns(side, Row(side));
    for (int y = 0; y < side; ++y) {
        Row row(side);
        for (int x = 0; x < side; ++x)
            row[x] = hann(x) * hann(y) * (luminance(light.at(left + x, top + y)) / average - 1);
        row = fourier_transform(row);
        for (int x = 0; x < side; ++x) columns[x][y] = row[x];
    }
    for (const Row& column : columns) {
        for (const auto& wave : fourier_transform(column)) power_.push_back(std::norm(wave));
    }
}

double Spectrum::amplitude(double shortest, double longest) const {
    double sum = 0;
    for (int x = 0; x < side; ++x) {
        for (int y = 0; y < side; ++y) {
            const double cycles = std::hypot(std::min(x, side - x), std::min(y, side - y));
            if (cycles * shortest <= side && side < cycles * longest) sum += power_[x * side + y];
        }
    }
    return std::sqrt(sum);
}

}  // namespace gloam::test
