#pragma once

// Changes to a model's materials, which are kept in a file beside it so that exporting the model again loses none.

#include "look/document.hpp"
#include "scene/material.hpp"

namespace gloam {

inline constexpr std::string_view surface_prefix = "params.";

/// "chair.materials.toml" for "chair.glb".
std::filesystem::path material_edits_path(const std::filesystem::path& model);

/// Its items are [[material]]. One with a `surface` also takes "params.KEY" for each of that file's parameters.
Schema material_edits_schema(const std::filesystem::path& model);

/// The edits saved beside the model; empty if there are none.
Document read_material_edits(const std::filesystem::path& model);

/// What an edit calls this material: its name, or "#3" for the third if that name is not its own alone.
std::string material_label(const std::vector<Material>& materials, std::size_t index);

using TextureReader = std::function<std::shared_ptr<const Image>(const std::filesystem::path&)>;

/// Changes the material. File names are relative to `folder`.
void apply_edit(const Effect& edit, Material& material, const std::filesystem::path& folder, const TextureReader& read);

}  // namespace gloam
