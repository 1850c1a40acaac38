#include "render/contact_sheet.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "color/transfer.hpp"
#include "grading/lettering.hpp"

namespace gloam {
namespace {

constexpr int gap = 2;

}  // namespace

ContactSheet::ContactSheet(Extent size, int count, const Encoding& encoding)
    : size_(size),
      encoding_(encoding),
      // Cells come out as near to square as they can.
      columns_(std::clamp(static_cast<int>(std::lround(std::sqrt(1.0 * count * size.width / size.height))), 1, count)),
      text_scale_(std::max(size.width / columns_ / 200, 1)),
      pitch_{(size.width + gap) / columns_, size.height / ((count + columns_ - 1) / columns_)},
      cell_{pitch_.width - gap, pitch_.height - (letter_height + 2 * gap) * text_scale_} {
    if (cell_.width < 1 || cell_.height < 1)
        fail("{} pictures do not fit on a sheet of {}x{}; choose a larger --size", count, size.width, size.height);
}

void ContactSheet::add(const Image& picture, const std::string& caption) {
    if (added_ == 0) image_ = Image(size_, picture.format());
    const glm::ivec2 corner(added_ % columns_ * pitch_.width, added_ / columns_ * pitch_.height);
    for (int y = 0; y < cell_.height; ++y)
        std::ranges::copy(picture.row(y), &image_.row(corner.y + y)[corner.x * traits(picture.format()).pixel_bytes()]);
    const glm::vec3 ink =
        transfer_encode(glm::vec3(0.7f), static_cast<int>(encoding_.transfer), encoding_.white_luminance);
    draw_text(image_, corner + glm::ivec2(0, cell_.height) + (gap + 1) * text_scale_, caption, ink, text_scale_);
    ++added_;
}

}  // namespace gloam
