// Searches the formulas, and weighs each by its likelihood and by how common its exponents are in programs.
#include "model/prediction/scaling/formula.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

namespace warpline::scaling {
namespace {

constexpr std::size_t beamWidth = 6;
constexpr double costOfTerm = 2; // Costs are natural logarithms of odds.
constexpr double costOfSecondGrowth = 1;
constexpr double costOfNoConstant = 1;
constexpr double costOfNegative = 5;
constexpr double negligibleOdds = 9;

std::vector<Factor> allFactors()
{
    std::vector<Factor> factors;
    for (const int twelfths :
         {0, 12, 24, 36, 48, -12, 6, 18, 30, -6, 4, 8, 16, 20, 28, 32, -4, -8, 3, 9, 15, 21, 27, 33}) {
        for (int logarithms = 0; logarithms <= (twelfths < 0 ? 1 : 2); ++logarithms) {
            factors.push_back({twelfths, logarithms});
        }
    }
    return factors;
}

/// A sum of odd powers can imitate nearly any curve, so there each oddness weighs more.
double costOf(const Factor& factor, double weight)
{
    const double power = factor.twelfths % 12 == 0  ? 0
                         : factor.twelfths % 6 == 0 ? 1.5
                         : factor.twelfths % 4 == 0 ? 2.5
                                                    : 3;
    return factor == Factor() ? 0
                              : 1.5 + (weight * (power + (factor.twelfths > 36 ? 1.5 : 0) + (0.8 * factor.logarithms)));
}

class Search {
public:
    Search(std::span<const Observation> observations, std::size_t parameters, Noise noise)
        : observations_(observations), parameters_(parameters), noise_(noise)
    {}

    /// From the best so far, it changes one factor or adds a term, until that finds nothing better.
    std::vector<std::pair<double, Formula>> run()
    {
        consider({Term()});
        for (bool isMoving = true; std::exchange(isMoving, false);) {
            for (const std::vector<Term>& terms : leaders()) {
                if (!std::exchange(seen_.at(terms).isVaried, true)) {
                    vary(terms);
                    isMoving = true;
                }
            }
        }
        std::vector<std::pair<double, Formula>> found;
        for (const auto& [terms, entry] : seen_) {
            if (entry.score > best_ - negligibleOdds) {
                found.emplace_back(std::exp(entry.score - best_), Formula::fit(terms, observations_, noise_).value());
            }
        }
        std::ranges::stable_sort(found, std::greater(), [](const auto& one) { return one.first; });
        return found;
    }

private:
    struct Entry {
        double score;
        bool isVaried = false;
    };

    /// The best of each size, so that a larger formula gets its chance before it is right.
    [[nodiscard]] std::vector<std::vector<Term>> leaders() const
    {
        std::vector<std::vector<Term>> all;
        for (const auto& sized : ranked_) {
            for (const auto& [score, terms] : sized) {
                all.push_back(terms);
            }
        }
        return all;
    }

    void vary(const std::vector<Term>& terms)
    {
        static const std::vector<Factor> factors = allFactors();
        for (std::size_t term = 0; term <= terms.size(); ++term) {
            std::vector<Term> changed = terms;
            changed.resize(std::max(terms.size(), term + 1));
            for (std::size_t parameter = 0; parameter < parameters_; ++parameter) {
                for (const Factor& factor : factors) {
                    std::vector<Term> one = changed;
                    one[term].at(parameter) = factor;
                    consider(std::move(one));
                }
            }
            if (terms.size() > 1 && term < terms.size()) {
                changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(term));
                consider(std::move(changed));
            }
        }
    }

    void consider(std::vector<Term> terms)
    {
        std::ranges::sort(terms, {}, [](const Term& term) { return std::pair(term != Term(), term); });
        const std::size_t growing = terms.size() - (terms[0] == Term() ? 1 : 0);
        if (growing > std::min(parameters_ + 1, mostTerms) || std::ranges::adjacent_find(terms) != terms.end() ||
            seen_.contains(terms)) {
            return;
        }
        const auto formula = Formula::fit(terms, observations_, noise_);
        double score = formula ? formula->logLikelihood : -HUGE_VAL;
        score -= (growing > parameters_ ? costOfSecondGrowth : 0) + (growing == terms.size() ? costOfNoConstant : 0);
        for (std::size_t term = 0; formula && term < terms.size(); ++term) {
            score -= costOfTerm + (formula->coefficients[term] < 0 && terms.size() > 1 ? costOfNegative : 0);
            for (const Factor& factor : terms[term]) {
                score -= costOf(factor, growing > parameters_ ? 2 : 1);
            }
        }
        best_ = std::max(best_, score);
        auto& sized = ranked_.at(terms.size());
        if (formula) {
            sized.emplace(-score, terms);
            sized.erase(std::next(sized.begin(), static_cast<std::ptrdiff_t>(std::min(sized.size(), beamWidth))),
                        sized.end());
        }
        seen_.emplace(std::move(terms), Entry{score});
    }

    std::span<const Observation> observations_;
    std::size_t parameters_;
    Noise noise_;
    std::map<std::vector<Term>, Entry> seen_;
    std::array<std::multimap<double, std::vector<Term>>, mostTerms + 2> ranked_;
    double best_ = -HUGE_VAL;
};

/// Student's distribution, by Wallace's approximation through the normal one.
double shareBelow(double deviation, double freedom)
{
    const double normal =
        ((8 * freedom) + 1) / ((8 * freedom) + 3) * std::sqrt(freedom * std::log1p(deviation * deviation / freedom));
    return std::erfc(-std::copysign(normal, deviation) / std::numbers::sqrt2) / 2;
}

} // namespace

Candidates::Candidates(std::span<const Observation> observations, std::size_t parameters, Noise noise)
    : weighted_(Search(observations, parameters, noise).run())
{}

double Candidates::quantile(const Point& point, double share) const
{
    std::vector<std::array<double, 4>> parts;
    double whole = 0;
    double reach = 0;
    for (const auto& [weight, formula] : weighted_) {
        parts.push_back({weight, formula.valueAt(point), std::max(formula.spreadAt(point), 1e-300), formula.freedom});
        whole += weight;
        reach = std::max(reach, std::abs(parts.back()[1]) + (20 * parts.back()[2]));
    }
    double low = -reach;
    double high = reach;
    for (int step = 0; step < 80; ++step) {
        const double middle = (low + high) / 2;
        double below = 0;
        for (const auto& [weight, value, spread, freedom] : parts) {
            below += weight * shareBelow((middle - value) / spread, freedom);
        }
        (below < share * whole ? low : high) = middle;
    }
    return low;
}

const Formula& Candidates::formulaFor(const Point& point) const
{
    const double middle = quantile(point, 0.5);
    const double tolerance = std::max((quantile(point, 0.6) - quantile(point, 0.4)) / 2, 1e-300);
    return std::ranges::min_element(weighted_, {},
                                    [&](const auto& one) {
                                        return (std::abs(one.second.valueAt(point) - middle) / tolerance) -
                                               std::log(one.first);
                                    })
        ->second;
}

Forecast Candidates::forecast(const Point& point) const
{
    const double value = formulaFor(point).valueAt(point);
    return {value, std::min(quantile(point, 0.05), value), std::max(quantile(point, 0.95), value)};
}

} // namespace warpline::scaling
