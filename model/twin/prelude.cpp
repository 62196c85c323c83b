#include "model/twin/prelude.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::twin {
namespace {

constexpr std::size_t maskBits = 32;
constexpr std::size_t mostCounters = 8192;
constexpr std::size_t mostLogBytes = 8 << 20;
constexpr std::size_t mostLoggedWarps = 64;

constexpr const char* basics = R"cl(
#if __OPENCL_C_VERSION__ >= 120
#define _WL_INLINE static inline __attribute__((always_inline))
#define _WL_APART static __attribute__((noinline))
#else
#define _WL_INLINE __attribute__((always_inline))
#define _WL_APART __attribute__((noinline))
#endif
#if __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_generic_address_space)
#define _WL_GENERIC
#endif
_WL_INLINE void _wl_join(void)
{
#if _WL_JOINS
    __asm__ volatile("");
#endif
}
_WL_INLINE ulong _wl_mix(ulong x) { x *= 0x9e3779b97f4a7c15UL; return (x ^ (x >> 32)) * 0xd6e8feb86659fd93UL; }
_WL_INLINE ulong _wl_group(void)
{
    return get_group_id(0) + (ulong)get_num_groups(0) * (get_group_id(1) + (ulong)get_num_groups(1) * get_group_id(2));
}
_WL_INLINE uint _wl_item(void)
{
    return get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
}
_WL_INLINE ulong _wl_warp(void)
{
    return (ulong)(_wl_item() / _WL_WIDTH) * get_num_groups(0) * get_num_groups(1) * get_num_groups(2) + _wl_group();
}
#if _WL_WIDE
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
_WL_INLINE void _wl_add(__global ulong* sum, ulong value) { if (value) atom_add(sum, value); }
#else
_WL_INLINE void _wl_add(__global ulong* sum, ulong value)
{
    uint low = (uint)value, high = (uint)(value >> 32);
    if (low && atomic_add((__global uint*)sum, low) > ~low) ++high;
    if (high) atomic_add((__global uint*)sum + 1, high);
}
#endif
#if _WL_WARPS
_WL_APART void _wl_merge(__global ulong* slot, ulong mask, __global ulong* divergent, uint branches)
{
    ulong old = atom_or(slot, mask), now = old | mask;
    uint before = (uint)(old & old >> 32), fresh = (uint)(now & now >> 32) & ~before;
    if (branches == 0)
        _wl_add(divergent, fresh && !before);
    for (uint branch = 0; fresh && branch < branches; ++branch) {
        uint trips = 0;
        for (uint bit = branch; bit < 32; bit += branches)
            trips += fresh >> bit & 1;
        _wl_add(divergent + branch * _WL_LANES, trips);
    }
}
/* A key keeps its slot, and a full window stays full: so a warp's evaluation is followed in all work-items, or in none. */
_WL_APART uint _wl_meet(__global ulong* table, uint size, ulong key, ulong mask, __global ulong* divergent, uint branches)
{
    for (uint probe = 0; probe < 16 && size; ++probe) {
        volatile __global ulong* pair = table + 2 * (((uint)(key >> 32) + probe) & (size - 1));
        ulong owner = *pair;
        if (owner == 0)
            owner = atom_cmpxchg(pair, 0, key);
        if (owner == 0 || owner == key) {
            if (mask & ~pair[1])
                _wl_merge((__global ulong*)pair + 1, mask, divergent, branches);
            return 0;
        }
    }
    mask -= mask >> 1 & 0x5555555555555555UL; /* OpenCL 1.1 has no popcount. */
    mask = (mask & 0x3333333333333333UL) + (mask >> 2 & 0x3333333333333333UL);
    return branches ? ((mask + (mask >> 4)) & 0x0f0f0f0f0f0f0f0fUL) * 0x0101010101010101UL >> 56 : 1;
}
_WL_APART void _wl_note(__global uint* log, ulong position, uint address)
{
    uint used = log[0];
    if (used < _WL_LOGGED) {
        log[2 + 2 * used] = (uint)(_wl_mix(position) >> 32);
        log[3 + 2 * used] = address;
    }
    log[0] = used + 1;
}
#endif
)cl";

