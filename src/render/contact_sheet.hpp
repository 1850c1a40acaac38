#pragma once

#include <string>

#include "color/encoding.hpp"

namespace gloam {

/// Pictures in rows, each with a caption.
class ContactSheet {
public:
    /// Throws if that many do not fit.
    ContactSheet(Extent size, int count, const Encoding& encoding);

    Extent cell_size() const { return cell_; }
    /// All must have the cell's size, and one format.
    void add(const Image& picture, const std::string& caption);
    const Image& image() const { return image_; }

private:
    Extent size_;
    Encoding encoding_;
    int columns_;
    int text_scale_;
    Extent pitch_;
    Extent cell_;
    int added_ = 0;
    Image image_;
};

}  // namespace gloam
