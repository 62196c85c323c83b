// The replayed driver's part for --counters: gives the tape's answers in their order.
#include "cupti_tape.h"

#include <cstring>
#include <cupti_pcsampling.h>
#include <cupti_profiler_host.h>
#include <cupti_range_profiler.h>
#include <cupti_sass_metrics.h>
#include <span>

namespace {

template <typename Value>
std::vector<Value> valuesOf(const tape::Step& step)
{
    std::vector<Value> values(step.record.size() / sizeof(Value));
    std::memcpy(values.data(), step.record.data(), step.record.size());
    return values;
}

const tape::Step* announced;

int statusOf(std::string_view function)
{
    if (!tape::hasTwist("busy")) {
        return CUPTI_SUCCESS;
    }
    if (function == "cuptiPCSamplingStart") {
        std::abort(); // The real one crashes a little later.
    }
    const bool needsCounters =
        function == "cuptiRangeProfilerStart" || function == "cuptiProfilerGetCounterAvailability";
    return needsCounters ? CUPTI_ERROR_HARDWARE_BUSY : CUPTI_SUCCESS;
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
CUptiResult cuptiProfilerInitialize(CUpti_Profiler_Initialize_Params* /*unused*/)
{
    return tape::hasTwist("no-rights") ? CUPTI_ERROR_INSUFFICIENT_PRIVILEGES : CUPTI_SUCCESS;
}

CUptiResult cuptiGetCubinCrc(CUpti_GetCubinCrcParams* asked)
{
    asked->cubinCrc = valuesOf<std::uint64_t>(tape::nextAnswer(tape::Answer::Crc)).at(0);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiSassMetricsGetProperties(CUpti_SassMetrics_GetProperties_Params* asked)
{
    asked->metric.metricId = valuesOf<std::uint64_t>(tape::nextAnswer(tape::Answer::Metric, asked->pMetricName)).at(0);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiSassMetricsGetDataProperties(CUpti_SassMetricsGetDataProperties_Params* asked)
{
    announced = &tape::nextAnswer(tape::Answer::Counts);
    asked->numOfPatchedInstructionRecords = announced->record.size() / sizeof(tape::Reading);
    asked->numOfInstances = 1;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiSassMetricsFlushData(CUpti_SassMetricsFlushData_Params* asked)
{
    for (CUpti_SassMetrics_Data* record = asked->pMetricsData; const auto& one : valuesOf<tape::Reading>(*announced)) {
        record->cubinCrc = one.crc;
        record->functionName = announced->name.c_str();
        record->pcOffset = one.offset;
        *record++->pInstanceValues = {one.what, one.value};
    }
    return CUPTI_SUCCESS;
}

CUptiResult cuptiPCSamplingGetNumStallReasons(CUpti_PCSamplingGetNumStallReasonsParams* asked)
{
    announced = &tape::nextAnswer(tape::Answer::Reasons);
    *asked->numStallReasons = announced->record.size() / sizeof(tape::Reason);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiPCSamplingGetStallReasons(CUpti_PCSamplingGetStallReasonsParams* asked)
{
    for (std::size_t position = 0; const auto& [index, name] : valuesOf<tape::Reason>(*announced)) {
        asked->stallReasonIndex[position] = index;
        std::memcpy(asked->stallReasons[position++], name.data(), name.size());
    }
    return CUPTI_SUCCESS;
}

CUptiResult cuptiPCSamplingGetData(CUpti_PCSamplingGetDataParams* asked)
{
    const tape::Step& step = tape::nextAnswer(tape::Answer::Samples);
    auto& data = *static_cast<CUpti_PCSamplingData*>(asked->pcSamplingData);
    for (const auto& one : valuesOf<tape::Reading>(step)) {
        CUpti_PCSamplingPCData& place = data.pPcData[data.totalNumPcs++];
        place.cubinCrc = one.crc;
        place.pcOffset = one.offset;
        place.functionName = const_cast<char*>(step.name.c_str());
        place.stallReasonCount = 1;
        *place.stallReason = {static_cast<std::uint32_t>(one.what), static_cast<std::uint32_t>(one.value)};
    }
    return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerStop(CUpti_RangeProfiler_Stop_Params* asked)
{
    asked->isAllPassSubmitted = tape::hasTwist("two-passes") ? 0 : 1;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiProfilerHostEvaluateToGpuValues(CUpti_Profiler_Host_EvaluateToGpuValues_Params* asked)
{
    const tape::Step& step = tape::nextAnswer(tape::Answer::Hardware);
    std::memcpy(asked->pMetricValues, step.record.data(), step.record.size());
    return CUPTI_SUCCESS;
}

CUresult cuMemGetInfo(std::size_t* free, std::size_t* total)
{
    *free = *total = std::size_t{1} << 36U;
    return CUDA_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#define SUCCEED(name)                                                                                                  \
    int succeed_##name() asm(#name);                                                                                   \
    int succeed_##name()                                                                                               \
    {                                                                                                                  \
        return statusOf(#name);                                                                                        \
    }
WARPLINE_QUIET_PROFILER_FUNCTIONS(SUCCEED)
SUCCEED(cuptiCheckpointSave)
SUCCEED(cuptiCheckpointRestore)
SUCCEED(cuptiCheckpointFree)
SUCCEED(cuCtxSynchronize)
SUCCEED(cuFuncLoad)
SUCCEED(cuLaunchKernel)
