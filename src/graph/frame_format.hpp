#pragma once

#include <optional>

#include "base/image.hpp"
#include "base/layer.hpp"
#include "color/encoding.hpp"

namespace gloam {

struct ColorFormat {
    PixelFormat format = PixelFormat::Rgba8;
    Encoding encoding;
    int dither_bits = 0;  ///< of an output's integers, to trade their banding for fine noise; 0 only rounds

    bool operator==(const ColorFormat&) const = default;
};

enum class DepthEncoding {
    Metres,    ///< distance along the view axis
    Raw,       ///< a perspective depth buffer: 0 at the near plane, 1 at the far one
    Reversed,  ///< the same with 1 at the near plane
};

struct DepthFormat {
    Extent size;  ///< it covers the frame, at any resolution
    DepthEncoding encoding = DepthEncoding::Metres;

    bool operator==(const DepthFormat&) const = default;
};

/// Where the interface mask is. 1 marks a pixel that stays untouched and out of metering.
enum class UiMask { None, Alpha, Image };

/// The images that a look runs on. A plan is made for one FrameFormat.
struct FrameFormat {
    Extent size;
    ColorFormat input;
    ColorFormat output;
    bool keep_alpha = false;  ///< copy the input's alpha; otherwise write 1
    std::optional<DepthFormat> depth;
    UiMask ui_mask = UiMask::None;
    PerLayer<bool> layers;
    std::optional<Extent> input_size;  ///< if it is not `size`, as when a renderer draws at the look's resolution

    bool operator==(const FrameFormat&) const = default;
};

}  // namespace gloam
