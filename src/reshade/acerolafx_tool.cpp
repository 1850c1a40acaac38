#include "reshade/translation.hpp"

namespace gloam::reshade {

std::vector<Technique> tool_techniques() {
    return {};
}

}  // namespace gloam::reshade
