#include "scene/transform.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <initializer_list>

namespace gloam {

glm::vec3 unit_or_zero(glm::vec3 vector) {
    const double length = glm::length(glm::dvec3(vector));
    return length > 0 ? glm::vec3(glm::dvec3(vector) / length) : glm::vec3(0);
}

glm::mat3 normal_matrix(const glm::mat4& transform) {
    const glm::mat3 axes(transform);
    const glm::mat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));
    return glm::dot(axes[0], cofactors[0]) < 0 ? -cofactors : cofactors;
}

glm::mat4 facing(glm::vec3 position, glm::vec3 direction, glm::vec3 up) {
    const glm::vec3 back = direction == glm::vec3(0) ? glm::vec3(0, 0, 1) : unit_or_zero(-direction);
    glm::vec3 right = glm::cross(unit_or_zero(up), back);
    // Along `up`, it is as if it had pitched there from looking along -Z.
    if (glm::length(right) < 1e-6f) right = std::abs(back.x) < 0.9f ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, 1);
    const glm::vec3 top = glm::normalize(glm::cross(back, right));
    return {glm::vec4(glm::cross(top, back), 0), glm::vec4(top, 0), glm::vec4(back, 0), glm::vec4(position, 1)};
}

glm::mat4 without_scale(const glm::mat4& transform) {
    return facing(transform[3], -transform[2], transform[1]);
}

glm::mat4 placed(glm::vec3 position, glm::vec3 degrees) {
    glm::mat4 transform = glm::translate(glm::mat4(1), position);
    for (const int axis : {1, 0, 2})
        transform = glm::rotate(transform, glm::radians(degrees[axis]), glm::mat3(1)[axis]);
    return transform;
}

}  // namespace gloam
