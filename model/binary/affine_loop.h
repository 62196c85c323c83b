// Proves that addresses in an innermost loop advance by a fixed stride, so that they need not be traced one by one.
#pragma once

#include "model/binary/function.h"

namespace warpline {

/// A register, wire::moduleBias, or with wire::rsp and an offset the word that is there.
struct Input {
    Register base;
    std::optional<std::int32_t> offset;

    auto operator<=>(const Input&) const = default;
};

/// A constant plus multiples of inputs. All arithmetic wraps, as the processor's does.
struct Linear {
    std::uint64_t constant = 0;
    std::map<Input, std::uint64_t> factors;

    Linear& add(const Linear& other, std::uint64_t times = 1);
    bool operator==(const Linear&) const = default;
};

struct AffineAccess {
    Ordinal instruction;
    Linear next; ///< From the inputs when the loop is left: the address that one more iteration would have used.
    Linear stride;
};

struct AffineLoop {
    std::vector<AffineAccess> accesses; ///< Each runs once in every iteration.
    Register counter = noRegister;      ///< One that grows by `step`, which then tells the number of iterations.
    bool counterIsNarrow = false;       ///< It has 32 bits.
    std::int64_t step = 1;
};

/// Nothing unless it is left only at its one latch, and calls nothing.
std::optional<AffineLoop> analyseAffine(const Function& function, Ordinal loop);

} // namespace warpline
