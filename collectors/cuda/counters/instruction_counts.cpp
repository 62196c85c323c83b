// Counts each machine instruction with CUPTI's SASS metrics.
#include "collectors/cuda/counters/cubins.h"
#include "collectors/cuda/counters/profiler.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/registry.h"
#include "collectors/runtime/spool.h"

#include <cupti_sass_metrics.h>
#include <map>

namespace warpline::collect::cuda {
namespace {

using Counts = wire::InstructionCounts;

struct Metric {
    const char* name;
    std::int64_t Counts::* field;
    bool followsWarps = false;
};

constexpr std::array metrics{Metric{"smsp__sass_inst_executed", &Counts::warps},
                             Metric{"smsp__sass_thread_inst_executed", &Counts::threads},
                             Metric{"smsp__sass_thread_inst_executed_pred_on", &Counts::predicatedOn},
                             Metric{"smsp__sass_thread_inst_executed_op_global_pred_on", &Counts::globalThreads},
                             Metric{"smsp__sass_thread_inst_executed_op_shared_pred_on", &Counts::sharedThreads},
                             Metric{"smsp__sass_branch_targets_threads_divergent", &Counts::divergent, true},
                             Metric{"smsp__sass_sectors_mem_global", &Counts::sectors, true},
                             Metric{"smsp__sass_sectors_mem_global_ideal", &Counts::idealSectors, true}};

using Fields = std::map<std::uint64_t, std::int64_t Counts::*>;

/// A device keeps its configuration for good, since CUPTI refuses a second one even after the first is unset.
const Fields& configure(const Chip& chip)
{
    auto& configured = immortal<std::map<std::uint32_t, Fields>>();
    if (const auto known = configured.find(chip.device); known != configured.end()) {
        return known->second;
    }
    Fields fields;
    std::vector<CUpti_SassMetrics_Config> chosen;
    for (const Metric& metric : metrics) {
        if (!metric.followsWarps || control().countsWarps != 0) {
            CUpti_SassMetrics_GetProperties_Params asked{.structSize =
                                                             CUpti_SassMetrics_GetProperties_Params_STRUCT_SIZE,
                                                         .pChipName = chip.name,
                                                         .pMetricName = metric.name};
            WARPLINE_PROFILER(cuptiSassMetricsGetProperties, asked);
            fields[asked.metric.metricId] = metric.field;
            chosen.push_back({asked.metric.metricId, CUPTI_SASS_METRICS_OUTPUT_GRANULARITY_GPU});
        }
    }
    CUpti_SassMetricsSetConfig_Params config{.structSize = CUpti_SassMetricsSetConfig_Params_STRUCT_SIZE,
                                             .numOfMetricConfig = chosen.size(),
                                             .pConfigs = chosen.data(),
                                             .deviceIndex = chip.device};
    WARPLINE_PROFILER(cuptiSassMetricsSetConfig, config);
    return configured[chip.device] = fields;
}

class InstructionCounter : public Instrument {
public:
    explicit InstructionCounter(CUcontext context) : context_(context), fields_(configure(chipOf(context)))
    {
        CUpti_SassMetricsEnable_Params enable{
            .structSize = CUpti_SassMetricsEnable_Params_STRUCT_SIZE, .ctx = context, .enableLazyPatching = 1};
        WARPLINE_PROFILER(cuptiSassMetricsEnable, enable);
    }

    ~InstructionCounter() override
    {
        CUpti_SassMetricsDisable_Params disable{.structSize = CUpti_SassMetricsDisable_Params_STRUCT_SIZE,
                                                .ctx = context_};
        WARPLINE_TRY_PROFILER(cuptiSassMetricsDisable, disable);
    }

    void finish(wire::Measurements& found) override
    {
        CUpti_SassMetricsGetDataProperties_Params sizes{
            .structSize = CUpti_SassMetricsGetDataProperties_Params_STRUCT_SIZE, .ctx = context_};
        WARPLINE_PROFILER(cuptiSassMetricsGetDataProperties, sizes);
        const std::size_t width = sizes.numOfInstances;
        std::vector<CUpti_SassMetrics_InstanceValue> values(sizes.numOfPatchedInstructionRecords * width);
        if (values.empty()) {
            return;
        }
        std::vector<CUpti_SassMetrics_Data> records;
        for (std::size_t first = 0; first < values.size(); first += width) {
            records.push_back({.structSize = sizeof(CUpti_SassMetrics_Data), .pInstanceValues = &values[first]});
        }
        CUpti_SassMetricsFlushData_Params flush{.structSize = CUpti_SassMetricsFlushData_Params_STRUCT_SIZE,
                                                .ctx = context_,
                                                .numOfPatchedInstructionRecords = records.size(),
                                                .numOfInstances = width,
                                                .pMetricsData = records.data()};
        WARPLINE_PROFILER(cuptiSassMetricsFlushData, flush);
        found.counts = internArray(gather(records, width));
    }

private:
    /// There is a record for each metric of each instruction.
    [[nodiscard]] std::vector<Counts> gather(std::span<const CUpti_SassMetrics_Data> records, std::size_t width) const
    {
        const std::int64_t start = control().countsWarps != 0 ? 0 : -1;
        FunctionIds functions;
        std::map<std::pair<wire::Id, std::int64_t>, Counts> instructions;
        for (const CUpti_SassMetrics_Data& record : records) {
            const Counts empty{.function = functions.of(record.cubinCrc, record.functionName),
                               .offset = record.pcOffset,
                               .divergent = start,
                               .sectors = start,
                               .idealSectors = start};
            Counts& counts = instructions.try_emplace({empty.function, empty.offset}, empty).first->second;
            for (const auto& [metric, value] : std::span(record.pInstanceValues, width)) {
                if (const auto field = fields_.find(metric); field != fields_.end()) {
                    counts.*field->second += static_cast<std::int64_t>(value);
                }
            }
        }
        std::vector<Counts> executed;
        for (const auto& [place, counts] : instructions) {
            executed.insert(executed.end(), counts.warps > 0 ? 1 : 0, counts);
        }
        return executed;
    }

    CUcontext context_;
    const Fields& fields_;
};

} // namespace

std::unique_ptr<Instrument> countInstructions(CUcontext context)
{
    return std::make_unique<InstructionCounter>(context);
}

} // namespace warpline::collect::cuda
