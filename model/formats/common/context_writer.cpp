#include "model/formats/common/context_writer.h"

#include "model/core/text_file.h"
#include "model/formats/common/decimal.h"
#include "model/symbols/call_site.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::formats {
namespace {

constexpr std::string_view modulePrefix = "nn.Module: ";
constexpr std::string_view backwardPrefix = "autograd::engine::evaluate_function: ";
constexpr std::string_view optimiserPrefix = "Optimizer.";
constexpr std::size_t mostFrames = 256;

/// A forward operator is forgotten when one that is this many later takes its place.
constexpr std::int64_t keptForwardOperators = 1 << 20;

SourceFrame pythonFrame(const std::string& name)
{
    const std::size_t close = name.find("): ");
    const std::size_t open = close != std::string::npos ? name.rfind('(', close) : close;
    const auto line = open != std::string::npos
                          ? scaledDecimal(std::string_view(name).substr(open + 1, close - open - 1))
                          : std::nullopt;
    if (!line) {
        return {.function = name};
    }
    return {.function = name.substr(close + 3),
            .file = name.substr(0, open),
            .line = static_cast<int>(std::clamp<std::int64_t>(*line, 0, INT32_MAX))};
}

/// PyTorch cuts the folders of installed packages off their files, so only their names tell them from the user's.
bool isUsers(const SourceFrame& frame)
{
    constexpr std::array libraries{"torch/",       "torchvision/", "transformers/", "triton/",    "numpy/",
                                   "apex/",        "deepspeed/",   "accelerate/",   "lightning/", "contextlib.py",
                                   "threading.py", "runpy.py",     "functools.py",  "typing.py"};
    return isOwnCode(frame) && frame.file.find("torchinductor_") == std::string::npos &&
           std::ranges::none_of(libraries, [&frame](const char* prefix) { return frame.file.starts_with(prefix); });
}

} // namespace

ContextWriter::ContextWriter(const Staging& staging, Database& database, Catalogue& catalogue)
    : staging_(staging), database_(database), catalogue_(catalogue), names_(staging.names.size()),
      stagedStacks_(staging.stacks.size())
{}

RowId ContextWriter::nameOf(Index staged)
{
    if (staged != 0 && names_[staged] == 0) {
        names_[staged] = catalogue_.name(asUtf8(staging_.names[staged]));
    }
    return names_[staged];
}

RowId ContextWriter::scope(RowId parent, Index name, const char* type, std::string_view title)
{
    RowId& row = scopes_[{parent, name}];
    if (row == 0) {
        // Instances are numbered within their class: "Linear_3".
        const std::string_view detail = title.substr(0, title.rfind('_'));
        const auto known = database_.integer("SELECT id FROM scope WHERE parent = ? AND type = ? AND name = ?", parent,
                                             std::string_view(type), title);
        row = known ? *known
                    : database_.insert("INSERT INTO scope VALUES(NULL, ?, ?, ?, ?)", parent, std::string_view(type),
                                       title, detail);
    }
    return row;
}

Context ContextWriter::enterPython(Context context, Index name)
{
    const std::string_view text = staging_.names[name];
    if (text.starts_with(modulePrefix)) {
        const bool isLoss = text.find("Loss_") != std::string_view::npos;
        context.scope = scope(context.scope, name, isLoss ? "Loss" : "Module", text.substr(modulePrefix.size()));
    } else if (!text.starts_with("<built-in")) {
        Index& frame = frameIndex_[{context.frame, name}];
        if (frame == 0) {
            frame = static_cast<Index>(frames_.size());
            frames_.emplace_back(context.frame, name);
        }
        context.frame = frame;
    }
    return context;
}

Context ContextWriter::enterOperator(Context context, const StagedEvent& range, Index process)
{
    const std::string_view text = staging_.names[range.name];
    const bool isBackward = text.starts_with(backwardPrefix);
    const Pair sequence{process, range.link % keptForwardOperators};
    if (isBackward) {
        context = range.link != 0 ? forward_[sequence] : Context();
        context.isBackward = true;
        context.torchOperator = range.name;
    } else if (context.torchOperator == 0 && (text.find("::") != std::string_view::npos || range.link != 0)) {
        context.torchOperator = range.name;
    }
    // Operators that make no node share their number with the next that does, so the last one counts.
    if (range.link != 0 && !context.isBackward) {
        forward_[sequence] = context;
    }
    return context;
}

