#include "session/settings.hpp"

namespace gloam::layer {

Effect default_settings() {
    using namespace parameter;
    const auto text = [](ParameterType type, const char* name, const char* value, const char* help) {
        return Parameter{name, type, help, std::string(value)};
    };
    constexpr ParameterType key = ParameterType::Key;
    return Effect(std::make_shared<const EffectType>(EffectType{
        .name = "a game",
        .parameters = {
            text(ParameterType::Text, "look", "gameplay", "A shipped look's name, or a file."),
            number("near", 0.1f, "m", {0.01f, 10}, {1e-4f, 1e4f},
                   "The game's near plane. It scales all depth: raise it until distances in metres look right."),
            number("far", 1000, "m", {100, 100000}, {0.01f, 1e9f}, "The game's far plane, where the sky is."),
            number("fov", 60, "degrees", {20, 120}, {1, 179}, "The game's vertical field of view."),
            text(ParameterType::Text, "depth_image", "auto", "The depth buffer that holds the scene."),
            choice("depth_order", {"auto", "normal", "reversed"}, "Whether the near plane is at 0 or at 1."),
            choice("depth_flip", {"auto", "upright", "flipped"}, "Whether depth is upside down."),
            choice("hud", {"auto", "alpha", "off"},
                   "`auto` keeps what is drawn flat after the scene; `alpha` keeps what the game's alpha marks."),
            number("paper_white", 203, "nits", {80, 500}, {1, 10000}, "How bright white is on an HDR screen."),
            number("peak_luminance", 1000, "nits", {400, 2000}, {1, 10000}, "The most that an HDR screen shows."),
            flag("dither", false, "Hides the steps between the screen's codes in fine noise."),
            text(ParameterType::Text, "screenshots", "~/Pictures/gloam", "Where screenshots go."),
            text(key, "keys.overlay", "Home", "Opens and closes this window."),
            text(key, "keys.toggle", "End", "Switches the look off and on."),
            text(key, "keys.toggle_lut", "Ctrl+End", "Switches the look's LUTs off and on."),
            text(key, "keys.next_look", "Shift+End", "Goes to the next look."),
            text(key, "keys.screenshot", "Print", "Saves the result as a PNG."),
            text(key, "keys.raw_screenshot", "Shift+Print", "Saves the look's input, with depth, as an EXR."),
        }}));
}

}  // namespace gloam::layer
