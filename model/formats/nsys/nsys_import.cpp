// Reads the SQLite export of Nsight Systems.
#include "model/formats/common/cupti_rows.h"
#include "model/formats/common/importer.h"
#include "model/formats/common/vocabulary.h"

#include <fmt/format.h>

namespace warpline::formats {
namespace {

constexpr std::int64_t idMask = 0xffffff;

class NsysReader {
public:
    NsysReader(ForeignDatabase& database, Staging& staging)
        : database_(database), staging_(staging), strings_(database.strings("StringIds", "id", "value"))
    {}

    void read()
    {
        StagedInput& input = staging_.input();
        input.holdsKernels = input.holdsTransfers = true;
        database_.forEach("TARGET_INFO_SESSION_START_TIME",
                          [&](const ForeignRow& row) { input.clockNs = row["utcEpochNs"]; });
        readCalls();
        readRanges();
        readKernels();
        readCopies();
        readOperations();
        describe();
        std::vector<std::string> others;
        for (const char* table :
             {"OSRT_API", "COMPOSITE_EVENTS", "SCHED_EVENTS", "GPU_METRICS", "CUDA_UM_GPU_PAGE_FAULT_EVENTS"}) {
            others.insert(others.end(), database_.hasRows(table) ? 1 : 0, table);
        }
        if (!others.empty()) {
            staging_.warn(fmt::format("has tables that Warpline does not show: {}.", fmt::join(others, ", ")));
        }
    }

private:
    /// A global id is a machine, a pid and a tid, of which the last two have 24 bits each.
    Index processOf(std::int64_t globalId)
    {
        const auto [known, isNew] = processes_.try_emplace(globalId / (idMask + 1));
        return known->second = isNew ? staging_.process(globalId < 0 ? unknown : known->first & idMask,
                                                        std::to_string(known->first))
                                     : known->second;
    }

    Index threadOf(std::int64_t globalId)
    {
        const auto [known, isNew] = threads_.try_emplace(globalId);
        return known->second = isNew ? staging_.thread(processOf(globalId), globalId < 0 ? unknown : globalId & idMask)
                                     : known->second;
    }

    static StagedEvent timed(const ForeignRow& row, Role role)
    {
        return {.startNs = row["start"], .durationNs = timeBetween(row["start"], row["end"]), .role = role};
    }

    StagedEvent workOf(const ForeignRow& row, Role role)
    {
        StagedEvent event = timed(row, role);
        event.link = std::max<std::int64_t>(row["correlationId"], 0);
        event.track = staging_.stream(processOf(row["globalPid"]), staging_.device(row["deviceId"]), row["streamId"]);
        event.amount = row["bytes"];
        return event;
    }

    void readCalls()
    {
        std::map<std::int64_t, std::map<std::int64_t, SourceFrame>> chains;
        database_.forEach("CUDA_CALLCHAINS", [&](const ForeignRow& row) {
            chains[row["id"]][row["stackDepth"]] = {strings_[row["symbol"]], strings_[row["module"]]};
        });
        std::unordered_map<std::int64_t, Index> stacks;
        for (const auto& [id, chain] : chains) {
            std::vector<SourceFrame> frames;
            for (const auto& [depth, frame] : chain) {
                frames.push_back(frame);
            }
            stacks[id] = staging_.stack(std::move(frames));
        }
        for (const char* table : {"CUPTI_ACTIVITY_KIND_RUNTIME", "MPI_P2P_EVENTS", "MPI_COLLECTIVES_EVENTS",
                                  "MPI_START_WAIT_EVENTS", "MPI_OTHER_EVENTS"}) {
            database_.forEach(table, [&](const ForeignRow& row) {
                StagedEvent event = timed(row, Role::Call);
                event.track = threadOf(row["globalTid"]);
                event.link = std::max<std::int64_t>(row["correlationId"], 0);
                event.amount = row["returnValue"];
                event.stack = stacks[row["callchainId"]];
                // "cudaMalloc_v3020" names the version that brought the function.
                const std::string_view name = strings_[row["nameId|textId"]];
                const std::size_t version = name.rfind("_v");
                const bool hasVersion = version != std::string_view::npos && name.size() >= version + 6 &&
                                        name.find_first_not_of("0123456789", version + 2) == std::string_view::npos;
                event.name = staging_.name(hasVersion ? name.substr(0, version) : name);
                staging_.add(event);
            });
        }
    }

