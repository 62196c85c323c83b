// Takes the names of MPI's functions. Those of the profiling interface are taken too, since Fortran's bindings and the
// program's own tools call them.
#include "collectors/mpi/functions.h"

#include <algorithm>
#include <utility>

namespace warpline::collect::mpi {
namespace {

#define WARPLINE_DESCRIBE(name, handler, shape)                                                                        \
    Function{"MPI_" #name, "PMPI_" #name, "MPI_" #name, handler, shape, false},
#define WARPLINE_DESCRIBE_BOTH(name, handler, shape)                                                                   \
    WARPLINE_DESCRIBE(name, handler, shape)                                                                            \
    Function{"MPI_" #name "_c", "PMPI_" #name "_c", "MPI_" #name, handler, shape, true},
constexpr std::array functions{WARPLINE_MPI_FUNCTIONS(WARPLINE_DESCRIBE, WARPLINE_DESCRIBE_BOTH)};

/// A function's own name has an even slot, and its profiling name the next.
consteval std::size_t slotOf(std::string_view name)
{
    std::size_t index = 0;
    while (functions.at(index).name != name) {
        ++index;
    }
    return 2 * index;
}

constinit Interposed libraries("MPI_Comm_rank", 2 * functions.size());
thread_local bool isInside = false;

[[gnu::constructor]] void lookForLibrary()
{
    libraries.lookAtStart();
}

/// Null when nothing is to be recorded.
const Abi* abiOf(const RealLibrary& library)
{
    static const RealLibrary* const first = &library;
    static const std::optional<Abi> abi = [&library]() -> std::optional<Abi> {
        std::optional<Abi> found;
        if (attach("mpi")) {
            shielded([&] {
                found = Abi::detect(library);
                if (!found) {
                    countLoss(wire::Loss::UntracedMpi);
                    warn("MPI is not recorded: " + std::string(moduleNameOf(library.symbol("MPI_Comm_rank"))) +
                         " is neither Open MPI nor one of MPICH's family. Build the program with one of those.");
                }
            });
        }
        return found;
    }();
    return abi && &library == first ? &*abi : nullptr;
}

/// MPI makes some of its functions, such as those of files, out of its others.
bool isMpisOwn(const void* site)
{
    static thread_local std::array<std::pair<const void*, bool>, 64> known;
    auto& [code, isOwn] = known[reinterpret_cast<std::uintptr_t>(site) % 61];
    if (std::exchange(code, site) != site) {
        isOwn = std::ranges::any_of(std::array{"libmpi.so", "libmpich.so", "mca_", "libmca_"},
                                    [name = moduleNameOf(site)](const char* start) { return name.starts_with(start); });
    }
    return isOwn;
}

struct Inside {
    Inside() { isInside = true; }
    Inside(const Inside&) = delete;
    Inside& operator=(const Inside&) = delete;
    ~Inside() { isInside = false; }
};

[[gnu::noinline]] int standIn(std::size_t slot, const void* site, Words words)
{
    const Function& function = functions[slot / 2];
    RealLibrary& library = libraries.of(site);
    const Abi* abi = isInside ? nullptr : abiOf(library);
    if (abi == nullptr || isMpisOwn(site)) {
        return static_cast<int>(library.call(slot, slot % 2 == 0 ? function.name : function.profilingName, words));
    }
    const Inside inside;
    const Words original = words;
    Call call(*abi, function, library, slot, words);
    try {
        function.handle(call);
    } catch (const std::bad_alloc&) { // Any other is from the program's own error handler.
        countLoss(wire::Loss::CollectorFailure);
        if (!call.wasMade) {
            words = original;
            call.pass();
        }
    }
    return call.result;
}

} // namespace

#define WARPLINE_EXPORT(name, slot)                                                                                    \
    extern "C" [[gnu::visibility("default")]] int name(WARPLINE_WORD_PARAMETERS)                                       \
    {                                                                                                                  \
        return standIn(slot, __builtin_return_address(0), {WARPLINE_WORDS});                                           \
    }
#define WARPLINE_STAND_IN(name, handler, shape)                                                                        \
    WARPLINE_EXPORT(MPI_##name, slotOf("MPI_" #name)) WARPLINE_EXPORT(PMPI_##name, slotOf("MPI_" #name) + 1)
#define WARPLINE_STAND_IN_BOTH(name, handler, shape)                                                                   \
    WARPLINE_STAND_IN(name, handler, shape) WARPLINE_STAND_IN(name##_c, handler, shape)
WARPLINE_MPI_FUNCTIONS(WARPLINE_STAND_IN, WARPLINE_STAND_IN_BOTH) // NOLINT: the names are the standard's

} // namespace warpline::collect::mpi
