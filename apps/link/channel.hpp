#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace gloam::link {

/// Owns a file descriptor.
class FileDescriptor {
public:
    explicit FileDescriptor(int number = -1) : number_(number) {}
    FileDescriptor(FileDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    FileDescriptor& operator=(FileDescriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~FileDescriptor();

    int get() const { return number_; }

private:
    int number_;
};

/// A list of byte strings. It is the same for 32-bit and 64-bit processes.
using Message = std::vector<std::string>;

/// Messages over a local stream socket.
class Channel {
public:
    explicit Channel(FileDescriptor socket) : socket_(std::move(socket)) {}
    /// A channel that gives up after `timeout_seconds` of silence. If nobody listens, it is one that has closed.
    static Channel connect(const std::string& path, int timeout_seconds);

    /// False once the other side has gone.
    bool send(const Message& message) const;
    std::optional<Message> receive() const;

    /// Ends any wait, on any thread.
    void close() const;

private:
    FileDescriptor socket_;
};

/// A listening socket in a folder of its own, which only this user can enter.
class Listener {
public:
    Listener();
    ~Listener();
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    std::string path() const { return folder_ + "/socket"; }
    /// The next connection from this user; nothing after close().
    std::optional<Channel> accept() const;
    void close() const;

private:
    std::string folder_;
    FileDescriptor socket_;
};

}  // namespace gloam::link