Context ContextWriter::enter(Context outer, const StagedEvent& range, Index process)
{
    if (range.role == Role::PythonFrame) {
        return enterPython(outer, range.name);
    }
    if (range.role == Role::Operator) {
        return enterOperator(outer, range, process);
    }
    // "Optimizer.step#AdamW.step"
    if (std::string_view text = staging_.names[range.name]; text.starts_with(optimiserPrefix)) {
        text.remove_prefix(text.find('#') + 1);
        outer.scope = scope(0, range.name, "Optimiser", text.substr(0, text.rfind('.')));
    }
    return outer;
}

RowId ContextWriter::fileOf(const std::string& path)
{
    if (path.empty()) {
        return 0;
    }
    // Its text is never read: the path is another machine's, and someone else's choice.
    const std::string text = asUtf8(path);
    database_.run("INSERT OR IGNORE INTO source_file VALUES(NULL, ?, 0, NULL)", text);
    return database_.integer("SELECT id FROM source_file WHERE path = ?", text).value_or(0);
}

RowId ContextWriter::write(std::span<const SourceFrame> frames)
{
    const auto site = std::ranges::find_if(frames, isUsers);
    const RowId stack = site != frames.end()
                            ? database_.insert("INSERT INTO stack VALUES(NULL, ?, ?, ?)", site - frames.begin(),
                                               fileOf(site->file), std::int64_t{site->line})
                            : database_.insert("INSERT INTO stack VALUES(NULL, NULL, NULL, NULL)");
    const auto nameOrNull = [this](const std::string& text) {
        return text.empty() ? unknown : catalogue_.name(asUtf8(text));
    };
    for (std::int64_t position = 0; const SourceFrame& frame : frames) {
        RowId& row = frameRows_[fmt::format("{}\n{}\n{}\n{}", frame.function, frame.module, frame.file, frame.line)];
        if (row == 0) {
            row = database_.insert("INSERT INTO frame VALUES(NULL, ?, ?, NULL, ?, ?, 0)", nameOrNull(frame.function),
                                   nameOrNull(frame.module), orNull(fileOf(frame.file)), orNull(frame.line));
        }
        database_.run("INSERT INTO stack_frame VALUES(?, ?, ?)", stack, position++, row);
    }
    return stack;
}

RowId ContextWriter::stackOf(Index staged)
{
    if (staged != 0 && stagedStacks_[staged] == 0) {
        stagedStacks_[staged] = write(staging_.stacks[staged]);
    }
    return stagedStacks_[staged];
}

RowId ContextWriter::stackOf(const Context& context)
{
    if (context.frame == 0 && context.scope == 0) {
        return 0;
    }
    RowId& stack = stacks_[{(context.scope * 2) + (context.isBackward ? 1 : 0),
                            static_cast<std::int64_t>((std::uint64_t{context.frame} << 32U) | context.torchOperator)}];
    if (stack != 0) {
        return stack;
    }
    std::vector<SourceFrame> frames;
    for (Index frame = context.frame; frame != 0 && frames.size() < mostFrames; frame = frames_[frame].first) {
        frames.push_back(pythonFrame(staging_.names[frames_[frame].second]));
    }
    stack = write(frames);
    std::string torchOperator = staging_.names[context.torchOperator];
    torchOperator.erase(0, torchOperator.starts_with(backwardPrefix) ? backwardPrefix.size() : 0);
    database_.run("INSERT INTO stack_scope VALUES(?, ?, ?, ?)", stack, orNull(context.scope),
                  torchOperator.empty() ? unknown : catalogue_.name(asUtf8(torchOperator)),
                  std::int64_t{context.isBackward ? 1 : 0});
    return stack;
}

} // namespace warpline::formats
