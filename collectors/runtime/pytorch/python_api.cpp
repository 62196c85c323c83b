#include "collectors/runtime/pytorch/python_api.h"

#include "collectors/runtime/spool.h"

#include <condition_variable>
#include <csignal>
#include <optional>
#include <thread>

namespace warpline::collect::pytorch {
namespace {

using namespace std::chrono_literals;

constexpr auto longestWaitForGil = 250ms;

// In a PyTypeObject.
constexpr int typeName = 24;
constexpr int typeBases = 344;

std::optional<PythonApi> findApi()
{
    PythonApi api{};
    const bool isWhole = findSymbol(api.tupleSize, "PyTuple_Size") && findSymbol(api.tupleItem, "PyTuple_GetItem") &&
                         findSymbol(api.holdsGil, "PyGILState_Check") && findSymbol(api.takeGil, "PyGILState_Ensure") &&
                         findSymbol(api.releaseGil, "PyGILState_Release") &&
                         findSymbol(api.dictOf, "PyObject_GenericGetDict") &&
                         findSymbol(api.dictItem, "PyDict_GetItemString") && findSymbol(api.dictNext, "PyDict_Next") &&
                         findSymbol(api.weakReference, "PyWeakref_NewRef") && findSymbol(api.release, "Py_DecRef") &&
                         findSymbol(api.fetchError, "PyErr_Fetch") && findSymbol(api.restoreError, "PyErr_Restore");
    dlerror();
    return isWhole ? std::optional(api) : std::nullopt;
}

void runKeepingError(const std::function<void()>& work)
{
    std::array<PythonObject, 3> error{};
    python()->fetchError(error.data(), &error[1], &error[2]);
    shielded(work);
    python()->restoreError(error[0], error[1], error[2]);
}

struct Request {
    enum class State : std::uint8_t { Waiting, Working, Done, GivenUp };

    std::mutex mutex;
    std::condition_variable changed;
    State state = State::Waiting;

    bool advance(State from, State to)
    {
        const std::lock_guard lock(mutex);
        const bool fits = state == from;
        state = fits ? to : state;
        changed.notify_all();
        return fits;
    }
};

} // namespace

const PythonApi* python()
{
    static const std::optional<PythonApi> api = findApi();
    return api ? &*api : nullptr;
}

std::string_view classOf(PythonObject object)
{
    return fieldAt(typeOf(object), typeName);
}

bool derivesFrom(PythonObject object, std::string_view className)
{
    const PythonObject classes = fieldAt(typeOf(object), typeBases);
    for (std::ptrdiff_t index = classes != nullptr ? python()->tupleSize(classes) - 1 : 0; index-- > 0;) {
        if (fieldAt(python()->tupleItem(classes, index), typeName) == className) {
            return true;
        }
    }
    return false;
}

void withGil(const std::function<void()>& work)
{
    using State = Request::State;
    if (python()->holdsGil() != 0) {
        runKeepingError(work);
        return;
    }
    const auto request = std::make_shared<Request>();
    std::thread([request, &work] {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, nullptr);
        const int before = python()->takeGil();
        if (request->advance(State::Waiting, State::Working)) {
            runKeepingError(work);
        }
        python()->releaseGil(before);
        request->advance(State::Working, State::Done);
    }).detach();

    std::unique_lock lock(request->mutex);
    if (request->changed.wait_for(lock, longestWaitForGil, [&] { return request->state != State::Waiting; })) {
        request->changed.wait(lock, [&] { return request->state == State::Done; });
    } else {
        request->state = State::GivenUp;
    }
}

} // namespace warpline::collect::pytorch
