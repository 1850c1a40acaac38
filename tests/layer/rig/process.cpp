#include "layer/rig/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "base/error.hpp"

namespace gloam::test {

Process::Process(const std::string& command, const std::filesystem::path& error_file) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail("cannot make a socket");
    id_ = fork();
    if (id_ < 0) fail("cannot start {}", command);
    if (id_ == 0) {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGTERM);  // in case the test itself is killed
        dup2(ends[1], STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        dup2(open(error_file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600), STDERR_FILENO);
        execlp("bash", "bash", "-c", command.c_str(), nullptr);
        _exit(127);
    }
    setpgid(id_, id_);
    close(ends[1]);
    socket_ = ends[0];
}

Process::~Process() {
    // Xvfb removes its socket if it is asked to stop. Whatever has not stopped after two seconds is stuck.
    kill(-id_, SIGTERM);
    pollfd hangup{socket_, POLLRDHUP};
    poll(&hangup, 1, 2000);
    kill(-id_, SIGKILL);
    waitpid(id_, nullptr, 0);
    close(socket_);
}

void Process::send(const std::string& line) const {
    ::send(socket_, (line + '\n').c_str(), line.size() + 1, MSG_NOSIGNAL);
}

std::optional<std::string> Process::receive() {
    std::size_t end = 0;
    while ((end = output_.find('\n', next_line_)) == std::string::npos) {
        pollfd readable{socket_, POLLIN};
        if (poll(&readable, 1, 60'000) <= 0) fail("the process stalled");
        std::array<char, 4096> block{};
        const ssize_t count = read(socket_, block.data(), block.size());
        if (count <= 0) return std::nullopt;
        output_.append(block.data(), count);
    }
    std::string line = output_.substr(next_line_, end - next_line_);
    next_line_ = end + 1;
    return line;
}

int Process::finish() {
    shutdown(socket_, SHUT_WR);
    while (receive()) {
    }
    // It stays a zombie, so that its number cannot go to another process before the destructor uses it.
    siginfo_t end{};
    waitid(P_PID, id_, &end, WEXITED | WNOWAIT);
    return end.si_code == CLD_EXITED ? end.si_status : 128 + end.si_status;
}

}  // namespace gloam::test
