#include "advisor/feedback/apply.h"

#include "model/core/command_line.h"
#include "model/core/language.h"
#include "model/design/stored_map.h"
#include "model/generator/model_change.h"
#include "model/generator/project.h"

#include <algorithm>
#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace warpline {
namespace {

namespace fs = std::filesystem;

/// Where the project and its model are. They must be on this machine, and belong together.
Result<ChangePlan> projectOf(const Recording& recording)
{
    const auto stored = storedTraceMap(recording);
    if (!stored || stored->map.generator != ownGenerator) {
        return Error{
            phrase("Only a program from `warpline generate` can be changed, and this recording is of another.")};
    }
    const auto current = TraceMapFile::read(stored->path);
    if (!current) {
        return current.error();
    }
    const RunFacts facts = recording.facts();
    const auto command = splitArguments(facts.command);
    ChangePlan plan{.model = current->resolve(current->map.model),
                    .project = current->path.parent_path(),
                    .folder = facts.folder,
                    .command = command ? *command : std::vector<std::string>()};
    std::error_code ignored;
    for (const std::string& word : plan.command) {
        const Path program = fs::canonical(plan.folder / word, ignored);
        if (const auto map = traceMapBeside(program); map && fs::equivalent(*map, current->path, ignored) &&
                                                      fs::exists(program.parent_path() / "CMakeCache.txt", ignored)) {
            plan.build = program.parent_path();
        }
    }
    if (plan.build.empty()) {
        return Error{phrase("The recorded command runs no program in a CMake build folder of {0}, so it cannot be "
                            "rebuilt. Record the program where it was built.",
                            plan.project.string())};
    }
    return plan;
}

/// Its output is shown only if it fails.
Result<> runBuild(const Path& folder)
{
    const std::vector<std::string> words{"cmake", "--build", folder.string()};
    std::array<char*, 4> arguments{};
    std::ranges::transform(words, arguments.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        return Error{"cannot run cmake: " + systemError() + '.'};
    }
    const Descriptor reading(ends[0]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failure != 0) {
        return Error{"cannot run cmake: " + std::generic_category().message(failure) + '.'};
    }
    std::string output;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = read(reading.get(), buffer.data(), buffer.size())) > 0;) {
        output.append(buffer.data(), static_cast<std::size_t>(count));
    }
    int status = 0;
    waitpid(child, &status, 0);
    const std::size_t cause = output.rfind('\n', lowered(output).find("error")) + 1;
    return status == 0
               ? Result<>()
               : Error{fmt::format("`{}` failed: {}", joinArguments(words),
                                   trimmed(std::string_view(output).substr(cause < output.size() ? cause : 0, 600)))};
}

Result<> makeProject(const ChangePlan& plan, const std::string& bytes)
{
    if (auto written = writeWhole(plan.model, bytes); !written) {
        return written;
    }
    const auto model = uml::Xmi::read(plan.model);
    const auto project = model ? generator::generate(*model, plan.project) : model.error();
    const auto written = project ? generator::write(*project, plan.project, true) : project.error();
    return written ? runBuild(plan.build) : written;
}

void storeChange(const ChangePlan& plan, const Path& recording)
{
    Database database(recording.string(), Database::Mode::Change);
    database.execute("BEGIN");
    database.run("INSERT INTO design_change VALUES(?, ?, ?)", plan.summary, std::as_bytes(std::span(plan.bytesBefore)),
                 std::as_bytes(std::span(plan.bytesAfter)));
    for (const auto& [element, time] : plan.times) {
        database.run("INSERT INTO design_before VALUES(?, ?, ?)", element, time.totalNs, time.transferNs);
    }
    database.execute("COMMIT");
}

} // namespace

