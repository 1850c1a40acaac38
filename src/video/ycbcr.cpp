// Everything goes through rows of floats, in loops simple enough for the compiler to vectorise.

#include "video/ycbcr.hpp"

#include <algorithm>

#include "base/wide_vectors.hpp"

namespace gloam::video {
namespace {

using Row = std::vector<float>;

/// Code = zero + span * value.
struct Scale {
    float zero = 0;
    float span = 1;
};

enum Plane { Luma, Blue, Red, Alpha };

float top_code(const YCbCrPlanes& planes) {
    return static_cast<float>((1 << planes.bits) - 1);
}

Scale scale_of(const YCbCrPlanes& planes, Plane plane) {
    const auto step = static_cast<float>(1 << (planes.bits - 8));
    if (plane == Blue || plane == Red) return {128 * step, planes.is_full_range ? top_code(planes) : 224 * step};
    return planes.is_full_range || plane == Alpha ? Scale{0, top_code(planes)} : Scale{16 * step, 219 * step};
}

Extent chroma_size(const YCbCrPlanes& planes) {
    return {planes.size.divided(1 << planes.chroma_shift.x).width,
            planes.size.divided(1 << planes.chroma_shift.y).height};
}

int rounded(float code, float top) {
    return static_cast<int>(std::min(std::max(code + 0.5f, 0.0f), top));
}

void load(const YCbCrPlanes& planes, Plane plane, int y, Row& row) {
    const Scale scale = scale_of(planes, plane);
    const auto from = [&row, zero = scale.zero, per_code = 1 / scale.span](const auto* codes) {
        std::transform(codes, codes + row.size(), row.begin(), [=](float code) { return (code - zero) * per_code; });
    };
    const std::uint8_t* start = planes.data[plane] + y * planes.strides[plane];
    planes.bits == 8 ? from(start) : from(reinterpret_cast<const std::uint16_t*>(start));
}

void store(const YCbCrPlanes& planes, Plane plane, int y, const Row& row) {
    const auto to = [&row, scale = scale_of(planes, plane), top = top_code(planes)](auto* codes) {
        std::ranges::transform(row, codes, [=](float value) { return rounded(scale.zero + scale.span * value, top); });
    };
    std::uint8_t* start = planes.data[plane] + y * planes.strides[plane];
    planes.bits == 8 ? to(start) : to(reinterpret_cast<std::uint16_t*>(start));
}

/// Brings one chroma plane to the picture's size, row by row.
class Upsampler {
public:
    Upsampler(const YCbCrPlanes& planes, Plane plane, Chroma chroma, glm::vec2 siting)
        : planes_(planes),
          plane_(plane),
          chroma_(chroma),
          siting_(siting),
          size_(chroma_size(planes)),
          above_(size_.width),
          below_(size_.width),
          wide_(size_.width << planes.chroma_shift.x) {}

    const float* row(int y) {
        chroma_ == Chroma::Blocks || planes_.chroma_shift == glm::ivec2(0) ? repeat(y) : interpolate(y);
        return wide_.data();
    }

private:
    void repeat(int y) {
        const auto [shift_x, shift_y] = std::pair(planes_.chroma_shift.x, planes_.chroma_shift.y);
        if (y % (1 << shift_y) != 0) return;
        load(planes_, plane_, y >> shift_y, shift_x == 0 ? wide_ : above_);
        for (std::size_t x = 0; shift_x == 1 && x < above_.size(); ++x) wide_[2 * x] = wide_[2 * x + 1] = above_[x];
        for (std::size_t x = 0; shift_x > 1 && x < wide_.size(); ++x) wide_[x] = above_[x >> shift_x];
    }

    /// Where a pixel lies among the `count` chroma samples of an axis.
    float place(int pixel, int axis, int count) const {
        const auto step = static_cast<float>(1 << planes_.chroma_shift[axis]);
        return std::clamp((pixel - siting_[axis] * (step - 1)) / step, 0.0f, count - 1.0f);
    }

    void interpolate(int y) {
        const float down = place(y, 1, size_.height);
        const int top = static_cast<int>(down);
        load(planes_, plane_, top, above_);
        load(planes_, plane_, std::min(top + 1, size_.height - 1), below_);
        for (int x = 0; x < size_.width; ++x) above_[x] += (below_[x] - above_[x]) * (down - top);
        for (int x = 0; x < planes_.size.width; ++x) {
            const float across = place(x, 0, size_.width);
            const int left = static_cast<int>(across);
            wide_[x] = above_[left] + (above_[std::min(left + 1, size_.width - 1)] - above_[left]) * (across - left);
        }
    }

