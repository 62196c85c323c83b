// Runs the reader that WARPLINE_READER names. scripts/fuzz runs each from its own seeds, and any other name imports.
#include "devicedb/device_file.h"
#include "model/binary/binary.h"
#include "model/capture/event_filter.h"
#include "model/capture/probes/probe_run.h"
#include "model/design/trace_map_json.h"
#include "model/formats/common/scratch_file.h"
#include "model/formats/common/stage_file.h"
#include "model/formats/import.h"
#include "model/generator/project.h"
#include "model/kernels/kernel_traits.h"
#include "model/kernels/sass_listing.h"
#include "model/memory/topology.h"
#include "model/prediction/language/model.h"
#include "model/prediction/scaling/measurements.h"
#include "model/prediction/scheduling/tasks.h"
#include "model/rewriting/image.h"
#include "tests/fuzz/readers.h"

#include <cstdlib>

namespace warpline::fuzz {
namespace {

void require(bool holds, const std::string& complaint)
{
    if (!holds) {
        std::fputs(complaint.c_str(), stderr);
        std::abort();
    }
}

template <void (*read)(const Path&)>
void fromFile(std::string_view bytes)
{
    formats::ScratchFile file(formats::ScratchFile::temporaryStem());
    file.append(bytes);
    read(file.path());
}

void import(const Path& path)
{
    // Only the input may be blamed: what an importer accepts, the recording must take.
    if (const auto imported = openImported(path); !imported) {
        require(imported.error().message.starts_with(path.string()), imported.error().message);
    }
}

void stage(const Path& path)
{
    try {
        formats::Staging staging(path);
        formats::stageFile({.path = path, .onRead = [](std::int64_t) {}}, staging, path);
    } catch (const formats::FormatError& error) {
        require(*error.what() != '\0', "a file is refused without a reason");
    }
}

/// An empty recording takes twenty times as long to make as an input does to read, so only some go that far.
void foreignFile(std::string_view bytes)
{
    (std::hash<std::string_view>()(bytes) % 8 == 0 ? fromFile<import> : fromFile<stage>)(bytes);
}

void traceMap(std::string_view text)
{
    if (const auto map = parseTraceMap(text)) {
        require(static_cast<bool>(parseTraceMap(toJson(*map))), "a map that was written cannot be read");
    }
}

/// As if it lay beside the bodies of the examples.
void umlModel(std::string_view text)
{
    if (const auto model = uml::Xmi::parse({std::string(text)}, "bodies/model.uml")) {
        std::ignore = generator::generate(*model, "project");
    }
}

void devices(const Path& path)
{
    std::vector<std::string> problems;
    readDeviceFile(path, problems);
}

void hardware(const Path& path)
{
    if (const auto machine = prediction::Hardware::read(path)) {
        const char* text = "local a = array{99} parallel(2, function() loop(0, 98, function(i) read(a, i) end) "
                           "allreduce(9e5) end) upload(9) launch{bytes = 9}";
        std::ignore = prediction::predict({"model.lua", text}, *machine, {}, [](const std::string&) {});
    }
}

void performanceModel(std::string_view text)
{
    static const auto machine = prediction::Hardware::generic();
    std::ignore = prediction::predict({"model.lua", std::string(text)}, machine, {}, [](const std::string&) {});
}

void tasks(const Path& path)
{
    if (const auto all = scheduling::readTasks(path, 8)) {
        require(scheduling::lowerBoundNs(*all, 8) >= 0, "a negative bound");
        std::ignore = scheduling::readEarlier(path, *all);
    }
}

void measurements(const Path& path)
{
    if (const auto table = scaling::readTables({&path, 1}); table && table->parameters.size() < 2) {
        std::ignore = scaling::scalingTable(*table, {}, {});
    }
}

void filter(std::string_view text)
{
    if (const auto parsed = EventFilter::parse(text, "filter")) {
        const auto again = EventFilter::parse(parsed->text(), "filter");
        require(again && again->keeps("clFinish") == parsed->keeps("clFinish"), "a filter changes when it is written");
    }
}

void sass(std::string_view text)
{
    for (const auto& [name, function] : readSassListing(text)) {
        for (const SassInstruction& one : function) {
            require(one.target.value_or(0) < function.size() && one.mnemonic().starts_with(one.opcode()), one.text);
        }
    }
}

void kernel(std::string_view text)
{
    scanKernel(text, "axpy");
    constParameters(text);
}

void topology(std::string_view text)
{
    if (const auto machine = Topology::read(std::string(text))) {
        placeInOrder(*machine, 4);
    }
}

void binary(const Path& path)
{
    const auto opened = Binary::open(path);
    for (std::size_t number = 0; opened && number < (*opened)->functionCount(); ++number) {
        (*opened)->function(number);
    }
}

void probeFiles(const Path& path)
{
    if (const auto image = ImageFile::read(path)) {
        std::ignore = std::tuple(image->module(), image->originOf(4200), Manifest::decode(image->manifest()));
    }
    if (const auto block = ThreadBlock::open(path)) {
        std::ranges::for_each(block->log(), [](const ThreadBlock::Entry& entry) { std::ignore = entry.text(); });
    }
}

const std::map<std::string_view, void (*)(std::string_view)> readers{{"spool", spool},
                                                                     {"recording", recording},
                                                                     {"trace-map", traceMap},
                                                                     {"uml", umlModel},
                                                                     {"devices", fromFile<devices>},
                                                                     {"hardware", fromFile<hardware>},
                                                                     {"model", performanceModel},
                                                                     {"tasks", fromFile<tasks>},
                                                                     {"measurements", fromFile<measurements>},
                                                                     {"filter", filter},
                                                                     {"sass", sass},
                                                                     {"kernel", kernel},
                                                                     {"topology", topology},
                                                                     {"binary", fromFile<binary>},
                                                                     {"probes", fromFile<probeFiles>}};

} // namespace
} // namespace warpline::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size)
{
    using namespace warpline::fuzz;
    const char* name = std::getenv("WARPLINE_READER");
    const auto found = readers.find(name != nullptr ? name : "");
    (found != readers.end() ? found->second : foreignFile)({bytes, size});
    return 0;
}
