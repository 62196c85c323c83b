// What parallel launchers tell a process of its place in the job, and which clock the process reads.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <string>
#include <unistd.h>

namespace warpline::wire {

struct RankVariables {
    const char* rank;
    const char* size;
};

/// The innermost launcher comes first: torchrun and mpirun both run under srun.
inline constexpr std::array rankVariables{
    RankVariables{"RANK", "WORLD_SIZE"},
    RankVariables{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    RankVariables{"PMI_RANK", "PMI_SIZE"},
    RankVariables{"PMIX_RANK", "SLURM_STEP_NUM_TASKS"},
    RankVariables{"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
};

/// -1 for no text, and for any but a whole number.
inline std::int32_t countFrom(const char* text)
{
    char* end = nullptr;
    const long number = text != nullptr ? std::strtol(text, &end, 10) : -1;
    return number >= 0 && number <= INT32_MAX && end != text && *end == '\0' ? static_cast<std::int32_t>(number) : -1;
}

/// `lookUp` is like getenv. -1 when no launcher gave a rank.
template <typename LookUp>
std::int32_t launcherRank(const LookUp& lookUp)
{
    for (const RankVariables& variables : rankVariables) {
        if (const std::int32_t rank = countFrom(lookUp(variables.rank)); rank >= 0) {
            return rank;
        }
    }
    return -1;
}

inline std::string startOfProcessFile(int pid, const char* name)
{
    std::string text(4096, '\0');
    const int file = open(("/proc/" + std::to_string(pid) + name).c_str(), O_RDONLY | O_CLOEXEC);
    text.resize(static_cast<std::size_t>(std::max<ssize_t>(read(file, text.data(), text.size()), 0)));
    close(file);
    return text;
}

/// 0 where it is unknown.
inline int parentOf(int pid)
{
    const std::string status = startOfProcessFile(pid, "/stat");
    const std::size_t name = status.rfind(')');
    return name != std::string::npos && name + 4 < status.size()
               ? static_cast<int>(std::strtol(status.c_str() + name + 4, nullptr, 10))
               : 0;
}

/// MPICH's launcher names its job only in the arguments of its proxy, which is among a rank's ancestors.
inline std::string hydraControlPort()
{
    constexpr std::string_view flag = "--control-port";
    for (int pid = getppid(); pid > 1; pid = parentOf(pid)) {
        const std::string words = startOfProcessFile(pid, "/cmdline");
        if (const std::size_t at = words.find(flag); at != std::string::npos && at + flag.size() < words.size()) {
            return words.c_str() + at + flag.size() + 1;
        }
        if (words.substr(0, words.find('\0')).ends_with("hydra_pmi_proxy")) { // Intel's has no such flag.
            return "hydra";
        }
    }
    return {};
}

/// The same for all ranks of one launch, and as far as the launcher allows for those of no other.
inline std::string jobName()
{
    const auto valueOf = [](const char* variable) -> std::string {
        const char* value = std::getenv(variable);
        return value != nullptr ? value : "";
    };
    // Only the innermost launcher's: under Slurm, mpirun starts some ranks within a step and others outside.
    for (const std::string& name : {valueOf("PMI_RANK").empty() ? "" : hydraControlPort(), valueOf("PMIX_NAMESPACE")}) {
        if (!name.empty()) {
            return name + valueOf("OMPI_MCA_orte_precondition_transports");
        }
    }
    const std::string step = valueOf("SLURM_STEP_ID");
    return valueOf("SLURM_JOB_ID") + '/' +
           (step.empty() ? valueOf("TORCHELASTIC_RUN_ID") + valueOf("MASTER_PORT") : step);
}

/// The clock of the recorder that owns the spool folder. A process with another must not write there.
inline constexpr const char* homeVariable = "WARPLINE_HOME";

/// The recorder that such a process starts for itself: the first one's pid, the options in hex and the path, with
/// blanks between.
inline constexpr const char* nodeVariable = "WARPLINE_NODE";

using ClockName = std::array<char, 96>;

/// The same for all processes whose CLOCK_MONOTONIC is the same: those of one boot and one time namespace.
inline ClockName clockName()
{
    std::array<char, 37> boot{};
    std::array<char, 40> space{};
    if (const int file = open("/proc/sys/kernel/random/boot_id", O_RDONLY | O_CLOEXEC); file >= 0) {
        [[maybe_unused]] const ssize_t length = read(file, boot.data(), boot.size() - 1);
        close(file);
    }
    if (boot[0] == '\0') {
        gethostname(boot.data(), boot.size() - 1);
    }
    [[maybe_unused]] const ssize_t length = readlink("/proc/self/ns/time", space.data(), space.size() - 1);
    ClockName name{};
    std::snprintf(name.data(), name.size(), "%s/%s", boot.data(), space.data());
    return name;
}

} // namespace warpline::wire
