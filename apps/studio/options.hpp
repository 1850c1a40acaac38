#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace gloam::studio {

struct Options {
    std::vector<std::string> files;
    std::string look;
    std::string depth;
    std::array<int, 2> size = {1440, 900};
    std::optional<float> scale;
    std::string device;
    bool validate = false;
    std::string report;
};

}  // namespace gloam::studio
