#include "collectors/opencl/snapshots.h"

#include "collectors/runtime/keep_errno.h"
#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"

#include <algorithm>
#include <fcntl.h>
#include <regex.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

namespace warpline::collect::opencl {
namespace {

using wire::FilePart;
using wire::SavedArgument;

constexpr std::uint64_t mostSavedBytes = std::uint64_t{8} << 30U;
constexpr std::uint64_t mostBytesSavedTwice = std::uint64_t{256} << 20U;
constexpr int shapesPerKernel = 4;
constexpr std::uint64_t pageBytes = 4096;

struct Saved {
    struct Kernel {
        int shapes = 0;
        std::uint64_t mostItems = 0;
    };
    std::map<std::uint64_t, Kernel> kernels;
    std::map<wire::LaunchIdentity, int> launches;
    std::atomic<std::uint64_t> bytes = 0;
    std::atomic<int> files = 0;
};

const std::string& folder()
{
    static const auto* const path = new std::string(
        secure_getenv(wire::snapshotsVariable) != nullptr ? secure_getenv(wire::snapshotsVariable) : "");
    return *path;
}

bool isWanted(const std::string& name)
{
    static const regex_t* const pattern = [] {
        const char* text = secure_getenv(wire::snapshotKernelsVariable);
        static regex_t compiled;
        return text != nullptr && regcomp(&compiled, text, REG_EXTENDED | REG_NOSUB) == 0 ? &compiled : nullptr;
    }();
    return pattern == nullptr || regexec(pattern, name.c_str(), 0, nullptr, 0) == 0;
}

/// Which kernels are hot is not known yet. So each is saved at its first few sizes and at any much larger one, and
/// twice, since a first launch may have nothing to do. Returns how often this launch has been seen, or 0 to skip it.
int countLaunch(const wire::LaunchIdentity& launch)
{
    const std::lock_guard lock(registryMutex());
    auto& saved = immortal<Saved>();
    if (const auto known = saved.launches.find(launch); known != saved.launches.end()) {
        return known->second < 2 ? ++known->second : 0;
    }
    Saved::Kernel& kernel = saved.kernels[launch.kernel];
    const std::uint64_t items = launch.items[0] * launch.items[1] * launch.items[2];
    if (kernel.shapes >= shapesPerKernel && items < 2 * kernel.mostItems) {
        return 0;
    }
    kernel = {kernel.shapes + 1, std::max(kernel.mostItems, items)};
    return saved.launches[launch] = 1;
}

std::string obstacleIn(const std::vector<ArgumentValue>& arguments)
{
    std::map<cl_mem, cl_mem> byRoot;
    for (const ArgumentValue& argument : arguments) {
        if (argument.isSvm) {
            return "it takes shared virtual memory";
        }
        if (argument.memory == nullptr) {
            continue;
        }
        if (memoryInfo<cl_mem_object_type>(argument.memory, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER) {
            return "it takes an image or a pipe";
        }
        auto* const parent = memoryInfo<cl_mem>(argument.memory, CL_MEM_ASSOCIATED_MEMOBJECT);
        if (byRoot.emplace(parent != nullptr ? parent : argument.memory, argument.memory).first->second !=
            argument.memory) {
            return "it takes several parts of one buffer";
        }
    }
    return {};
}

std::string binaryOf(cl_kernel kernel, cl_device_id device)
{
    auto* const program = query<cl_program>(driver.clGetKernelInfo, kernel, cl_kernel_info{CL_KERNEL_PROGRAM});
    const auto devices = queryArray<cl_device_id>(driver.clGetProgramInfo, program, cl_uint{CL_PROGRAM_DEVICES});
    const auto sizes = queryArray<std::size_t>(driver.clGetProgramInfo, program, cl_uint{CL_PROGRAM_BINARY_SIZES});
    std::vector<std::string> binaries;
    std::vector<char*> places;
    binaries.reserve(sizes.size());
    std::ranges::transform(sizes, std::back_inserter(places),
                           [&binaries](std::size_t bytes) { return binaries.emplace_back(bytes, '\0').data(); });
    driver.clGetProgramInfo(program, CL_PROGRAM_BINARIES, places.size() * sizeof(char*),
                            static_cast<void*>(places.data()), nullptr);
    const auto index = static_cast<std::size_t>(std::ranges::find(devices, device) - devices.begin());
    return index < binaries.size() ? binaries[index] : std::string();
}

/// The start of the file, and where the buffers go after it.
class Layout {
public:
    Layout(const LaunchToSave& launch, const wire::LaunchIdentity& identity)
        : header_{.launch = identity, .timeNs = wire::nowNs(), .offset = launch.offset, .dimensions = launch.dimensions}
    {
        cl_device_id device = queueOf(launch.queue)->deviceHandle;
        auto* const platform = query<cl_platform_id>(driver.clGetDeviceInfo, device, cl_uint{CL_DEVICE_PLATFORM});
        std::array<char, PATH_MAX> workingFolder{};
        header_.deviceOrdinal = deviceOf(device)->ordinal;
        header_.platform = add(queryText(driver.clGetPlatformInfo, platform, cl_uint{CL_PLATFORM_NAME}));
        header_.device = add(queryText(driver.clGetDeviceInfo, device, cl_uint{CL_DEVICE_NAME}));
        header_.folder = add(getcwd(workingFolder.data(), workingFolder.size()) != nullptr ? workingFolder.data() : "");
        header_.kernel = add(launch.name);
        header_.options = add(launch.build->options);
        if (launch.build->isLinked || launch.build->source.empty()) {
            header_.binary = add(binaryOf(launch.kernel, device));
        } else {
            header_.source = add(launch.build->source);
        }
        addArguments(launch.arguments);
    }

    /// Leaves only the reason.
    void refuse(std::string_view obstacle)
    {
        start_.resize(sizeof(header_));
        header_.obstacle = add(obstacle);
        header_.complete = 1;
        buffers_.clear();
        fileBytes_ = start_.size();
    }

    void copyStartTo(std::byte* file) const
    {
        std::memcpy(file, start_.data(), start_.size());
        std::memcpy(file, &header_, sizeof(header_));
    }

    [[nodiscard]] const std::map<cl_mem, FilePart>& buffers() const { return buffers_; }
    [[nodiscard]] std::uint64_t fileBytes() const { return fileBytes_; }

private:
    FilePart add(std::string_view content)
    {
        const FilePart part{start_.size(), content.size()};
        start_.append(content).append(8 - (content.size() % 8), '\0');
        return part;
    }

    void addArguments(const std::vector<ArgumentValue>& values)
    {
        std::vector<SavedArgument> saved;
        std::ranges::transform(values, std::back_inserter(saved), [this](const ArgumentValue& value) {
            return value.bytes.empty() ? SavedArgument{SavedArgument::Kind::Local, false, {0, value.localBytes}}
                                       : SavedArgument{SavedArgument::Kind::Value, false, add(value.bytes)};
        });
        fileBytes_ = start_.size() + (saved.size() * sizeof(SavedArgument)) + 8;
        for (std::size_t position = 0; position < values.size(); ++position) {
            if (cl_mem memory = values[position].memory) {
                const FilePart next{(fileBytes_ + pageBytes - 1) / pageBytes * pageBytes,
                                    memoryInfo<std::size_t>(memory, CL_MEM_SIZE)};
                const auto [place, isNew] = buffers_.emplace(memory, next);
                fileBytes_ = isNew ? next.offset + next.bytes : fileBytes_;
                saved[position] = {SavedArgument::Kind::Buffer,
                                   (memoryInfo<cl_mem_flags>(memory, CL_MEM_FLAGS) & CL_MEM_READ_ONLY) != 0,
                                   place->second};
            }
        }
        header_.arguments = add({reinterpret_cast<const char*>(saved.data()), saved.size() * sizeof(SavedArgument)});
    }

    wire::Snapshot header_;
    std::string start_ = std::string(sizeof(wire::Snapshot), '\0');
    std::map<cl_mem, FilePart> buffers_;
    std::uint64_t fileBytes_ = 0;
};

bool hasRoomFor(std::uint64_t bytes)
{
    struct statvfs disk{};
    return immortal<Saved>().bytes + bytes <= mostSavedBytes && statvfs(folder().c_str(), &disk) == 0 &&
           bytes <= disk.f_bavail * disk.f_frsize / 2;
}

/// Empty when the disk has no room.
std::span<std::byte> mapNewFile(std::uint64_t bytes)
{
    const std::string path = folder() + '/' + std::to_string(processSalt()) + '-' +
                             std::to_string(immortal<Saved>().files++) + wire::snapshotExtension;
    const int file = open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    rlimit limit{};
    const bool fits = file >= 0 && getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes <= limit.rlim_cur &&
                      posix_fallocate(file, 0, static_cast<off_t>(bytes)) == 0;
    void* memory = fits ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    close(file);
    return memory != MAP_FAILED ? std::span(static_cast<std::byte*>(memory), bytes) : std::span<std::byte>();
}

/// Commands that each wait for the one before, and the first for the launch's own wait list.
class Chain {
public:
    explicit Chain(const LaunchToSave& launch)
        : queue_(launch.queue), waits_(launch.waitList),
          context_(query<cl_context>(driver.clGetCommandQueueInfo, queue_, cl_uint{CL_QUEUE_CONTEXT}))
    {}

    bool read(cl_mem memory, std::span<std::byte> into)
    {
        if ((memoryInfo<cl_mem_flags>(memory, CL_MEM_FLAGS) & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY)) == 0) {
            return add(driver.clEnqueueReadBuffer, memory, CL_FALSE, 0, into.size(), into.data());
        }
        cl_mem copy = driver.clCreateBuffer(context_, CL_MEM_READ_WRITE, into.size(), nullptr, nullptr);
        return readTemporary(copy, add(driver.clEnqueueCopyBuffer, memory, copy, 0, 0, into.size()), into);
    }

    bool setFlag(std::span<std::byte> flag)
    {
        std::uint64_t one = 1;
        return readTemporary(driver.clCreateBuffer(context_, CL_MEM_COPY_HOST_PTR, sizeof(one), &one, nullptr), true,
                             flag);
    }

    [[nodiscard]] cl_event last() const { return last_; }

private:
    bool readTemporary(cl_mem memory, bool isFilled, std::span<std::byte> into)
    {
        const bool enqueued =
            isFilled && add(driver.clEnqueueReadBuffer, memory, CL_FALSE, 0, into.size(), into.data());
        driver.clReleaseMemObject(memory);
        return enqueued;
    }

    template <typename Function, typename... Parameters>
    bool add(Function enqueue, Parameters... arguments)
    {
        cl_event next = nullptr;
        if (enqueue(queue_, arguments..., waits_.size(), waits_.empty() ? nullptr : waits_.data(), &next) != 0) {
            return false;
        }
        if (last_ != nullptr) {
            driver.clReleaseEvent(last_);
        }
        last_ = next;
        waits_ = std::span(&last_, 1);
        return true;
    }

    cl_command_queue queue_;
    std::span<const cl_event> waits_;
    cl_context context_;
    cl_event last_ = nullptr;
};

void unmap(cl_event /*event*/, cl_int /*status*/, void* mapping)
{
    const std::unique_ptr<std::span<std::byte>> file(static_cast<std::span<std::byte>*>(mapping));
    munmap(file->data(), file->size());
}

} // namespace

bool savesLaunches()
{
    return !folder().empty();
}

cl_event saveLaunch(const LaunchToSave& launch)
{
    const KeepErrno keepErrno;
    if (!launch.build || !queueOf(launch.queue) || !isWanted(launch.name)) {
        return nullptr;
    }
    const wire::LaunchIdentity identity{wire::hashOfText(launch.name, launch.build->textHash), launch.items,
                                        launch.block};
    const int occurrence = countLaunch(identity);
    if (occurrence == 0) {
        return nullptr;
    }
    Layout layout(launch, identity);
    if (occurrence > 1 && layout.fileBytes() > mostBytesSavedTwice) {
        return nullptr;
    }
    if (const std::string obstacle = obstacleIn(launch.arguments); !obstacle.empty()) {
        layout.refuse(obstacle);
    } else if (!hasRoomFor(layout.fileBytes())) {
        layout.refuse("there was no room to save its buffers (8 GiB for all kernels, and half of the free disk)");
    }
    const std::span<std::byte> file = mapNewFile(layout.fileBytes());
    if (file.empty()) {
        return nullptr;
    }
    immortal<Saved>().bytes += file.size();
    layout.copyStartTo(file.data());
    Chain chain(launch);
    if (std::ranges::all_of(layout.buffers(), [&](const auto& buffer) {
            return chain.read(buffer.first, file.subspan(buffer.second.offset, buffer.second.bytes));
        })) {
        chain.setFlag(file.first(sizeof(wire::Snapshot::complete)));
    }
    if (chain.last() != nullptr) {
        driver.clSetEventCallback(chain.last(), CL_COMPLETE, unmap, new std::span<std::byte>(file));
    } else {
        munmap(file.data(), file.size());
    }
    return chain.last();
}

} // namespace warpline::collect::opencl
