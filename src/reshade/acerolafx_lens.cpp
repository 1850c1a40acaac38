#include "reshade/translation.hpp"

namespace gloam::reshade {

std::vector<Technique> lens_techniques() {
    return {};
}

}  // namespace gloam::reshade
