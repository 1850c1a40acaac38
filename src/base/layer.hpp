#pragma once

#include <array>
#include <string_view>

namespace gloam {

/// What a renderer may give besides colour and depth. Each has three channels, and the colour's size.
enum class Layer {
    Normals,     ///< unit vectors in view space
    Albedo,      ///< linear base colour
    Volumetric,  ///< the part of the colour that fog scattered towards the camera
};

inline constexpr std::array all_layers = {Layer::Normals, Layer::Albedo, Layer::Volumetric};

constexpr std::string_view layer_name(Layer layer) {
    return layer == Layer::Normals ? "normals" : layer == Layer::Albedo ? "albedo" : "volumetric";
}

template <class Type>
struct PerLayer {
    std::array<Type, all_layers.size()> values{};

    Type& operator[](Layer layer) { return values[static_cast<int>(layer)]; }
    const Type& operator[](Layer layer) const { return values[static_cast<int>(layer)]; }
    bool operator==(const PerLayer&) const = default;
};

}  // namespace gloam
