// Reads the logs of NVIDIA's first profiler, for CUDA and OpenCL: CSV, or lines of "key=[ value ]".
#include "model/core/text_file.h"
#include "model/formats/common/decimal.h"
#include "model/formats/common/importer.h"
#include "model/formats/common/vocabulary.h"

#include <algorithm>

namespace warpline::formats {
namespace {

constexpr Scale inMicroseconds{3};

class ComputeLog {
public:
    ComputeLog(CsvReader& table, Staging& staging)
        : table_(table), staging_(staging), process_(staging.process(unknown))
    {}

    void read()
    {
        StagedInput& input = staging_.input();
        input.holdsKernels = input.holdsTransfers = true;
        input.hasClock = table_.columns().has("gpustarttimestamp|timestamp");
        while (table_.next()) {
            readRemarks();
            readValues();
            text("method").empty() || !values_.contains("gputime") ? staging_.lose(loss::malformed) : addRow();
        }
    }

private:
    /// "# OPENCL_DEVICE 0 Tesla T10 Processor"
    void readRemarks()
    {
        constexpr std::string_view mark = "_DEVICE ";
        for (; remarksRead_ < table_.remarks().size(); ++remarksRead_) {
            std::string_view remark = table_.remarks()[remarksRead_];
            if (const std::size_t at = remark.find(mark); at != std::string_view::npos) {
                const char* api = remark.find("OPENCL") != std::string_view::npos ? "opencl" : "cuda";
                remark = remark.substr(0, remark.find_last_not_of(",;\t\" ") + 1).substr(at + mark.size() - 1);
                remark = trimmed(remark);
                const std::size_t blank = std::min(remark.find(' '), remark.size());
                device_ = staging_.device(scaledDecimal(remark.substr(0, blank)).value_or(0));
                std::string_view name = trimmed(remark.substr(blank));
                name.remove_suffix(name.ends_with(" Processor") ? std::strlen(" Processor") : 0);
                staging_.devices[device_].features = {{"name", std::string(name)}, {"api", api}, {"type", "gpu"}};
            }
        }
    }

    void readValues()
    {
        values_.clear();
        std::string_view line = table_.line();
        if (line.find("=[") == std::string_view::npos) {
            for (std::size_t column = 0; column < std::min(table_.columns().keys().size(), table_.cells().size());
                 ++column) {
                values_[table_.columns().keys()[column]] = table_.text(column);
            }
            return;
        }
        for (std::size_t open = line.find("=["); open != std::string_view::npos; open = line.find("=[")) {
            const std::size_t close =
                std::min({line.find("] ", open), std::max(line.rfind(']'), open + 2), line.size()});
            const std::string key = plainKey(line.substr(0, open));
            std::string_view value = trimmed(line.substr(open + 2, close - open - 2));
            values_[key] = value;
            // "gridsize=[ 4, 1, 1 ]"
            for (const char axis : std::string_view(key.ends_with("size") ? "xyz" : "")) {
                values_[key + axis] = trimmed(value.substr(0, value.find(',')));
                value.remove_prefix(std::min(value.find(','), value.size() - 1) + 1);
            }
            line.remove_prefix(std::min(close + 1, line.size()));
        }
    }

    [[nodiscard]] std::string_view text(const std::string& key) const
    {
        const auto found = values_.find(key);
        return found != values_.end() ? found->second : std::string_view();
    }

    /// CUDA's and OpenCL's logs have other words for the same.
    std::int64_t number(const std::string& cuda, const std::string& openCl = {})
    {
        return table_.numberIn(text(values_.contains(cuda) ? cuda : openCl));
    }

    std::array<std::int64_t, 3> sides(const std::string& cuda, const std::string& openCl)
    {
        const std::int64_t x = number(cuda + 'x', openCl + 'x');
        const auto further = [&](char axis) {
            return x > 0 ? std::max<std::int64_t>(number(cuda + axis, openCl + axis), 1) : unknown;
        };
        return {x, further('y'), further('z')};
    }

    void addRow()
    {
        const std::string_view method = text("method");
        StagedEvent event{.durationNs = table_.numberIn(text("gputime"), inMicroseconds),
                          .track = staging_.stream(process_, device_, number("streamid"))};
        event.startNs = table_.columns().has("gpustarttimestamp")
                            ? hexadecimal(text("gpustarttimestamp")).value_or(unknown)
                            : table_.numberIn(text("timestamp"), inMicroseconds);
        if (method.starts_with("memcpy") || method.starts_with("memcopy")) {
            constexpr std::array directions{Direction::HostToDevice, Direction::DeviceToHost};
            const std::int64_t direction = number("memtransferdir");
            const std::int64_t memory = number("memtransferhostmemtype");
            event.role = Role::Transfer;
            event.amount = number("memtransfersize");
            event.direction = directionIn(method);
            if (event.direction == Direction::Unknown && (direction == 0 || direction == 1)) {
                event.direction = directions.at(direction);
            }
            event.hostMemory = memory == 0   ? HostMemory::Pageable
                               : memory == 1 ? HostMemory::Pinned
                                             : HostMemory::Unknown;
        } else if (method.starts_with("memset")) {
            event.role = Role::Operation;
            event.operation = OperationKind::Fill;
            event.name = staging_.name(method);
        } else {
            StagedShape shape{{.block = sides("threadblocksize", "workgroupsize"),
                               .registers = number("regperthread", "regperworkitem"),
                               .sharedBytes = staticPlusDynamic(number("stasmemperblock", "stapmemperworkgroup"),
                                                                number("dynsmemperblock"))}};
            shape.sharedBytes = shape.sharedBytes != unknown ? shape.sharedBytes : number("stasmemperworkgroup");
            shape.setGrid(sides("gridsize", "ndrangesize")); // OpenCL's log counts work-groups too.
            event.role = Role::Launch;
            event.detail = staging_.shape(staging_.name(method), shape);
        }
        staging_.add(event);
    }

    CsvReader& table_;
    Staging& staging_;
    Index process_;
    Index device_ = 0;
    std::size_t remarksRead_ = 0;
    std::map<std::string, std::string_view> values_;
};

} // namespace

const Importer computeProfileImporter{
    .name = "Compute Visual Profiler log",
    .read = [](const Source& source, Staging& staging) { ComputeLog(*source.table, staging).read(); },
    .hasColumns = [](const Columns& columns) { return columns.has("method") && columns.has("gputime"); }};

} // namespace warpline::formats
