#include "model/capture/record_options.h"

#include <charconv>
#include <deque>
#include <fmt/core.h>

namespace warpline {
namespace {

/// Everything goes as a list of texts. `carry` writes a member there, or reads it back.
template <typename Options, typename Carry>
void forEachMember(Options& options, const Carry& carry)
{
    const auto all = [&carry](auto&... members) { (carry(members), ...); };
    all(options.command, options.output, options.force, options.delayNs, options.durationNs, options.range,
        options.traceMap, options.collectors, options.preload, options.allCalls, options.callStacks, options.ownGroup,
        options.variables, options.backlogBytes, options.sampler, options.samplePeriodNs, options.sampledStackBytes,
        options.isProfile, options.filter, options.folder, options.mustEnterFolder, options.partsFolder,
        options.countedLaunches, options.countedKernels, options.countsWarps);
    auto& probes = options.probes;
    all(probes.countsLoops, probes.loopFunctions, probes.tracesMemory, probes.memoryFunctions, probes.installedModules,
        probes.traceLimitBytes, probes.scriptPath, probes.script, probes.scriptArguments);
}

template <typename Value>
void put(std::string& hex, const Value& value)
{
    if constexpr (std::is_convertible_v<Value, std::string>) {
        for (const unsigned char byte : std::string(value) + '\0') {
            hex += fmt::format("{:02x}", byte);
        }
    } else if constexpr (requires { value.size(); }) {
        put(hex, value.size());
        for (const auto& element : value) {
            put(hex, element);
        }
    } else if constexpr (requires { value.first; }) {
        put(hex, value.first);
        put(hex, value.second);
    } else if constexpr (requires { value.has_value(); }) {
        put(hex, value.value_or(-1));
    } else {
        put(hex, std::to_string(static_cast<std::int64_t>(value)));
    }
}

/// Throws std::logic_error where the texts run out or are no numbers.
template <typename Value>
void take(std::deque<std::string>& texts, Value& value)
{
    if constexpr (requires { value.first; }) {
        take(texts, value.first);
        take(texts, value.second);
    } else {
        const std::string text = texts.at(0);
        texts.pop_front();
        if constexpr (std::is_convertible_v<std::string, Value>) {
            value = text;
        } else if constexpr (requires { value.size(); }) {
            for (auto count = std::stoll(text); count > 0; --count) {
                take(texts, value.emplace_back());
            }
        } else if constexpr (requires { value.has_value(); }) {
            value = text.starts_with('-') ? Value() : std::stoll(text);
        } else {
            value = static_cast<Value>(std::stoll(text));
        }
    }
}

} // namespace

std::string encodeOptions(const RecordOptions& options)
{
    std::string hex;
    forEachMember(options, [&hex](const auto& member) { put(hex, member); });
    return hex;
}

std::optional<RecordOptions> decodeOptions(std::string_view hex)
{
    std::deque<std::string> texts(1);
    for (; hex.size() >= 2; hex.remove_prefix(2)) {
        unsigned char byte = 0;
        std::from_chars(hex.begin(), hex.begin() + 2, byte, 16);
        byte == 0 ? static_cast<void>(texts.emplace_back()) : texts.back().push_back(static_cast<char>(byte));
    }
    try {
        RecordOptions options;
        forEachMember(options, [&texts](auto& member) { take(texts, member); });
        return options;
    } catch (const std::logic_error&) {
        return std::nullopt;
    }
}

} // namespace warpline
