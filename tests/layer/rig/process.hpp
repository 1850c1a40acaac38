#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>

namespace gloam::test {

/// A shell command in a process group of its own, which is ended with this object.
class Process {
public:
    /// Standard error is appended to `error_file`.
    Process(const std::string& command, const std::filesystem::path& error_file);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    pid_t id() const { return id_; }

    void send(const std::string& line) const;
    /// The next line of standard output, or nothing at its end. Throws if none comes for a minute.
    std::optional<std::string> receive();
    /// Ends standard input, reads the remaining output, and returns the status as a shell would.
    int finish();
    /// All standard output that has been received.
    const std::string& output() const { return output_; }

private:
    pid_t id_ = 0;
    int socket_ = -1;
    std::string output_;
    std::size_t next_line_ = 0;
};

}  // namespace gloam::test
