#pragma once

// The choices that lead from a scene to a finished picture, made alike by `gloam render` and the studio.

#include "look/look.hpp"
#include "render/renderer.hpp"

namespace gloam {

/// A camera in front of the scene, a little above it, that sees all of it from any `turn` in degrees if it `orbits`.
SceneCamera framing_camera(const Scene& scene, float aspect, bool orbits = false);

/// The camera of this name, or number from 1. With no name: the first, or if there is none, the framing one.
SceneCamera choose_camera(const Scene& scene, std::string_view name, float aspect, bool orbits = false);

/// The camera, moved around the scene's vertical axis: counter-clockwise from above.
SceneCamera orbited(SceneCamera camera, const Scene& scene, float degrees);

/// The EV100 that brings the view's average to middle grey, but its brighter half no more than a stop above that.
float metered_ev100(Renderer& renderer, View view, float aspect);

/// What shows a scene that has no look: its lighting's LUT, or a tone mapper that keeps colours as they are.
Look display_look(const Scene& scene);

/// What to draw for a picture of this size through this look.
RenderTarget target_for(const Look& look, Extent size);

/// 1 for a look that has a resolution of its own, whose pixels are meant to be seen, and otherwise enough for edges.
int default_samples(const Look& look);

/// The rendered frame, with what the look reads of it, for a picture of this size. A look gets a view that is
/// `exposed`, and needs no `exposure` of its own.
Frame render_for(Renderer& renderer, const View& view, const Look& look, Extent size);

}  // namespace gloam
