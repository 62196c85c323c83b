#include "model/capture/probes/probe_service.h"

#include "collectors/wire/probe_image.h"
#include "collectors/wire/run_socket.h"
#include "model/capture/verdict.h"
#include "model/probes/manifest.h"

#include <algorithm>
#include <fmt/core.h>
#include <fstream>
#include <unistd.h>

namespace warpline {
namespace {

/// These only start the program that is meant.
bool startsOthers(const ProgramFile& program)
{
    constexpr std::array<std::string_view, 21> names{
        "sh",   "bash",    "dash",    "zsh",     "env",   "make",    "ctest",  "time",   "timeout", "nice", "nohup",
        "srun", "orterun", "prterun", "taskset", "xargs", "numactl", "stdbuf", "setsid", "setarch", "ssh"};
    const std::string name = program.path.filename();
    return program.isScript || name.starts_with("mpirun") || name.starts_with("mpiexec") ||
           std::ranges::find(names, name) != names.end();
}

/// Behind a launcher or a debugger, it is the first argument that is a program of the user's own, or else any program.
std::optional<ProgramFile> meantProgram(const std::vector<std::string>& command, const Environment& environment)
{
    std::optional<ProgramFile> installed;
    std::error_code ignored;
    for (const std::string& word : command) {
        ProgramFile program = ProgramFile::find(word, environment);
        const bool runs =
            std::filesystem::is_regular_file(program.path, ignored) && access(program.path.c_str(), X_OK) == 0;
        if (!runs && &word == command.data()) {
            break;
        }
        if (runs && !startsOthers(program)) {
            if (isUsersModule(std::filesystem::canonical(program.path, ignored)) &&
                (&word == command.data() || word.find(".so") == word.npos)) {
                return program;
            }
            installed = installed ? installed : std::move(program);
        }
    }
    return installed;
}

} // namespace

Result<std::unique_ptr<ProbeService>> ProbeService::prepare(const RecordOptions& options, const Report& report)
{
    auto planner = Planner::create(options.probes, report);
    if (!planner) {
        return planner.error();
    }
    auto service = std::make_unique<ProbeService>(std::move(*planner));
    const Environment environment = Environment::ofThisProcess();
    std::error_code ignored;
    if (const auto found = meantProgram(options.command, environment)) {
        const ProgramFile& program = *found;
        service->program_ = std::filesystem::canonical(program.path, ignored);
        if (const auto planned = service->plan(service->program_); !planned) {
            return planned.error();
        }
        if (const auto obstacle = obstacleToEntering(program)) {
            return Error{*obstacle + '.'};
        }
        for (const Path& library : program.libraries("", environment)) {
            const auto planned = service->plan(std::filesystem::canonical(library, ignored));
            if (!planned && !options.probes.scriptPath.empty() &&
                planned.error().message.starts_with(options.probes.scriptPath)) {
                return planned.error();
            }
        }
    }
    return service;
}

Result<ProbeService::Planned*> ProbeService::plan(const Path& module)
{
    const auto [found, isNew] = planned_.try_emplace(module.string() + ' ' + stampOf(module));
    if (isNew) {
        auto image = planner_.imageFor(module, module == program_);
        if (!image) {
            warnings_.push_back(
                fmt::format("{} ran without probes: {}", module.filename().string(), image.error().message));
            return image.error();
        }
        found->second = {image->empty() ? "" : fmt::format("{}{}", planned_.size(), wire::imageExtension),
                         std::move(*image)};
    }
    return &found->second;
}

std::string ProbeService::answer(const Path& module)
{
    const auto found = plan(module);
    if (!found) {
        return {};
    }
    Planned& planned = **found;
    if (const auto image = std::exchange(planned.unwritten, {}); !image.empty()) {
        std::ofstream file(folder_ / planned.name, std::ios::binary);
        if (!file.write(reinterpret_cast<const char*>(image.data()), std::ssize(image)).flush()) {
            warnings_.push_back(fmt::format("{} ran without probes: {}.", module.filename().string(), systemError()));
            planned.name.clear();
        }
    }
    return planned.name;
}

void ProbeService::listen(const Path& folder)
{
    folder_ = folder;
    listener_.emplace(folder, wire::probeSocket, [this](int connection) {
        const timeval patience{.tv_sec = 5}; // A process that is stopped must not hold up the others.
        setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
        try {
            const std::string module = wire::receiveAll(connection);
            const std::string name = module.starts_with('/') ? answer(module) : "";
            send(connection, name.data(), name.size(), MSG_NOSIGNAL);
        } catch (const std::exception& error) {
            warnings_.push_back(fmt::format("A module ran without probes: {}.", error.what()));
        }
    });
}

std::vector<std::string> ProbeService::stop()
{
    listener_.reset();
    if (std::ranges::all_of(planned_, [](const auto& entry) { return entry.second.name.empty(); })) {
        warnings_.emplace_back(
            "Nothing got a probe, because no function matches. Shells and installed libraries need --modules.");
    }
    return warnings_;
}

} // namespace warpline
