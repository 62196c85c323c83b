// Reads a Chrome trace: an array of events, an object that has one, or one event on each line.
#include "model/formats/chrome/chrome_events.h"
#include "model/formats/common/decimal.h"
#include "model/formats/common/importer.h"
#include "model/formats/import.h"

#include <fmt/core.h>

namespace warpline::formats {
namespace {

void readKinetoDevices(JsonStream& stream, Staging& staging)
{
    constexpr std::array<std::string_view, 8> paths{"id",       "computeMajor|major",         "computeMinor|minor",
                                                    "name",     "numSms|multiProcessorCount", "totalGlobalMem",
                                                    "warpSize", "maxThreadsPerBlock"};
    constexpr std::array features{"name", "compute_units", "memory_bytes", "warp_size", "threads_per_block"};
    forEachRecordOfValue(stream, paths, [&](const JsonRecord& record) {
        auto& own = staging.devices[staging.device(record.number(0))].features;
        for (std::size_t index = 0; index < features.size(); ++index) {
            if (record.has(3 + index)) {
                own[features.at(index)] = record.text(3 + index);
            }
        }
        // ROCm fills in a major and a minor too, which are no compute capability.
        const std::string_view name = record.text(3);
        const bool isAmd =
            record.number(6) == 64 || name.starts_with("AMD") || name.find("Radeon") != std::string_view::npos;
        own["type"] = "gpu";
        own["api"] = isAmd ? "hip" : "cuda";
        if (!isAmd && record.has(1)) {
            own["compute_capability"] = fmt::format("{}.{}", record.text(1), record.text(2));
        }
    });
}

class TraceReader {
public:
    TraceReader(const Source& source, Staging& staging) : staging_(staging), stream_(source.open()), events_(staging)
    {
        stream_.skipBytes(startOfJson(source.head));
    }

    void read(std::string_view json)
    {
        const std::string_view firstLine = json.substr(0, json.find('\n'));
        const bool isByLines = json.starts_with('{') && firstLine.find("\"ph\"") != std::string_view::npos &&
                               firstLine.find("\"traceEvents\"") == std::string_view::npos;
        bool endsEarly = false;
        if (isByLines || stream_.accept('[')) {
            readEvents(); // The format lets the closing bracket be missing.
        } else if (stream_.accept('{')) {
            while (const auto key = stream_.nextKey()) {
                readMember(*key);
            }
            endsEarly = stream_.hasEnded();
        }
        if (!hasEvents_) {
            throw FormatError(endsEarly ? "is JSON that is cut short before its events. Copy it again."
                                        : "is JSON, and has no \"traceEvents\". " + std::string(knownFormats));
        }
        if (staging_.input().events == 0 && staging_.input().losses[loss::malformed] > 0) {
            throw FormatError("is JSON, and has no event of a Chrome trace. " + std::string(knownFormats));
        }
        if (stream_.hasMore()) {
            staging_.input().isComplete = false;
            staging_.warn("goes on after its trace has ended, and the rest was not read.");
        } else if (stream_.isCut() || endsEarly) {
            staging_.input().isComplete = false;
            staging_.lose(loss::malformed, stream_.isCut() ? 1 : 0);
            staging_.warn("is cut short, or has a stray quote or bracket. The events before that were read.");
        }
        events_.finish(rank_, host_);
    }

private:
    void readEvents()
    {
        hasEvents_ = true;
        staging_.lose(loss::malformed, forEachRecord(stream_, ChromeEvents::paths(),
                                                     [this](const JsonRecord& event) { events_.add(event); }));
    }

    void readMember(const std::string& key)
    {
        if (key == "traceEvents" && stream_.accept('[')) {
            readEvents();
        } else if (key == "deviceProperties" || key == "computeProperties") {
            events_.markAsKineto();
            readKinetoDevices(stream_, staging_);
        } else if (key == "distributedInfo") {
            events_.markAsKineto();
            forEachRecordOfValue(stream_, std::array{std::string_view("rank")},
                                 [this](const JsonRecord& info) { rank_ = info.number(0); });
        } else if (key == "baseTimeNanoseconds") {
            staging_.input().clockNs = scaledDecimal(stream_.value()).value_or(0);
        } else if (key == "host_name") {
            host_ = stream_.value();
            std::erase(host_, '"');
        } else {
            stream_.skipValue();
        }
    }

    Staging& staging_;
    JsonStream stream_;
    ChromeEvents events_;
    bool hasEvents_ = false;
    std::int64_t rank_ = unknown;
    std::string host_;
};

void readChrome(const Source& source, Staging& staging)
{
    TraceReader(source, staging).read(std::string_view(source.head).substr(startOfJson(source.head)));
}

bool isChrome(std::string_view head)
{
    const std::size_t start = startOfJson(head);
    const bool isFirst = start == head.find_first_not_of(" \t\r\n");
    return start != std::string_view::npos && (isFirst || head.find("\"ph\"") != std::string_view::npos ||
                                               head.find("\"traceEvents\"") != std::string_view::npos);
}

} // namespace

const Importer chromeImporter{.name = "Chrome trace", .read = readChrome, .hasHead = isChrome};

} // namespace warpline::formats
