#include "model/capture/cluster/remote.h"

#include "model/capture/collectors.h"
#include "model/capture/run_folder.h"
#include "model/core/command_line.h"
#include "model/recording/recording.h"

#include <algorithm>
#include <csignal>
#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <fstream>
#include <link.h>
#include <map>
#include <random>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

// What goes to the other machine's shell has only letters, digits and what all shells read alike. The program's
// arguments go as hex.

namespace warpline {
namespace {

namespace fs = std::filesystem;
using Report = std::function<void(const std::string&)>;

constexpr int sshFailed = 255;
constexpr std::size_t longestCommand = 120'000;
constexpr std::string_view remoteHome = ".cache/warpline";

/// The child has the signals blocked that this process has, so Ctrl+C does not cut the connection. -1 if it cannot
/// start.
pid_t spawn(const std::vector<std::string>& command, const Path& input, const Path& output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (!input.empty()) {
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input.c_str(), O_RDONLY, 0);
    }
    if (!output.empty()) {
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
    }
    pid_t child = -1;
    errno = posix_spawnp(&child, command.front().c_str(), &actions, nullptr, pointersTo(command).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return errno == 0 ? child : -1;
}

int exitStatusOf(int status)
{
    return WIFEXITED(status) ? WEXITSTATUS(status) : sshFailed;
}

int runToEnd(const std::vector<std::string>& command, const Path& input, const Path& output)
{
    int status = 0;
    const pid_t child = spawn(command, input, output);
    return child > 0 && waitpid(child, &status, 0) == child ? exitStatusOf(status) : -1;
}

/// Each file's place in the bundle, and where it is here. The C library must be the other machine's own.
std::map<Path, Path> filesOfBundle()
{
    std::map<Path, Path> files{{"bin/warpline", programFolder() / "warpline"}};
    for (const auto& entry : fs::directory_iterator(CollectorFolder::realPath())) {
        if (entry.is_regular_file()) {
            files["lib/warpline" / entry.path().filename()] = entry.path();
        }
    }
    dl_iterate_phdr(
        [](dl_phdr_info* module, std::size_t, void* context) {
            const Path path = module->dlpi_name;
            const std::string name = path.filename();
            const auto isNamed = [&name](const char* start) { return name.starts_with(start); };
            if (path.is_absolute() &&
                std::ranges::none_of(
                    std::array{"libc.so", "libm.so", "libdl.so", "librt.so", "libpthread.so", "ld-linux"}, isNamed)) {
                (*static_cast<std::map<Path, Path>*>(context))["lib/" + name] = path;
            }
            return 0;
        },
        &files);
    link_map* unwinder = nullptr;
    if (void* library = dlopen("libunwind.so.8", RTLD_LAZY);
        library != nullptr && dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&unwinder)) == 0) {
        files.try_emplace("lib/warpline/libunwind.so.8", unwinder->l_name);
    }
    return files;
}

class Connection {
public:
    Connection(std::vector<std::string> ssh, const std::string& host, Path scratch)
        : host_(host), scratch_(std::move(scratch)), ssh_(std::move(ssh))
    {
        // One connection serves all steps, so that a password is asked for once.
        ssh_.insert(ssh_.end(), {"-T", "-o", "ConnectTimeout=15", "-o", "ControlMaster=auto", "-o", "ControlPersist=20",
                                 "-o", "ControlPath=" + (scratch_ / "ssh").string()});
    }
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection()
    {
        std::error_code ignored;
        if (fs::exists(scratch_ / "ssh", ignored)) {
            std::vector<std::string> words = ssh_;
            words.insert(words.end(), {"-q", "-O", "exit", "--", host_});
            runToEnd(words, "/dev/null", "/dev/null");
        }
        fs::remove_all(scratch_, ignored);
    }

    /// Returns the path of its `warpline`.
    Result<std::string> install(const Report& report)
    {
        const auto files = filesOfBundle();
        std::string identity;
        for (const auto& [name, source] : files) {
            identity += fmt::format("{} {} {}\n", name.string(), fs::file_size(source),
                                    fs::last_write_time(source).time_since_epoch().count());
        }
        const std::string folder = fmt::format("{}/{:016x}", remoteHome, std::hash<std::string>()(identity));
        const std::string program = folder + "/bin/warpline";
        const int found = run("test -x " + program);
        if (found < 0) {
            return Error{
                fmt::format("--host: cannot run {}: {}. Install the OpenSSH client.", ssh_.front(), systemError())};
        }
        if (found == sshFailed) {
            return Error{fmt::format(
                "--host: cannot reach {0}. Check that `ssh {0} true` works; ports and keys go into ~/.ssh/config.",
                host_)};
        }
        if (found != 0) {
            report(fmt::format("sending Warpline to {}:{}", host_, folder));
            for (const auto& [name, source] : files) {
                fs::create_directories((scratch_ / "bundle" / name).parent_path());
                fs::create_symlink(source, scratch_ / "bundle" / name);
            }
            const std::string draft = fmt::format("{}.{}", folder, std::random_device()());
            if (runToEnd({"tar", "-chzf", "-", "-C", scratch_ / "bundle", "."}, "/dev/null", scratch_ / "bundle.tgz") !=
                    0 ||
                run(fmt::format(
                        "mkdir -p {0} && tar -xmzf - --no-same-owner -C {0} && mv -T {0} {1}; rm -rf {0}; test -x {2}",
                        draft, folder, program),
                    scratch_ / "bundle.tgz") != 0) {
                return Error{fmt::format(
                    "--host: cannot unpack Warpline into {} on {}. It needs tar, gzip and room there.", folder, host_)};
            }
        }
        if (run(program + " --version") != 0) {
            return Error{fmt::format(
                "--host: this build of Warpline does not run on {}, which has another processor or an older C library. "
                "Build Warpline there.",
                host_)};
        }
        return program;
    }

