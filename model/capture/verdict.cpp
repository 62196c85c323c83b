#include "model/capture/verdict.h"

#include "model/core/units.h"

#include <fmt/core.h>

namespace warpline {
namespace {

struct LossText {
    std::string_view name;
    std::string_view explanation; ///< Empty where the collector has written its own warning.
};

// The first wire::lossKinds are in the order of wire::Loss.
constexpr std::array<LossText, wire::lossKinds + 5> lossTexts{{
    {"spool-overflow",
     "records came faster than they could be stored. Raise --backlog, or record less with --duration or --range"},
    {"spool-unwritable", "records could not be written: the disk was full, or a limit on files was reached"},
    {"collector-failures", "events were dropped by a collector, most likely for lack of memory"},
    {"failed-commands", "commands ended with an error on the device, and have no times"},
    {"untimed-commands", "commands are recorded without a duration, because the driver gave none"},
    {"opaque-commands", "commands or command buffers gave no event, so their work on the device is not recorded"},
    {"cupti-dropped-records", "records were dropped by CUPTI"},
    {"cupti-conflicts", ""},
    {"cupti-unavailable", ""},
    {"untraced-mpi", ""},
    {"lost-samples", "samples came faster than they could be read. Lower --sample-rate"},
    {unfinishedLoss, "commands had not been seen to finish when their process ended, and have no times"},
    {damagedLoss, "parts of a spool could not be read; the program may have overwritten them"},
    {escapedLoss,
     "indirect jumps went to code that was not known as a target, which ran without probes until it returned"},
    {skippedLoss, "probes did not run: inside another probe or a signal handler that interrupted one, past 4,000 open "
                  "timers, or for a missing function"},
    {unrecordedLoss, "records of memory accesses were dropped, by a signal handler, a sudden end or a lack of room"},
}};

void explainLosses(Database& database, Catalogue& catalogue, const wire::Control& control)
{
    for (std::size_t loss = 0; loss < wire::lossKinds; ++loss) {
        catalogue.addLoss(lossTexts[loss].name, static_cast<std::int64_t>(control.losses[loss].load()));
    }
    for (const LossText& loss : lossTexts) {
        const auto count = database.integer("SELECT count FROM loss WHERE name = ?", loss.name);
        if (count && !loss.explanation.empty()) {
            catalogue.addWarning(fmt::format("{} ({}): {}.", loss.name, formatCount(*count), loss.explanation));
        }
    }
}

std::string whyEmpty(Database& database, const wire::Control& control, Nanoseconds runNs)
{
    const std::string_view range(control.rangeName.data(), strnlen(control.rangeName.data(), control.rangeName.size()));
    if (!database.integer("SELECT 1 FROM capture_spool WHERE collector IN ('opencl', 'cuda')")) {
        const std::string off = database.text("SELECT value FROM property WHERE key = 'collectors_off'").value_or("");
        return database.text("SELECT value FROM property WHERE key = 'obstacle'")
            .value_or(std::string(database.integer("SELECT 1 FROM span") ? "there are only ranges"
                                                                         : "no collector was loaded") +
                      ". The program never started OpenCL or CUDA, found no driver, or cleared its "
                      "environment; `warpline doctor` shows what works here. If it brings an OpenCL loader of its own, "
                      "add --preload always" +
                      (off.empty() ? "" : ". These collectors were off: " + off));
    }
    if (!range.empty() && control.rangesSeen == 0) {
        return fmt::format("the program never opened a range named \"{}\"", range);
    }
    if (control.captureFromNs - control.originNs >= runNs) {
        return fmt::format("the program ended after {}, before --delay was over", formatDuration(runNs));
    }
    if (control.pauseSwitches > 0) {
        return "the program launched and copied nothing while capture was not paused";
    }
    if (!range.empty() || control.captureFromNs > control.originNs || control.captureUntilNs != INT64_MAX) {
        return "the program launched and copied nothing in the part that --delay, --duration or --range chose";
    }
    return "the program started OpenCL or CUDA, but no kernel or copy of its was seen to finish";
}

} // namespace

void markIncomplete(Catalogue& catalogue, std::string_view reason)
{
    catalogue.setProperty("complete", std::int64_t{0});
    catalogue.addWarning(reason);
}

std::optional<std::string> obstacleToEntering(const ProgramFile& program)
{
    const std::string name = program.path.filename();
    if (program.isStatic) {
        return name + " is statically linked, so no collector can enter it. Link it dynamically";
    }
    if (program.isForeign) {
        return name + " is a 32-bit program, and the collectors are 64-bit";
    }
    if (program.raisesPrivileges) {
        return name + " is set-user-ID or set-group-ID, so the system keeps collectors out of it. Record a copy "
                      "without that bit";
    }
    return std::nullopt;
}

void writeVerdict(Database& database, Catalogue& catalogue, const wire::Control& control,
                  const std::optional<TargetExit>& exit)
{
    const Nanoseconds lastEventNs = database.integer("SELECT max(end_ns) FROM block WHERE parent IS NULL").value_or(0);
    const Nanoseconds runNs = std::max(lastEventNs, exit ? exit->timeNs - control.originNs : 0);
    catalogue.setProperty("duration_ns", runNs);
    if (!exit) {
        markIncomplete(catalogue, "The recorder was interrupted, and this recording was recovered from its spools.");
    } else {
        catalogue.setProperty("exit_status", std::int64_t{exit->status});
        if (exit->signal != 0) {
            markIncomplete(catalogue, fmt::format("The program was ended by signal {} ({}).", exit->signal,
                                                  strsignal(exit->signal)));
        }
    }
    explainLosses(database, catalogue, control);
    const bool lostSome = database.integer("SELECT 1 FROM loss").has_value();
    const bool marked = database.integer("SELECT value FROM property WHERE key = 'complete'") == 0;
    catalogue.setProperty("complete", std::int64_t{lostSome || marked ? 0 : 1});
    // A design whose tasks are all on the host has ranges alone.
    if (!lostSome &&
        !database.integer("SELECT 1 FROM trace_map, span UNION ALL SELECT 1 FROM property WHERE key = 'has_probes'") &&
        !database.integer("SELECT 1 FROM event_total WHERE kind >= ? UNION ALL SELECT 1 FROM call_category WHERE "
                          "category IN ('mpi', 'runtime')",
                          EventKind::Launch)) {
        catalogue.addWarning(std::string(noActivity) + whyEmpty(database, control, runNs) + '.');
    }
}

} // namespace warpline
