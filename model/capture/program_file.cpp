#include "model/capture/program_file.h"

#include <array>
#include <fcntl.h>
#include <gelf.h>
#include <memory>
#include <spawn.h>
#include <sstream>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace warpline {
namespace {

Path search(const std::string& name, const Environment& environment)
{
    if (name.find('/') != std::string::npos) {
        return name;
    }
    const std::string searchPath = environment.get("PATH");
    std::istringstream folders(searchPath.empty() ? "/bin:/usr/bin" : searchPath);
    for (std::string folder; std::getline(folders, folder, ':');) {
        Path candidate = Path(folder.empty() ? "." : folder) / name;
        if (std::error_code ignored;
            std::filesystem::is_regular_file(candidate, ignored) && access(candidate.c_str(), X_OK) == 0) {
            return candidate;
        }
    }
    return {};
}

void readElf(ProgramFile& program, int file)
{
    elf_version(EV_CURRENT);
    const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_begin(file, ELF_C_READ_MMAP, nullptr), elf_end);
    std::size_t segments = 0;
    if (!elf || elf_kind(elf.get()) != ELF_K_ELF || elf_getphdrnum(elf.get(), &segments) != 0) {
        std::array<char, SELFMAG> start{};
        program.isScript =
            pread(file, start.data(), SELFMAG, 0) != SELFMAG || std::string_view(start.data(), SELFMAG) != ELFMAG;
        return;
    }
    program.isForeign = gelf_getclass(elf.get()) != ELFCLASS64;
    for (int index = 0; index < static_cast<int>(segments); ++index) {
        GElf_Phdr segment;
        std::array<char, 512> text{};
        if (gelf_getphdr(elf.get(), index, &segment) != nullptr && segment.p_type == PT_INTERP &&
            pread(file, text.data(), text.size() - 1, static_cast<off_t>(segment.p_offset)) > 0) {
            program.dynamicLinker = text.data();
        }
    }
    program.isStatic = program.dynamicLinker.empty();
}

std::string outputOf(const std::vector<std::string>& command, const Environment& environment)
{
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        return {};
    }
    const Descriptor reader(ends[0]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int failure = posix_spawn(&child, command[0].c_str(), &actions, nullptr, pointersTo(command).data(),
                                    pointersTo(environment.entries()).data());
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    std::string output;
    std::array<char, 4096> piece{};
    for (ssize_t length = 0; (length = read(reader.get(), piece.data(), piece.size())) > 0;) {
        output.append(piece.data(), static_cast<std::size_t>(length));
    }
    if (failure == 0) {
        waitpid(child, nullptr, 0);
    }
    return output;
}

} // namespace

ProgramFile ProgramFile::find(const std::string& name, const Environment& environment)
{
    ProgramFile program{.path = search(name, environment)};
    const Descriptor file(open(program.path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status{};
    if (file && fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode)) {
        program.raisesPrivileges = ((status.st_mode & S_ISUID) != 0 && status.st_uid != getuid()) ||
                                   ((status.st_mode & S_ISGID) != 0 && status.st_gid != getgid());
        readElf(program, file.get());
    }
    return program;
}

std::vector<Path> ProgramFile::libraries(const std::string& more, Environment environment) const
{
    // glibc's dynamic linker lists and stops. Any other "linker" might do anything.
    if (!Path(dynamicLinker).filename().string().starts_with("ld-linux") || access(path.c_str(), X_OK) != 0) {
        return {};
    }
    environment.append("LD_PRELOAD", more);
    environment.set("LD_TRACE_LOADED_OBJECTS", "1");
    std::error_code ignored;
    std::istringstream lines(outputOf({dynamicLinker, std::filesystem::canonical(path, ignored)}, environment));
    std::vector<Path> found;
    for (std::string line; std::getline(lines, line);) {
        const std::size_t start = line.find('/');
        const std::size_t end = line.rfind(" (0x");
        const std::size_t arrow = line.find(" => ");
        if (start != std::string::npos && end != std::string::npos) {
            const std::size_t from = arrow != std::string::npos ? arrow + 4 : start;
            found.emplace_back(line.substr(from, end - from));
        }
    }
    return found;
}

} // namespace warpline
