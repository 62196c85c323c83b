#include "collectors/openmp/binding.h"

#include "collectors/runtime/definitions.h"
#include "collectors/runtime/keep_errno.h"

#include <sched.h>
#include <unistd.h>

namespace warpline::collect::openmp {

void warnIfCrowded(std::span<const std::int32_t> tids)
{
    const KeepErrno keepErrno;
    cpu_set_t all{};
    cpu_set_t one{};
    for (const std::int32_t tid : tids) {
        if (sched_getaffinity(tid, sizeof(one), &one) != 0) {
            return;
        }
        CPU_OR(&all, &all, &one);
    }
    // Where the parent has no more, the machine is too small, and that is the advisor's matter.
    if (CPU_COUNT(&all) < std::ssize(tids) && sched_getaffinity(getppid(), sizeof(one), &one) == 0 &&
        CPU_COUNT(&all) < CPU_COUNT(&one)) {
        warn("A team of " + std::to_string(tids.size()) + " OpenMP threads is bound to " +
             std::to_string(CPU_COUNT(&all)) + " of the " + std::to_string(CPU_COUNT(&one)) +
             " processors, so they take turns. Give each rank more, as with mpirun's --map-by slot:PE=N or --bind-to "
             "none.");
    }
}

} // namespace warpline::collect::openmp
