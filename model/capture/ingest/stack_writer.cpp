#include "model/capture/ingest/stack_writer.h"

#include "model/core/files.h"
#include "model/rewriting/image.h"
#include "model/symbols/call_site.h"
#include "model/symbols/directive_line.h"
#include "model/symbols/module_symbols.h"
#include "model/symbols/torch_operator.h"

#include <algorithm>
#include <fmt/core.h>
#include <ranges>
#include <sstream>

namespace warpline {
namespace {

constexpr std::size_t largestEmbeddedSource = std::size_t{8} << 20U;
constexpr int mostNestedDirectives = 64;

bool isNewer(const Path& file, const Path& than)
{
    std::error_code fileError;
    std::error_code thanError;
    const bool later =
        std::filesystem::last_write_time(file, fileError) > std::filesystem::last_write_time(than, thanError);
    return later && !fileError && !thanError;
}

bool runsScript(const SourceFrame& frame)
{
    return isPythonInterpreter(frame.module) || frame.function.starts_with("_PyEval_");
}

} // namespace

StackWriter::StackWriter(Database& database, Catalogue& catalogue, DefinitionStore& definitions)
    : database_(database), catalogue_(catalogue), definitions_(definitions)
{
    // libdw would otherwise ask a server for each library's debug file, and the recording would wait for it.
    unsetenv("DEBUGINFOD_URLS");
}

StackWriter::~StackWriter() = default;

std::vector<SourceFrame> StackWriter::symbolise(const wire::Frame& frame, bool isSampled)
{
    const std::string content = definitions_.content(frame.moduleOrFile);
    if (frame.scriptFunction != 0 && frame.scriptFunction != wire::bodyMark) {
        std::error_code ignored;
        const bool isFile = std::filesystem::is_regular_file(content, ignored);
        return {{.function = frame.scriptFunction == wire::directiveMark ? std::string(directiveFunction)
                                                                         : definitions_.content(frame.scriptFunction),
                 .file = isFile ? std::filesystem::absolute(content, ignored).lexically_normal().string() : content,
                 .line = static_cast<int>(frame.addressOrLine)}};
    }
    const std::string path = content.substr(0, content.find('\0'));
    if (path.empty() || (!isSampled && (isPlumbing(path) || isPythonInterpreter(path)))) {
        return {{.module = path}};
    }
    auto& module = modules_[content];
    if (!module) {
        module = std::make_unique<ModuleSymbols>(path, content.substr(std::min(path.size() + 1, content.size())));
        if (module->isMissing() && path.starts_with('/')) {
            catalogue_.addWarning(
                fmt::format("{} was removed or rebuilt while it ran, so its functions and lines are unknown.", path));
        }
    }
    return frame.scriptFunction == wire::bodyMark ? std::vector{module->entryAt(frame.addressOrLine)}
                                                  : module->framesAt(frame.addressOrLine);
}

RowId StackWriter::sourceFile(const SourceFrame& frame)
{
    if (frame.file.empty()) {
        return 0;
    }
    if (const auto known = database_.integer("SELECT id FROM source_file WHERE path = ?", frame.file)) {
        return *known;
    }
    const SourceFrame anywhereInFile{.module = frame.module, .file = frame.file, .line = 1};
    const auto text = isOwnCode(anywhereInFile) ? readFile(frame.file, largestEmbeddedSource) : std::nullopt;
    return database_.insert("INSERT INTO source_file VALUES(NULL, ?, ?, ?)", frame.file,
                            std::int64_t{isNewer(frame.file, frame.module) ? 1 : 0}, text);
}

/// Code that was moved for probes stands for the code that it was copied from.
wire::Frame StackWriter::originalOf(const wire::Frame& frame)
{
    const std::string content = frame.scriptFunction == 0 ? definitions_.content(frame.moduleOrFile) : "";
    const std::string path = content.substr(0, content.find('\0'));
    if (!path.ends_with(wire::imageExtension)) {
        return frame;
    }
    auto& image = images_[path];
    if (auto read = image ? std::nullopt : ImageFile::read(path)) {
        image = std::make_unique<ImageFile>(std::move(*read));
    }
    if (!image) {
        return frame;
    }
    const std::string module = image->module();
    const wire::Id id = std::hash<std::string>()(module) | 1U;
    definitions_.add({.id = id}, blobOf(module));
    return {id, image->originOf(frame.addressOrLine)};
}

StackWriter::StoredFrames StackWriter::store(const wire::Frame& given, bool isSampled)
{
    return frames_.get(std::string(reinterpret_cast<const char*>(&given), sizeof(given)) + (isSampled ? "s" : ""), [&] {
        const wire::Frame frame = originalOf(given);
        auto stored = std::make_shared<std::vector<StoredFrame>>();
        for (SourceFrame& source : symbolise(frame, isSampled)) {
            const RowId file = sourceFile(source);
            const RowId row =
                database_.insert("INSERT INTO frame VALUES(NULL, ?, ?, ?, ?, ?, ?)",
                                 orNull(nameOrNone(source.function)), orNull(nameOrNone(source.module)),
                                 frame.scriptFunction == 0 ? static_cast<std::int64_t>(frame.addressOrLine) : unknown,
                                 orNull(file), orNull(source.line), std::int64_t{source.inlined ? 1 : 0});
            stored->push_back({std::move(source), row, file});
        }
        return StoredFrames(stored);
    });
}

void StackWriter::writeScopes(RowId stack, std::span<const wire::Frame> scopes, const std::string& torchOperator)
{
    RowId scope = 0;
    bool isBackward = false;
    for (const wire::Frame& frame : std::views::reverse(scopes)) {
        std::istringstream content(definitions_.content(frame.moduleOrFile));
        std::array<std::string, 3> parts;
        for (std::string& part : parts) {
            std::getline(content, part, '\0');
        }
        const auto& [type, name, detail] = parts;
        if (type == wire::backwardScope) {
            isBackward = true;
            continue;
        }
        const auto known =
            database_.integer("SELECT id FROM scope WHERE parent = ? AND type = ? AND name = ? AND detail = ?", scope,
                              type, name, detail);
        scope =
            known ? *known : database_.insert("INSERT INTO scope VALUES(NULL, ?, ?, ?, ?)", scope, type, name, detail);
    }
    if (!scopes.empty() || !torchOperator.empty()) {
        database_.run("INSERT INTO stack_scope VALUES(?, ?, ?, ?)", stack, orNull(scope),
                      orNull(nameOrNone(torchOperator)), std::int64_t{isBackward ? 1 : 0});
    }
}

/// Follows a stack out of its directives, and leaves out the runtime's frames between them.
std::vector<wire::Frame> StackWriter::joined(std::span<const wire::Frame> frames)
{
    const auto isRuntime = [this](const wire::Frame& frame) {
        const std::string module = frame.scriptFunction == 0 ? store(frame)->back().source.module : "";
        return isPlumbing(module) || isDirectiveRuntime(module);
    };
    std::vector<wire::Frame> whole;
    std::vector<wire::Frame> part(frames.begin(), frames.end());
    for (int level = 0;
         level < mostNestedDirectives && !part.empty() && part.back().scriptFunction == wire::continuationMark;
         ++level) {
        const wire::Id outer = part.back().moduleOrFile;
        part.pop_back();
        const auto first = std::ranges::find_if_not(part, isRuntime);
        const auto last = std::find_if(first, part.end(), isRuntime);
        // A body that ends by jumping into the runtime leaves only the frames that started its thread.
        if (first == part.begin() || last != part.end()) {
            whole.insert(whole.end(), first, last);
        }
        part = outer != 0 ? arrayFromBytes<wire::Frame>(definitions_.content(outer)) : std::vector<wire::Frame>();
    }
    const bool isDirectives = !part.empty() && part.front().scriptFunction == 0 &&
                              collectsDirectives(store(part.front())->back().source.module);
    whole.insert(whole.end(), isDirectives ? std::ranges::find_if_not(part, isRuntime) : part.begin(), part.end());
    return whole;
}

/// Runtimes name files as the compiler was given them. The frames around a directive have the whole path.
void StackWriter::placeDirectives(std::vector<wire::Frame>& frames)
{
    for (std::size_t position = frames.size(); position-- > 0;) {
        wire::Frame& directive = frames[position];
        if (directive.scriptFunction != wire::directiveMark) {
            continue;
        }
        const std::string given = definitions_.content(directive.moduleOrFile);
        SourceFrame found;
        for (const wire::Frame& outer : std::span(frames).subspan(position + 1)) {
            const StoredFrames expanded = outer.scriptFunction == wire::scopeMark ? nullptr : store(outer);
            for (const StoredFrame& stored : expanded ? std::span(*expanded) : std::span<const StoredFrame>()) {
                const bool fits = directive.addressOrLine == 0
                                      ? isOwnCode(stored.source)
                                      : Path(stored.source.file).filename() == Path(given).filename();
                found = found.file.empty() && fits ? stored.source : found;
            }
        }
        if (directive.addressOrLine == 0) {
            const std::string source =
                database_.text("SELECT text FROM source_file WHERE path = ?", found.file).value_or("");
            directive.addressOrLine = lineOfDirective(source, found.line, given);
        }
        if (directive.addressOrLine == 0) {
            frames.erase(frames.begin() + static_cast<std::ptrdiff_t>(position));
        } else if (!found.file.empty() && !given.starts_with('/')) {
            directive.moduleOrFile = std::hash<std::string>()(found.file) | 1U;
            definitions_.add({.id = directive.moduleOrFile}, blobOf(found.file));
        }
    }
}

RowId StackWriter::writeSample(std::span<const wire::Frame> frames)
{
    std::vector<SourceFrame> sources;
    std::vector<std::pair<RowId, RowId>> rowsAndFiles;
    for (const wire::Frame& frame : frames) {
        const StoredFrames expanded = store(frame, true);
        for (const StoredFrame& stored : *expanded) {
            sources.push_back(stored.source);
            rowsAndFiles.emplace_back(stored.row, stored.file);
        }
    }
    return insert(sources, rowsAndFiles);
}

RowId StackWriter::nameOfSample(std::span<const wire::Frame> frames)
{
    const SourceFrame source = frames.empty() ? SourceFrame() : store(frames.front(), true)->back().source;
    return catalogue_.name(source.function.empty() ? namelessCodeIn(source.module) : source.function);
}

RowId StackWriter::write(std::span<const wire::Frame> frames)
{
    std::vector<wire::Frame> whole = joined(frames);
    placeDirectives(whole);
    frames = whole;
    const std::span scopes(std::ranges::find(frames, wire::scopeMark, &wire::Frame::scriptFunction), frames.end());
    frames = frames.first(frames.size() - scopes.size());
    // A script's frames follow all the native ones, and take the place of those from the interpreter outwards.
    const bool hasScript = !frames.empty() && frames.back().scriptFunction % 2 == 1;
    std::vector<SourceFrame> all;
    bool inInterpreter = false;
    std::vector<SourceFrame> sources;
    std::vector<std::pair<RowId, RowId>> rowsAndFiles;
    for (const wire::Frame& frame : frames) {
        const bool isReplaced = inInterpreter && frame.scriptFunction == 0;
        if (isReplaced && scopes.empty()) {
            continue;
        }
        const StoredFrames expanded = store(frame);
        for (const StoredFrame& stored : *expanded) {
            const bool isInterpreter = hasScript && runsScript(stored.source);
            inInterpreter = inInterpreter || isInterpreter;
            all.push_back(stored.source);
            if (!isReplaced && !isInterpreter && !(sources.empty() && isPlumbing(stored.source.module)) &&
                !stored.source.file.ends_with("/warpline_events.h")) {
                sources.push_back(stored.source);
                rowsAndFiles.emplace_back(stored.row, stored.file);
            }
        }
    }
    if (sources.empty() && scopes.empty()) {
        return 0;
    }
    const RowId stack = insert(sources, rowsAndFiles);
    writeScopes(stack, scopes, torchOperatorOf(all));
    return stack;
}

RowId StackWriter::insert(std::span<const SourceFrame> sources, std::span<const std::pair<RowId, RowId>> rowsAndFiles)
{
    const auto site = findCallSite(sources);
    const RowId stack =
        site ? database_.insert("INSERT INTO stack VALUES(NULL, ?, ?, ?)", static_cast<std::int64_t>(*site),
                                rowsAndFiles[*site].second, std::int64_t{sources[*site].line})
             : database_.insert("INSERT INTO stack VALUES(NULL, NULL, NULL, NULL)");
    std::int64_t position = 0;
    for (const auto& [row, file] : rowsAndFiles) {
        database_.run("INSERT INTO stack_frame VALUES(?, ?, ?)", stack, position++, row);
    }
    return stack;
}

} // namespace warpline
