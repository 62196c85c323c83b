// Samples where warps stand and why, with CUPTI's PC sampling.
#include "collectors/cuda/counters/cubins.h"
#include "collectors/cuda/counters/profiler.h"
#include "collectors/runtime/definitions.h"

#include <algorithm>
#include <bit>
#include <cupti_pcsampling.h>
#include <map>

namespace warpline::collect::cuda {
namespace {

constexpr std::string_view stallPrefix = "smsp__pcsamp_warps_issue_stalled_";
constexpr std::size_t placesPerBatch = 4096;

/// It is cleared at each start, which takes a quarter of a second at CUPTI's usual size.
constexpr std::size_t hardwareBufferBytes = std::size_t{32} << 20U;

/// Each SM takes a sample every 2^n cycles. This gives it one to two thousand in a kernel, and below 7 most are
/// dropped.
std::uint32_t periodFor(std::int64_t expectedNs)
{
    constexpr std::uint32_t whenUnknown = 11;
    const auto bits = static_cast<std::uint32_t>(std::bit_width(static_cast<std::uint64_t>(expectedNs) / 1000));
    return expectedNs > 0 ? std::clamp(bits, 7U, 31U) : whenUnknown;
}

struct Batch {
    std::vector<CUpti_PCSamplingStallReason> stalls;
    std::vector<CUpti_PCSamplingPCData> places;
    CUpti_PCSamplingData data{};

    void makeRoom(std::size_t reasons)
    {
        stalls.resize(placesPerBatch * reasons);
        for (std::size_t first = 0; first < stalls.size(); first += reasons) {
            places.push_back({.size = sizeof(CUpti_PCSamplingPCData), .stallReason = &stalls[first]});
        }
        data = {.size = sizeof(data), .collectNumPcs = places.size(), .pPcData = places.data()};
    }
};

class Sampler : public Instrument {
public:
    explicit Sampler(CUcontext context) : context_(context)
    {
        chipOf(context);
        CUpti_PCSamplingEnableParams enable{.size = CUpti_PCSamplingEnableParamsSize, .ctx = context};
        WARPLINE_PROFILER(cuptiPCSamplingEnable, enable);
    }

    ~Sampler() override
    {
        CUpti_PCSamplingDisableParams disable{.size = CUpti_PCSamplingDisableParamsSize, .ctx = context_};
        WARPLINE_TRY_PROFILER(cuptiPCSamplingDisable, disable);
    }

    void start(std::int64_t expectedNs)
    {
        std::vector<std::uint32_t> indices = readReasons();
        cuptisOwn_.makeRoom(indices.size());
        handed_.makeRoom(indices.size());
        std::array<CUpti_PCSamplingConfigurationInfo, 6> settings{
            {{.attributeType = CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SAMPLING_PERIOD,
              .attributeData = {.samplingPeriodData = {periodFor(expectedNs)}}},
             {.attributeType = CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_STALL_REASON,
              .attributeData = {.stallReasonData = {indices.size(), indices.data()}}},
             {.attributeType = CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_SAMPLING_DATA_BUFFER,
              .attributeData = {.samplingDataBufferData = {&cuptisOwn_.data}}},
             {.attributeType = CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_COLLECTION_MODE,
              .attributeData = {.collectionModeData = {CUPTI_PC_SAMPLING_COLLECTION_MODE_CONTINUOUS}}},
             {.attributeType = CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_ENABLE_START_STOP_CONTROL,
              .attributeData = {.enableStartStopControlData = {1}}},
             {.attributeType = CUPTI_PC_SAMPLING_CONFIGURATION_ATTR_TYPE_HARDWARE_BUFFER_SIZE,
              .attributeData = {.hardwareBufferSizeData = {hardwareBufferBytes}}}}};
        CUpti_PCSamplingConfigurationInfoParams config{.size = CUpti_PCSamplingConfigurationInfoParamsSize,
                                                       .ctx = context_,
                                                       .numAttributes = settings.size(),
                                                       .pPCSamplingConfigurationInfo = settings.data()};
        WARPLINE_PROFILER(cuptiPCSamplingSetConfigurationAttribute, config);
        CUpti_PCSamplingStartParams go{.size = CUpti_PCSamplingStartParamsSize, .ctx = context_};
        WARPLINE_PROFILER(cuptiPCSamplingStart, go);
    }

    void finish(wire::Measurements& found) override
    {
        CUpti_PCSamplingStopParams stop{.size = CUpti_PCSamplingStopParamsSize, .ctx = context_};
        WARPLINE_PROFILER(cuptiPCSamplingStop, stop);
        FunctionIds functions;
        std::vector<wire::InstructionSamples> samples;
        do {
            CUpti_PCSamplingGetDataParams get{
                .size = CUpti_PCSamplingGetDataParamsSize, .ctx = context_, .pcSamplingData = &handed_.data};
            WARPLINE_PROFILER(cuptiPCSamplingGetData, get);
            for (const CUpti_PCSamplingPCData& place : std::span(handed_.places).first(handed_.data.totalNumPcs)) {
                for (const auto& [index, count] : std::span(place.stallReason, place.stallReasonCount)) {
                    if (const auto reason = reasons_.find(index); reason != reasons_.end()) {
                        samples.push_back({functions.of(place.cubinCrc, place.functionName),
                                           static_cast<std::int64_t>(place.pcOffset), intern(reason->second), count});
                    }
                }
            }
        } while (handed_.data.totalNumPcs > 0 && handed_.data.remainingNumPcs > 0);
        found.samples = internArray(samples);
    }

private:
    /// Returns the indices of all, and keeps the names of those that each sample has exactly one of.
    std::vector<std::uint32_t> readReasons()
    {
        std::size_t count = 0;
        CUpti_PCSamplingGetNumStallReasonsParams number{
            .size = CUpti_PCSamplingGetNumStallReasonsParamsSize, .ctx = context_, .numStallReasons = &count};
        WARPLINE_PROFILER(cuptiPCSamplingGetNumStallReasons, number);
        std::vector<std::uint32_t> indices(count);
        std::vector<std::array<char, CUPTI_STALL_REASON_STRING_SIZE>> names(count);
        std::vector<char*> pointers;
        std::ranges::transform(names, std::back_inserter(pointers), [](auto& name) { return name.data(); });
        CUpti_PCSamplingGetStallReasonsParams list{.size = CUpti_PCSamplingGetStallReasonsParamsSize,
                                                   .ctx = context_,
                                                   .numStallReasons = count,
                                                   .stallReasonIndex = indices.data(),
                                                   .stallReasons = pointers.data()};
        WARPLINE_PROFILER(cuptiPCSamplingGetStallReasons, list);
        for (std::size_t position = 0; position < count; ++position) {
            const std::string_view name = pointers[position];
            if (name.starts_with(stallPrefix) && !name.ends_with("_not_issued")) {
                reasons_[indices[position]] = name.substr(stallPrefix.size());
            }
        }
        return indices;
    }

    CUcontext context_;
    std::map<std::uint32_t, std::string> reasons_;
    Batch cuptisOwn_;
    Batch handed_;
};

} // namespace

std::unique_ptr<Instrument> sampleInstructions(CUcontext context, std::int64_t expectedNs)
{
    auto sampler = std::make_unique<Sampler>(context);
    sampler->start(expectedNs);
    return sampler;
}

} // namespace warpline::collect::cuda
