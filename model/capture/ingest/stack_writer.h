// Gives a call stack its functions and lines, and puts it in the recording with the source files that it touches.
#pragma once

#include "model/capture/ingest/definition_store.h"
#include "model/recording/catalogue.h"
#include "model/symbols/source_frame.h"

#include <map>

namespace warpline {

class ImageFile;
class ModuleSymbols;

class StackWriter {
public:
    StackWriter(Database& database, Catalogue& catalogue, DefinitionStore& definitions);
    StackWriter(const StackWriter&) = delete;
    StackWriter& operator=(const StackWriter&) = delete;
    ~StackWriter();

    /// 0 for a stack with nothing in it.
    RowId write(std::span<const wire::Frame> frames);

    /// A sample may be in any code, Warpline's own too, and keeps all its frames.
    RowId writeSample(std::span<const wire::Frame> frames);

    /// The function whose own code ran, or its module's name in brackets.
    RowId nameOfSample(std::span<const wire::Frame> frames);

    /// Embeds it on first use. 0 where the frame has none.
    RowId sourceFile(const SourceFrame& frame);

private:
    struct StoredFrame {
        SourceFrame source;
        RowId row;
        RowId file;
    };
    using StoredFrames = std::shared_ptr<const std::vector<StoredFrame>>;

    std::vector<SourceFrame> symbolise(const wire::Frame& frame, bool isSampled);
    StoredFrames store(const wire::Frame& given, bool isSampled = false);
    std::vector<wire::Frame> joined(std::span<const wire::Frame> frames);
    void placeDirectives(std::vector<wire::Frame>& frames);
    RowId insert(std::span<const SourceFrame> sources, std::span<const std::pair<RowId, RowId>> rowsAndFiles);
    void writeScopes(RowId stack, std::span<const wire::Frame> scopes, const std::string& torchOperator);
    wire::Frame originalOf(const wire::Frame& frame);
    RowId nameOrNone(const std::string& text) { return text.empty() ? 0 : catalogue_.name(text); }

    Database& database_;
    Catalogue& catalogue_;
    DefinitionStore& definitions_;
    std::map<std::string, std::unique_ptr<ModuleSymbols>> modules_;
    std::map<std::string, std::unique_ptr<ImageFile>> images_;
    BoundedCache<std::string, StoredFrames> frames_;
};

} // namespace warpline