constexpr const char* onState = R"cl(
_WL_INLINE size_t _wl_offset(__private _wl_state* _wl, size_t offset) { return _wl->offset = offset; }
_WL_INLINE __global ulong* _wl_shared(__private _wl_state* _wl, uint output)
{
    uint lane = _WL_SERIAL ? _wl_group() * 8 : _wl_group() * 32 + _wl_item();
    return _wl->sums + (ulong)_wl->sizes.x * _WL_OUTPUTS + output * _WL_LANES + lane % _WL_LANES;
}
#if _WL_WARPS
_WL_INLINE uint _wl_submit(__private _wl_state* _wl, int direct, ulong position, ulong mask, uint output, uint branches)
{
    if (direct >= 0 && _wl_warp() < _wl->sizes.y) {
        __global ulong* slot = _wl->table + _wl_warp() * _WL_DIRECT + direct;
        if (mask & ~*(volatile __global ulong*)slot)
            _wl_merge(slot, mask, _wl_shared(_wl, output), branches);
        return 0;
    }
    return _wl_meet(_wl->table + (ulong)_wl->sizes.y * _WL_DIRECT, _wl->sizes.z,
                    _wl_mix(position + _wl_mix(_wl_warp() * _WL_OUTPUTS + output)) | 1, mask, _wl_shared(_wl, output), branches);
}
#endif
)cl";

/// The time that counting takes goes to no line.
constexpr const char* skipTime = "_WL_SKIP_TIME; ";

std::string sumOf(const Flow& flow)
{
    std::string sum = "0";
    for (const auto& [output, factor] : flow.factors()) {
        sum += output == wire::TwinPlan::workItems ? fmt::format(" + {}L", factor)
                                                   : fmt::format(" + {}L * _wl->c{}", factor, output);
    }
    return sum;
}

} // namespace

Prelude::Scope Prelude::newScope(bool isLoop)
{
    scopes_.push_back({isLoop, {}});
    return scopes_.size() - 1;
}

std::string Prelude::positionIn(Scope scope, Offset point)
{
    return fmt::format("_wl->key{0} + _wl->shift{0} + ({1}UL << 40)", scope, point);
}

std::string Prelude::enter(Scope scope, const std::string& from)
{
    return fmt::format("_wl_enter{}(_wl, {})", scope, from);
}

std::string Prelude::define(std::string_view result, std::string_view parameter, const std::string& body)
{
    functions_ += fmt::format("_WL_INLINE {} _wl_point{}(__private _wl_state* _wl{}) {{ {} }}\n", result,
                              functionCount_, parameter, body);
    return fmt::format("_wl_point{}(_wl", functionCount_++);
}

std::string Prelude::branch(const Branch& branch)
{
    std::string body = clock_.empty() ? "" : tick(branch.at) + "; ";
    if (auto& watched = scopes_[branch.scope].watched; countsWarps() && branch.mayDiverge) {
        body += fmt::format("_wl->mask{0}_{1} |= (taken ? 1UL : 1UL << 32) << (_wl->shift{0} + {2}); ", branch.scope,
                            watched.size() / maskBits, watched.size() % maskBits);
        watched.push_back(branch);
    }
    body += fmt::format("_wl->c{} += taken; ", branch.taken);
    body += branch.repeatsScope ? fmt::format("if (taken) _wl_repeat{}(_wl); ", branch.scope) : "";
    return define("int", ", int taken", body + "return taken;") + ", !!(";
}

std::size_t Prelude::newSwitch(Offset at, const Flow& evaluations, Scope scope, bool mayDiverge)
{
    Switch& added = switches_.emplace_back(Switch{at, scope, -1, -1});
    if (countsWarps() && mayDiverge) {
        added.divergent = plan_.newOutput();
        added.missed = plan_.newCounter();
        plan_.addBranch(at, evaluations, added.divergent, added.missed);
        plan_.plan().shape.hashesMasks = true;
    }
    return switches_.size() - 1;
}

/// The bits of the target's number are its decisions, and any disagreement counts once.
std::string Prelude::jump(std::size_t switchNumber, std::int32_t counter)
{
    Switch& from = switches_[switchNumber];
    std::string body = count(counter) + "; " + tick(from.at) + "; ";
    if (const std::uint32_t target = from.targets++; from.divergent >= 0) {
        body +=
            fmt::format("_wl->c{} += _wl_submit(_wl, -1, {}, {}UL, {}, 0); {}", from.missed, positionIn(from.scope, 0),
                        target | (std::uint64_t{~target} << maskBits), from.divergent, skipTime);
    }
    return define("void", "", body) + ')';
}

