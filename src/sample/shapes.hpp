#pragma once

// Each adds triangles to a mesh, with normals, and with UVs in metres.

#include "scene/model.hpp"

namespace gloam::sample {

/// Its front is where `across` turns counter-clockwise into `up`. Both are half sides.
void add_quad(Mesh& mesh, glm::vec3 center, glm::vec3 across, glm::vec3 up);
void add_box(Mesh& mesh, const Box& box);
/// `segments` go around it.
void add_sphere(Mesh& mesh, glm::vec3 center, float radius, int segments = 48);
/// With closed ends.
void add_pipe(Mesh& mesh, glm::vec3 from, glm::vec3 to, float radius);
/// A surface through `point(u, v)`, for both from 0 to 1. Its front is where u turns counter-clockwise into v.
void add_grid(Mesh& mesh, glm::ivec2 cells, const std::function<Vertex(glm::vec2)>& point);

}  // namespace gloam::sample
