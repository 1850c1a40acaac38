#include "effects/light/ambient_occlusion.hpp"

namespace gloam::effects {
namespace {

void build(Builder& builder, const Effect& effect) {
    const std::string& show = effect.text("show");
    Stage stage(effect, "show_" + show);
    if (show == "depth") {
        stage.read("depth", builder.depth());
    } else if (show == "normals") {
        stage.read("normal", builder.normals(builder.depth())).read("depth", builder.depth());
    } else if (show == "occlusion") {
        stage.read("visibility", occlusion(builder));
    } else {
        builder.require(Signal::Exposed);
        stage.read("color", builder.picture()).amplifies();
    }
    builder.set_picture(builder.add(stage), Signal::Encoded);
    builder.annotate(builder.constant(true));
}

}  // namespace

EffectType debug_view() {
    return {
        .purpose = "Shows what the other effects work from. Exposure leaves it alone; other effects after it grade it.",
        .depth = DepthUse::Sometimes,
        .parameters = {choice("show", {"depth", "normals", "occlusion", "over_range", "false_color"},
                              "`depth` goes from black at 0.1 m to white at the sky, by ratios. `over_range` is red "
                              "above white and blue below black. `false_color` has a band for each stop: grey is 18%, "
                              "green to purple lie below it, yellow to white above.")},
        .build = build,
    };
}

}  // namespace gloam::effects
