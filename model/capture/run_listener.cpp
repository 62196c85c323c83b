#include "model/capture/run_listener.h"

#include "collectors/wire/run_socket.h"

#include <fcntl.h>

namespace warpline {

RunListener::RunListener(const Path& folder, const char* name, std::function<void(int)> serve)
    : serve_(std::move(serve)), socket_(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0))
{
    const Descriptor place(open(folder.c_str(), O_PATH | O_CLOEXEC));
    const sockaddr_un address = wire::socketIn(place.get(), name);
    if (bind(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0 &&
        listen(socket_.get(), SOMAXCONN) == 0) {
        thread_ = std::thread(&RunListener::listenOn, this);
    }
}

RunListener::~RunListener()
{
    shutdown(socket_.get(), SHUT_RDWR);
    if (thread_.joinable()) {
        thread_.join();
    }
}

void RunListener::listenOn() const
{
    for (;;) {
        const Descriptor connection(accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC));
        if (connection) {
            serve_(connection.get());
        } else if (errno != EINTR && errno != ECONNABORTED) {
            shutdown(socket_.get(), SHUT_RDWR); // So that nobody waits for it.
            return;
        }
    }
}

} // namespace warpline
