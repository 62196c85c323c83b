#include "collectors/runtime/counted_launches.h"

#include "collectors/runtime/definitions.h"
#include "collectors/runtime/spool.h"

#include <regex>

namespace warpline::collect {

bool countsKernels()
{
    return control().countedLaunches != 0;
}

bool matchesCountedKernels(const std::string& name)
{
    static const auto* const pattern = new std::regex(control().countedKernels.data());
    return std::regex_search(name, *pattern);
}

bool isCountedLaunch(std::int64_t number)
{
    // Spread out, they leave launches between them to be timed, and see more of a solver than its start.
    const std::int64_t first = control().countedLaunches;
    return first > 0 ? number <= first : number == 1 || number == 4 || number == 16;
}

void noteUncounted(std::string_view kernel, std::string_view reason)
{
    write(wire::UncountedKernel{.kernel = Properties().add("name", kernel).id(), .reason = intern(reason)});
}

} // namespace warpline::collect
