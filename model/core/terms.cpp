#include "model/core/terms.h"

#include "model/core/language.h"

namespace warpline {
namespace {

constexpr std::array terms{
    // Transfers and other device work.
    markPhrase("Copy"), markPhrase("Host → device"), markPhrase("Device → host"), markPhrase("Device → device"),
    markPhrase("Host → host"), markPhrase("Peer → peer"), markPhrase("{0} (migration)"), markPhrase("Host waits"),
    markPhrase("Wait for event"), markPhrase("Module loaded"),
    // Kinds of call, of memory and of note.
    markPhrase("launch"), markPhrase("transfer"), markPhrase("memory"), markPhrase("wait"), markPhrase("build"),
    markPhrase("other"), markPhrase("pageable"), markPhrase("pinned"), markPhrase("device"), markPhrase("image"),
    markPhrase("managed"), markPhrase("sub-buffer"), markPhrase("event"), markPhrase("kernel"), markPhrase("buffer"),
    markPhrase("line"), markPhrase("range"), markPhrase("bookmark"), markPhrase("runtime"), markPhrase("call"),
    markPhrase("directive"), markPhrase("sample"), markPhrase("communication"),
    // What bounds a kernel beside memory, and what it was timed by.
    markPhrase("compute"), markPhrase("latency"), markPhrase("bare"), markPhrase("instrumented"),
    markPhrase("Warpline instruments a kernel"),
    // The host's loops and memory.
    markPhrase("memory-bound"), markPhrase("compute-bound"), markPhrase("load"), markPhrase("store"),
    markPhrase("irregular"), markPhrase("false-sharing"), markPhrase("true-sharing"), markPhrase("threads"),
    markPhrase("sockets"), markPhrase("numa-nodes"), markPhrase("gather, not traced"), markPhrase("string, not traced"),
    markPhrase("32-bit address, not traced"),
    // Why a function was left alone.
    markPhrase("it is shorter than the jump that would lead to its copy"),
    markPhrase("other code jumps into its middle"),
    markPhrase("it calls a function that must know its caller's address, such as dlopen or dlsym"),
    markPhrase("it is a part of some function that was not found"), markPhrase("it is called in its middle"),
    markPhrase("it holds data, or an instruction that is unknown"), markPhrase("it has a second entry, {0}"),
    markPhrase("it has an indirect jump, and a loop that starts in its first five bytes"),
    // Why a rank waited.
    markPhrase("late-sender"), markPhrase("late-receiver"), markPhrase("wait-at-collective"),
    // Where a buffer is, and what put it there.
    markPhrase("host"), markPhrase("a device"), markPhrase("a device + host"), markPhrase("device {0} + host"),
    markPhrase("device {0}"), markPhrase("the driver"),
    // The parts of a run's time.
    markPhrase("kernels"), markPhrase("transfers"), markPhrase("idle device"), markPhrase("host work"),
    markPhrase("paused"),
    // The elements of a design that Warpline makes up. Those of a model keep their own language's names.
    markPhrase("File"), markPhrase("Function"), markPhrase("Site"), markPhrase("Kernel"), markPhrase("Range"),
    markPhrase("Operator"), markPhrase("Module"), markPhrase("Unattributed"),
    // Comparisons.
    markPhrase("slower"), markPhrase("faster"), markPhrase("within noise"), markPhrase("new"), markPhrase("gone"),
    markPhrase("untimed"), markPhrase("(all kernels)"), markPhrase("(all functions)"),
    // Blocks and trials.
    markPhrase("varies"), markPhrase("driver's"), markPhrase("same-output"), markPhrase("changed-output"),
    markPhrase("overran"), markPhrase("faulted"), markPhrase("timed-out"), markPhrase("cannot-launch"),
    markPhrase("unverifiable"), markPhrase("not tuned: {0}")};

} // namespace

std::string translatedTerm(std::string_view term)
{
    return language().translate ? translatedSentence(term, terms) : std::string(term);
}

} // namespace warpline
