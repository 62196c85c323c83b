#include "collectors/mpi/requests.h"

#include "collectors/runtime/registry.h"

#include <algorithm>
#include <utility>

namespace warpline::collect::mpi {
namespace {

/// Operations that were over at once may all have the same request.
using Requests = std::unordered_multimap<Word, std::shared_ptr<Operation>>;

/// Looked up before the call, which clears the requests that it completes and may hand them to other threads.
class Awaited {
public:
    Awaited(Call& call, std::size_t requests, int count, std::size_t statuses, bool statusForEach)
        : call_(call), statuses_(statuses)
    {
        const std::lock_guard lock(registryMutex());
        const auto& known = immortal<Requests>();
        for (int index = 0; index < count && call.words[requests] != 0 && !known.empty(); ++index) {
            const Word request = call.abi.handleAt(call.words[requests], index);
            if (const auto found = known.find(request); found != known.end() && found->second->isActive) {
                entries_.resize(count);
                entries_[index] = *found;
            }
        }
        if (!entries_.empty()) {
            call.keepStatuses(statuses, statusForEach ? count : 1);
        }
    }

    void complete(int index, int status)
    {
        if (index < 0 || index >= std::ssize(entries_) || !entries_[index].second) {
            return;
        }
        Operation& operation = *entries_[index].second;
        if (std::exchange(operation.isActive, false) && operation.kind == Operation::Kind::Collective) {
            completeCollective(call_, operation);
        } else if (operation.kind == Operation::Kind::Receipt) {
            completeReceipt(call_, operation, call_.abi.statusAt(call_.words[statuses_], status));
        }
        if (!operation.isPersistent) {
            const std::lock_guard lock(registryMutex());
            const auto [first, last] = immortal<Requests>().equal_range(entries_[index].first);
            if (const auto own =
                    std::find_if(first, last, [&](const auto& entry) { return entry.second.get() == &operation; });
                own != last) {
                immortal<Requests>().erase(own);
            }
        }
    }

    void completeAll()
    {
        for (int index = 0; index < std::ssize(entries_); ++index) {
            complete(index, index);
        }
    }

    /// The call's third and fourth arguments say which.
    void completeSome()
    {
        for (int status = 0; status < call_.output(2); ++status) {
            complete(call_.output(3, status), status);
        }
    }

private:
    Call& call_;
    std::size_t statuses_;
    std::vector<std::pair<Word, std::shared_ptr<Operation>>> entries_;
};

} // namespace

void addRequest(Word request, Operation operation)
{
    auto shared = std::make_shared<Operation>(std::move(operation));
    const std::lock_guard lock(registryMutex());
    immortal<Requests>().emplace(request, std::move(shared));
}

std::shared_ptr<Operation> findRequest(Word request)
{
    const std::lock_guard lock(registryMutex());
    const auto found = immortal<Requests>().find(request);
    return found != immortal<Requests>().end() ? found->second : nullptr;
}

void wait(Call& call)
{
    if (Awaited awaited(call, 0, 1, 1, false); call.run()) {
        awaited.complete(0, 0);
    }
}

void waitAll(Call& call)
{
    if (Awaited awaited(call, 1, call.integer(0), 2, true); call.run()) {
        awaited.completeAll();
    }
}

void waitAny(Call& call)
{
    if (Awaited awaited(call, 1, call.integer(0), 3, false); call.run()) {
        awaited.complete(call.output(2), 0);
    }
}

void waitSome(Call& call)
{
    if (Awaited awaited(call, 1, call.integer(0), 4, true); call.run()) {
        awaited.completeSome();
    }
}

void test(Call& call)
{
    if (Awaited awaited(call, 0, 1, 2, false); call.poll([&call] { return call.output(1) != 0; })) {
        awaited.complete(0, 0);
    }
}

void testAll(Call& call)
{
    if (Awaited awaited(call, 1, call.integer(0), 3, true); call.poll([&call] { return call.output(2) != 0; })) {
        awaited.completeAll();
    }
}

void testAny(Call& call)
{
    if (Awaited awaited(call, 1, call.integer(0), 4, false);
        call.poll([&call] { return call.output(3) != 0 && call.output(2) >= 0; })) {
        awaited.complete(call.output(2), 0);
    }
}

void testSome(Call& call)
{
    if (Awaited awaited(call, 1, call.integer(0), 4, true); call.poll([&call] { return call.output(2) > 0; })) {
        awaited.completeSome();
    }
}

void freeRequest(Call& call)
{
    if (call.words[0] != 0) {
        const std::lock_guard lock(registryMutex());
        immortal<Requests>().erase(call.abi.handleAt(call.words[0]));
    }
    call.pass();
}

} // namespace warpline::collect::mpi
