#pragma once

// Which views of the scene the lights need, and where each lies in the shadow atlas.

#include "render/lens.hpp"
#include "render/scene_data.hpp"

namespace gloam::render {

struct ShadowView {
    glm::mat4 clip_from_world{1};
    int side = 0;  ///< texels
    glm::ivec2 corner{0};
    glm::vec2 width{0};  ///< metres, at the light and for each metre from it
    float reach = 0;     ///< the view depth at which a cascade ends
    bool unbaked_only = false;

    bool operator==(const ShadowView&) const = default;
};

/// What the camera sees, and what can cast a shadow.
struct ShadowScope {
    glm::mat4 world_from_view{1};
    Lens lens;
    float nearest = 0;  ///< view depths of all that receives light
    float farthest = 0;
    Box casters;
};

/// Cascades for a directional light, one view for a spot, and otherwise a cube.
std::vector<ShadowView> shadow_views(const Light& light, const ShadowScope& scope);

/// A directional light's one view of all the casters.
ShadowView whole_view(const Light& light, const Box& casters);

/// Gives the views their places, smaller if there are many, and returns the atlas's size.
Extent pack(std::vector<ShadowView>& views);

ShadowViewData data_of(const ShadowView& view, Extent atlas);

}  // namespace gloam::render
