// What a collector knows about the target's handles: devices, queues, kernels and buffers.
#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>

namespace warpline::collect {

/// Guards all registries. It is held across fork, and never while a driver is called.
std::mutex& registryMutex();

/// The one instance of a type, never destroyed: the target's exit handlers may still call the driver.
template <typename State>
State& immortal()
{
    static auto* const instance = new State();
    return *instance;
}

template <typename Handle, typename State>
class Registry {
public:
    /// Replaces what an earlier object at the same address left behind.
    std::shared_ptr<State> put(Handle handle, std::shared_ptr<State> state)
    {
        const std::lock_guard lock(registryMutex());
        return states_[handle] = std::move(state);
    }

    [[nodiscard]] std::shared_ptr<State> find(Handle handle) const
    {
        const std::lock_guard lock(registryMutex());
        const auto found = states_.find(handle);
        return found != states_.end() ? found->second : nullptr;
    }

    void erase(Handle handle)
    {
        const std::lock_guard lock(registryMutex());
        states_.erase(handle);
    }

private:
    std::unordered_map<Handle, std::shared_ptr<State>> states_;
};

} // namespace warpline::collect
