#pragma once

#include "look/document.hpp"
#include "scene/scene.hpp"

namespace gloam {

/// A level as it is written: see docs/levels.md. Its items are models, lights, fog volumes, cameras and probes.
struct Level {
    Document document;
    std::filesystem::path origin;  ///< names it in messages; files are relative to its folder
};

const Schema& level_schema();

bool is_model_file(const std::filesystem::path& path);

/// Where an item is, from its `position` and its `rotation` or `target`.
glm::mat4 place_of(const Effect& item);

/// Reads a level's `.toml`. A glTF file gives the level that holds only that model.
Level read_level(const std::filesystem::path& path);

/// The lumens that a light gives for each candela, or for each cd/m^2 of an area light.
float lumens_per_unit(const Effect& light);

/// Lights the level with this preset, panorama or "none" alone, and drops the sun and exposure that went with its own.
/// A path is from the working folder.
void replace_lighting(Level& level, const std::string& lighting);

/// Turns levels into scenes. It keeps what it has read until the files change, so an edited level loads at once.
class SceneLoader {
public:
    SceneLoader();
    ~SceneLoader();

    Scene load(const Level& level);

    /// Material edits to use in place of those saved beside this model.
    void preview_materials(const std::filesystem::path& model, std::optional<Document> edits);

private:
    struct Files;
    std::unique_ptr<Files> files_;
};

}  // namespace gloam
