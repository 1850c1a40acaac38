#pragma once

#include <fmt/core.h>

#include <stdexcept>

namespace gloam {

/// Bad input or a failed run. The message is written for the user: the file, the place and the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
    throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace gloam
