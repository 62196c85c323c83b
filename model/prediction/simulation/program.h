// What a model's ranks do, step by step, and how that turns out in time.
#pragma once

#include "model/prediction/hardware/hardware.h"

#include <stdexcept>

namespace warpline::prediction {

/// Something that is wrong with a model, at a line of it.
struct ModelError : std::runtime_error {
    ModelError(int where, const std::string& cause) : runtime_error(cause), line(where) {}
    int line;
};

struct Step {
    enum class Kind : std::uint8_t { Compute, Send, Receive, Wait, Upload, Download, Launch, Synchronize };

    Kind kind;
    int line;
    std::uint32_t part;
    std::uint32_t other; ///< The place of its costs, the other rank, or the stream.
    double amount;       ///< Bytes, or a kernel's nanoseconds.
};

/// Nanoseconds by part and resource.
using Times = std::map<std::pair<std::uint32_t, std::string>, double>;

struct CacheTraffic {
    double accesses = 0;
    double misses = 0;
};

struct Program {
    /// For each rank. A phase starts when all ranks of the one before have ended.
    using Phase = std::vector<std::vector<Step>>;

    std::vector<Phase> phases;
    std::vector<std::string> parts;
    std::vector<Times> costs;
    std::vector<CacheTraffic> caches; ///< For each level, over all ranks.
    double overlap = 1;               ///< Of the first computer.
};

struct Happening {
    const Step& step; ///< A Receive stands for the arrival of a message.
    std::int64_t rank;
    double startNs;
    double endNs;
};

/// The times are those of the rank that ends each phase last, so they add up to the whole. Throws ModelError.
Times simulate(const Program& program, const Hardware& hardware,
               const std::function<void(const Happening&)>& watch = {});

} // namespace warpline::prediction
