// Reads a kernel's achieved occupancy and DRAM traffic with CUPTI's range profiler.
#include "collectors/cuda/counters/cold_cache.h"
#include "collectors/cuda/counters/profiler.h"
#include "collectors/runtime/registry.h"

#include <array>
#include <cmath>
#include <cupti_profiler_host.h>
#include <cupti_range_profiler.h>
#include <map>
#include <utility>

namespace warpline::collect::cuda {
namespace {

struct Plan {
    std::array<const char*, 4> metrics{"gpu__time_duration.sum", "dram__bytes_read.sum", "dram__bytes_write.sum",
                                       "sm__warps_active.avg.pct_of_peak_sustained_active"};
    CUpti_Profiler_Host_Object* host = nullptr;
    std::vector<std::uint8_t> image;
};

Plan& planFor(const Chip& chip)
{
    auto& plans = immortal<std::map<std::uint32_t, Plan>>();
    if (const auto known = plans.find(chip.device); known != plans.end()) {
        return known->second;
    }
    CUpti_Profiler_Host_Initialize_Params host{.structSize = CUpti_Profiler_Host_Initialize_Params_STRUCT_SIZE,
                                               .profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER,
                                               .pChipName = chip.name};
    WARPLINE_PROFILER(cuptiProfilerHostInitialize, host);
    Plan plan{.host = host.pHostObject};
    CUpti_Profiler_Host_ConfigAddMetrics_Params add{.structSize =
                                                        CUpti_Profiler_Host_ConfigAddMetrics_Params_STRUCT_SIZE,
                                                    .pHostObject = plan.host,
                                                    .ppMetricNames = plan.metrics.data(),
                                                    .numMetrics = plan.metrics.size()};
    if (!WARPLINE_TRY_PROFILER(cuptiProfilerHostConfigAddMetrics, add)) {
        // Their names since compute capability 12.
        plan.metrics[1] = "dram__bytes_op_read.sum";
        plan.metrics[2] = "dram__bytes_op_write.sum";
        WARPLINE_PROFILER(cuptiProfilerHostConfigAddMetrics, add);
    }
    CUpti_Profiler_Host_GetConfigImageSize_Params size{
        .structSize = CUpti_Profiler_Host_GetConfigImageSize_Params_STRUCT_SIZE, .pHostObject = plan.host};
    WARPLINE_PROFILER(cuptiProfilerHostGetConfigImageSize, size);
    plan.image.resize(size.configImageSize);
    CUpti_Profiler_Host_GetConfigImage_Params image{.structSize = CUpti_Profiler_Host_GetConfigImage_Params_STRUCT_SIZE,
                                                    .pHostObject = plan.host,
                                                    .configImageSize = plan.image.size(),
                                                    .pConfigImage = plan.image.data()};
    WARPLINE_PROFILER(cuptiProfilerHostGetConfigImage, image);
    return plans[chip.device] = std::move(plan);
}

class HardwareCounter : public Instrument {
public:
    explicit HardwareCounter(CUcontext context) : plan_(planFor(chipOf(context)))
    {
        emptyTheCache();
        CUpti_RangeProfiler_Enable_Params enable{.structSize = CUpti_RangeProfiler_Enable_Params_STRUCT_SIZE,
                                                 .ctx = context};
        WARPLINE_PROFILER(cuptiRangeProfilerEnable, enable);
        profiler_ = enable.pRangeProfilerObject;
    }

    ~HardwareCounter() override
    {
        stop();
        CUpti_RangeProfiler_Disable_Params disable{.structSize = CUpti_RangeProfiler_Disable_Params_STRUCT_SIZE,
                                                   .pRangeProfilerObject = profiler_};
        WARPLINE_TRY_PROFILER(cuptiRangeProfilerDisable, disable);
    }

