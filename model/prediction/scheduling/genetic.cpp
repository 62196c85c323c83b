// A genetic algorithm over orders and widths, seeded with list schedules.
#include "model/prediction/scheduling/packer.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace warpline::scheduling {
namespace {

constexpr std::size_t populationSize = 48;
constexpr std::int64_t mostEvaluations = 1'500'000;

/// An evaluation takes about the square of the tasks, and this keeps a large search to seconds.
constexpr std::int64_t mostWork = 3'000'000'000;

class Evolution {
public:
    Evolution(std::span<const Task> tasks, std::int64_t processors, std::uint64_t seed)
        : tasks_(tasks), packer_(tasks, processors), boundNs_(lowerBoundNs(tasks, processors)), random_(seed)
    {}

    /// For each of some limits on a task's time, the cheapest width within it, and the longest or widest task first.
    Nanoseconds seedWithLists()
    {
        for (Nanoseconds limitNs = boundNs_, round = 0; round < 16; limitNs -= limitNs / 6, ++round) {
            for (const bool byTime : {true, false}) {
                Genome genome{.placements = Placements(tasks_.size())};
                for (std::size_t task = 0; task < tasks_.size(); ++task) {
                    const auto& widths = tasks_[task].widths;
                    genome.placements[task].width = static_cast<std::size_t>(
                        std::ranges::min_element(widths, {},
                                                 [limitNs](const Width& one) {
                                                     return std::pair(std::max(one.durationNs, limitNs),
                                                                      static_cast<double>(one.processors) *
                                                                          static_cast<double>(one.durationNs));
                                                 }) -
                        widths.begin());
                }
                sortBy(genome, [&](std::uint32_t task) {
                    return std::pair(byTime ? 0 : -widthOf(genome, task).processors, -widthOf(genome, task).durationNs);
                });
                packer_.pack(genome);
                admit(genome);
            }
        }
        return best_.makespanNs;
    }

    void seedWith(const Placements& earlier)
    {
        Genome genome{.placements = earlier};
        sortBy(genome, [&earlier](std::uint32_t task) { return earlier[task].startNs; });
        packer_.pack(genome);
        admit(genome);
    }

    void run(std::int64_t evaluations)
    {
        std::int64_t improvedAt = 0;
        Nanoseconds leadingNs = INT64_MAX;
        for (Genome child; packer_.evaluations() < evaluations && best_.makespanNs > boundNs_;) {
            child = pick();
            if (below(2) == 0) {
                cross(child, pick());
            }
            for (std::size_t changes = 1 + below(2); changes > 0; --changes) {
                mutate(child);
            }
            packer_.pack(child, below(2) == 0 ? leadingNs : INT64_MAX);
            if (child.makespanNs <= population_.back().makespanNs) {
                justify(child);
            }
            admit(child);
            if (std::exchange(leadingNs, population_.front().makespanNs) > population_.front().makespanNs) {
                improvedAt = packer_.evaluations();
            } else if (packer_.evaluations() - improvedAt > 2000 * std::ssize(tasks_)) {
                restart();
                leadingNs = INT64_MAX;
            }
        }
    }

    [[nodiscard]] const Genome& best() const { return best_; }
    [[nodiscard]] std::int64_t evaluations() const { return packer_.evaluations(); }

private:
    /// Not a distribution of the library's, whose results differ between libraries.
    std::size_t below(std::size_t count) { return random_() % count; }

    [[nodiscard]] const Width& widthOf(const Genome& genome, std::uint32_t task) const
    {
        return tasks_[task].widths[genome.placements[task].width];
    }

    template <typename Key>
    void sortBy(Genome& genome, const Key& key)
    {
        genome.order.resize(tasks_.size());
        std::iota(genome.order.begin(), genome.order.end(), 0);
        std::ranges::sort(genome.order, {}, [&key](std::uint32_t task) { return std::pair(key(task), task); });
    }

