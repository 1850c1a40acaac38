#pragma once

#include "look/document.hpp"
#include "look/look.hpp"

namespace gloam::studio {

/// A look, a level or a model's material edits, as the user has changed it since it was read.
struct Draft {
    /// A shipped look's name, a `.toml` or a ReShade `.ini`.
    static Draft of_look(const std::string& name_or_path, std::vector<std::string>& notes);
    /// What shows a subject for which no look was chosen.
    static Draft of_automatic_look(Look look);
    /// A level's `.toml`, or a model, for which the level is only a stage.
    static Draft of_level(const std::filesystem::path& path);
    static Draft of_materials(const std::filesystem::path& model);

    Look& look() { return std::get<Look>(content); }
    const Look& look() const { return std::get<Look>(content); }
    Document& document() { return std::get<Document>(content); }
    const Document& document() const { return std::get<Document>(content); }
    bool is_look() const { return content.index() == 0; }
    std::string title() const;

    /// Text that is the same for drafts that would be worth the same to save.
    std::string meaning() const;
    /// `text`, with its comments, changed to hold the content.
    std::string rewritten() const;
    /// The draft of the same file if it held this.
    Draft with_text(std::string new_text) const;
    /// The same content as the file at `path`, with the names of other files made to fit.
    Draft moved_to(const std::filesystem::path& path) const;

    /// The GLSL, LUTs, textures and models that it names, with the models' material edits.
    std::vector<std::filesystem::path> named_files() const;
    /// Reads its users' effects or surface functions again. Throws at the first that is broken.
    void reload_code();

    std::variant<Look, Document> content;
    Schema schema;  ///< of a document
    std::filesystem::path origin;
    std::string text;           ///< that the content was parsed from; its records' places point into it
    bool has_file = true;       ///< if not, `origin` is no place to save it
    bool is_automatic = false;  ///< it follows the subject until it is edited
};

/// The record as one of another type, with the values that fit that type.
Effect retyped(const Effect& record, std::shared_ptr<const EffectType> type);

/// What a file in `folder` would call `path`.
std::string name_from(const std::filesystem::path& folder, const std::filesystem::path& path);

}  // namespace gloam::studio
