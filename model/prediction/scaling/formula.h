// How a value grows with parameters: a constant plus terms, each a product of powers of parameters and of their
// logarithms.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace warpline::scaling {

inline constexpr std::size_t mostParameters = 4;
inline constexpr std::size_t mostTerms = 3;
inline constexpr std::size_t fewestValues = 4; ///< Of each parameter.

using Point = std::array<double, mostParameters>;

struct Factor {
    int twelfths = 0; ///< The exponent.
    int logarithms = 0;

    auto operator<=>(const Factor&) const = default;
};
using Term = std::array<Factor, mostParameters>;

double valueOf(const Term& term, const Point& point);

struct Observation {
    Point point;
    double value;
};

/// What repetitions tell of an observation's error, relative to its size. It keeps a formula from winning by luck.
struct Noise {
    double variance = 0;
    double freedom = 0;
};

/// A least-squares fit of some terms, in which each observation's error counts relative to its size.
struct Formula {
    std::vector<Term> terms; ///< The constant is a term with no factors.
    std::vector<double> coefficients;
    std::vector<double> covariance; ///< Of the coefficients, row by row.
    double variance = 0;            ///< Of an observation, relative to its size.
    double freedom = 0;
    double logLikelihood = 0; ///< With the coefficients and the variance integrated out.

    /// Nothing where the observations cannot tell the terms apart, or would all be met by any coefficients.
    static std::optional<Formula> fit(std::vector<Term> terms, std::span<const Observation> observations, Noise noise);

    [[nodiscard]] double valueAt(const Point& point) const;

    /// The standard deviation of a new observation there.
    [[nodiscard]] double spreadAt(const Point& point) const;

    /// "1.5 + 0.002 * n^2 * log2(n)"
    [[nodiscard]] std::string text(std::span<const std::string> names) const;
};

struct Forecast {
    double value;
    double low;
    double high;
};

/// The formulas that suit the observations, and how probable each is.
class Candidates {
public:
    Candidates(std::span<const Observation> observations, std::size_t parameters, Noise noise);

    /// Of the likely ones, that which is nearest to the middle of them all at this point.
    [[nodiscard]] const Formula& formulaFor(const Point& point) const;

    /// Its value, and the range that holds a new observation nine times in ten, whichever of the formulas is true.
    [[nodiscard]] Forecast forecast(const Point& point) const;

private:
    [[nodiscard]] double quantile(const Point& point, double share) const;

    std::vector<std::pair<double, Formula>> weighted_; ///< The most probable first.
};

} // namespace warpline::scaling
