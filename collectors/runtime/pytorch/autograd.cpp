#include "collectors/runtime/pytorch/autograd.h"

#include "collectors/runtime/definitions.h"
#include "collectors/runtime/import_watch.h"
#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/python_frames.h"
#include "collectors/runtime/spool.h"

#include <link.h>
#include <sys/mman.h>
#include <typeinfo>

namespace warpline::collect::pytorch {
namespace {

constexpr const char* drawNumberName = "_ZN2at15sequence_number17get_and_incrementEv";

constexpr const char* currentNodeName = "_ZN5torch8autograd16get_current_nodeEv";

// In a torch::autograd::Node, from the end of its base.
constexpr int nodeNumber = 0;
constexpr int nodeThread = 24;
constexpr int sharedBaseSize = 24;
constexpr int intrusiveBaseSize = 16;

/// A c10::intrusive_ptr to a node that is running. The engine holds it too, so this is never the last reference.
struct IntrusiveNode {
    char* node;

    IntrusiveNode(const IntrusiveNode&) = delete;
    IntrusiveNode& operator=(const IntrusiveNode&) = delete;
    ~IntrusiveNode()
    {
        if (node != nullptr) {
            std::atomic_ref(*reinterpret_cast<std::uint64_t*>(node + sizeof(void*))).fetch_sub(1);
        }
    }
};

/// Nodes that are made before their backward pass runs. An older one is forgotten.
constexpr std::size_t mostNodes = std::size_t{1} << 20U;

struct Slot {
    std::atomic<std::uint64_t> key;
    std::atomic<const ForwardPlace*> place;
};

struct Torch {
    std::uint64_t (*drawNumber)();
    std::uint64_t (*threadNumber)();
    std::shared_ptr<const char> (*sharedNode)(); ///< The running one: by this, or in later versions by the next.
    IntrusiveNode (*intrusiveNode)();
    const ForwardPlace* (*onNode)();
    Slot* slots;
};

enum class State : std::uint8_t { Absent, Unknown, Watched };

Torch torch;
std::atomic<State> state;
std::atomic<bool> claimsForwardPasses;

/// Each thread counts its own nodes.
std::uint64_t keyOf(std::uint64_t thread, std::uint64_t number)
{
    return mix(1, thread) + number;
}

std::uint64_t standIn_drawNumber()
{
    const std::uint64_t number = torch.drawNumber();
    const KeepErrno keepErrno;
    shielded([number] {
        const std::uint64_t key = keyOf(torch.threadNumber(), number);
        Slot& slot = torch.slots[key % mostNodes];
        slot.place.store(torch.onNode(), std::memory_order_relaxed);
        slot.key.store(key, std::memory_order_release);
    });
    return number;
}

/// By the type information of a class with one base: a table, its name, and then that base's, with flags before it
/// where the base is not at the start.
bool findCurrentNode(void* library)
{
    const char* type = nullptr;
    if (!findSymbol(type, "_ZTIN5torch8autograd4NodeE", library)) {
        return false;
    }
    const auto nameAt = [](const char* place, int offset) {
        return std::string_view(fieldAt<const std::type_info*>(place, offset)->name());
    };
    const std::string_view kind = nameAt(fieldAt(type, 0), -8);
    if (kind.ends_with("__si_class_type_infoE") && nameAt(type, 16) == "N3c1020intrusive_ptr_targetE") {
        return findSymbol(torch.intrusiveNode, currentNodeName, library);
    }
    return kind.ends_with("__vmi_class_type_infoE") && nameAt(type, 24).starts_with("St23enable_shared_from_this") &&
           findSymbol(torch.sharedNode, currentNodeName, library);
}

/// The running node's own fields, which stay while it runs. Null where none does.
const char* runningFields()
{
    const char* node = torch.sharedNode != nullptr ? torch.sharedNode().get() : torch.intrusiveNode().node;
    return node == nullptr ? nullptr : node + (torch.sharedNode != nullptr ? sharedBaseSize : intrusiveBaseSize);
}

/// By its path, since Debian puts the version in its name.
void* openTorch()
{
    std::string path;
    dl_iterate_phdr(
        [](dl_phdr_info* module, std::size_t, void* found) {
            const bool isTorch = std::strstr(module->dlpi_name, "/libtorch_cpu.so") != nullptr;
            shielded([&] { *static_cast<std::string*>(found) = isTorch ? module->dlpi_name : ""; });
            return isTorch ? 1 : 0;
        },
        &path);
    return path.empty() ? nullptr : dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
}

State findTorch()
{
    void* library = openTorch();
    if (library == nullptr) {
        return State::Absent;
    }
    if (findSymbol(torch.drawNumber, drawNumberName, library) &&
        findSymbol(torch.threadNumber, "_ZN2at14RecordFunction15currentThreadIdEv", library) &&
        findCurrentNode(library)) {
        void* slots = mmap(nullptr, mostNodes * sizeof(Slot), PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (slots != MAP_FAILED) {
            torch.slots = static_cast<Slot*>(slots);
            return State::Watched;
        }
    }
    warn("In this version of PyTorch, backward kernels cannot be tied to the modules of their forward pass.");
    return State::Unknown;
}

} // namespace

void claimForwardPasses()
{
    claimsForwardPasses = true;
}

bool watchAutograd(const ForwardPlace* (*onNode)())
{
    if (state == State::Absent) {
        torch.onNode = onNode;
        state = findTorch();
        dlerror();
    }
    if (state == State::Watched && claimsForwardPasses) {
        const WatchedImport import{drawNumberName, reinterpret_cast<void*>(torch.drawNumber),
                                   reinterpret_cast<void*>(standIn_drawNumber), true};
        watchImports({&import, 1});
    }
    return state != State::Absent;
}

RunningNode runningNode()
{
    const char* node = state.load(std::memory_order_acquire) == State::Watched ? runningFields() : nullptr;
    if (node == nullptr) {
        return {};
    }
    // A node that adds to a parameter's gradient has no number. It runs right after the one that computed that.
    thread_local const ForwardPlace* latest = nullptr;
    if (const auto number = fieldAt<std::uint64_t>(node, nodeNumber); number != UINT64_MAX) {
        const std::uint64_t key = keyOf(fieldAt<std::uint64_t>(node, nodeThread), number);
        const Slot& slot = torch.slots[key % mostNodes];
        latest = slot.key.load(std::memory_order_acquire) == key ? slot.place.load(std::memory_order_relaxed) : nullptr;
    }
    return {true, latest};
}

} // namespace warpline::collect::pytorch
