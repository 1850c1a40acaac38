#pragma once

#include <glm/vec3.hpp>

#include "base/embedded.hpp"

namespace gloam {

// Defined in transfer.glsl, which the shaders use too.
float luminance(glm::vec3 rgb);
float srgb_decode(float x);
float srgb_encode(float x);
glm::vec3 srgb_decode(glm::vec3 c);
glm::vec3 srgb_encode(glm::vec3 c);
glm::vec3 pq_decode(glm::vec3 signal);
glm::vec3 pq_encode(glm::vec3 nits);
glm::vec3 hlg_decode(glm::vec3 signal);
glm::vec3 hlg_encode(glm::vec3 light);
glm::vec3 log_decode(glm::vec3 signal);
glm::vec3 log_encode(glm::vec3 light);
glm::vec3 transfer_decode(glm::vec3 stored, int transfer, float white);
glm::vec3 transfer_encode(glm::vec3 light, int transfer, float white);

/// This folder's GLSL, for the shader library.
std::span<const EmbeddedFile> color_shaders();

}  // namespace gloam
