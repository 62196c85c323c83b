#include "model/formats/common/stage_file.h"

#include "model/core/command_line.h"
#include "model/core/progress.h"
#include "model/formats/import.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::formats {
namespace {

// The first that knows a file reads it.
const std::array importers{&otf2Importer, &cubeImporter,      &rocprofJsonImporter,   &chromeImporter,
                           &nsysImporter, &nvprofImporter,    &rocpdImporter,         &rocprofCsvImporter,
                           &ncuImporter,  &nvprofCsvImporter, &computeProfileImporter};

constexpr std::size_t applicationIdAt = 68;

template <typename Recogniser, typename Sample>
const Importer* importerFor(Recogniser Importer::* recogniser, const Sample& sample)
{
    const auto* found = std::ranges::find_if(
        importers, [&](const Importer* one) { return one->*recogniser != nullptr && (one->*recogniser)(sample); });
    return found != importers.end() ? *found : nullptr;
}

void refuseClosedFormats(const Source& source)
{
    const std::string_view head = source.head;
    const std::string extension = source.path.extension();
    const std::string file = quoteArgument(source.path.string());
    const auto named = [&source](const char* suffix) {
        return quoteArgument(Path(source.path).replace_extension(suffix).string());
    };
    if (head.starts_with("NVIDIA Tegra Profiler") || extension == ".nsys-rep" || extension == ".qdrep") {
        throw FormatError(fmt::format("is in the closed format of Nsight Systems. Convert it, and import the result: "
                                      "nsys export --type sqlite -o {} {}",
                                      named(".sqlite"), file));
    }
    if (head.starts_with(std::string_view("NVR\0", 4)) || head.starts_with(std::string_view("NVP\0", 4)) ||
        extension == ".ncu-rep" || extension == ".nsight-cuprof-report") {
        throw FormatError(fmt::format("is in the closed format of Nsight Compute. Convert it, and import the result: "
                                      "ncu --import {} --csv --page raw > {}",
                                      file, named(".csv")));
    }
}

void runImporter(const Importer& importer, const Source& source, Staging& staging)
{
    if (source.isOnlyRecognised) {
        return;
    }
    staging.beginInput(source.path.filename(), std::string(importer.name));
    importer.read(source, staging);
    if (source.table != nullptr) {
        source.table->conclude(staging);
    }
    staging.endInput();
}

void stageDatabase(Source source, Staging& staging, const Path& scratchStem)
{
    std::optional<ScratchFile> plain;
    if (const auto bytes = source.open(); bytes->isPacked()) {
        plain.emplace(scratchStem);
        for (std::string_view part = bytes->next(); !part.empty(); part = bytes->next()) {
            plain->append(part);
        }
        if (bytes->isBroken()) {
            throw FormatError("is packed data that is cut short or damaged. Copy it again.");
        }
    }
    const Path path = plain ? plain->path() : source.path;
    if (std::error_code none; std::filesystem::file_size(path.string() + "-wal", none) > 0 && !none) {
        throw FormatError(
            "is still being written, or was not closed: it has a -wal file. Open and close it once with sqlite3.");
    }
    try {
        ForeignDatabase database(path);
        const Importer* importer = importerFor(&Importer::hasTables, database);
        if (importer == nullptr) {
            throw FormatError("is an SQLite database of another program. " + std::string(knownFormats));
        }
        // Rows take about this much each, which is near enough for a progress bar.
        constexpr std::int64_t bytesPerRow = 80;
        database.onRows = [&](std::int64_t rows) { plain ? void() : source.onRead(rows * bytesPerRow); };
        source.database = &database;
        runImporter(*importer, source, staging);
    } catch (const DatabaseError& error) {
        throwIfCancelled();
        throw FormatError(fmt::format("is a database that is damaged or cut short ({}). Copy it again.", error.what()));
    }
}

} // namespace

bool isRecording(std::string_view head)
{
    return head.starts_with(sqliteMark) && head.size() > applicationIdAt &&
           head.substr(applicationIdAt).starts_with("WARL");
}

void stageFile(Source source, Staging& staging, const Path& scratchStem)
{
    const auto bytes = source.open();
    source.head = bytes->next();
    if (source.head.empty()) {
        throw FormatError(bytes->isBroken() ? "is packed data that is cut short or damaged. Copy it again."
                                            : "is empty.");
    }
    if (isRecording(source.head)) {
        throw FormatError(bytes->isPacked() ? "is a packed Warpline recording. Unpack it first."
                                            : "is a Warpline recording already. To merge it with other tools' files, "
                                              "export it --as chrome and import that.");
    }
    if (source.head.starts_with(sqliteMark)) {
        stageDatabase(source, staging, scratchStem);
    } else if (const Importer* importer = importerFor(&Importer::hasHead, std::string_view(source.head))) {
        runImporter(*importer, source, staging);
    } else {
        refuseClosedFormats(source);
        CsvReader table(source.open(),
                        [](const Columns& columns) { return importerFor(&Importer::hasColumns, columns) != nullptr; });
        if (!table.hasHeader()) {
            throw FormatError("is not a Warpline recording, nor in another known format. " + std::string(knownFormats));
        }
        source.table = &table;
        runImporter(*importerFor(&Importer::hasColumns, table.columns()), source, staging);
    }
}

} // namespace warpline::formats
