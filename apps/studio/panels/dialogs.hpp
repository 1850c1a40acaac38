#pragma once

#include "studio.hpp"

namespace gloam::studio {

/// Answers the studio's FileRequest. Desktops' own choosers need a toolkit or a portal, which may not be there.
class FileChooser {
public:
    void draw(Studio& studio);

private:
    void enter(const std::filesystem::path& folder, const FileRequest& request);
    /// True if the dialog is done.
    bool accept(Studio& studio, const FileRequest& request);

    std::filesystem::path folder_;
    std::vector<std::string> entries_;  ///< folders end in a slash
    std::string name_;
};

/// Asks for a size, and then for a file.
class ExportDialog {
public:
    void draw(Studio& studio);

private:
    Extent size_;
};

/// The first of the studio's questions.
void ask_question(Studio& studio);

}  // namespace gloam::studio
