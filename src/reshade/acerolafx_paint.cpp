#include "reshade/translation.hpp"

namespace gloam::reshade {

std::vector<Technique> paint_techniques() {
    return {};
}

}  // namespace gloam::reshade
