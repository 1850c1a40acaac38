#pragma once

#include "scene/scene.hpp"

namespace gloam {

/// Digests of all that a bake depends on. Not among it are cameras, fog, the look and unbaked models, nor `samples`
/// and `seed`, which change only the noise.
struct BakeFingerprint {
    std::vector<std::string> shapes;  ///< of each placement's triangles, where they are; empty if it is not baked
    std::string models;
    std::string materials;
    std::string lights;
    std::string sky;
    std::string settings;  ///< with the probes

    explicit BakeFingerprint(const Scene& scene);
    std::string whole() const { return models + materials + lights + sky + settings; }
};

}  // namespace gloam