    int run(const std::string& line, const Path& input = "/dev/null", const Path& output = "/dev/null")
    {
        return runToEnd(command(line), input, output);
    }

    /// With this process's streams. A request to stop goes to the process whose number is in `pidFile`.
    int runRecorder(const std::string& line, const std::string& pidFile)
    {
        sigset_t signals;
        sigemptyset(&signals);
        for (const int signal : {SIGCHLD, SIGINT, SIGTERM, SIGHUP}) {
            sigaddset(&signals, signal);
        }
        sigset_t before;
        pthread_sigmask(SIG_BLOCK, &signals, &before);
        const pid_t child = spawn(command(line), {}, {});
        int status = -1;
        while (child > 0 && waitpid(child, &status, WNOHANG) == 0) {
            if (const int signal = sigwaitinfo(&signals, nullptr); signal > 0 && signal != SIGCHLD) {
                run(fmt::format("xargs kill -{} < {}", signal, pidFile));
            }
        }
        pthread_sigmask(SIG_SETMASK, &before, nullptr);
        return exitStatusOf(status);
    }

private:
    [[nodiscard]] std::vector<std::string> command(const std::string& line) const
    {
        std::vector<std::string> words = ssh_;
        words.insert(words.end(), {"--", host_, line});
        return words;
    }

    std::string host_;
    Path scratch_;
    std::vector<std::string> ssh_;
};

RecordOutcome recordThrough(Connection& connection, const std::string& host, const RecordOptions& options,
                            RunFolder& folder, const Report& report)
{
    RecordOptions theirs = options;
    theirs.output =
        fmt::format("{}/run-{:08x}{:08x}.warpline", remoteHome, std::random_device()(), std::random_device()());
    theirs.ownGroup = true; // No terminal there passes Ctrl+C to the program's children.
    const std::string file = theirs.output;
    const std::string hex = encodeOptions(theirs);
    if (hex.size() > longestCommand) {
        return {
            exit_status::badInput,
            Error{fmt::format("--host: the arguments and the filter together may have {} bytes.", longestCommand / 2)}};
    }
    const auto program = connection.install(report);
    if (!program) {
        return {exit_status::ownFailure, program.error()};
    }
    const int status = connection.runRecorder(fmt::format("{} node {}", *program, hex), file + ".pid");
    if (status != sshFailed && connection.run("test -f " + file) == 1) {
        return {status, Error{fmt::format("nothing was recorded on {}.", host)}};
    }
    if (connection.run("cat " + file, "/dev/null", folder.databasePath()) != 0 ||
        !Recording::open(folder.databasePath())) {
        return {
            exit_status::ownFailure,
            Error{fmt::format("cannot fetch the recording. Once {0} can be reached again: scp {0}:{1} .", host, file)}};
    }
    auto published = folder.publish(options.force);
    if (published) {
        connection.run("rm -f " + file);
    }
    return {published ? status : exit_status::ownFailure, std::move(published)};
}

} // namespace

RecordOutcome recordOnHost(const std::string& host, const RecordOptions& options, const Report& report)
{
    if (host.empty() || host.starts_with('-') ||
        std::ranges::any_of(host, [](unsigned char letter) { return letter <= ' '; })) {
        return {exit_status::badInput, Error{"--host takes [USER@]HOST, as ssh does."}};
    }
    const char* chosen = std::getenv("WARPLINE_SSH");
    const auto ssh = splitArguments(chosen != nullptr && *chosen != '\0' ? chosen : "ssh");
    if (!ssh || ssh->empty()) {
        return {exit_status::badInput, Error{"WARPLINE_SSH must be a command, quoted as in a shell."}};
    }
    auto folder = RunFolder::create(outputFor(options), options);
    if (!folder) {
        return {exit_status::badInput, folder.error()};
    }
    std::string scratch = "/tmp/warpline-ssh-XXXXXX"; // A socket's path must be short.
    if (mkdtemp(scratch.data()) == nullptr) {
        folder->remove();
        return {exit_status::ownFailure, Error{"--host: cannot make a folder in /tmp: " + systemError() + '.'}};
    }
    Connection connection(*ssh, host, scratch);
    RecordOutcome outcome = recordThrough(connection, host, options, *folder, report);
    folder->remove();
    return outcome;
}

RecordOutcome recordForOtherHost(RecordOptions options, const Report& report)
{
    options.output = fs::absolute(options.output);
    if (chdir(options.folder.c_str()) != 0 && options.mustEnterFolder) {
        return {exit_status::badInput,
                Error{fmt::format("cannot enter {} on {}: {}.", options.folder.string(), hostName(), systemError())}};
    }
    setenv("PWD", fs::current_path().c_str(), 1);
    const Path pidFile = Path(options.output) += ".pid";
    std::ofstream(pidFile) << getpid() << '\n';
    RecordOutcome outcome = record(options, report);
    fs::remove(pidFile);
    return outcome;
}

} // namespace warpline
