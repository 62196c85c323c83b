// Turns what a model says, call by call, into the steps of its ranks, with their costs on the hardware.
#pragma once

#include "model/prediction/simulation/program.h"

#include <set>

namespace warpline::prediction {

/// Its functions throw std::runtime_error for what a model may not say.
class ProgramBuilder {
public:
    explicit ProgramBuilder(const Hardware& hardware);

    void beginPhase(std::int64_t ranks);
    void beginRank(std::int64_t rank);
    [[nodiscard]] const Computer& computer() const { return *hardware_.seatOf(rank_).computer; }

    /// Returns the one before.
    std::string enterPart(const std::string& name);

    /// `bytes` is 0 where only its use shows how large it is.
    std::size_t addArray(std::int64_t bytes, std::optional<std::int64_t> address);

    /// A branch or a loop takes what follows, until close().
    void add(Work work);
    void close();

    void add(Step step);

    /// Throws ModelError too.
    Program finish();

private:
    struct Array {
        Span bytes; ///< From its first element.
        std::optional<std::int64_t> address;
    };

    /// The work between two other steps, which ranks and time steps mostly have in common.
    struct Segment {
        Work root;
        const Computer* computer;
        bool isWarm;
        std::int64_t runs = 0;
    };

    void checkRange(const Affine& affine) const;
    void endSegment();
    void push(Step step);
    void endRank();
    void placeArrays(Work& work) const;
    void addCosts(Segment& segment);

    const Hardware& hardware_;
    Program program_;
    std::map<std::string, std::uint32_t> partNumbers_;
    std::uint32_t part_ = 0;
    std::int64_t rank_ = 0;
    std::int64_t steps_ = 0;
    std::int64_t nodes_ = 0;
    int line_ = 1;
    bool usesGpu_ = false;
    bool hasAccesses_ = false;
    std::vector<Array> arrays_;
    std::vector<Work> open_{1};
    std::size_t depth_ = 0;
    Box box_{};
    std::string key_; ///< Equal for equal work.
    std::map<std::string, std::size_t> segmentNumbers_;
    std::vector<Segment> segments_;
    std::set<std::size_t> seenByRank_;
};

} // namespace warpline::prediction
