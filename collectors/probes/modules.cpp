// Asks the recorder about each module when it is loaded, and puts in the probes that it has planned for it.
#include "collectors/probes/callouts.h"
#include "collectors/probes/images.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/spool.h"
#include "collectors/wire/run_socket.h"

#include <algorithm>
#include <climits>
#include <cpuid.h>
#include <fcntl.h>
#include <list>
#include <unistd.h>
#include <utility>

namespace warpline::collect::probes {
namespace {

struct Module {
    std::uint64_t bias;
    std::string name;
    bool isLoaded = true;
    bool isNew = true;
    std::string imagePath;
    Image image;
};

struct Known {
    std::string folder;
    std::list<Module> modules;
};

/// Changed only while the dynamic linker holds its lock, or before the program starts.
Known* known = nullptr;

std::string imageNameFor(const std::string& name)
{
    std::array<char, PATH_MAX> path{};
    if (realpath(name.empty() ? "/proc/self/exe" : name.c_str(), path.data()) == nullptr) {
        return {};
    }
    const int folder = open(known->folder.c_str(), O_PATH | O_CLOEXEC);
    const int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const sockaddr_un address = wire::socketIn(folder, wire::probeSocket);
    std::string answer;
    if (TEMP_FAILURE_RETRY(connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof(address))) == 0 &&
        send(connection, path.data(), std::strlen(path.data()), MSG_NOSIGNAL) > 0) {
        shutdown(connection, SHUT_WR);
        answer = wire::receiveAll(connection);
    }
    close(connection);
    close(folder);
    return answer;
}

bool canSaveVectors()
{
    std::array<unsigned, 4> words{};
    return __get_cpuid(1, words.data(), &words[1], &words[2], &words[3]) != 0 && (words[2] & bit_OSXSAVE) != 0;
}

void instrument(Module& module)
{
    const std::string name = imageNameFor(module.name);
    if (name.empty() || !attach("probes")) {
        return;
    }
    module.imagePath = known->folder + '/' + name;
    const char* problem = !reserveBlocks()    ? "the program uses the gs register, or may not have more address space"
                          : !canSaveVectors() ? "the processor has no xsave"
                                              : nullptr;
    if (problem == nullptr) {
        module.image = mapImage(module.imagePath.c_str(), module.bias);
        problem = module.image.problem;
    }
    if (problem == nullptr) {
        const wire::ImageHeader& header = module.image.header();
        addModule(header.slotsEnd, header.traceLimitWords, module.bias, name);
        problem = patchFunctions(module.image);
    }
    if (problem != nullptr) {
        countLoss(wire::Loss::CollectorFailure);
        warn((module.name.empty() ? "The program" : module.name) + " ran without probes, because " + problem + '.');
    }
}

void update()
{
    const KeepErrno keepErrno;
    for (Module& module : known->modules) {
        module.isLoaded = false;
    }
    forEachModule(
        [](dl_phdr_info* info, std::size_t, void*) {
            const auto found = std::ranges::find_if(known->modules, [info](const Module& module) {
                return module.bias == info->dlpi_addr && module.name == info->dlpi_name;
            });
            (found != known->modules.end() ? *found : known->modules.emplace_back(info->dlpi_addr, info->dlpi_name))
                .isLoaded = true;
            return 0;
        },
        nullptr);
    for (Module& module : known->modules) {
        if (!module.isLoaded && module.image.start != nullptr) {
            unmapImage(module.image);
        } else if (module.isLoaded && std::exchange(module.isNew, false)) {
            instrument(module);
        }
    }
    known->modules.remove_if([](const Module& module) { return !module.isLoaded; });
}

void onLinkerEvent()
{
    int cancellation = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
    try {
        update();
    } catch (...) { // NOLINT(bugprone-empty-catch): no memory is left, not even to say so
    }
    pthread_setcancelstate(cancellation, nullptr);
}

/// The linker calls an empty function for debuggers whenever it has mapped a library, before its constructors run.
/// Interposing dlopen would change its caller, and with that where it searches.
bool watchLinker()
{
    auto* code = reinterpret_cast<std::uint8_t*>(_r_debug.r_brk);
    constexpr std::array<std::uint8_t, 4> endbr{0xf3, 0x0f, 0x1e, 0xfa};
    constexpr std::uint8_t ret = 0xc3;
    const auto isPadding = [](std::uint8_t byte) {
        return byte == 0x66 || byte == 0x0f || byte == 0x90 || byte == 0xcc;
    };
    const bool isEmpty = code != nullptr && (std::equal(endbr.begin(), endbr.end(), code)
                                                 ? code[endbr.size()] == ret
                                                 : code[0] == ret && isPadding(code[1]) && _r_debug.r_brk % 8 == 0);
    return isEmpty && divert(code, reinterpret_cast<void*>(&onLinkerEvent));
}

void runAll(wire::Section<std::uint32_t> wire::ImageHeader::* list)
{
    // The first is the program, which stays. A probe may load others.
    if (const Image image = known->modules.front().image; image.start != nullptr) {
        for (const std::uint32_t offset : (image.header().*list).in(image.start)) {
            runDirectly(*reinterpret_cast<wire::Callout*>(image.start + offset));
        }
        ownBlock().lastTicks = __builtin_ia32_rdtsc();
    }
}

[[gnu::constructor]] void start()
{
    const char* folder = secure_getenv(wire::folderVariable);
    if (folder == nullptr) {
        return;
    }
    const KeepErrno keepErrno;
    known = new Known{folder};
    reserveBlocks();
    onLinkerEvent();
    std::vector<Image> images;
    for (const Module& module : known->modules) {
        images.insert(images.end(), module.image.start != nullptr ? 1 : 0, module.image);
    }
    if (!watchLinker() && !images.empty()) {
        shielded([] {
            warn("Libraries that the program loads later get no probes, because its linker cannot be watched.");
        });
    }
    for (const Image& image : images) {
        ownBlock().isBusy = 1;
        shielded([&image] { std::ranges::for_each(image.header().callouts.in(image.start), resolve); });
        ownBlock().isBusy = 0;
    }
    runAll(&wire::ImageHeader::atStart);
}

[[gnu::destructor]] void stop()
{
    if (known != nullptr && !known->modules.empty()) {
        runAll(&wire::ImageHeader::atExit);
    }
}

} // namespace
} // namespace warpline::collect::probes