    const Genome& pick() { return population_[std::min(below(population_.size()), below(population_.size()))]; }

    /// The tasks up to some place stay, and the rest come in the other's order and with its widths.
    void cross(Genome& child, const Genome& other)
    {
        child.order.resize(below(tasks_.size()));
        isTaken_.assign(tasks_.size(), false);
        for (const std::uint32_t task : child.order) {
            isTaken_[task] = true;
        }
        for (const std::uint32_t task : other.order) {
            if (!isTaken_[task]) {
                child.order.push_back(task);
                child.placements[task] = other.placements[task];
            }
        }
    }

    void mutate(Genome& genome)
    {
        const auto one = genome.order.begin() + static_cast<std::ptrdiff_t>(below(tasks_.size()));
        const auto other = genome.order.begin() + static_cast<std::ptrdiff_t>(below(tasks_.size()));
        std::size_t& width = genome.placements[*one].width;
        const std::size_t widths = tasks_[*one].widths.size();
        switch (below(4)) {
        case 0:
            std::iter_swap(one, other);
            break;
        case 1:
            one < other ? std::rotate(one, one + 1, other + 1) : std::rotate(other, one, one + 1);
            break;
        case 2:
            width = below(2) == 0 ? std::min(width + 1, widths - 1) : std::max<std::size_t>(width, 1) - 1;
            break;
        default:
            width = below(widths);
        }
    }

    /// Packing from the end backwards closes gaps, and never lengthens a schedule. Time runs either way equally well.
    void justify(Genome& genome)
    {
        for (int pass = 0; pass < 2; ++pass) {
            sortBy(genome, [&](std::uint32_t task) {
                return -(genome.placements[task].startNs + widthOf(genome, task).durationNs);
            });
            packer_.pack(genome);
        }
    }

    /// One of each makespan, so that the population stays varied.
    void admit(const Genome& genome)
    {
        if (best_.order.empty() || genome.isBetterThan(best_)) {
            best_ = genome;
        }
        const auto place = std::ranges::lower_bound(population_, genome.makespanNs, {}, &Genome::makespanNs);
        if (place != population_.end() && place->makespanNs == genome.makespanNs) {
            if (!place->isBetterThan(genome)) {
                *place = genome;
            }
        } else if (place != population_.end() || population_.size() < populationSize) {
            population_.insert(place, genome);
            population_.resize(std::min(population_.size(), populationSize));
        }
    }

    void restart()
    {
        population_.clear();
        for (std::size_t member = 0; member < populationSize; ++member) {
            Genome genome = best_;
            for (std::size_t changes = 0; changes < 2 * tasks_.size(); ++changes) {
                mutate(genome);
            }
            packer_.pack(genome);
            admit(genome);
        }
    }

    std::span<const Task> tasks_;
    Packer packer_;
    Nanoseconds boundNs_;
    std::mt19937_64 random_;
    std::vector<Genome> population_; ///< The shortest first.
    Genome best_;
    std::vector<bool> isTaken_;
};

} // namespace

Search findSchedule(std::span<const Task> tasks, std::int64_t processors, std::uint64_t seed, const Placements& earlier)
{
    Evolution evolution(tasks, processors, seed);
    const Nanoseconds listNs = evolution.seedWithLists();
    if (!earlier.empty()) {
        evolution.seedWith(earlier);
    }
    const std::int64_t count = std::ssize(tasks);
    const std::int64_t widths =
        std::ssize(std::ranges::max_element(tasks, {}, [](const Task& one) { return one.widths.size(); })->widths);
    const std::int64_t evaluations =
        std::min({mostEvaluations, 10'000 * count * count, mostWork / (count * (count + widths + 50))});
    evolution.run(earlier.empty() ? evaluations : evaluations / 10);
    return {evolution.best().placements, listNs, evolution.evaluations()};
}

} // namespace warpline::scheduling
