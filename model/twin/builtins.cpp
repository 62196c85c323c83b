// The walk's part for OpenCL's own functions: what each does in terms of the counters.
#include "model/twin/instrumenter.h"

#include <algorithm>

namespace warpline::twin {
namespace {

using wire::Counter;

bool isAmong(std::string_view name, std::string_view names)
{
    const auto words = identifiersOf(names);
    return std::ranges::find(words, name) != words.end();
}

/// What an argument points to as it was written, before its conversion to a generic pointer.
Type pointeeOf(const Node& argument)
{
    return argument.bare().type().element();
}

Space spaceOf(const Node& argument)
{
    const Type type = argument.bare().type();
    return (type.isArray() ? type : type.element()).space();
}

} // namespace

bool FunctionWalk::builtin(const Node& node)
{
    const std::string name = node.name();
    const Offset at = node.begin;
    if (name.starts_with("vload") || name.starts_with("vstore")) {
        return vectorAccess(node, name);
    }
    if (name.starts_with("async_work_group")) {
        return groupCopy(node);
    }
    if (isAmong(name, "barrier work_group_barrier") || name.starts_with("work_group_")) {
        tally(at, Counter::Barriers);
        plan_.plan().shape.hasBarriers = true;
    } else if ((name.starts_with("atomic_") || name.starts_with("atom_")) && !name.ends_with("fence")) {
        tally(at, Counter::Atomics);
    } else if (name.starts_with("read_image") || name.starts_with("write_image")) {
        tally(at, name.starts_with('r') ? Counter::ImageLoads : Counter::ImageStores);
    } else if (node.children.size() > 1) {
        arithmetic(node, name);
    }
    return false;
}

void FunctionWalk::arithmetic(const Node& node, const std::string& name)
{
    const Offset at = node.begin;
    const Type type = node.children[1].type();
    const auto flops = type.flops();
    const std::int64_t lanes = type.lanes();
    const std::size_t prefix =
        name.starts_with("native_") || name.starts_with("half_") || name.starts_with("fast_") ? name.find('_') + 1 : 0;
    const std::string_view plain = std::string_view(name).substr(prefix);
    if (!flops) {
        if (isAmong(name,
                    "abs abs_diff add_sat sub_sat hadd rhadd clamp clz ctz mad24 mul24 mad_hi mul_hi mad_sat min max "
                    "popcount rotate upsample bitselect")) {
            operate(at, type);
        }
    } else if (isAmong(plain, "fma mad mix")) {
        operate(at, type, plain == "mix" ? 3 : 2);
    } else if (isAmong(plain, "divide recip fdim degrees radians")) {
        operate(at, type);
    } else if (plain == "cross") {
        tally(at, *flops, 9);
    } else if (isAmong(plain, "dot length distance normalize")) {
        const std::int64_t root = plain == "dot" ? 0 : 1;
        tally(at, *flops, (2 * lanes) - 1 + root + (plain == "distance" || plain == "normalize" ? lanes : 0));
        tally(at, Counter::MathCalls, root);
    } else if (isAmong(
                   plain,
                   "acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt cos cosh cospi erf erfc "
                   "exp exp2 exp10 expm1 fmod hypot lgamma lgamma_r log log2 log10 log1p pow pown powr remainder "
                   "remquo rootn rsqrt sin sincos sinh sinpi sqrt tan tanh tanpi tgamma")) {
        operate(at, type, plain == "sincos" ? 2 : 1);
        tally(at, Counter::MathCalls, lanes);
    }
    if (const Node& last = node.children.back(); isAmong(name, "sincos fract modf frexp remquo lgamma_r")) {
        tallyAccess(at, spaceOf(last), Use::Store, now_, pointeeOf(last).bytes());
    }
}

/// vload4(offset, pointer), vstorea_half3_rte(data, offset, pointer) and all between.
bool FunctionWalk::vectorAccess(const Node& node, const std::string& name)
{
    const bool stores = name.starts_with("vstore");
    if (node.children.size() != (stores ? 4 : 3)) {
        return false;
    }
    const Node& offset = node.children.end()[-2];
    const Node& pointer = node.children.back();
    const std::size_t digits = name.find_first_of("12348");
    const std::int64_t lanes = digits != std::string::npos ? std::stoi(name.substr(digits)) : 1;
    const std::int64_t laneBytes = name.find("half") != std::string::npos ? 2 : pointeeOf(pointer).bytes();
    const bool isPadded = lanes == 3 && name.find("a_half") != std::string::npos;
    const std::string start =
        accessThrough(node.begin, pointeeOf(pointer).spelling(), spaceOf(pointer), stores ? Use::Store : Use::Load,
                      lanes * laneBytes, (isPadded ? 4 : lanes) * laneBytes);
    if (start.empty()) {
        return false;
    }
    if (stores) {
        value(node.children[1]);
    }
    program_.insert(offset.begin, Prelude::offset);
    value(offset);
    program_.insert(offset.end, ")");
    program_.insert(pointer.begin, start + '(');
    value(pointer);
    program_.insert(pointer.end, "))");
    return true;
}

/// The group copies each element once, whatever its size.
bool FunctionWalk::groupCopy(const Node& node)
{
    if (node.children.size() < 5) {
        return false;
    }
    const std::int32_t elements = plan_.newCounter();
    const std::int64_t bytes = pointeeOf(node.children[1]).bytes();
    execute(node.begin);
    tallyAccess(node.begin, spaceOf(node.children[1]), Use::Store, Flow(elements), bytes);
    tallyAccess(node.begin, spaceOf(node.children[2]), Use::Load, Flow(elements), bytes);
    plan_.plan().shape.hasBarriers = true;
    for (std::size_t index = 1; index < node.children.size(); ++index) {
        const Node& argument = node.children[index];
        program_.insert(argument.begin, index == 3 ? prelude_.amount(elements) : "");
        value(argument);
        program_.insert(argument.end, index == 3 ? ")" : "");
    }
    return true;
}

} // namespace warpline::twin
