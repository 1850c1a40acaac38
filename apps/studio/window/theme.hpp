#pragma once

#include <imgui.h>

#include "window/sprite.hpp"

namespace gloam::studio {

inline constexpr ImU32 accent = IM_COL32(236, 164, 74, 255);
/// Behind the picture.
inline constexpr ImU32 backdrop = IM_COL32(18, 18, 18, 255);

/// The current context's fonts, by their index in its atlas.
enum class Font { Regular, Bold, Small };

/// Gives the current context its colours and fonts. The greys are neutral, so that they do not sway the eye.
class Theme {
public:
    Theme();

    /// Before a frame: draws the letters anew if the screen's density has changed.
    void set_scale(float scale);
    const Sprite& font() const { return font_; }

private:
    Sprite font_;
    float scale_ = 0;
};

}  // namespace gloam::studio
