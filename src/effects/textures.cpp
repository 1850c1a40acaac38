#include "effects/textures.hpp"

namespace gloam::effects {

std::vector<std::string> surface_textures() {
    return {"paper", "watercolor"};
}

ImageId texture(Builder& builder, const std::string& name) {
    if (std::ranges::count(surface_textures(), name) == 0) return builder.file(name);
    return builder.add(Stage(shader("textures"), name).size({1024, 512}).precision(Precision::Half).once());
}

}  // namespace gloam::effects
