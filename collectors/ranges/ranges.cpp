#include "collectors/ranges/ranges.h"

#include "collectors/runtime/definitions.h"
#include "collectors/runtime/registry.h"
#include "collectors/runtime/span.h"

#include <algorithm>
#include <pthread.h>
#include <set>

namespace warpline::collect::ranges {
namespace {

struct OpenRange {
    const void* domain = nullptr;
    OpenSpan span;
    std::uint64_t owner = 0; ///< A forked child inherits its parent's open ranges, and must not end them.
    std::uint16_t depth = 0;
    bool opensWindow = false;
};

struct ProcessRanges {
    std::unordered_map<std::uint64_t, OpenRange> open;
    std::set<std::uint16_t> freeDepths;
    std::uint64_t lastId = 0;
};

// Ranges that overlap without nesting get a row each, up to this many.
constexpr std::size_t maxDepth = 255;

/// Not a thread_local vector: the main thread's would be destroyed before the program's exit handlers run.
std::vector<OpenRange>& threadRanges()
{
    static const pthread_key_t key = [] {
        pthread_key_t made{};
        pthread_key_create(&made, [](void* stack) { delete static_cast<std::vector<OpenRange>*>(stack); });
        return made;
    }();
    auto* stack = static_cast<std::vector<OpenRange>*>(pthread_getspecific(key));
    if (stack == nullptr) {
        stack = new std::vector<OpenRange>();
        pthread_setspecific(key, stack);
    }
    return *stack;
}

/// An element's id travels as a stack of one scope.
wire::Id stackFor(std::string_view element)
{
    if (element.empty()) {
        return 0;
    }
    const wire::Frame frame{.moduleOrFile = intern(std::string(wire::elementScope) + '\0' + std::string(element)),
                            .scriptFunction = wire::scopeMark};
    return intern({reinterpret_cast<const char*>(&frame), sizeof(frame)});
}

OpenRange open(wire::SpanKind kind, std::size_t depth, std::string_view name, std::string_view element = {})
{
    OpenRange range{.owner = processSalt(), .depth = static_cast<std::uint16_t>(std::min(depth, maxDepth))};
    wire::Control& run = control();
    if (kind != wire::SpanKind::Mark && !name.empty() && name == run.rangeName.data()) {
        range.opensWindow = true;
        ++run.rangesSeen;
        ++run.openRanges;
    }
    if (capturing()) {
        range.span = beginSpan({.name = intern(name), .stack = stackFor(element), .kind = kind, .depth = range.depth});
    }
    return range;
}

void close(const OpenRange& range)
{
    if (range.owner == processSalt()) {
        endSpan(range.span, wire::nowNs());
        control().openRanges -= range.opensWindow ? 1 : 0;
    }
}

int depthIn(const std::vector<OpenRange>& stack, const void* domain)
{
    return static_cast<int>(std::ranges::count(stack, domain, &OpenRange::domain));
}

} // namespace

int push(const void* domain, std::string_view name, std::string_view element)
{
    auto& stack = threadRanges();
    const std::size_t depth = stack.empty() ? 0 : stack.back().depth + 1;
    stack.push_back(open(wire::SpanKind::ThreadRange, depth, name, element));
    stack.back().domain = domain;
    return depthIn(stack, domain) - 1;
}

int pop(const void* domain)
{
    auto& stack = threadRanges();
    const auto found =
        std::find_if(stack.rbegin(), stack.rend(), [domain](auto& range) { return range.domain == domain; });
    if (found == stack.rend()) {
        return -1;
    }
    close(*found);
    stack.erase(std::next(found).base());
    return depthIn(stack, domain);
}

std::uint64_t start(std::string_view name)
{
    const std::lock_guard lock(registryMutex());
    auto& ranges = immortal<ProcessRanges>();
    const std::size_t depth =
        ranges.freeDepths.empty() ? ranges.open.size() : ranges.freeDepths.extract(ranges.freeDepths.begin()).value();
    ranges.open[++ranges.lastId] = open(wire::SpanKind::ProcessRange, depth, name);
    return ranges.lastId;
}

void end(std::uint64_t range)
{
    const std::lock_guard lock(registryMutex());
    auto& ranges = immortal<ProcessRanges>();
    if (const auto node = ranges.open.extract(range)) {
        close(node.mapped());
        ranges.freeDepths.insert(node.mapped().depth);
    }
}

void mark(std::string_view name)
{
    const OpenSpan span = open(wire::SpanKind::Mark, 0, name).span;
    endSpan(span, span.startNs);
}

} // namespace warpline::collect::ranges
