#include "io/codecs/exr_layers.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace gloam::codecs {
namespace {

/// "ViewLayer.Depth" of "ViewLayer.Depth.Z".
std::string layer_of(const std::string& name) {
    const std::size_t dot = name.rfind('.');
    return dot == std::string::npos ? "" : name.substr(0, dot);
}

/// "z" of "ViewLayer.Depth.Z".
std::string last_word(const std::string& name) {
    return lower_case(name.substr(name.rfind('.') + 1));
}

/// The channel's place in RGBA, or -1.
int rgba_index(const ExrChannel& channel) {
    constexpr std::array<std::string_view, 8> words{"r", "g", "b", "a", "red", "green", "blue", "alpha"};
    const auto* found = std::ranges::find(words, last_word(channel.name));
    return found == words.end() ? -1 : static_cast<int>(found - words.begin()) % 4;
}

/// The innermost layer's name, or the part's where the channel has no layer.
std::string pass_of(const ExrChannel& channel) {
    const std::string layer = layer_of(channel.name);
    return last_word(layer.empty() ? channel.part_name : layer);
}

// A score of 0 rules a channel out.
int color_score(const ExrChannel& channel) {
    const std::string pass = pass_of(channel);
    const int index = rgba_index(channel);
    if (pass == "depth") return 0;
    if (channel.name == "Y") return 3;
    if (index < 0 || index == 3) return 0;
    if (layer_of(channel.name).empty()) return 4;
    return pass == "combined" || pass == "beauty" || pass == "rgba" || pass == "rgb" ? 2 : 1;
}

int depth_score(const ExrChannel& channel) {
    const std::string word = last_word(channel.name);
    const std::string pass = pass_of(channel);
    if (lower_case(channel.name) == "z") return 4;
    if (word == "depth") return 3;
    if ((pass != "depth" && pass != "z") || rgba_index(channel) == 3) return 0;
    return word == "z" || rgba_index(channel) == 0 ? 2 : 1;
}

/// The first channel with the highest score.
const ExrChannel* best(std::span<const ExrChannel> channels, auto score) {
    const auto found = std::ranges::max_element(channels, {}, score);
    return found != channels.end() && score(*found) > 0 ? &*found : nullptr;
}

}  // namespace

std::optional<ExrColor> find_color(std::span<const ExrChannel> channels) {
    const ExrChannel* chosen = best(channels, color_score);
    if (!chosen) return std::nullopt;
    ExrColor color{.part = chosen->part, .is_gray = chosen->name == "Y"};
    if (color.is_gray) color.rgba[0] = chosen->name;
    for (const ExrChannel& channel : channels) {
        const bool is_sibling = channel.part == chosen->part && layer_of(channel.name) == layer_of(chosen->name);
        if (is_sibling && rgba_index(channel) >= 0) color.rgba[rgba_index(channel)] = channel.name;
    }
    return color;
}

std::optional<ExrChannel> find_depth(std::span<const ExrChannel> channels) {
    const ExrChannel* color = best(channels, color_score);
    const ExrChannel* chosen = best(channels, [&](const ExrChannel& channel) {
        constexpr int same_eye_weight = 10;
        return depth_score(channel) * (color && color->view == channel.view ? same_eye_weight : 1);
    });
    return chosen ? std::optional(*chosen) : std::nullopt;
}

}  // namespace gloam::codecs