std::string Prelude::access(const Access& access)
{
    std::string note;
    if (countsWarps()) {
        const std::uint32_t number = plan_.addAccess(access.at, Flow().add(access.flow, access.times), access.bytes);
        note = fmt::format("if (__builtin_expect(_wl->log != 0, 0) && _wl->log[{0}] <= _WL_LOGGED) "
                           "_wl_note(_wl->log + {0}, {1}, (uint)(size_t)address + _wl->offset * {2}); ",
                           number * wire::logWords, positionIn(access.scope, 0), access.offsetBytes);
    }
    if (access.spaceCounters < 0) {
        return define("__global void*", ", __global void* address", note + "return address;") + ", (__global void*)";
    }
    const std::string body =
        fmt::format("\n#ifdef _WL_GENERIC\nif (to_global(address)) {{ {}; {} }} else if (to_local(address)) {};"
                    "\n#endif\nreturn address;",
                    count(access.spaceCounters), note, count(access.spaceCounters + 1));
    return define("void*", ", void* address", body) + ", (void*)";
}

std::string Prelude::count(std::int32_t counter)
{
    return fmt::format("++_wl->c{}", counter);
}

std::string Prelude::amount(std::int32_t counter)
{
    return define("size_t", ", size_t amount",
                  fmt::format("_wl->c{} += _wl_item() ? 0 : amount; return amount;", counter)) +
           ", ";
}

std::string Prelude::tick(Offset at)
{
    return clock_.empty() ? "" : fmt::format("_wl_tick(_wl, &_wl->c{})", plan_.ticksAt(at));
}

std::string Prelude::scopeFunctions(Scope scope, std::string& members)
{
    const auto& [isLoop, watched] = scopes_[scope];
    auto& shape = plan_.plan().shape;
    members += fmt::format("ulong key{0}; uint shift{0}; ", scope);
    std::string submit;
    for (std::size_t first = 0; first < watched.size(); first += maskBits) {
        const std::size_t branches = std::min(maskBits, watched.size() - first);
        const std::int32_t missed = plan_.newCounter();
        for (std::size_t index = first; index < first + branches; ++index) {
            plan_.addBranch(watched[index].at, watched[index].evaluations, plan_.newOutput(), missed);
        }
        const std::string mask = fmt::format("mask{}_{}", scope, first / maskBits);
        members += "ulong " + mask + "; ";
        // A work-item visits the kernel's own scope once, so its masks have fixed places.
        const int direct = scope == 0 ? static_cast<int>(shape.directMasks++) : -1;
        shape.hashesMasks = shape.hashesMasks || scope != 0;
        submit += fmt::format(
            "if (_wl->{0}) {{ _wl->c{1} += _wl_submit(_wl, {2}, _wl->key{3}, _wl->{0}, {4}, {5}); _wl->{0} = 0; {6}}} ",
            mask, missed, direct, scope, missed + 1, branches, skipTime);
    }
    std::string code = fmt::format("_WL_INLINE void _wl_leave{0}(__private _wl_state* _wl) {{ {1} }}\n"
                                   "_WL_INLINE void _wl_enter{0}(__private _wl_state* _wl, ulong from) "
                                   "{{ _wl_leave{0}(_wl); _wl->key{0} = _wl_mix(from); _wl->shift{0} = 0; }}\n",
                                   scope, submit);
    if (isLoop) {
        const std::size_t step = std::min(maskBits, watched.size());
        const std::string advance = step == 0 ? fmt::format("++_wl->key{};", scope)
                                              : fmt::format("if ((_wl->shift{0} += {1}) > {2}) {{ _wl_leave{0}(_wl); "
                                                            "_wl->key{0} += 32; _wl->shift{0} = 0; }}",
                                                            scope, step, maskBits - step);
        code += fmt::format("_WL_INLINE void _wl_repeat{}(__private _wl_state* _wl) {{ {} }}\n", scope, advance);
    }
    return code;
}