    void start()
    {
        CUpti_RangeProfiler_GetCounterDataSize_Params size{
            .structSize = CUpti_RangeProfiler_GetCounterDataSize_Params_STRUCT_SIZE,
            .pRangeProfilerObject = profiler_,
            .pMetricNames = plan_.metrics.data(),
            .numMetrics = plan_.metrics.size(),
            .maxNumOfRanges = 1,
            .maxNumRangeTreeNodes = 1};
        WARPLINE_PROFILER(cuptiRangeProfilerGetCounterDataSize, size);
        data_.resize(size.counterDataSize);
        CUpti_RangeProfiler_CounterDataImage_Initialize_Params clear{
            .structSize = CUpti_RangeProfiler_CounterDataImage_Initialize_Params_STRUCT_SIZE,
            .pRangeProfilerObject = profiler_,
            .counterDataSize = data_.size(),
            .pCounterData = data_.data()};
        WARPLINE_PROFILER(cuptiRangeProfilerCounterDataImageInitialize, clear);
        // CUPTI's own replay would leave the launch's activity record without times.
        CUpti_RangeProfiler_SetConfig_Params config{.structSize = CUpti_RangeProfiler_SetConfig_Params_STRUCT_SIZE,
                                                    .pRangeProfilerObject = profiler_,
                                                    .configSize = plan_.image.size(),
                                                    .pConfig = plan_.image.data(),
                                                    .counterDataImageSize = data_.size(),
                                                    .pCounterDataImage = data_.data(),
                                                    .range = CUPTI_AutoRange,
                                                    .replayMode = CUPTI_UserReplay,
                                                    .maxRangesPerPass = 1,
                                                    .numNestingLevels = 1,
                                                    .minNestingLevel = 1,
                                                    .targetNestingLevel = 1};
        WARPLINE_PROFILER(cuptiRangeProfilerSetConfig, config);
        CUpti_RangeProfiler_Start_Params go{.structSize = CUpti_RangeProfiler_Start_Params_STRUCT_SIZE,
                                            .pRangeProfilerObject = profiler_};
        WARPLINE_PROFILER(cuptiRangeProfilerStart, go);
        isRunning_ = true;
    }

    void finish(wire::Measurements& found) override
    {
        if (!stop()) {
            throw Refusal("This GPU cannot count them in one pass.");
        }
        CUpti_RangeProfiler_DecodeData_Params decode{.structSize = CUpti_RangeProfiler_DecodeData_Params_STRUCT_SIZE,
                                                     .pRangeProfilerObject = profiler_};
        WARPLINE_PROFILER(cuptiRangeProfilerDecodeData, decode);
        std::array<double, 4> values{};
        CUpti_Profiler_Host_EvaluateToGpuValues_Params evaluate{
            .structSize = CUpti_Profiler_Host_EvaluateToGpuValues_Params_STRUCT_SIZE,
            .pHostObject = plan_.host,
            .pCounterDataImage = data_.data(),
            .counterDataImageSize = data_.size(),
            .ppMetricNames = plan_.metrics.data(),
            .numMetrics = plan_.metrics.size(),
            .pMetricValues = values.data()};
        WARPLINE_PROFILER(cuptiProfilerHostEvaluateToGpuValues, evaluate);
        if (std::isfinite(values[0] + values[1] + values[2] + values[3])) {
            found.hardwareNs = std::llround(values[0]);
            found.dramReadBytes = std::llround(values[1]);
            found.dramWrittenBytes = std::llround(values[2]);
            found.occupancy = values[3] / 100;
        }
    }

private:
    /// Whether the one pass was all that it needed.
    bool stop()
    {
        CUpti_RangeProfiler_Stop_Params end{.structSize = CUpti_RangeProfiler_Stop_Params_STRUCT_SIZE,
                                            .pRangeProfilerObject = profiler_};
        return std::exchange(isRunning_, false) && WARPLINE_TRY_PROFILER(cuptiRangeProfilerStop, end) &&
               end.isAllPassSubmitted != 0;
    }

    Plan& plan_;
    CUpti_RangeProfiler_Object* profiler_ = nullptr;
    std::vector<std::uint8_t> data_;
    bool isRunning_ = false;
};

} // namespace

std::unique_ptr<Instrument> countInHardware(CUcontext context)
{
    auto counter = std::make_unique<HardwareCounter>(context);
    counter->start();
    return counter;
}

} // namespace warpline::collect::cuda