Result<ChangePlan> planChange(const Recording& recording, const ChangeRequest& request)
{
    auto plan = projectOf(recording);
    const auto model = plan ? uml::Xmi::read(plan->model) : plan.error();
    const auto project = model ? generator::generate(*model, plan->project) : model.error();
    if (!project) {
        return project.error();
    }
    // Comments and layout may have changed since. What counts is that the model still gives the code that ran.
    for (const char* name : {"host_tasks.h", "kernels.cl", "main.c"}) {
        const auto recorded =
            recording.database().text("SELECT text FROM source_file WHERE path = ?", (plan->project / name).string());
        if (recorded && *recorded != project->files.at(name)) {
            return Error{phrase("{0} has changed since this recording, so its times would not be those from before. "
                                "Generate, build and record again first.",
                                plan->model.string())};
        }
    }
    const auto change = request.block ? generator::withBlock(*model, request.element, *request.block)
                                      : generator::withProcessor(*model, request.element, request.processor);
    if (!change) {
        return change.error();
    }
    const TextFile& file = model->file();
    plan->summary = change->summary;
    plan->bytesBefore = readFile(plan->model, uml::Xmi::largestFile).value_or(file.encoded(file.text));
    plan->bytesAfter = file.encoded(change->text);
    const Design design = designOf(recording);
    for (ElementIndex element = 0; element < design.map.elements().size(); ++element) {
        const Measure& measure = design.measureOf(element);
        plan->times.insert(plan->times.end(), measure.isEmpty() ? 0 : 1,
                           {design.map[element].id, {measure.totalNs(), measure.transferNs}});
    }
    return plan;
}

Result<ChangePlan> planUndo(const Recording& recording)
{
    Query change = recording.database().query("SELECT summary, model_before, model_after FROM design_change");
    if (!change.next()) {
        return Error{phrase("This recording follows no change. Undo with the one that applying the change made.")};
    }
    auto plan = projectOf(recording);
    if (!plan) {
        return plan;
    }
    plan->summary = change.text(0);
    plan->bytesBefore = change.bytes(2);
    plan->bytesAfter = change.bytes(1);
    if (const auto now = readFile(plan->model, uml::Xmi::largestFile); now != plan->bytesBefore) {
        return Error{now == plan->bytesAfter
                         ? phrase("The change “{0}” has been undone already.", plan->summary)
                         : phrase("{0} has changed again since “{1}”, and undoing would lose that. Undo the later "
                                  "changes first.",
                                  plan->model.string(), plan->summary)};
    }
    return plan;
}

Result<> rebuild(const ChangePlan& plan)
{
    const auto made = makeProject(plan, plan.bytesAfter);
    if (made) {
        return {};
    }
    static_cast<void>(makeProject(plan, plan.bytesBefore));
    const bool isBack = readFile(plan.model, uml::Xmi::largestFile) == plan.bytesBefore;
    return Error{made.error().message + (isBack ? " The model is as it was." : " The model could not be put back.")};
}

RecordOutcome applyChange(const ChangePlan& plan, const Path& output, bool force,
                          const std::function<void(const std::string&)>& report)
{
    const Path path = fs::absolute(output);
    std::error_code error;
    if (!force && fs::exists(path, error)) {
        return {exit_status::badInput,
                Error{output.string() + " exists. Choose another name with -o, or replace it with --force."}};
    }
    if (fs::current_path(plan.folder, error); error) {
        return {exit_status::badInput,
                Error{fmt::format("cannot run in {}: {}.", plan.folder.string(), error.message())}};
    }
    report(fmt::format("changing {} in {}, and rebuilding", plan.summary, plan.model.string()));
    if (const auto built = rebuild(plan); !built) {
        return {exit_status::ownFailure, built.error()};
    }
    report("running " + joinArguments(plan.command));
    RecordOutcome outcome = record(
        {.command = plan.command, .output = path, .force = force, .traceMap = plan.project / generator::traceMapName},
        report);
    if (!outcome.recording) {
        static_cast<void>(makeProject(plan, plan.bytesBefore)); // Without a recording it could not be undone.
        return outcome;
    }
    storeChange(plan, path);
    return outcome;
}

Path nextRecordingAfter(const Path& recording)
{
    std::string stem = recording.stem().string();
    if (const std::size_t last = stem.find_last_not_of("0123456789");
        last != std::string::npos && last + 1 < stem.size() && stem[last] == '-') {
        stem.resize(last);
    }
    std::error_code ignored;
    for (int number = 2;; ++number) {
        if (Path next = recording.parent_path() / fmt::format("{}-{}.warpline", stem, number);
            !fs::exists(next, ignored)) {
            return next;
        }
    }
}

} // namespace warpline
