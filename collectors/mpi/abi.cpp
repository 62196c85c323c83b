#include "collectors/mpi/abi.h"

#include <algorithm>
#include <dlfcn.h>
#include <string>

namespace warpline::collect::mpi {

std::optional<Abi> Abi::detect(const RealLibrary& library)
{
    Abi abi;
    abi.library_ = &library;
    abi.typeSize_ = reinterpret_cast<decltype(typeSize_)>(library.symbol("PMPI_Type_size_x"));
    // A program that names one of Open MPI's objects has its own copy, which the library then uses.
    const auto object = [&library](const char* name) {
        void* global = RealLibrary(RTLD_DEFAULT, 0).symbol(name);
        return reinterpret_cast<Word>(global != nullptr ? global : library.symbol(name));
    };
    int major = 0;
    int minor = 0;
    if (abi.typeSize_ == nullptr || (abi.ask("PMPI_Abi_get_version", &major, &minor) && major > 0)) {
        return std::nullopt;
    }
    if (library.symbol("ompi_mpi_comm_world") != nullptr) {
        abi.world_ = object("ompi_mpi_comm_world");
        abi.noCommunicator_ = object("ompi_mpi_comm_null");
        return abi;
    }
    std::string version(16384, '\0');
    abi.ask("PMPI_Get_library_version", version.data(), &major);
    abi.isMpich_ = std::ranges::any_of(std::array{"MPICH", "MVAPICH", "Intel(R) MPI"}, [&version](const char* name) {
        return version.find(name) != std::string::npos;
    });
    abi.world_ = 0x44000000;
    abi.noCommunicator_ = 0x04000000;
    return abi.isMpich_ ? std::optional(abi) : std::nullopt;
}

Status Abi::statusAt(Word array, std::size_t index) const
{
    if (isMpich_) {
        const int* status = pointerIn<int>(array) + (5 * index);
        const auto high = static_cast<std::uint32_t>(status[1]);
        return {status[2], status[3], (std::int64_t{high >> 1U} << 32U) + static_cast<std::uint32_t>(status[0]),
                (high & 1U) != 0};
    }
    struct OpenMpis {
        int source;
        int tag;
        int error;
        int isCancelled;
        std::int64_t bytes;
    };
    const OpenMpis& status = pointerIn<OpenMpis>(array)[index];
    return {status.source, status.tag, status.bytes, status.isCancelled != 0};
}

std::int64_t Abi::bytesOf(std::int64_t count, Word type) const
{
    std::int64_t size = 0;
    if (count <= 0) { // The type may then be none.
        return count == 0 ? 0 : -1;
    }
    return typeSize_(type, &size) == 0 && size >= 0 ? count * size : -1;
}

} // namespace warpline::collect::mpi
