#include "reshade/translation.hpp"

namespace gloam::reshade {

std::vector<Technique> print_techniques() {
    return {};
}

}  // namespace gloam::reshade
