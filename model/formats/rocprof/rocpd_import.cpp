// Reads the SQLite files of rocprofv3, through their views, and those that the first rocprof leaves beside its CSV.
#include "model/formats/common/importer.h"
#include "model/formats/common/vocabulary.h"

namespace warpline::formats {
namespace {

class RocpdReader {
public:
    RocpdReader(ForeignDatabase& database, Staging& staging) : database_(database), staging_(staging) {}

    void read()
    {
        staging_.input().holdsKernels = staging_.input().holdsTransfers = true;
        database_.forEach("kernels", [this](const ForeignRow& row) { addKernel(row); });
        database_.forEach("memory_copies", [this](const ForeignRow& row) { addCopy(row); });
        const auto addRegion = [this](const ForeignRow& row) {
            addHostEvent(row, row.text("category").starts_with("MARKER") ? Role::Range : Role::Call);
        };
        database_.forEach("regions", addRegion,
                          database_.has("rocpd_event")
                              ? ", iif(json_valid(extdata), json_extract(extdata, '$.message'), NULL) AS message"
                              : "");
        database_.forEach("rocpd_info_agent", [this](const ForeignRow& row) {
            auto& features = staging_.devices[staging_.device(row["absolute_index"])].features;
            features["name"] = row.text("name");
        });
        if (!database_.has("kernels")) {
            readFirstVersion();
        }
    }

private:
    /// A run has its kernels in KERN (once called A) or in OPS, where copies may be too.
    void readFirstVersion()
    {
        const char* dispatches = database_.hasRows("KERN") ? "KERN" : "A";
        database_.forEach(dispatches, [this](const ForeignRow& row) { addKernel(row); });
        if (!database_.hasRows(dispatches)) {
            database_.forEach("OPS", [this](const ForeignRow& row) {
                row.text("Name").starts_with("Copy") ? addCopy(row) : addKernel(row);
            });
        }
        database_.forEach("COPY", [this](const ForeignRow& row) { addCopy(row); });
        for (const auto& [table, role] : {std::pair("HIP", Role::Call), {"HSA", Role::Call}, {"rocTX", Role::Range}}) {
            database_.forEach(table, [this, own = role](const ForeignRow& row) { addHostEvent(row, own); });
        }
    }

    static StagedEvent eventOf(const ForeignRow& row, Role role)
    {
        return {.startNs = row["start|BeginNs"],
                .durationNs = timeBetween(row["start|BeginNs"], row["end|EndNs"]),
                .link = std::max<std::int64_t>(row["stack_id"], 0),
                .role = role};
    }

    Index streamOf(const ForeignRow& row, std::int64_t agent)
    {
        const Index device = staging_.device(agent);
        staging_.devices[device].features.insert({{"api", "hip"}, {"type", "gpu"}});
        return staging_.stream(staging_.process(row["pid"], row.text("guid")), device,
                               row["stream_id|stream-id|queue_id|queue-id"]);
    }

    void addKernel(const ForeignRow& row)
    {
        StagedEvent event = eventOf(row, Role::Launch);
        event.track = streamOf(row, row["agent_abs_index|agent_absolute_index|agent_index|gpu-id|dev-id"]);
        const auto side = [&row](const char* column) { return std::max<std::int64_t>(row[column], 1); };
        event.detail = staging_.shape(staging_.name(row.text("name|KernelName|Name")),
                                      {{.items = {row["grid_x|grd"], side("grid_y"), side("grid_z")},
                                        .block = {row["workgroup_x|wgr"], side("workgroup_y"), side("workgroup_z")},
                                        .registers = staticPlusDynamic(row["vgpr_count|arch_vgpr_count|arch_vgpr|vgpr"],
                                                                       row["accum_vgpr_count|accum_vgpr"]),
                                        .sharedBytes = row["lds_size|lds_block_size|lds"],
                                        .privateBytes = row["scratch_size|scr"]}});
        staging_.add(event);
    }

    void addCopy(const ForeignRow& row)
    {
        StagedEvent event = eventOf(row, Role::Transfer);
        event.direction = directionIn(row.text("name|Name"));
        event.amount = row["size"];
        const std::int64_t target = row["dst_agent_abs_index|dst_agent_absolute_index|dev-id"];
        event.track = streamOf(row, event.direction == Direction::HostToDevice
                                        ? target
                                        : row["src_agent_abs_index|src_agent_absolute_index|dev-id"]);
        event.detail = event.direction == Direction::DeviceToDevice ? staging_.device(target) : 0;
        staging_.add(event);
    }

    void addHostEvent(const ForeignRow& row, Role role)
    {
        StagedEvent event = eventOf(row, role);
        event.track = staging_.thread(staging_.process(row["pid"], row.text("guid")), row["tid"]);
        event.name = staging_.name(row.text("message").empty() ? row.text("name|Name") : row.text("message"));
        staging_.add(event);
    }

    ForeignDatabase& database_;
    Staging& staging_;
};

bool isRocprofDatabase(const ForeignDatabase& database)
{
    const auto rocpd = database.tables().lower_bound("rocpd_");
    return (database.has("kernels") && rocpd != database.tables().end() && rocpd->starts_with("rocpd_")) ||
           database.has("KERN") || (database.has("HIP") && database.has("OPS"));
}

} // namespace

const Importer rocpdImporter{
    .name = "rocprof",
    .read = [](const Source& source, Staging& staging) { RocpdReader(*source.database, staging).read(); },
    .hasTables = isRocprofDatabase};

} // namespace warpline::formats