std::string Prelude::startAndFinish()
{
    const auto& plan = plan_.plan();
    std::string leave;
    for (Scope scope = 0; scope < scopes_.size(); ++scope) {
        leave += fmt::format("_wl_leave{}(_wl); ", scope);
    }
    std::string own;
    std::string shared;
    const auto add = [&](std::int32_t output, const std::string& value, bool isRare) {
        own += fmt::format("{}row[{}] += {};\n", isRare ? "if (" + value + ") " : "", output, value);
        shared += fmt::format("_wl_add(_wl_shared(_wl, {}), {});\n", output, value);
    };
    for (const std::int32_t counter : plan_.counters()) {
        add(counter, fmt::format("_wl->c{}", counter),
            std::ranges::count(plan.branches, counter, &wire::TwinPlan::Branch::missed) > 0);
    }
    for (const auto& [flow, output] : plan_.activities()) {
        add(output, '(' + sumOf(flow) + " != 0)", false);
    }
    return fmt::format(R"cl(
_WL_INLINE void _wl_start(__private _wl_state* _wl, __global ulong* sums, __global ulong* table, __global uint* log, uint4 sizes)
{{
    _wl->sums = sums; _wl->table = table; _wl->sizes = sizes;
    ulong slot = _wl_warp() >> sizes.w;
    if (((_wl_warp() ^ (slot * 0x9e3779b1 >> 7)) & ((1UL << sizes.w) - 1)) == 0 && slot < {})
        _wl->log = log + (slot * _WL_WIDTH + _wl_item() % _WL_WIDTH) * {};
    {}
}}
_WL_INLINE void _wl_finish(__private _wl_state* _wl)
{{
    {}
    if (_WL_SERIAL && _wl_group() < _wl->sizes.x) {{
        volatile __global ulong* row = _wl->sums + _wl_group() * _WL_OUTPUTS;
{}    }} else {{
{}    }}
}}
)cl",
                       plan.shape.loggedWarps, plan.accesses.size() * wire::logWords, skipTime, leave, own, shared);
}

std::string Prelude::write()
{
    std::string members;
    std::string scopes;
    for (Scope scope = 0; scope < scopes_.size(); ++scope) {
        scopes += scopeFunctions(scope, members);
    }
    if (plan_.counters().size() > mostCounters) {
        throw wire::NoTwin(fmt::format("It would need more than {} counters in each work-item.", mostCounters));
    }
    for (const std::int32_t counter : plan_.counters()) {
        members += fmt::format("ulong c{}; ", counter);
    }
    plan_.finish();
    auto& plan = plan_.plan();
    const std::size_t warpLogBytes = plan.accesses.size() * device_.warpWidth * wire::logWords * sizeof(std::uint32_t);
    plan.shape.loggedWarps =
        warpLogBytes == 0 ? 0 : std::clamp<std::size_t>(mostLogBytes / warpLogBytes, 2, mostLoggedWarps);
    plan.shape.privateBytes =
        (plan_.counters().size() + (countsWarps() ? 3 * scopes_.size() : 0)) * sizeof(std::uint64_t);
    plan.shape.countsWarps = countsWarps();
    plan.shape.hasClock = !clock_.empty();

    std::string code = fmt::format("#define _WL_JOINS {:d}\n", device_.runsGroupsSerially && plan.shape.hasBarriers);
    code += fmt::format("#define _WL_WIDTH {}\n#define _WL_WIDE {:d}\n#define _WL_SERIAL {:d}\n#define "
                        "_WL_WARPS {:d}\n#define _WL_OUTPUTS {}\n"
                        "#define _WL_DIRECT {}\n#define _WL_LANES {}\n#define _WL_LOGGED {}\n{}"
                        "typedef struct {{ __global ulong* sums; __global ulong* table; __global uint* log; "
                        "uint4 sizes; size_t offset; "
                        "ulong time; {}}} _wl_state;\n",
                        device_.warpWidth, device_.hasWideAtomics, device_.runsGroupsSerially, countsWarps(),
                        plan.shape.outputs, plan.shape.directMasks, wire::sharedLanes, wire::loggedAccesses, basics,
                        members);
    code += clock_.empty() ? "#define _WL_SKIP_TIME\n"
                           : fmt::format("_WL_INLINE ulong _wl_clock(void) {{ return {}; }}\n"
                                         "#define _WL_SKIP_TIME _wl->time = _wl_clock()\n"
                                         "_WL_INLINE void _wl_tick(__private _wl_state* _wl, __private ulong* ticks) "
                                         "{{ ulong now = _wl_clock(); *ticks += now - _wl->time; _wl->time = now; }}\n",
                                         clock_);
    return code + onState + scopes + functions_ + startAndFinish();
}

} // namespace warpline::twin
