// The tap's part for --counters: writes what CUPTI's profiler answers.
#include "cupti_tap.h"

#include <cstring>
#include <cupti_pcsampling.h>
#include <cupti_profiler_host.h>
#include <cupti_sass_metrics.h>
#include <span>
#include <vector>

namespace {

template <typename Value>
void answer(tape::Answer kind, const std::vector<Value>& values, std::string_view name = {})
{
    const auto bytes = static_cast<std::uint32_t>(values.size() * sizeof(Value));
    tape::write({.id = static_cast<std::uint32_t>(kind), .recordBytes = bytes}, tape::Type::Answer, name,
                values.data());
}

} // namespace

CUptiResult cuptiGetCubinCrc(CUpti_GetCubinCrcParams* pParams)
{
    const CUptiResult result = REAL(cuptiGetCubinCrc)(pParams);
    answer(tape::Answer::Crc, std::vector{pParams->cubinCrc});
    return result;
}

CUptiResult cuptiSassMetricsGetProperties(CUpti_SassMetrics_GetProperties_Params* pParams)
{
    const CUptiResult result = REAL(cuptiSassMetricsGetProperties)(pParams);
    answer(tape::Answer::Metric, std::vector{pParams->metric.metricId}, pParams->pMetricName);
    return result;
}

CUptiResult cuptiSassMetricsFlushData(CUpti_SassMetricsFlushData_Params* pParams)
{
    const CUptiResult result = REAL(cuptiSassMetricsFlushData)(pParams);
    std::vector<tape::Reading> readings;
    for (const auto& record : std::span(pParams->pMetricsData, pParams->numOfPatchedInstructionRecords)) {
        readings.push_back(
            {record.cubinCrc, record.pcOffset, record.pInstanceValues->metricId, record.pInstanceValues->value});
    }
    answer(tape::Answer::Counts, readings, pParams->pMetricsData->functionName);
    return result;
}

CUptiResult cuptiPCSamplingGetStallReasons(CUpti_PCSamplingGetStallReasonsParams* pParams)
{
    const CUptiResult result = REAL(cuptiPCSamplingGetStallReasons)(pParams);
    std::vector<tape::Reason> reasons(pParams->numStallReasons);
    for (std::size_t position = 0; position < reasons.size(); ++position) {
        reasons[position].index = pParams->stallReasonIndex[position];
        std::string_view(pParams->stallReasons[position])
            .copy(reasons[position].name.data(), sizeof(tape::Reason::name) - 1);
    }
    answer(tape::Answer::Reasons, reasons);
    return result;
}

CUptiResult cuptiPCSamplingGetData(CUpti_PCSamplingGetDataParams* pParams)
{
    const CUptiResult result = REAL(cuptiPCSamplingGetData)(pParams);
    const auto& data = *static_cast<const CUpti_PCSamplingData*>(pParams->pcSamplingData);
    std::vector<tape::Reading> readings;
    for (const auto& place : std::span(data.pPcData, data.totalNumPcs)) {
        for (const auto& [reason, samples] : std::span(place.stallReason, place.stallReasonCount)) {
            readings.push_back({static_cast<std::uint32_t>(place.cubinCrc), static_cast<std::uint32_t>(place.pcOffset),
                                reason, samples});
        }
    }
    answer(tape::Answer::Samples, readings, readings.empty() ? "" : data.pPcData->functionName);
    return result;
}

CUptiResult cuptiProfilerHostEvaluateToGpuValues(CUpti_Profiler_Host_EvaluateToGpuValues_Params* pParams)
{
    const CUptiResult result = REAL(cuptiProfilerHostEvaluateToGpuValues)(pParams);
    answer(tape::Answer::Hardware, std::vector(pParams->pMetricValues, pParams->pMetricValues + pParams->numMetrics));
    return result;
}

WARPLINE_QUIET_PROFILER_FUNCTIONS(PASS)
PASS(cuptiProfilerInitialize)
PASS(cuptiRangeProfilerStop)
PASS(cuptiSassMetricsGetDataProperties)
PASS(cuptiPCSamplingGetNumStallReasons)
