#pragma once

#include "bake/baker.hpp"

namespace gloam {

inline constexpr std::string_view bake_manifest = "bake.toml";

bool holds_bake(const std::filesystem::path& folder);

/// Writes the baker's light so far, and what it needs to go on: see docs/baking.md. Other files in the folder stay.
void write_bake(const std::filesystem::path& folder, const Scene& scene, const Baker& baker);

/// Lets the baker go on from the bake in `folder`. False if there is none, or it is of another scene.
bool resume_bake(const std::filesystem::path& folder, Baker& baker);

/// If the bake is unfinished or no longer matches the scene, `notes` says so. A model that has been changed or moved
/// since then gets no lightmap.
std::shared_ptr<const BakedLight> read_bake(const std::filesystem::path& folder, const Scene& scene,
                                            std::vector<std::string>& notes);

/// The share of its atlas that a lightmap's triangles cover.
float atlas_fill(const Lightmap& lightmap);

}  // namespace gloam
