#include "collectors/openmp/task_bodies.h"

#include "collectors/openmp/scopes.h"
#include "collectors/runtime/call_stack.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/spool.h"

namespace warpline::collect::openmp {
namespace {

constexpr std::size_t mostBodies = 1024;

std::array<std::atomic<Body>, mostBodies> bodies;

[[gnu::noinline]] void runTask(std::size_t slot, void* data)
{
    const Body body = bodies[slot].load(std::memory_order_relaxed);
    open(Kind::Task, stackOfBody(reinterpret_cast<const void*>(body), regionStack()));
    body(data);
    close(Kind::Task);
}

template <std::size_t... slots>
constexpr std::array<Body, mostBodies> makeStandIns(std::index_sequence<slots...> /*unused*/)
{
    return {[](void* data) { runTask(slots, data); }...};
}

constexpr auto standIns = makeStandIns(std::make_index_sequence<mostBodies>());

} // namespace

Body timedBody(Body body)
{
    const std::size_t first = mix(0, reinterpret_cast<std::uintptr_t>(body)) % mostBodies;
    for (std::size_t step = 0; step < mostBodies; ++step) {
        const std::size_t slot = (first + step) % mostBodies;
        Body known = bodies[slot].load(std::memory_order_relaxed);
        if (known == body ||
            (known == nullptr && (bodies[slot].compare_exchange_strong(known, body) || known == body))) {
            return standIns[slot];
        }
    }
    countLoss(wire::Loss::CollectorFailure);
    return body;
}

} // namespace warpline::collect::openmp
