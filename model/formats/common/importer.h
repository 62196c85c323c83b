// What an importer declares, and the file as it gets it.
#pragma once

#include "model/formats/common/csv_reader.h"
#include "model/formats/common/foreign_database.h"
#include "model/formats/common/format_error.h"

namespace warpline::formats {

struct Source {
    Path path;
    std::string head;                         ///< The first part of its content.
    std::function<void(std::int64_t)> onRead; ///< Of the file's own bytes.
    ForeignDatabase* database = nullptr;      ///< Where it is one.
    CsvReader* table = nullptr;               ///< Where it is one, after its header.

    bool isOnlyRecognised = false;

    [[nodiscard]] std::unique_ptr<ByteStream> open() const { return openBytes(path, onRead); }
};

/// It knows its files by one of the three.
struct Importer {
    std::string_view name;
    void (*read)(const Source&, Staging&) = nullptr;
    bool (*hasHead)(std::string_view) = nullptr;
    bool (*hasTables)(const ForeignDatabase&) = nullptr;
    bool (*hasColumns)(const Columns&) = nullptr;
};

extern const Importer chromeImporter;
extern const Importer computeProfileImporter;
extern const Importer cubeImporter;
extern const Importer ncuImporter;
extern const Importer nsysImporter;
extern const Importer nvprofCsvImporter;
extern const Importer nvprofImporter;
extern const Importer otf2Importer;
extern const Importer rocpdImporter;
extern const Importer rocprofCsvImporter;
extern const Importer rocprofJsonImporter;

} // namespace warpline::formats
