#include "model/binary/survey.h"

#include <algorithm>

namespace warpline {
namespace {

bool isAnyOf(std::string_view name, std::initializer_list<std::string_view> names)
{
    return std::ranges::find(names, name) != names.end();
}

/// These find their caller's module by the return address, which in moved code lies in none.
bool looksAtCaller(std::string_view name)
{
    return isAnyOf(name, {"dlopen", "dlmopen", "dlsym", "dlvsym", "mcount", "__fentry__", "__morestack"});
}

bool isNoReturn(std::string_view name)
{
    return isAnyOf(name, {"exit",
                          "_exit",
                          "_Exit",
                          "quick_exit",
                          "abort",
                          "__assert_fail",
                          "__stack_chk_fail",
                          "longjmp",
                          "_longjmp",
                          "siglongjmp",
                          "__longjmp_chk",
                          "pthread_exit",
                          "err",
                          "errx",
                          "__cxa_throw",
                          "__cxa_rethrow",
                          "_Unwind_Resume",
                          "__cxa_call_unexpected",
                          "__cxa_bad_cast",
                          "__cxa_throw_bad_array_new_length",
                          "_ZSt9terminatev",
                          "_gfortran_stop_string",
                          "_gfortran_stop_numeric",
                          "_gfortran_runtime_error",
                          "_gfortran_runtime_error_at",
                          "_gfortran_os_error_at"}) ||
           (name.starts_with("_ZSt") && name.find("__throw_") != name.npos);
}

constexpr const char* asksLinker = "it calls a function that must know its caller's address, such as dlopen or dlsym";

} // namespace

std::optional<Register> bodyRegisterOf(std::string_view callee)
{
    if ((callee.starts_with("GOMP_parallel") && callee != "GOMP_parallel_end") ||
        isAnyOf(callee, {"GOMP_task", "GOMP_taskloop", "GOMP_taskloop_ull", "GOMP_teams_reg"})) {
        return wire::rdi;
    }
    constexpr Register r9 = 9;
    return isAnyOf(callee, {"__kmpc_fork_call", "__kmpc_fork_teams"}) ? std::optional(wire::rdx)
           : callee == "__kmpc_omp_task_alloc"                        ? std::optional(r9)
                                                                      : std::nullopt;
}

Survey::Survey(const ElfFile& file) : file_(file), frames_(readFrames(file))
{
    findFragments();
    for (Fragment& fragment : fragments_) {
        scan(fragment);
    }
    std::ranges::sort(references_);
    for (const auto& [from, to] : calls_) {
        if (const auto callee = fragmentAt(to); callee && fragments_[*callee].part.range.start == to) {
            fragments_[*callee].isCalled = true;
        }
    }
    joinFragments();
    findObstacles();
    std::vector<std::size_t> outlineOf(fragments_.size());
    for (std::size_t index = 0; index < fragments_.size(); ++index) {
        if (const Fragment& fragment = fragments_[index]; fragment.owner == index) {
            outlineOf[index] = outlines_.size();
            outlines_.push_back({.parts = {fragment.part}, .symbol = fragment.symbol});
        }
    }
    for (std::size_t index = 0; index < fragments_.size(); ++index) {
        Fragment& fragment = fragments_[index];
        FunctionOutline& outline = outlines_[outlineOf[fragment.owner]];
        outline.parts.insert(outline.parts.end(), fragment.owner != index ? 1 : 0, fragment.part);
        outline.obstacle = outline.obstacle.empty() ? fragment.obstacle : outline.obstacle;
        outline.forksTeams = outline.forksTeams || fragment.forksTeams;
        fragment.owner = outlineOf[fragment.owner];
    }
    calls_ = {};
}

void Survey::findFragments()
{
    std::map<Address, Fragment> found;
    const auto add = [&](const AddressRange& range, const FrameEntry* frame) {
        const auto next = found.lower_bound(range.start);
        const bool overlaps = (next != found.end() && next->first < range.end) ||
                              (next != found.begin() && std::prev(next)->second.part.range.end > range.start);
        const auto holdsIt = [&range](const AddressRange& table) { return table.contains(range.start); };
        if (!overlaps && file_.codeAt(range.start).size() >= range.size() &&
            std::ranges::none_of(file_.linkageTables, holdsIt)) {
            found[range.start].part = {.range = range, .frame = frame};
        }
    };
    for (const FrameEntry& frame : frames_) {
        add(frame.range, &frame);
    }
    for (const ElfSymbol& symbol : file_.functions) {
        add(symbol.range, nullptr);
        const auto next = found.upper_bound(symbol.range.start);
        Fragment* holder = next != found.begin() ? &std::prev(next)->second : nullptr;
        if (holder != nullptr && holder->part.range.start == symbol.range.start) {
            holder->symbol = symbol.name;
        } else if (holder != nullptr && holder->part.range.contains(symbol.range.start)) {
            holder->obstacle = "it has a second entry, " + symbol.name;
        }
    }
    for (auto& [start, fragment] : found) {
        fragment.owner = fragments_.size();
        fragments_.push_back(std::move(fragment));
    }
}

void Survey::noteCallee(Fragment& fragment, const Instruction& instruction)
{
    const std::string_view callee = calleeOf(instruction);
    fragment.forksTeams = fragment.forksTeams || bodyRegisterOf(callee).has_value();
    if (looksAtCaller(callee)) {
        fragment.obstacle = asksLinker;
        fragment.passesCaller = fragment.passesCaller || !instruction.isCall();
    }
}

void Survey::scan(Fragment& fragment)
{
    const AddressRange range = fragment.part.range;
    const ByteSpan code = file_.codeAt(range.start).first(range.size());
    for (Address address = range.start; address < range.end;) {
        const auto instruction = skim(code.subspan(address - range.start), address);
        if (!instruction) {
            fragment.obstacle = "it holds data, or an instruction that is unknown";
            fragment.mayReturn = true;
            break;
        }
        if (instruction->displacementAt != 0) {
            references_.push_back(static_cast<Address>(instruction->memory.displacement));
        }
        const bool leaves = instruction->target != 0 && !range.contains(instruction->target);
        if (instruction->flow == ControlFlow::Call) {
            calls_.emplace_back(address, instruction->target);
        } else if (leaves) {
            fragment.jumps.push_back(instruction->target);
        }
        if (leaves || instruction->flow == ControlFlow::IndirectCall ||
            instruction->flow == ControlFlow::IndirectJump) {
            noteCallee(fragment, *instruction);
        }
        address = instruction->end();
        fragment.mayReturn = fragment.mayReturn || instruction->flow == ControlFlow::Return ||
                             instruction->flow == ControlFlow::IndirectJump || (leaves && !instruction->isCall());
    }
    const auto handlers = fragment.part.frame != nullptr ? readHandlers(file_, *fragment.part.frame) : Handlers();
    if (!handlers) {
        fragment.obstacle = "its table of exception handlers cannot be read";
    }
    fragment.part.handlers = handlers.value_or(Handlers());
    for (const Handlers::Site& site : fragment.part.handlers.sites) {
        fragment.jumps.insert(fragment.jumps.end(), site.landingPad != 0 && !range.contains(site.landingPad) ? 1 : 0,
                              site.landingPad);
    }
}

/// A fragment that nothing calls belongs to the one function that jumps to it, if it shows that it is no function.
void Survey::joinFragments()
{
    std::vector<std::set<std::size_t>> sources(fragments_.size());
    std::vector<bool> jumpsBack(fragments_.size());
    std::unordered_map<std::string_view, std::size_t> byName;
    for (std::size_t from = 0; from < fragments_.size(); ++from) {
        byName[fragments_[from].symbol] = byName.contains(fragments_[from].symbol) ? fragments_.size() : from;
        for (const Address target : fragments_[from].jumps) {
            if (const auto to = fragmentAt(target)) {
                sources[*to].insert(from);
                jumpsBack[from] = jumpsBack[from] || target != fragments_[*to].part.range.start;
            }
        }
    }
    std::vector<bool> isRest(fragments_.size());
    for (std::size_t index = 0; index < fragments_.size(); ++index) {
        const Fragment& fragment = fragments_[index];
        isRest[index] =
            !fragment.isCalled && (fragment.symbol.find(".cold") != std::string::npos ||
                                   (fragment.part.frame != nullptr && fragment.part.frame->startsInsideFrame()));
    }
    for (std::size_t index = 0; index < fragments_.size(); ++index) {
        Fragment& fragment = fragments_[index];
        std::erase_if(sources[index], [&isRest](std::size_t source) { return isRest[source]; });
        const bool isReferred = std::ranges::binary_search(references_, fragment.part.range.start);
        const bool looksCold = fragment.symbol.empty() && !fragment.isCalled && !isReferred && jumpsBack[index] &&
                               sources[index].size() == 1 && *sources[index].begin() > index;
        const auto named = byName.find(std::string_view(fragment.symbol).substr(0, fragment.symbol.find(".cold")));
        if ((isRest[index] || looksCold) && sources[index].size() == 1) {
            fragment.owner = *sources[index].begin();
        } else if (isRest[index] && sources[index].empty() && !fragment.symbol.empty() && named != byName.end() &&
                   named->second < fragments_.size() && !isRest[named->second]) {
            fragment.owner = named->second; // Only a jump table leads to it.
        }
    }
    for (std::size_t index = 0; index < fragments_.size(); ++index) {
        Fragment& fragment = fragments_[index];
        if (fragments_[fragment.owner].owner != fragment.owner) {
            fragment.owner = index;
        }
        if (isRest[index] && fragment.owner == index) {
            fragment.obstacle = "it is a part of some function that was not found";
        }
    }
}

bool Survey::hasRoomForJump(std::size_t index) const
{
    const AddressRange range = fragments_[index].part.range;
    Address end = range.end;
    while (end < range.start + wire::jumpBytes) {
        const auto padding = skim(file_.codeAt(end), end);
        if (!padding || padding->operation != Operation::Nop) {
            return false;
        }
        end = padding->end();
    }
    return index + 1 == fragments_.size() || fragments_[index + 1].part.range.start >= range.start + wire::jumpBytes;
}

void Survey::findObstacles()
{
    const auto noteEntering = [this](std::size_t from, Address target, bool isCall) {
        const auto to = fragmentAt(target);
        if (!to) {
            return;
        }
        Fragment& entered = fragments_[*to];
        const bool isEntry = target == entered.part.range.start && entered.owner == *to;
        if (!isEntry && (isCall || entered.owner != fragments_[from].owner)) {
            entered.obstacle = isCall ? "it is called in its middle" : "other code jumps into its middle";
        }
        if (entered.passesCaller) {
            fragments_[from].obstacle = asksLinker;
        }
    };
    for (std::size_t index = 0; index < fragments_.size(); ++index) {
        for (const Address target : fragments_[index].jumps) {
            noteEntering(index, target, false);
        }
        if (fragments_[index].owner == index && !hasRoomForJump(index)) {
            fragments_[index].obstacle = "it is shorter than the jump that would lead to its copy";
        }
    }
    for (const auto& [from, to] : calls_) {
        noteEntering(fragmentAt(from).value_or(0), to, true);
    }
}

std::optional<std::size_t> Survey::fragmentAt(Address address) const
{
    const auto next = std::ranges::upper_bound(fragments_, address, {},
                                               [](const Fragment& fragment) { return fragment.part.range.start; });
    return next != fragments_.begin() && std::prev(next)->part.range.contains(address)
               ? std::optional<std::size_t>(next - fragments_.begin() - 1)
               : std::nullopt;
}

std::optional<std::size_t> Survey::outlineAt(Address address) const
{
    const auto fragment = fragmentAt(address);
    return fragment ? std::optional(fragments_[*fragment].owner) : std::nullopt;
}

std::string_view Survey::calleeOf(const Instruction& instruction) const
{
    const auto importOf = [this](const Instruction& one) {
        const auto found = one.displacementAt != 0 ? file_.imports.find(static_cast<Address>(one.memory.displacement))
                                                   : file_.imports.end();
        return found != file_.imports.end() ? std::string_view(found->second) : "";
    };
    if (instruction.target == 0) {
        return instruction.flow != ControlFlow::Next ? importOf(instruction) : "";
    }
    if (const auto fragment = fragmentAt(instruction.target);
        fragment && fragments_[*fragment].part.range.start == instruction.target) {
        return fragments_[*fragment].symbol;
    }
    const auto [stub, isNew] = stubs_.try_emplace(instruction.target);
    // Linkers put at most endbr64 and the entry's number before the jump.
    for (Address address = instruction.target; isNew && address < instruction.target + 12;) {
        const auto step = skim(file_.codeAt(address), address);
        if (!step || step->flow != ControlFlow::Next) {
            stub->second = step && step->flow == ControlFlow::IndirectJump ? importOf(*step) : "";
            break;
        }
        address = step->end();
    }
    return stub->second;
}

bool Survey::neverReturns(const Instruction& call) const
{
    const auto fragment = call.flow == ControlFlow::Call ? fragmentAt(call.target) : std::nullopt;
    return isNoReturn(calleeOf(call)) || (fragment && !fragments_[*fragment].mayReturn);
}

Address Survey::nextReferenceAfter(Address address) const
{
    const auto next = std::ranges::upper_bound(references_, address);
    return next != references_.end() ? *next : ~Address{0};
}

} // namespace warpline
