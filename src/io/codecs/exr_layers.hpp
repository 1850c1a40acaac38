#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

/// Which of an OpenEXR file's channels hold its colour and its depth, judged by their names.
namespace gloam::codecs {

struct ExrChannel {
    int part = 0;
    std::string name;  ///< with its layer, as in "ViewLayer.Depth.Z"
    std::string part_name;
    std::string view;  ///< the part's eye, in a stereo file
};

struct ExrColor {
    int part = 0;
    std::array<std::string, 4> rgba;  ///< channel names; empty where the file has none
    bool is_gray = false;             ///< red names the only colour channel
};

/// Prefers plain RGB, then plain luminance, then the layer with the finished picture, then any RGB layer.
std::optional<ExrColor> find_color(std::span<const ExrChannel> channels);

/// A plain Z or a depth layer, for the same eye as the colour if there is a choice.
std::optional<ExrChannel> find_depth(std::span<const ExrChannel> channels);

}  // namespace gloam::codecs
