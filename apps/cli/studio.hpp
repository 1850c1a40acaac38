#pragma once

namespace gloam::cli {

/// Replaces this process with the gloam-studio beside it, which reads the arguments after the first.
[[noreturn]] void become_studio(char** arguments);

}  // namespace gloam::cli
