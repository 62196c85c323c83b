#include "model/analysis/occupancy_tables.h"

#include "devicedb/time_model.h"
#include "model/analysis/device_lookup.h"
#include "model/core/language.h"
#include "model/core/units.h"

#include <cmath>
#include <fmt/core.h>

namespace warpline {
namespace {

Cell known(std::int64_t value)
{
    return value != 0 ? Cell(value) : Cell();
}

Cell known(double value)
{
    return value != 0 ? Cell(value) : Cell();
}

Cell known(const std::string& text)
{
    return text.empty() ? Cell() : Cell(text);
}

Cell billions(double rate)
{
    return known(static_cast<std::int64_t>(std::llround(rate * 1e9)));
}

void addSuggestion(Table& table, const Device& device, const BlockResources& block, std::int64_t items)
{
    const auto set = [&table](const char* key, Cell cell) {
        table.rows[0].cells[table.columnIndex(key)] = std::move(cell);
    };
    const std::int64_t grid = divideUp(items, block.threads);
    const Waves waves = wavesOf(device, occupancyOf(device, block), grid);
    set("grid", grid);
    set("waves", known(waves.count));
    set("tail", known(waves.tail));

    const TimeModel model(device, {.items = {items, 1, 1},
                                   .config = {{block.threads, 1, 1}, block.registers, block.sharedBytes},
                                   .sharedGrowsWithBlock = false});
    if (const auto best = model.bestConfig()) {
        set("suggested_block", best->block[0]);
        set("suggested_grid", divideUp(items, best->block[0]));
        set("suggested_occupancy", occupancyOf(device, best->resources()).ratio);
        set("predicted_time_ratio", known(model.timeRatio(*best).value_or(0)));
        table.note += "The suggestion is a prediction for a kernel that streams through its items";
        table.note += device.sms == 0 ? ", on a board of 64 SMs. " : ". ";
    }
}

} // namespace

std::optional<Error> checkQuestion(const OccupancyQuestion& question)
{
    const BlockResources& block = question.block;
    for (const auto& [flag, value, least, most] :
         std::initializer_list<std::tuple<const char*, std::int64_t, std::int64_t, std::int64_t>>{
             {"--block", block.threads, 1, 16384},
             {"--registers", block.registers, 0, 1024},
             {"--scalar-registers", block.scalarRegisters, 0, 1024},
             {"--shared", block.sharedBytes, 0, 16 << 20},
             {"--items", question.items.value_or(1), 1, std::int64_t{1} << 48U}}) {
        if (value < least || value > most) {
            const bool zeroIsUnknown = std::string_view(flag).ends_with("registers");
            return Error{fmt::format("{} takes a number from {} to {}, not {}.", flag, zeroIsUnknown ? 1 : least,
                                     formatCount(most), value)};
        }
    }
    return std::nullopt;
}

std::string whyItCannotRun(const Device& device, const BlockResources& block)
{
    const std::string start = phrase("This launch cannot run on {0}", device.name);
    switch (occupancyOf(device, block).limiter) {
    case Limiter::SharedMemory:
        return phrase("{0}: a block has at most {1} bytes of shared memory.", start,
                      formatCount(device.mostSharedBytes()));
    case Limiter::Registers:
        return block.registers > device.registersPerThread
                   ? phrase("{0}: a thread has at most {1} registers.", start, formatCount(device.registersPerThread))
                   : phrase("{0}: its warps need more registers than a block can have ({1}).", start,
                            formatCount(device.registersPerBlock));
    default:
        return phrase("{0}: a block has at most {1} threads.", start, formatCount(device.threadsPerBlock));
    }
}

Table occupancyTable(const Device& device, const OccupancyQuestion& question)
{
    const Audience withItems = question.items ? Audience::All : Audience::Programs;
    Table table{.columns = {{"device", "Device"},
                            {"blocks_per_sm", "Blocks an SM", Unit::Count},
                            {"warps_per_sm", "Warps an SM", Unit::Count},
                            {"occupancy", "Occupancy", Unit::Ratio},
                            {"limiter", "Limited by"},
                            {"maxima", "First maxima", Unit::Text, Audience::People},
                            {"first_maxima", "", Unit::Text, Audience::Programs},
                            {"grid", "Grid", Unit::Count, withItems},
                            {"waves", "Waves", Unit::Real, withItems},
                            {"tail", "Last wave full to", Unit::Ratio, withItems},
                            {"suggested_block", "Suggested block", Unit::Index, withItems},
                            {"suggested_grid", "Suggested grid", Unit::Count, withItems},
                            {"suggested_occupancy", "Its occupancy", Unit::Ratio, withItems},
                            {"predicted_time_ratio", "Its time ÷ yours", Unit::Ratio, withItems}}};
    std::vector<Cell>& cells = table.rows.emplace_back(Row{{device.name}}).cells;
    if (device.hasOccupancy()) {
        const Occupancy occupancy = occupancyOf(device, question.block);
        std::vector<std::int64_t> maxima;
        std::vector<std::string> labels;
        for (const CurvePoint& point : occupancyCurve(device, question.block, &BlockResources::threads).maxima) {
            maxima.push_back(point.value);
            labels.push_back(std::to_string(point.value));
        }
        cells.insert(cells.end(), {occupancy.blocksPerSm, occupancy.warpsPerSm, occupancy.ratio,
                                   std::string(nameOf(occupancy.limiter)), labels.empty() ? Cell() : labels, maxima});
        table.note = occupancy.blocksPerSm == 0 ? whyItCannotRun(device, question.block) + ' ' : "";
        table.note += question.block.registers == 0 ? "With no --registers, they are taken not to limit. " : "";
    } else {
        table.note = whyNoOccupancy(device);
    }
    cells.resize(table.columns.size());
    if (device.hasOccupancy() && question.items) {
        addSuggestion(table, device, question.block, *question.items);
    }
    table.note.erase(table.note.find_last_not_of(' ') + 1);
    return table;
}

Table knownDevicesTable()
{
    Table table{.columns = {{"name", "Device"},
                            {"vendor", "Vendor"},
                            {"type", "Type", Unit::Text, Audience::Programs},
                            {"based_on", "", Unit::Text, Audience::Programs},
                            {"aliases", "", Unit::Text, Audience::Programs},
                            {"compute_capability", "CC"},
                            {"sms", "SMs", Unit::Count},
                            {"warp_size", "Warp", Unit::Count},
                            {"threads_per_sm", "Threads/SM", Unit::Count},
                            {"blocks_per_sm", "Blocks/SM", Unit::Count},
                            {"registers_per_sm", "", Unit::Count, Audience::Programs},
                            {"shared_bytes_per_sm", "Shared/SM", Unit::Bytes},
                            {"memory_bytes_per_second", "", Unit::BytesPerSecond, Audience::Programs},
                            {"memory", "GB/s", Unit::Count, Audience::People},
                            {"fp32_flops", "", Unit::Count, Audience::Programs},
                            {"fp64_flops", "", Unit::Count, Audience::Programs},
                            {"fp32", "FP32 GFLOP/s", Unit::Count, Audience::People},
                            {"fp64", "FP64 GFLOP/s", Unit::Count, Audience::People}}};
    const auto rounded = [](double rate) { return known(static_cast<std::int64_t>(std::llround(rate))); };
    for (const Device& device : deviceDatabase().devices()) {
        table.rows.push_back(
            {{device.name, known(device.vendor), device.type, known(device.basedOn), device.aliases,
              known(device.computeCapability), known(device.sms), known(device.warpSize), known(device.threadsPerSm),
              known(device.blocksPerSm), known(device.registersPerSm), known(device.sharedBytesPerSm),
              billions(device.memoryGbPerS), rounded(device.memoryGbPerS), billions(device.fp32Gflops),
              billions(device.fp64Gflops), rounded(device.fp32Gflops), rounded(device.fp64Gflops)}});
    }
    return table;
}

Table figuresTable(const Device& device)
{
    Table table{.columns = {{"key", "Figure"}, {"value", "Value"}, {"source", "Source"}}};
    for (const Figure& figure : allFigures()) {
        if (const auto source = device.sources.find(figure.key); source != device.sources.end()) {
            const Cell value = std::visit([&device](auto member) { return Cell(device.*member); }, figure.member);
            table.rows.push_back({{source->first, value, source->second}});
        }
    }
    return table;
}

} // namespace warpline
