#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace gloam {

/// Lets `fill` write files into a draft folder, and then moves them into `folder`, `manifest` last, so a failure leaves
/// it as it was. Files there are replaced only if it has a `manifest` already, which shows that they are ours.
void write_folder(const std::filesystem::path& folder, std::string_view manifest,
                  const std::function<void(const std::filesystem::path& draft)>& fill);

}  // namespace gloam
