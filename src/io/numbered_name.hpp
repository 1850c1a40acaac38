#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gloam {

inline constexpr int max_frame_number = 999'999'999;

/// A path whose file name holds %d, %04d or ####.
class NumberedName {
public:
    static std::optional<NumberedName> parse(const std::filesystem::path& path);

    std::filesystem::path path_of(int number) const;
    /// The numbers that have a file, in order.
    std::vector<int> existing() const;

private:
    std::filesystem::path folder_;
    std::string before_;
    std::string after_;
    int digits_ = 0;
};

}  // namespace gloam
