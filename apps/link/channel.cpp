#include "link/channel.hpp"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstring>

#include "base/error.hpp"

namespace gloam::link {
namespace {

constexpr std::uint32_t most_parts = 1 << 16;

FileDescriptor open_socket() {
    return FileDescriptor(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
}

int call_with_address(int (*call)(int, const sockaddr*, socklen_t), const FileDescriptor& socket,
                      const std::string& path) {
    sockaddr_un address{.sun_family = AF_UNIX};
    path.copy(address.sun_path, sizeof address.sun_path - 1);
    return call(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

/// Repeats a send or receive until all of `size` has moved.
template <class Byte, class Transfer>
bool transfer_all(Byte* bytes, std::size_t size, Transfer transfer) {
    while (size > 0) {
        const ssize_t moved = transfer(bytes, size);
        if (moved < 0 && errno == EINTR) continue;
        if (moved <= 0) return false;
        bytes += moved;
        size -= moved;
    }
    return true;
}

}  // namespace

FileDescriptor::~FileDescriptor() {
    if (number_ >= 0) ::close(number_);
}

Channel Channel::connect(const std::string& path, int timeout_seconds) {
    FileDescriptor socket = open_socket();
    const timeval timeout{.tv_sec = timeout_seconds};
    for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
        setsockopt(socket.get(), SOL_SOCKET, option, &timeout, sizeof timeout);
    return Channel(call_with_address(::connect, socket, path) == 0 ? std::move(socket) : FileDescriptor());
}

bool Channel::send(const Message& message) const {
    const auto put = [&](const void* bytes, std::size_t size) {
        // Without MSG_NOSIGNAL, a closed socket would kill the game.
        return transfer_all(static_cast<const char*>(bytes), size, [&](const char* from, std::size_t left) {
            return ::send(socket_.get(), from, left, MSG_NOSIGNAL);
        });
    };
    const auto put_count = [&](std::uint32_t count) { return put(&count, sizeof count); };
    bool is_open = put_count(message.size());
    for (const std::string& part : message)
        is_open = is_open && put_count(part.size()) && put(part.data(), part.size());
    return is_open;
}

std::optional<Message> Channel::receive() const {
    const auto get = [&](void* bytes, std::size_t size) {
        return transfer_all(static_cast<char*>(bytes), size,
                            [&](char* to, std::size_t left) { return recv(socket_.get(), to, left, 0); });
    };
    std::uint32_t count = 0;
    if (!get(&count, sizeof count) || count == 0 || count > most_parts) return std::nullopt;
    Message message(count);
    for (std::string& part : message) {
        if (!get(&count, sizeof count)) return std::nullopt;
        part.resize(count);
        if (!get(part.data(), part.size())) return std::nullopt;
    }
    return message;
}

void Channel::close() const {
    shutdown(socket_.get(), SHUT_RDWR);
}

// Steam's container shares /tmp with the game, but not the runtime folder.
Listener::Listener() : folder_("/tmp/gloam-XXXXXX"), socket_(open_socket()) {
    if (mkdtemp(folder_.data()) == nullptr || call_with_address(bind, socket_, path()) != 0 ||
        listen(socket_.get(), 16) != 0) {
        fail("cannot open a socket in /tmp: {}", std::strerror(errno));
    }
}

Listener::~Listener() {
    unlink(path().c_str());
    rmdir(folder_.c_str());
}

std::optional<Channel> Listener::accept() const {
    while (true) {
        FileDescriptor socket(accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC));
        if (socket.get() < 0 && errno != EINTR && errno != ECONNABORTED) return std::nullopt;
        ucred peer{};
        socklen_t size = sizeof peer;
        if (getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == getuid())
            return Channel(std::move(socket));
    }
}

void Listener::close() const {
    shutdown(socket_.get(), SHUT_RDWR);
}

}  // namespace gloam::link
