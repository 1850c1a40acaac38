#pragma once

#include <glm/mat3x3.hpp>

#include "graph/graph.hpp"
#include "look/effect.hpp"

namespace gloam {

enum class Precision {
    Picture,  ///< whatever the frame's input and output call for
    Half,     ///< unless a later stage amplifies rounding
    Exact,    ///< half floats always: masks of 0 and 1, and whole numbers up to 2048
    Full,
};

/// An effect's description of one of its stages; see docs/architecture.md for the GLSL side.
///
/// `params.KEY` and `options.KEY` in the GLSL are the effect's parameter of that name, unless uniform() or option()
/// gives another value. A choice's option is the name KEY_VALUE, so that `options.curve(x)` calls `curve_agx(x)`.
class Stage {
public:
    /// The function `entry` of the effect's GLSL file.
    Stage(const Effect& effect, std::string_view entry) : Stage(effect.type().shader, entry) { effect_ = &effect; }
    Stage(EmbeddedFile shader, std::string_view entry) : shader_(shader) { stage_.entry = entry; }
    /// A function of another file, with this effect's parameters.
    Stage(const Effect& effect, EmbeddedFile shader, std::string_view entry) : Stage(shader, entry) {
        effect_ = &effect;
    }

    Stage& read(std::string_view name, ImageId image);
    /// `taps` of 0 means the whole square.
    Stage& window(std::string_view name, ImageId image, int radius, float taps = 0);
    Stage& texels(std::string_view name, ImageId image, float taps = 1);
    Stage& filtered(std::string_view name, ImageId image, float taps = 1);
    Stage& tiled(std::string_view name, ImageId image, float taps = 1);
    /// As filtered(), for a stage that moves the picture. Warps in a row read one another at exact coordinates, with
    /// or without fusion, so the picture is filtered once and nothing is stored between them.
    Stage& warp(std::string_view name, ImageId image, float taps = 1);
    Stage& reads_buffer(std::string_view name, std::string_view type, BufferId buffer);
    Stage& writes_buffer(std::string_view name, std::string_view type, BufferId buffer);

    Stage& uniform(std::string_view name, int value);
    Stage& uniform(std::string_view name, float value);
    Stage& uniform(std::string_view name, glm::vec2 value);
    Stage& uniform(std::string_view name, glm::vec3 value);
    Stage& uniform(std::string_view name, glm::vec4 value);
    Stage& uniform(std::string_view name, const glm::mat3& value);
    Stage& uniform(std::string_view name, std::vector<glm::vec4> array);

    Stage& option(std::string_view name, bool value);
    Stage& option(std::string_view name, int value);
    /// Makes `options.NAME` the function NAME_CHOICE.
    Stage& choose(std::string_view name, std::string_view choice);

    /// The output's size; by default the frame's.
    Stage& size(Extent size);
    Stage& precision(Precision precision);
    /// It makes much of rounding in its inputs, so whatever is stored upstream of it keeps more digits.
    Stage& amplifies(Amplification amplification = Amplification::Steps);
    Stage& levels(int levels);
    /// Instructions per pixel, where loops make the length of the code a poor guide.
    Stage& cost(float instructions);
    /// It reads no image and no time. If it is stored, it runs again only when its uniforms change.
    Stage& once();

private:
    friend class Builder;

    /// The stage with its code found, and with exactly the uniforms and options that this code names.
    GraphStage linked(std::shared_ptr<const GlslModule> module) const;
    Stage& add_read(Read read);
    Stage& add_uniform(Uniform uniform);
    void bind_uniform(std::string_view key);
    void bind_option(std::string_view key);

    EmbeddedFile shader_;
    const Effect* effect_ = nullptr;
    GraphStage stage_;
    std::optional<Extent> size_;
    Precision precision_ = Precision::Picture;
    int levels_ = 1;
};

}  // namespace gloam
