#include "collectors/runtime/registry.h"

#include <pthread.h>

namespace warpline::collect {

std::mutex& registryMutex()
{
    static std::mutex mutex;
    [[maybe_unused]] static const int forkHandlers =
        pthread_atfork([] { mutex.lock(); }, [] { mutex.unlock(); }, [] { mutex.unlock(); });
    return mutex;
}

} // namespace warpline::collect
