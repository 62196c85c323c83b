// The sockets in a run's folder, by which collectors ask the recorder for work that must not be done in the target.
#pragma once

#include <array>
#include <cerrno>
#include <string>
#include <sys/socket.h>
#include <sys/un.h>

namespace warpline::wire {

/// Through a descriptor of the run's folder, whose path may be too long for a socket's.
inline sockaddr_un socketIn(int folder, const char* name)
{
    sockaddr_un address{.sun_family = AF_UNIX};
    ("/proc/self/fd/" + std::to_string(folder) + '/' + name).copy(address.sun_path, sizeof(address.sun_path) - 1);
    return address;
}

/// Until the other side has shut its end. For short texts.
inline std::string receiveAll(int connection)
{
    std::string text;
    std::array<char, 4096> piece{};
    for (ssize_t bytes = 1; text.size() <= piece.size() && (bytes > 0 || (bytes < 0 && errno == EINTR));) {
        bytes = recv(connection, piece.data(), piece.size(), 0);
        text.append(piece.data(), bytes > 0 ? static_cast<std::size_t>(bytes) : 0);
    }
    return text;
}

} // namespace warpline::wire
