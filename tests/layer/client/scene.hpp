// What the client draws. Tests work out the expected depth and colours from the same tables.
#pragma once

#include <array>

namespace gloam::client {

/// A rectangle that faces the camera.
struct Box {
    std::array<float, 4> edges;  ///< left, top, right and bottom, as shares of the picture
    std::array<float, 3> color;
    float metres = 1;

    bool covers(float x, float y) const { return x >= edges[0] && y >= edges[1] && x < edges[2] && y < edges[3]; }
};

/// The planes are gloam's defaults.
inline constexpr float near_plane = 0.1f;
inline constexpr float far_plane = 1000;

/// Nearest first, so that only the depth test keeps them in front. No flip or shift maps them onto themselves.
inline constexpr std::array<Box, 5> scene_boxes = {{
    {{0.10f, 0.55f, 0.30f, 0.80f}, {0.6f, 0.52f, 0.48f}, 1.5f},
    {{0.65f, 0.45f, 0.90f, 0.65f}, {0.2f, 0.8f, 0.4f}, 3},
    {{0.40f, 0.15f, 0.55f, 0.75f}, {1.0f, 0.8f, 0.2f}, 6},
    {{0.20f, 0.35f, 0.75f, 0.60f}, {0.8f, 0.2f, 0.2f}, 12},
    {{0.00f, 0.70f, 1.00f, 1.00f}, {0.2f, 0.2f, 0.4f}, 30},
}};

inline constexpr std::array<Box, 2> hud_boxes = {{
    {{0.05f, 0.85f, 0.35f, 0.95f}, {1, 1, 1}},
    {{0.80f, 0.60f, 0.95f, 0.90f}, {0.4f, 0.6f, 1}},
}};

/// A model inside the HUD, which is why games clear their depth before it.
inline constexpr Box hud_icon{{0.85f, 0.70f, 0.90f, 0.80f}, {1, 0.4f, 0}, 0.5f};

inline constexpr Box menu_box{{0.05f, 0.05f, 0.95f, 0.95f}, {0.6f, 0.4f, 0.6f}};

}  // namespace gloam::client
