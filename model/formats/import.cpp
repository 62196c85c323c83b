#include "model/formats/import.h"

#include "model/core/progress.h"
#include "model/formats/common/import_writer.h"
#include "model/formats/common/stage_file.h"
#include "model/recording/schema.h"

#include <algorithm>
#include <fmt/core.h>
#include <fstream>
#include <sys/stat.h>

namespace warpline {
namespace formats {
namespace {

constexpr double shareOfReading = 0.6;

std::int64_t sizeOfInput(const Path& path)
{
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        throw FormatError(fmt::format("cannot be opened: {}.", systemError()));
    }
    if (!S_ISREG(status.st_mode)) {
        throw FormatError(S_ISDIR(status.st_mode)
                              ? "is a folder that has no single .otf2 or .cubex file. Name the files in it."
                              : "is not a regular file. Save its content as one.");
    }
    return status.st_size;
}

void showShare(double share)
{
    constexpr double steps = 1000;
    reportProgress(static_cast<std::int64_t>(share * steps), static_cast<std::int64_t>(steps));
}

/// Into the file, which stays where it is.
Result<> importInto(std::span<const Path> inputs, const ScratchFile& draft, const Path& stem,
                    const std::optional<TraceMapFile>& traceMap)
{
    Staging staging(stem);
    std::set<Path> seen;
    for (double done = 0; const Path& input : inputs) {
        const Path path = fileOfInput(input);
        try {
            const auto size = static_cast<double>(sizeOfInput(path));
            if (std::error_code absent; std::filesystem::equivalent(path, stem, absent)) {
                throw FormatError("is the output too. Choose another name for that.");
            }
            if (!seen.insert(std::filesystem::canonical(path)).second) {
                throw FormatError("is named twice, and would count twice.");
            }
            const auto onRead = [&](std::int64_t bytes) {
                showShare(shareOfReading * (done + std::min(static_cast<double>(bytes) / (size + 1), 1.0)) /
                          static_cast<double>(inputs.size()));
            };
            stageFile({.path = path, .onRead = onRead}, staging, stem);
        } catch (const FormatError& error) {
            return Error{fmt::format("{} {}", path.string(), error.what())};
        }
        ++done;
    }
    Database database(draft.path().string(), Database::Mode::Change);
    writeImport(staging, database, [](double share) { showShare(shareOfReading + ((1 - shareOfReading) * share)); });
    if (traceMap) {
        storeTraceMap(database, *traceMap, MapOrigin::File);
        if (traceMap->isStale) {
            Catalogue(database).addWarning(traceMap->staleWarning());
        }
    }
    database.execute("COMMIT");
    return {};
}

template <typename Value>
Result<Value> catchingFailures(const Path& output, const std::function<Result<Value>()>& work)
{
    try {
        return work();
    } catch (const std::system_error& error) {
        return Error{std::string(error.what()) + '.'};
    } catch (const std::runtime_error& error) { // The database's, or a cancellation.
        return Error{fmt::format("cannot write {}: {}.", output.string(), error.what())};
    }
}

} // namespace

} // namespace formats

Path fileOfInput(const Path& folder)
{
    std::error_code error;
    for (const char* extension : {".otf2", ".cubex"}) {
        std::vector<Path> found;
        for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
            found.insert(found.end(), entry.path().extension() == extension ? 1 : 0, entry.path());
        }
        if (found.size() == 1) {
            return found.front();
        }
    }
    return folder;
}

Result<> importFiles(std::span<const Path> inputs, const Path& output, const std::optional<TraceMapFile>& traceMap)
{
    return formats::catchingFailures<std::monostate>(output, [&] {
        formats::ScratchFile draft(output, false);
        const Result<> imported = formats::importInto(inputs, draft, output, traceMap);
        if (imported) {
            draft.moveTo(output);
        }
        return imported;
    });
}

Result<> importStaged(const Path& output, const std::function<void(formats::Staging&)>& stage)
{
    return formats::catchingFailures<std::monostate>(output, [&] {
        formats::ScratchFile draft(output, false);
        {
            formats::Staging staging(output);
            stage(staging);
            Database database(draft.path().string(), Database::Mode::Change);
            writeImport(staging, database, formats::showShare);
            database.execute("COMMIT");
        }
        draft.moveTo(output);
        return Result<>();
    });
}

bool needsImport(const Path& path)
{
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        return fileOfInput(path) != path;
    }
    std::array<char, 100> head{};
    if (!std::filesystem::is_regular_file(path, error)) {
        return false;
    }
    std::ifstream file(path, std::ios::binary);
    const std::string_view start(head.data(), static_cast<std::size_t>(file.read(head.data(), head.size()).gcount()));
    const bool mayBeCutRecording =
        start.size() < head.size() && formats::sqliteMark.starts_with(start.substr(0, formats::sqliteMark.size()));
    return !mayBeCutRecording && !formats::isRecording(start);
}

Result<> checkFormat(const Path& path)
{
    const Path stem = formats::ScratchFile::temporaryStem();
    try {
        formats::Staging unused(stem);
        formats::stageFile({.path = fileOfInput(path), .isOnlyRecognised = true}, unused, stem);
        return {};
    } catch (const formats::FormatError& error) {
        return Error{fmt::format("{} {}", path.string(), error.what())};
    }
}

Result<std::vector<Recording>> openImported(const Path& path, std::size_t connections)
{
    const Path stem = formats::ScratchFile::temporaryStem();
    return formats::catchingFailures<std::vector<Recording>>(stem, [&]() -> Result<std::vector<Recording>> {
        const formats::ScratchFile draft(stem);
        if (const auto imported = formats::importInto({&path, 1}, draft, stem, std::nullopt); !imported) {
            return imported.error();
        }
        std::vector<Recording> opened;
        while (opened.size() < connections) {
            auto recording = Recording::open(draft.path());
            if (!recording) {
                return recording.error();
            }
            opened.push_back(std::move(*recording));
        }
        return opened;
    });
}

} // namespace warpline