    void readRanges()
    {
        const std::map<std::int64_t, Role> roles{{34, Role::Mark}, {59, Role::Range}, {60, Role::Detached},
                                                 {69, Role::Mark}, {70, Role::Range}, {71, Role::Detached}};
        const auto add = [this](const ForeignRow& row, Role role) {
            StagedEvent event = timed(row, role);
            event.durationNs = role == Role::Mark ? 0 : event.durationNs;
            event.track = threadOf(row["globalTid"]);
            event.name = staging_.name(row.text("text").empty() ? strings_[row["textId|nameId"]] : row.text("text"));
            staging_.add(event);
        };
        database_.forEach("NVTX_EVENTS", [&](const ForeignRow& row) {
            if (const auto role = roles.find(row["eventType"]); role != roles.end()) {
                add(row, role->second);
            }
        });
        for (const char* table : {"CUBLAS_EVENTS", "CUDNN_EVENTS", "CUPTI_ACTIVITY_KIND_OPENACC_DATA",
                                  "CUPTI_ACTIVITY_KIND_OPENACC_LAUNCH", "CUPTI_ACTIVITY_KIND_OPENACC_OTHER"}) {
            database_.forEach(table, [&](const ForeignRow& row) { add(row, Role::Range); });
        }
    }

    void readKernels()
    {
        std::unordered_map<std::int64_t, Index> names;
        database_.forEach("CUPTI_ACTIVITY_KIND_KERNEL", [&](const ForeignRow& row) {
            StagedEvent event = workOf(row, Role::Launch);
            const std::int64_t id = row["demangledName|shortName"];
            Index& name = names[id];
            name = name != 0 ? name : staging_.name(strings_[id]);
            event.detail = staging_.shape(name, cuptiShape(row));
            event.amount = row["graphNodeId"];
            staging_.add(event);
        });
    }

    void readCopies()
    {
        constexpr std::int64_t firstMigration = 11;
        database_.forEach("CUPTI_ACTIVITY_KIND_MEMCPY", [&](const ForeignRow& row) {
            const std::int64_t kind = row["copyKind"];
            StagedEvent event = workOf(row, kind >= firstMigration ? Role::Operation : Role::Transfer);
            if (event.role == Role::Operation) {
                const bool isToHost = kind == firstMigration + 1;
                event.operation = isToHost ? OperationKind::MoveToHost : OperationKind::MoveToDevice;
                event.name = staging_.name(isToHost ? "Migration to the host" : "Migration to the device");
            } else {
                event.direction = directionOfCuptiCopy(kind);
                event.hostMemory = hostMemoryOfCopy(event.direction, row, 0);
                event.detail = event.direction == Direction::Peer ? staging_.device(row["dstDeviceId"]) : 0;
            }
            staging_.add(event);
        });
    }

    void readOperations()
    {
        const auto read = [this](const char* table, const char* name, OperationKind kind) {
            database_.forEach(table, [&](const ForeignRow& row) {
                constexpr std::int64_t streamWaitsForEvent = 2;
                StagedEvent event = workOf(row, Role::Operation);
                event.name = staging_.name(row["syncType"] == streamWaitsForEvent ? "Wait for event" : name);
                event.operation = kind;
                staging_.add(event);
            });
        };
        read("CUPTI_ACTIVITY_KIND_MEMSET", "Memset", OperationKind::Fill);
        read("CUPTI_ACTIVITY_KIND_SYNCHRONIZATION", "Host waits", OperationKind::Synchronisation);
        read("CUPTI_ACTIVITY_KIND_GRAPH_TRACE", "Graph", OperationKind::Other);
        if (database_.hasRows("CUPTI_ACTIVITY_KIND_GRAPH_TRACE")) {
            staging_.warn(
                "has graphs as a whole, without their kernels. `nsys profile --cuda-graph-trace=node` records those.");
        }
    }

    void describe()
    {
        for (const char* table : {"TARGET_INFO_GPU", "TARGET_INFO_CUDA_GPU"}) {
            database_.forEach(table, [&](const ForeignRow& row) {
                describeCuptiDevice(staging_.devices[staging_.device(row["id|cudaId"])], row, row.text("name"));
            });
        }
        std::string host;
        database_.forEach("TARGET_INFO_SYSTEM_ENV", [&](const ForeignRow& row) {
            host = row.text("name") == "Hostname" ? row.text("value") : host;
        });
        auto names = database_.strings("PROCESSES", "pid", "name");
        for (const auto& [id, index] : processes_) {
            staging_.processes[index].command = names[staging_.processes[index].pid];
            staging_.processes[index].host = host;
        }
        database_.forEach("MPI_RANKS", [&](const ForeignRow& row) {
            staging_.processes[processOf(row["globalTid"])].rank = row["rank"];
        });
    }

    ForeignDatabase& database_;
    Staging& staging_;
    std::unordered_map<std::int64_t, std::string> strings_;
    std::unordered_map<std::int64_t, Index> processes_;
    std::unordered_map<std::int64_t, Index> threads_;
};

} // namespace

const Importer nsysImporter{
    .name = "Nsight Systems",
    .read = [](const Source& source, Staging& staging) { NsysReader(*source.database, staging).read(); },
    .hasTables = [](const ForeignDatabase& database) { return database.has("StringIds"); }};

} // namespace warpline::formats
