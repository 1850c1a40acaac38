#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "base/temporary_folder.hpp"

namespace gloam::test {

/// A folder that is removed with its contents when the test ends.
class ScratchFolder : public TemporaryFolder {
public:
    std::filesystem::path operator/(std::string_view name) const { return path() / name; }
    std::filesystem::path write(std::string_view name, std::string_view text) const;
};

/// A path inside the outside test data: GLOAM_TEST_DATA, or ../shared.
std::filesystem::path shared_data(std::string_view relative);

/// The message of the gloam::Error that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

}  // namespace gloam::test

#define SKIP_WITHOUT_SHARED_DATA()                                       \
    if (!std::filesystem::exists(gloam::test::shared_data("reference"))) \
    GTEST_SKIP() << "set GLOAM_TEST_DATA to run this test"
