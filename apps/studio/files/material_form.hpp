#pragma once

#include "files/draft.hpp"
#include "scene/material.hpp"

namespace gloam::studio {

/// One material's edit as artists see it: every value is there, and its default is the model's own.
class MaterialForm {
public:
    /// `edits` is a draft of materials, and must outlive the form.
    MaterialForm(Draft& edits, const Material& original, std::string label);

    Effect& fields() { return fields_; }

    /// Writes the fields into the draft, with the parameters of their surface function. Throws if that is broken.
    void store();

private:
    std::vector<Effect>::iterator find_edit() const;

    Draft& edits_;
    std::string label_;
    Effect fields_;
};

/// A surface function to start from.
std::string_view surface_template();

}  // namespace gloam::studio
