#include "sample/workshop.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "base/error.hpp"
#include "color/transfer.hpp"

namespace gloam::sample {

Mesh& Workshop::mesh_of(const Finish& finish) {
    const auto index =
        static_cast<int>(std::ranges::find(model_.materials, finish.name, &Material::name) - model_.materials.begin());
    if (index < std::ssize(model_.meshes)) return model_.meshes[index];
    Material& material = model_.materials.emplace_back(Material{.name = std::string(finish.name),
                                                                .base_color = {finish.color, 1},
                                                                .metallic = finish.is_metal ? 1.0f : 0,
                                                                .roughness = finish.roughness,
                                                                .emission = finish.emission});
    if (finish.pattern != Pattern::None) {
        auto& maps = patterns_[finish.pattern];
        if (!maps) maps = std::make_shared<const PatternMaps>(paint_pattern(finish.pattern));
        material[Map::BaseColor].image = {maps, &maps->color};
        material[Map::Normal].image = {maps, &maps->normal};
    }
    model_.parts.push_back({index});
    return model_.meshes.emplace_back(Mesh{.material = index});
}

glm::vec3 Workshop::stack(glm::vec3 base, glm::vec3 size, const Finish& finish) {
    const glm::vec3 low = base - glm::vec3(size.x, 0, size.z) / 2.0f;
    box(low, low + size, finish);
    return base + glm::vec3(0, size.y, 0);
}

void Workshop::ball(glm::vec3 base, float radius, const Finish& finish) {
    constexpr float foreground = 10;  // metres
    const bool is_large = glm::length(base) < foreground || radius > 1;
    add_sphere(mesh_of(finish), base + glm::vec3(0, radius, 0), radius, is_large ? 40 : 14);
}

void Workshop::lantern(glm::vec3 base, float radius, const Finish& finish) {
    ball(base, radius, finish);
    const glm::vec3 hue = finish.emission / finish.emission.r;
    lamps_ += fmt::format(
        "\n[[point_light]]\nposition = [{:.2f}, {:.2f}, {:.2f}]\ncolor = [1, {:.2f}, {:.2f}]\ncandela = {:.0f}\n"
        "range = {:.1f}\nshadows = false\n",
        base.x, base.y + radius, base.z, hue.g, hue.b, luminance(finish.emission) * std::numbers::pi * radius * radius,
        30 * radius);
}

Model Workshop::finish() {
    for (Mesh& mesh : model_.meshes) {
        for (Vertex& vertex : mesh.vertices) vertex.uv[0] /= pattern_period;
    }
    return std::exchange(model_, {});
}

}  // namespace gloam::sample
