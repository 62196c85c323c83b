#include "model/prediction/scaling/formula.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <numbers>
#include <numeric>

namespace warpline::scaling {
namespace {

/// No measurement is taken to be more exact than this, so that rounding in exact data asks for no further term.
constexpr double leastNoise = 1e-7;

using Column = std::vector<double>;

double dot(const Column& one, const Column& other)
{
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
}

void subtract(Column& from, const Column& other, double times)
{
    std::transform(from.begin(), from.end(), other.begin(), from.begin(),
                   [times](double one, double part) { return one - (times * part); });
}

/// Makes the columns orthonormal by Gram and Schmidt. Returns the inverse of the triangle that undoes that, row by row.
std::optional<Column> orthonormalise(std::vector<Column>& columns)
{
    const std::size_t count = columns.size();
    Column inverse(count * count);
    for (std::size_t column = 0; column < count; ++column) {
        const double before = std::sqrt(dot(columns[column], columns[column]));
        inverse[(column * count) + column] = 1;
        for (std::size_t earlier = 0; earlier < column; ++earlier) {
            const double part = dot(columns[column], columns[earlier]);
            subtract(columns[column], columns[earlier], part);
            for (std::size_t row = 0; row <= earlier; ++row) {
                inverse[(row * count) + column] -= part * inverse[(row * count) + earlier];
            }
        }
        const double length = std::sqrt(dot(columns[column], columns[column]));
        if (!std::isfinite(length) || length <= 1e-9 * before) {
            return std::nullopt;
        }
        std::ranges::for_each(columns[column], [length](double& value) { value /= length; });
        for (std::size_t row = 0; row <= column; ++row) {
            inverse[(row * count) + column] /= length;
        }
    }
    return inverse;
}

std::string factorText(const Factor& factor, const std::string& name)
{
    const int common = std::gcd(factor.twelfths, 12);
    const std::string power = factor.twelfths == 12 ? ""
                              : common == 12        ? fmt::format("^{}", factor.twelfths / 12)
                                                    : fmt::format("^({}/{})", factor.twelfths / common, 12 / common);
    return (factor.twelfths != 0 ? " * " + name + power : "") +
           (factor.logarithms != 0 ? fmt::format(" * log2({}){}", name, factor.logarithms > 1 ? "^2" : "") : "");
}

} // namespace

double valueOf(const Term& term, const Point& point)
{
    double product = 1;
    for (std::size_t index = 0; index < term.size(); ++index) {
        const auto& [twelfths, logarithms] = term[index];
        product *= twelfths != 0 ? std::pow(point[index], twelfths / 12.0) : 1;
        for (int count = 0; count < logarithms; ++count) {
            product *= std::log2(point[index]);
        }
    }
    return product;
}

std::optional<Formula> Formula::fit(std::vector<Term> terms, std::span<const Observation> observations, Noise noise)
{
    const std::size_t count = terms.size();
    const double largest =
        std::abs(std::ranges::max(observations, {}, [](const Observation& one) { return std::abs(one.value); }).value);
    std::vector<Column> columns(count);
    Column rest;
    for (const auto& [point, value] : observations) {
        const double size = value != 0 ? std::abs(value) : largest > 0 ? 1e-3 * largest : 1;
        rest.push_back(value / size);
        for (std::size_t term = 0; term < count; ++term) {
            columns[term].push_back(valueOf(terms[term], point) / size);
        }
    }
    const auto inverse = observations.size() > count ? orthonormalise(columns) : std::nullopt;
    if (!inverse) {
        return std::nullopt;
    }
    Formula formula{std::move(terms), Column(count), Column(count * count), 0,
                    static_cast<double>(observations.size() - count) + noise.freedom};
    for (std::size_t column = 0; column < count; ++column) {
        const double part = dot(rest, columns[column]);
        subtract(rest, columns[column], part);
        for (std::size_t row = 0; row < count; ++row) {
            formula.coefficients[row] += (*inverse)[(row * count) + column] * part;
        }
    }
    const double squares = dot(rest, rest) + (noise.variance * noise.freedom) +
                           (leastNoise * leastNoise * static_cast<double>(observations.size()));
    formula.variance = squares / formula.freedom;
    formula.logLikelihood =
        std::lgamma(formula.freedom / 2) - (formula.freedom / 2 * std::log(std::numbers::pi * squares));
    for (std::size_t row = 0; row < count; ++row) {
        for (std::size_t other = 0; other < count; ++other) {
            const auto start = [&](std::size_t one) {
                return inverse->begin() + static_cast<std::ptrdiff_t>(one * count);
            };
            formula.covariance[(row * count) + other] =
                formula.variance * std::inner_product(start(row), start(row + 1), start(other), 0.0);
        }
        // A coefficient is as likely in any order of magnitude, down to where it cannot be told from nothing.
        const double size =
            std::max(std::abs(formula.coefficients[row]), 2 * std::sqrt(formula.covariance[(row * count) + row]));
        formula.logLikelihood += std::log((*inverse)[(row * count) + row] / size);
    }
    return std::isfinite(formula.logLikelihood) ? std::optional(std::move(formula)) : std::nullopt;
}

double Formula::valueAt(const Point& point) const
{
    return std::inner_product(
        terms.begin(), terms.end(), coefficients.begin(), 0.0, std::plus(),
        [&point](const Term& term, double coefficient) { return coefficient * valueOf(term, point); });
}

double Formula::spreadAt(const Point& point) const
{
    double sum = variance * valueAt(point) * valueAt(point);
    for (std::size_t row = 0; row < terms.size(); ++row) {
        for (std::size_t other = 0; other < terms.size(); ++other) {
            sum += covariance[(row * terms.size()) + other] * valueOf(terms[row], point) * valueOf(terms[other], point);
        }
    }
    return std::sqrt(std::max(sum, 0.0));
}

std::string Formula::text(std::span<const std::string> names) const
{
    std::string whole;
    for (std::size_t term = 0; term < terms.size(); ++term) {
        whole += term == 0
                     ? fmt::format("{:.5g}", coefficients[term])
                     : fmt::format(" {} {:.5g}", coefficients[term] < 0 ? '-' : '+', std::abs(coefficients[term]));
        for (std::size_t index = 0; index < names.size(); ++index) {
            whole += factorText(terms[term][index], names[index]);
        }
    }
    return whole;
}

} // namespace warpline::scaling