    const YCbCrPlanes& planes_;
    Plane plane_;
    Chroma chroma_;
    glm::vec2 siting_;
    Extent size_;
    Row above_;
    Row below_;
    Row wide_;
};

/// Averages a row of the picture's width, or more, into one of chroma samples.
void downsample(Row& wide, int width, int shift, Chroma chroma, Row& narrow) {
    std::fill(wide.begin() + width, wide.end(), wide[width - 1]);
    if (shift == 0) {
        narrow = wide;
    } else if (shift == 1 && chroma == Chroma::Blocks) {
        for (std::size_t x = 0; x < narrow.size(); ++x) narrow[x] = 0.5f * (wide[2 * x] + wide[2 * x + 1]);
    } else if (shift == 1) {
        narrow[0] = 0.75f * wide[0] + 0.25f * wide[1];
        for (std::size_t x = 1; x < narrow.size(); ++x)
            narrow[x] = 0.5f * wide[2 * x] + 0.25f * (wide[2 * x - 1] + wide[2 * x + 1]);
    } else {
        std::ranges::fill(narrow, 0);
        for (std::size_t x = 0; x < wide.size(); ++x) narrow[x >> shift] += wide[x] / (1 << shift);
    }
}

/// A pixel is one word, whose lowest quarter is red.
template <class Pixel>
constexpr int channel_bits = 2 * sizeof(Pixel);
template <class Pixel>
constexpr int channel_top = (1 << channel_bits<Pixel>)-1;

template <class Pixel>
void to_rgb_as(const YCbCrPlanes& planes, Chroma chroma, glm::vec2 siting, Image& image) {
    const float red_span = 2 * (1 - planes.red_weight);
    const float blue_span = 2 * (1 - planes.blue_weight);
    const float green_weight = 1 - planes.red_weight - planes.blue_weight;
    const float red_in_green = red_span * planes.red_weight / green_weight;
    const float blue_in_green = blue_span * planes.blue_weight / green_weight;
    const auto channel = [](float value, int index) {
        return static_cast<Pixel>(rounded(value * channel_top<Pixel>, channel_top<Pixel>))
               << index * channel_bits<Pixel>;
    };

    const int width = planes.size.width;
    Row luma(width);
    Row alpha(width, 1);
    Upsampler blues(planes, Blue, chroma, siting);
    Upsampler reds(planes, Red, chroma, siting);
    for (int y = 0; y < planes.size.height; ++y) {
        load(planes, Luma, y, luma);
        if (planes.data[Alpha] != nullptr) load(planes, Alpha, y, alpha);
        const float* blue = blues.row(y);
        const float* red = reds.row(y);
        auto* pixels = reinterpret_cast<Pixel*>(image.row(y).data());
        for (int x = 0; x < width; ++x) {
            pixels[x] = channel(luma[x] + red_span * red[x], 0) |
                        channel(luma[x] - red_in_green * red[x] - blue_in_green * blue[x], 1) |
                        channel(luma[x] + blue_span * blue[x], 2) | channel(alpha[x], 3);
        }
    }
}

template <class Pixel>
void from_rgb_as(const Image& image, const YCbCrPlanes& planes, Chroma chroma) {
    const int width = planes.size.width;
    const int rows = 1 << planes.chroma_shift.y;
    const float red_weight = planes.red_weight;
    const float blue_weight = planes.blue_weight;
    const float red_share = 0.5f / (1 - red_weight) / rows;
    const float blue_share = 0.5f / (1 - blue_weight) / rows;
    const auto channel = [](Pixel pixel, int index) {
        return static_cast<int>(pixel >> index * channel_bits<Pixel> & channel_top<Pixel>) *
               (1.0f / channel_top<Pixel>);
    };

    const Extent samples = chroma_size(planes);
    Row full(width);
    Row blues(samples.width << planes.chroma_shift.x);
    Row reds(blues.size());
    Row narrow(samples.width);
    for (int chroma_y = 0; chroma_y < samples.height; ++chroma_y) {
        std::ranges::fill(blues, 0);
        std::ranges::fill(reds, 0);
        for (int row = 0; row < rows; ++row) {
            const int y = std::min(chroma_y * rows + row, planes.size.height - 1);
            const auto* pixels = reinterpret_cast<const Pixel*>(image.row(y).data());
            for (int x = 0; x < width; ++x) {
                const float green = channel(pixels[x], 1);
                const float red = channel(pixels[x], 0) - green;
                const float blue = channel(pixels[x], 2) - green;
                const float above_green = red_weight * red + blue_weight * blue;
                full[x] = green + above_green;
                blues[x] += blue_share * (blue - above_green);
                reds[x] += red_share * (red - above_green);
            }
            store(planes, Luma, y, full);
            if (planes.data[Alpha] == nullptr) continue;
            for (int x = 0; x < width; ++x) full[x] = channel(pixels[x], 3);
            store(planes, Alpha, y, full);
        }
        for (const Plane plane : {Blue, Red}) {
            downsample(plane == Blue ? blues : reds, width, planes.chroma_shift.x, chroma, narrow);
            store(planes, plane, chroma_y, narrow);
        }
    }
}

GLOAM_WIDE_VECTORS void convert(const YCbCrPlanes& planes, Chroma chroma, glm::vec2 siting, Image& image) {
    planes.bits == 8 ? to_rgb_as<std::uint32_t>(planes, chroma, siting, image)
                     : to_rgb_as<std::uint64_t>(planes, chroma, siting, image);
}

GLOAM_WIDE_VECTORS void convert(const Image& image, const YCbCrPlanes& planes, Chroma chroma) {
    image.format() == PixelFormat::Rgba8 ? from_rgb_as<std::uint32_t>(image, planes, chroma)
                                         : from_rgb_as<std::uint64_t>(image, planes, chroma);
}

}  // namespace

Image to_rgb(const YCbCrPlanes& planes, Chroma chroma, glm::vec2 siting) {
    Image image(planes.size, planes.bits == 8 ? PixelFormat::Rgba8 : PixelFormat::Rgba16);
    convert(planes, chroma, siting, image);
    return image;
}

void from_rgb(const Image& image, const YCbCrPlanes& planes, Chroma chroma) {
    convert(image, planes, chroma);
}

}  // namespace gloam::video
