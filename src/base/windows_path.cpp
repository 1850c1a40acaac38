#include "base/windows_path.hpp"

#include <algorithm>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gloam {
namespace {
namespace fs = std::filesystem;

fs::path entry_in_any_case(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const std::string wanted = lower_case(name.string());
    std::vector<std::string> matches;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / ".", error)) {
        std::string found = entry.path().filename().string();
        if (lower_case(found) == wanted) matches.push_back(std::move(found));
    }
    std::ranges::sort(matches);
    if (matches.size() > 1)
        fail("{}: this could be {}; spell it as one", (folder / name).string(), joined(matches, " or "));
    return matches.empty() ? folder / name : folder / matches.front();
}

}  // namespace

fs::path find_as_windows_does(const fs::path& folder, std::string name) {
    std::ranges::replace(name, '\\', '/');
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    fs::path path = folder;
    for (const fs::path& part : fs::path(name)) {
        path = entry_in_any_case(path, part);
        if (!fs::exists(path, error)) return folder / name;
    }
    return path;
}

}  // namespace gloam
