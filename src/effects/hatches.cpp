#include "effects/hatches.hpp"

namespace gloam::effects {

std::vector<std::string> hatch_textures() {
    return {"pen", "pencil", "brush", "dashes", "solid"};
}

ImageId hatch_texture(Builder& builder, const std::string& name) {
    if (std::ranges::count(hatch_textures(), name) == 0) return builder.file(name);
    const int side = name == "solid" ? 1 : 256;
    return builder.add(Stage(shader("hatches"), name).size({side, side}).precision(Precision::Half).once());
}

}  // namespace gloam::effects
