// Samples the accesses, so that those which begin a line or a loop are never passed over, and judges each exactly.
#include "model/prediction/caches/cache_model.h"

#include "model/prediction/caches/reuse_search.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <random>

namespace warpline::prediction {
namespace {

constexpr int fewestRounds = 256;
constexpr int mostRounds = 16384;
constexpr std::int64_t mostSteps = 12'000'000;
constexpr double wantedError = 0.02;
constexpr std::size_t mostRefinedLoops = 6;

struct Reference {
    std::vector<Turn> path;
    std::vector<const Work*> loops;
    AccessMisses result;
    double weight = 0;
    std::vector<double> missed;
};

void findReferences(const Work& work, Reference& here, std::map<const Work*, double>& executions,
                    std::vector<Reference>& all)
{
    if (work.kind == Work::Kind::Access && executions[&work] > 0) {
        all.emplace_back(here).result = {&work, executions[&work]};
    }
    here.loops.insert(here.loops.end(), work.kind == Work::Kind::Loop ? 1 : 0, &work);
    for (std::size_t child = 0; child < work.body.size(); ++child) {
        here.path.push_back({&work, child});
        findReferences(work.body[child], here, executions, all);
        here.path.pop_back();
    }
    here.loops.resize(here.loops.size() - (work.kind == Work::Kind::Loop ? 1 : 0));
}

/// Keeps the moves `x` of a counter for which `slack + factor * x` is not negative.
void narrow(Span& moves, std::int64_t slack, std::int64_t factor)
{
    moves.first = factor > 0 ? std::max(moves.first, -floorDivide(slack, factor)) : moves.first;
    moves.last = factor < 0 ? std::min(moves.last, floorDivide(slack, -factor)) : moves.last;
}

class Sampler {
public:
    Sampler(std::span<const CacheShape> levels, bool isWarm) : levels_(levels), isWarm_(isWarm) {}

    /// Adds a sample to the reference, and returns its share of misses at each level.
    const std::vector<double>& sample(Reference& reference, int round)
    {
        // Multiples of the roots of primes cover a cube more evenly than random numbers do.
        static constexpr std::array<double, mostDepth> primes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
        shares_.assign(levels_.size(), 0);
        Counters counters{};
        double weight = 1;
        for (const Work* loop : reference.loops) {
            const Span trips = loop->tripsAt(counters);
            if (trips.count() == 0) {
                return shares_;
            }
            const double place = std::fmod((round + 1) * std::sqrt(primes.at(loop->depth)), 1.0);
            counters.at(loop->depth) =
                trips.first + static_cast<std::int64_t>(place * static_cast<double>(trips.count()));
            weight *= static_cast<double>(trips.count());
        }
        refine(reference, reference.loops.size(), mostRefinedLoops, counters, 1);
        reference.weight += weight;
        reference.missed.resize(levels_.size());
        for (std::size_t level = 0; level < levels_.size(); ++level) {
            reference.missed[level] += weight * shares_[level];
        }
        return shares_;
    }

    [[nodiscard]] std::int64_t steps() const { return search_.steps(); }

private:
    /// The moves of one counter that leave the access in its line, and all counters within their bounds.
    [[nodiscard]] Span movesInLine(const Reference& reference, std::size_t depth, const Counters& counters) const
    {
        Span moves = reference.loops[depth]->tripsAt(counters);
        moves = {moves.first - counters.at(depth), moves.last - counters.at(depth)};
        const Affine& address = reference.result.access->address;
        const std::int64_t offset = address.at(counters) % levels_[0].lineBytes;
        narrow(moves, offset, address.factors.at(depth));
        narrow(moves, levels_[0].lineBytes - 1 - offset, -address.factors.at(depth));
        for (const Work* inner : std::span(reference.loops).subspan(depth + 1)) {
            for (const Affine& first : inner->firsts) {
                narrow(moves, counters.at(inner->depth) - first.at(counters), -first.factors.at(depth));
            }
            for (const Affine& last : inner->lasts) {
                narrow(moves, last.at(counters) - (inner->step * counters.at(inner->depth)), last.factors.at(depth));
            }
        }
        return moves;
    }

