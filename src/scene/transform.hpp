#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

namespace gloam {

glm::vec3 unit_or_zero(glm::vec3 vector);

/// What takes normals where `transform` takes points, but for their length. It exists even for a flat transform.
glm::mat3 normal_matrix(const glm::mat4& transform);

/// The place of something at `position` whose -Z points along `direction`, with its +Y as near to `up` as can be.
glm::mat4 facing(glm::vec3 position, glm::vec3 direction, glm::vec3 up = {0, 1, 0});

/// The same place and -Z, with square axes of unit length.
glm::mat4 without_scale(const glm::mat4& transform);

/// Turned by `degrees` about Z, then X, then Y, and then moved.
glm::mat4 placed(glm::vec3 position, glm::vec3 degrees);

}  // namespace gloam
