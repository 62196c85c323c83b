#include "model/core/warning_text.h"

#include "model/core/language.h"

namespace warpline {
namespace {

// What the collectors, the instrumenter and model/capture write. A wording stays here for as long as recordings may
// hold it.
constexpr std::array patterns{
    markPhrase("No GPU activity was recorded: {0}."),
    markPhrase("{0}. These collectors were off: {1}"),
    markPhrase("no collector was loaded. The program never started OpenCL or CUDA, found no driver, or cleared its "
               "environment; `warpline doctor` shows what works here. If it brings an OpenCL loader of its own, "
               "add --preload always"),
    markPhrase("the program never opened an NVTX range named \"{0}\""),
    markPhrase("the program ended after {0}, before --delay was over"),
    markPhrase("the program launched and copied nothing while capture was not paused"),
    markPhrase("the program launched and copied nothing in the part that --delay, --duration or --range chose"),
    markPhrase("the program started OpenCL or CUDA, but no kernel or copy of its was seen to finish"),
    markPhrase("{0} is statically linked, so no collector can enter it. Link it dynamically"),
    markPhrase("{0} is a 32-bit program, and the collectors are 64-bit"),
    markPhrase("{0} is set-user-ID or set-group-ID, so the system keeps collectors out of it. Record a copy without "
               "that bit"),
    markPhrase("The recorder was interrupted, and this recording was recovered from its spools."),
    markPhrase("The program was ended by signal {0} ({1})."),
    markPhrase("Not counted: {0}. {1}"),
    markPhrase("Achieved occupancy and DRAM traffic are unknown. {0}"),
    markPhrase("Time on lines is estimated, since the GPU took no samples. {0}"),
    markPhrase("More kernels were not counted. `warpline show counters` has the reasons."),
    markPhrase("--counters counts inside OpenCL kernels only. The other kernels were traced as usual."),
    markPhrase("--counters counts inside OpenCL and CUDA kernels only. The other kernels were traced as usual."),
    markPhrase("Instructions stand in for lines. Compile with -lineinfo to get those."),
    markPhrase("A CUDA graph launched it, and only a kernel that is launched by itself can be counted."),
    markPhrase("It is NCCL's, and waits for other ranks."),
    markPhrase("It faulted."),
    markPhrase("GPU counters need a permission. Run as root, or load the nvidia module with "
               "NVreg_RestrictProfilingToAdminUsers=0."),
    markPhrase("{0} answered {1}. Another profiler may hold the GPU's counters, or a sandbox may hide them."),
    markPhrase("Counting inside CUDA kernels needs nvdisasm. Install the CUDA toolkit's, or the Python package "
               "nvidia-cuda-nvdisasm, or set WARPLINE_NVDISASM to its path."),
    markPhrase("Nothing was counted, because no kernel's name matches \"{0}\"."),
    markPhrase(
        "Its program arrived as a binary, which has no source. Where the program caches its builds, turn that off."),
    markPhrase("It uses {0}, a variable that lives as long as its program."),
    markPhrase("Clang cannot parse {0}: {1}."),
    markPhrase("The device's compiler refused its twin: {0}"),
    markPhrase(
        "Counting inside OpenCL kernels needs Clang 14 or later with libclang. Install the package clang, or set "
        "WARPLINE_CLANG to the path of a clang."),
    markPhrase("Divergence and coalescing are unknown in a kernel that loops with goto."),
    markPhrase("Divergence and coalescing are unknown on a device without 64-bit atomics."),
    markPhrase(
        "Functions that cannot be moved safely ran without probes: {0}. `warpline show unmoved` has the reasons."),
    markPhrase(
        "Some irregular traces stopped at {0} each, and were only counted from there. --trace-limit raises that."),
    markPhrase("Nothing got a probe, because no function matches. Shells and installed libraries need --modules."),
    markPhrase("A Lua probe failed, and did not run again on that thread: {0}"),
    markPhrase("{0} ran without probes: {1}"),
    markPhrase("Process {0} was still running when the recording ended."),
    markPhrase("Processes that the program started were still running when the recording ended."),
    markPhrase("Process {0} ended without running its exit handlers, so CUDA activity of its last 100 ms may be "
               "missing."),
    markPhrase("{0} was removed or rebuilt while it ran, so its functions and lines are unknown."),
    markPhrase("{0} named another tool ({1}), which was not loaded."),
    markPhrase("{0}: records came faster than they could be stored. Raise --backlog, or record less with --duration or "
               "--range."),
    markPhrase("{0}: records could not be written: the disk was full, or a limit on files was reached."),
    markPhrase("{0}: events were dropped by a collector, most likely for lack of memory."),
    markPhrase("{0}: commands ended with an error on the device, and have no times."),
    markPhrase("{0}: commands are recorded without a duration, because the driver gave none."),
    markPhrase("{0}: commands or command buffers gave no event, so their work on the device is not recorded."),
    markPhrase("{0}: records were dropped by CUPTI."),
    markPhrase("{0}: commands had not been seen to finish when their process ended, and have no times."),
    markPhrase("{0}: parts of a spool could not be read; the program may have overwritten them."),
    markPhrase("The program uses CUPTI itself (as torch.profiler does), and CUPTI serves one tool at a time. {0} Turn "
               "the program's own profiler off to record all of it."),
    markPhrase("Warpline recorded CUDA until that profiler started, and then gave way."),
    markPhrase("It was there first, so no CUDA activity is recorded."),
    markPhrase("CUPTI gave no record of {0} launches. Another user of CUPTI in the program may have taken them, or the "
               "device may have faulted."),
    markPhrase("CUDA is not recorded, because no usable CUPTI was found ({0}). Install the CUDA toolkit's CUPTI for "
               "this driver, or set WARPLINE_CUPTI to the library's path."),
    markPhrase("{0} Run as root, or load the nvidia module with NVreg_RestrictProfilingToAdminUsers=0."),
    markPhrase("Unified-memory migrations are not recorded: CUPTI answered {0}. Kernels, copies and calls are."),
    markPhrase("The program looked up {0}. Commands enqueued through it are not recorded."),
    markPhrase("The trace map {0} is older than its model {1}, so it may be out of date. Generate the code again."),
    markPhrase("In this version of PyTorch, backward kernels cannot be tied to the modules of their forward pass."),
    markPhrase("the program never opened a range named \"{0}\""),
    markPhrase("{0}: samples came faster than they could be read. Lower --sample-rate."),
    markPhrase("Samples come from a timer, at no more than the kernel's tick rate, because {0}."),
    markPhrase("The program handles SIGURG itself, which the sampling timer needs, so samples are missing."),
    markPhrase("The program has an OpenMP tool of its own, and the runtime serves one. OpenMP is not recorded."),
    markPhrase("A runtime reported events that WARPLINE_EVENT had not set up. They are left out."),
    markPhrase(
        "MPI is not recorded: {0} is neither Open MPI nor one of MPICH's family. Build the program with one of those."),
    markPhrase(
        "The command sets LD_PRELOAD, which takes the collectors of OpenMP and MPI out. Give it to --env instead."),
    markPhrase("MPI_Abort was called by rank {0}."),
    markPhrase("MPI_Finalize was never reached by rank {0}, which crashed, hung or was stopped outside MPI."),
    markPhrase("The run ended while rank {0} waited in {1}."),
    markPhrase("Nothing was recorded of rank {0}. It failed at its start, or its machine cannot reach Warpline and the "
               "output's folder under the same paths."),
    markPhrase(
        "A rank's recorder died, and left {0}. Open that on its machine, and merge it in with `warpline import`."),
    markPhrase("A clock changed its rate during the run, so {0} receipts were moved to the time of their sending."),
    markPhrase("Some register counts are unknown: NVIDIA's driver tells them only when it compiles, and it took the "
               "program from its cache. Set CUDA_CACHE_DISABLE=1 to get them.")};

} // namespace

std::string translatedWarning(std::string_view warning)
{
    return translatedSentence(warning, patterns);
}

} // namespace warpline
