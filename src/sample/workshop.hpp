#pragma once

#include <map>

#include "sample/patterns.hpp"
#include "sample/shapes.hpp"

namespace gloam::sample {

struct Finish {
    std::string_view name;
    glm::vec3 color{0.5f};
    float roughness = 0.5f;
    Pattern pattern = Pattern::None;
    bool is_metal = false;
    glm::vec3 emission{0};  ///< cd/m^2
};

/// Puts a model together from shapes, with one mesh for each finish.
class Workshop {
public:
    Mesh& mesh_of(const Finish& finish);

    void box(glm::vec3 low, glm::vec3 high, const Finish& finish) { add_box(mesh_of(finish), {low, high}); }
    /// Stands a box on the middle of its base, and returns the middle of its top for the next one.
    glm::vec3 stack(glm::vec3 base, glm::vec3 size, const Finish& finish);
    void ball(glm::vec3 base, float radius, const Finish& finish);
    /// A glowing ball, and the lamp that stands for its light.
    void lantern(glm::vec3 base, float radius, const Finish& finish);

    /// Gives the model up. The next one shares its patterns.
    Model finish();
    /// The lanterns so far, as a level's tables.
    const std::string& lamps() const { return lamps_; }

private:
    Model model_;
    std::string lamps_;
    std::map<Pattern, std::shared_ptr<const PatternMaps>> patterns_;
};

void build_courtyard(Workshop& shop);
void build_facility(Workshop& shop);
/// The rim of a helmet, seen from inside by a camera at the origin.
void build_visor(Workshop& shop);

}  // namespace gloam::sample
