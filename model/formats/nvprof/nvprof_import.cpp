// Reads the SQLite files of nvprof and the Visual Profiler.
#include "model/formats/common/cupti_rows.h"
#include "model/formats/common/importer.h"

#include <fmt/core.h>

namespace warpline::formats {
namespace {

using CallNames = std::map<std::int64_t, const char*>;

// The file has only CUPTI's numbers for the functions. These are the ones that a timeline is mostly made of.
const CallNames runtimeCalls{{8, "cudaConfigureCall"},
                             {9, "cudaSetupArgument"},
                             {10, "cudaGetLastError"},
                             {13, "cudaLaunch"},
                             {16, "cudaSetDevice"},
                             {17, "cudaGetDevice"},
                             {20, "cudaMalloc"},
                             {21, "cudaMallocPitch"},
                             {22, "cudaFree"},
                             {25, "cudaMallocHost"},
                             {26, "cudaFreeHost"},
                             {27, "cudaHostAlloc"},
                             {31, "cudaMemcpy"},
                             {32, "cudaMemcpy2D"},
                             {39, "cudaMemcpyToSymbol"},
                             {40, "cudaMemcpyFromSymbol"},
                             {41, "cudaMemcpyAsync"},
                             {44, "cudaMemcpy2DAsync"},
                             {47, "cudaMemcpyToSymbolAsync"},
                             {48, "cudaMemcpyFromSymbolAsync"},
                             {49, "cudaMemset"},
                             {51, "cudaMemsetAsync"},
                             {126, "cudaThreadSynchronize"},
                             {131, "cudaStreamSynchronize"},
                             {135, "cudaEventRecord"},
                             {137, "cudaEventSynchronize"},
                             {138, "cudaEventQuery"},
                             {144, "cudaMemcpy3D"},
                             {145, "cudaMemcpy3DAsync"},
                             {147, "cudaStreamWaitEvent"},
                             {160, "cudaMemcpyPeer"},
                             {161, "cudaMemcpyPeerAsync"},
                             {165, "cudaDeviceSynchronize"},
                             {206, "cudaMallocManaged"},
                             {211, "cudaLaunchKernel"},
                             {213, "cudaLaunch"},
                             {214, "cudaLaunchKernel"},
                             {269, "cudaLaunchCooperativeKernel"},
                             {311, "cudaGraphLaunch"}};
const CallNames driverCalls{{17, "cuCtxSynchronize"},
                            {18, "cuModuleLoad"},
                            {19, "cuModuleLoadData"},
                            {20, "cuModuleLoadDataEx"},
                            {21, "cuModuleLoadFatBinary"},
                            {38, "cuMemFreeHost"},
                            {39, "cuMemHostAlloc"},
                            {119, "cuEventRecord"},
                            {120, "cuEventQuery"},
                            {121, "cuEventSynchronize"},
                            {126, "cuStreamSynchronize"},
                            {216, "cuMemsetD8Async"},
                            {220, "cuMemsetD32Async"},
                            {243, "cuMemAlloc"},
                            {245, "cuMemFree"},
                            {249, "cuMemsetD8"},
                            {251, "cuMemsetD32"},
                            {271, "cuMemHostAlloc"},
                            {276, "cuMemcpyHtoD"},
                            {277, "cuMemcpyHtoDAsync"},
                            {278, "cuMemcpyDtoH"},
                            {279, "cuMemcpyDtoHAsync"},
                            {280, "cuMemcpyDtoD"},
                            {281, "cuMemcpyDtoDAsync"},
                            {295, "cuStreamWaitEvent"},
                            {305, "cuMemcpy"},
                            {306, "cuMemcpyAsync"},
                            {307, "cuLaunchKernel"},
                            {442, "cuLaunchKernel"},
                            {514, "cuGraphLaunch"}};

class NvprofReader {
public:
    NvprofReader(ForeignDatabase& database, Staging& staging)
        : database_(database), staging_(staging), process_(staging.process(unknown)),
          strings_(database.strings("StringTable", "_id_", "value"))
    {}

