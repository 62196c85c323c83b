#include "model/capture/cluster/nodes.h"

#include "collectors/wire/launcher.h"
#include "model/capture/cluster/merge.h"
#include "model/capture/cluster/parts_folder.h"

#include <fmt/core.h>
#include <fstream>
#include <thread>

namespace warpline {
namespace {

using namespace std::chrono_literals;

Path partsPathOf(const RunFolder& folder)
{
    return folder.path() / "parts";
}

/// Other launchers pass the whole environment on. Open MPI takes a list of variables or -x, but not both, so they go
/// into a file of -x options unless the user has a list.
void askOpenMpiToForward(Environment& environment, const RunFolder& folder)
{
    constexpr std::array names{"LD_PRELOAD", wire::homeVariable, wire::nodeVariable, "ASAN_OPTIONS"};
    const Path file = folder.path() / "open-mpi.conf";
    if (!environment.get("OMPI_MCA_mca_base_env_list").empty()) {
        for (const char* name : names) {
            environment.append("OMPI_MCA_mca_base_env_list", name, ';');
        }
    } else if (file.string().find_first_of(",:") == std::string::npos) {
        std::ofstream options(file);
        for (const char* name : names) {
            options << "-x " << name << '\n';
        }
        environment.append("OMPI_MCA_mca_base_envar_file_prefix", file, ',');
    }
}

} // namespace

void reachOtherNodes(const Injection& injection, const RunFolder& folder)
{
    Environment& environment = injection.environment;
    environment.set(wire::homeVariable, wire::clockName().data());
    environment.unset(wire::nodeVariable);
    if (injection.options.isPart || environment.get("LD_PRELOAD").find("libwarpline-mpi.so") == std::string::npos) {
        return;
    }
    RecordOptions theirs = injection.options;
    theirs.command.clear();
    theirs.traceMap.clear();
    theirs.ownGroup = false;
    theirs.partsFolder = partsPathOf(folder);
    std::error_code ignored;
    std::filesystem::create_directory(theirs.partsFolder, ignored);
    environment.set(wire::nodeVariable,
                    fmt::format("{} {} {}", getpid(), encodeOptions(theirs), (programFolder() / "warpline").string()));
    preload(environment, injection.folder.library("libwarpline-relay.so"));
    askOpenMpiToForward(environment, folder);
}

void gatherNodes(const RunFolder& folder, const std::function<void(const std::string&)>& report)
{
    const PartsFolder nodes(partsPathOf(folder));
    for (int waits = 0; nodes.awaited(waits > 10) > 0; ++waits) {
        if (waits == 40) {
            report("waiting for the ranks on other machines to store their last events.");
        }
        std::this_thread::sleep_for(50ms);
    }
    std::vector<Path> parts = nodes.parts();
    const MergeNotes notes{.abandoned = nodes.abandoned()};
    if (!parts.empty() || !notes.abandoned.empty()) {
        // The result is the folder's copy, so a merge that is interrupted starts again from the same parts.
        parts.insert(parts.begin(), folder.databasePath());
        if (const auto merged = mergeRecordings(parts, folder.copyPath(), notes); !merged) {
            throw std::runtime_error(merged.error().message);
        }
    }
}

} // namespace warpline