    /// Of the trips that stay in one line the first is the likeliest to miss, so both it and another are judged.
    void refine(const Reference& reference, std::size_t loops, std::size_t splitsLeft, Counters counters, double share)
    {
        if (loops == 0 || splitsLeft == 0) {
            const double luck = std::ldexp(static_cast<double>(random_() >> 11U), -53);
            for (std::size_t level = 0;
                 level < levels_.size() && search_.misses({reference.path, counters, luck, isWarm_}, levels_[level]);
                 ++level) {
                shares_[level] += share;
            }
            return;
        }
        const Span moves = movesInLine(reference, loops - 1, counters);
        const std::int64_t count = moves.count();
        counters.at(loops - 1) += moves.first;
        refine(reference, loops - 1, splitsLeft - (count > 1 ? 1 : 0), counters, share / static_cast<double>(count));
        if (count > 1) {
            counters.at(loops - 1) += 1 + static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(count - 1));
            refine(reference, loops - 1, splitsLeft - 1, counters, share - (share / static_cast<double>(count)));
        }
    }

    std::span<const CacheShape> levels_;
    bool isWarm_;
    ReuseSearch search_;
    std::mt19937_64 random_; // NOLINT(bugprone-random-generator-seed): a model gives the same figures each time
    std::vector<double> shares_;
};

} // namespace

std::string CacheShape::fault() const
{
    constexpr std::int64_t mostBytes = std::int64_t{1} << 31U;
    if (bytes < 1 || bytes > mostBytes || ways < 1 || ways > 65536 || lineBytes < 1) {
        return "a cache has 1 byte to 2 GiB, 1 to 65,536 ways, and lines of at least 1 byte";
    }
    return lineBytes > bytes || !std::has_single_bit(static_cast<std::uint64_t>(lineBytes)) ||
                   bytes % (ways * lineBytes) != 0
               ? "a cache's line is a power of two, and its bytes are a multiple of its ways times its line"
               : "";
}

std::vector<AccessMisses> estimateMisses(const Work& root, std::span<const CacheShape> levels, bool isWarm)
{
    std::map<const Work*, double> executions;
    countExecutions(root, [&executions](const Work& work, double times) { executions[&work] += times; });
    std::vector<Reference> references;
    Reference start{};
    findReferences(root, start, executions, references);
    Sampler sampler(levels, isWarm);
    std::vector<double> sums(levels.size());
    std::vector<double> squares(levels.size());
    bool isKnown = references.empty() || levels.empty();
    for (int round = 0; round < mostRounds && !isKnown && (round < 8 || sampler.steps() < mostSteps); ++round) {
        std::vector<double> misses(levels.size());
        for (Reference& reference : references) {
            std::ranges::transform(
                sampler.sample(reference, round), misses, misses.begin(),
                [&](double share, double sum) { return sum + (share * reference.result.executions); });
        }
        isKnown = round >= fewestRounds;
        for (std::size_t level = 0; level < levels.size(); ++level) {
            sums[level] += misses[level];
            squares[level] += misses[level] * misses[level];
            isKnown = isKnown && std::sqrt(std::max(squares[level] - (sums[level] * sums[level] / (round + 1)), 0.0)) <=
                                     wantedError * sums[level];
        }
    }
    std::vector<AccessMisses> all;
    for (Reference& reference : references) {
        reference.missed.resize(levels.size());
        for (const double missed : reference.missed) {
            reference.result.misses.push_back(missed > 0 ? missed / reference.weight * reference.result.executions : 0);
        }
        all.push_back(std::move(reference.result));
    }
    return all;
}

} // namespace warpline::prediction