    void read()
    {
        StagedInput& input = staging_.input();
        input.holdsKernels = input.holdsTransfers = true;
        readCalls("CUPTI_ACTIVITY_KIND_RUNTIME", runtimeCalls, "runtime");
        readCalls("CUPTI_ACTIVITY_KIND_DRIVER", driverCalls, "driver");
        for (const char* table : {"CUPTI_ACTIVITY_KIND_KERNEL", "CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL"}) {
            readWork(table, Role::Launch, [this](const ForeignRow& row, StagedEvent& event) {
                event.detail = staging_.shape(staging_.name(strings_[row["name"]]), cuptiShape(row));
            });
        }
        for (const char* table : {"CUPTI_ACTIVITY_KIND_MEMCPY", "CUPTI_ACTIVITY_KIND_MEMCPY2"}) {
            readWork(table, Role::Transfer, [this](const ForeignRow& row, StagedEvent& event) {
                event.direction = directionOfCuptiCopy(row["copyKind"]);
                event.hostMemory = hostMemoryOfCopy(event.direction, row, 1);
                event.detail = staging_.device(row["dstDeviceId"]);
            });
        }
        readWork("CUPTI_ACTIVITY_KIND_MEMSET", Role::Operation, [this](const ForeignRow&, StagedEvent& event) {
            event.name = staging_.name("Memset");
            event.operation = OperationKind::Fill;
        });
        readMarkers();
        database_.forEach("CUPTI_ACTIVITY_KIND_DEVICE", [this](const ForeignRow& row) {
            describeCuptiDevice(staging_.devices[staging_.device(row["id"])], row, strings_[row["name"]]);
        });
    }

private:
    void readCalls(const char* table, const CallNames& names, const char* api)
    {
        database_.forEach(table, [&](const ForeignRow& row) {
            const auto name = names.find(row["cbid"]);
            staging_.processes[process_].pid = row["processId"];
            staging_.add(
                {.startNs = row["start"],
                 .durationNs = timeBetween(row["start"], row["end"]),
                 .link = std::max<std::int64_t>(row["correlationId"], 0),
                 .amount = row["returnValue"],
                 .track = staging_.thread(process_, row["threadId"] & UINT32_MAX),
                 .name = staging_.name(name != names.end() ? name->second
                                                           : fmt::format("CUDA {} function {}", api, row["cbid"])),
                 .role = Role::Call});
        });
    }

    void readWork(const char* table, Role role, const std::function<void(const ForeignRow&, StagedEvent&)>& complete)
    {
        database_.forEach(table, [&](const ForeignRow& row) {
            StagedEvent event{
                .startNs = row["start"],
                .durationNs = timeBetween(row["start"], row["end"]),
                .link = std::max<std::int64_t>(
                    row["runtimeCorrelationId"] > 0 ? row["runtimeCorrelationId"] : row["correlationId"], 0),
                .amount = row["bytes"],
                .track = staging_.stream(process_, staging_.device(row["deviceId"]), row["streamId"]),
                .role = role};
            complete(row, event);
            staging_.add(event);
        });
    }

    void readMarkers()
    {
        constexpr std::int64_t isInstant = 1;
        constexpr std::int64_t isStart = 2;
        database_.forEach("CUPTI_ACTIVITY_KIND_MARKER", [this](const ForeignRow& row) {
            const auto pidAndTid = arrayFromBytes<std::uint32_t>(row.text("objectId"));
            StagedEvent event{
                .startNs = row["timestamp"],
                .durationNs = 0,
                .link = row["id"],
                .track = staging_.thread(process_, pidAndTid.size() > 1 ? std::int64_t{pidAndTid[1]} : unknown),
                .name = staging_.name(strings_[row["name"]])};
            event.role = (row["flags"] & isInstant) != 0 ? Role::Mark
                         : (row["flags"] & isStart) != 0 ? Role::Range
                                                         : Role::End;
            event.name = event.role != Role::End ? event.name : 0;
            event.role == Role::Mark ? staging_.add(event) : staging_.addEdge(event);
        });
    }

    ForeignDatabase& database_;
    Staging& staging_;
    Index process_;
    std::unordered_map<std::int64_t, std::string> strings_;
};

} // namespace

const Importer nvprofImporter{
    .name = "nvprof",
    .read = [](const Source& source, Staging& staging) { NvprofReader(*source.database, staging).read(); },
    .hasTables = [](const ForeignDatabase& database) { return database.has("StringTable"); }};

} // namespace warpline::formats
