// A slider and a field for each parameter of a prediction.
#pragma once

#include "model/prediction/language/model.h"

#include <QScrollArea>

namespace warpline {

class ParameterRows : public QScrollArea {
    Q_OBJECT

public:
    ParameterRows();

    /// What the user has set stays, where the parameter does.
    void offer(const std::vector<prediction::Parameter>& parameters);

    void forget();

    /// Only those that the user has changed.
    [[nodiscard]] const prediction::Settings& settings() const { return settings_; }

    /// The number that was changed last, or the first, with its value now. No name where there is none.
    [[nodiscard]] prediction::Parameter varied() const;

signals:
    void changed();

private:
    void addRow(const prediction::Parameter& parameter);

    std::vector<prediction::Parameter> offered_;
    prediction::Settings settings_;
    prediction::Settings centres_; ///< Of the sliders of those with no usual value: the first that each was given.
    std::string varied_;
};

/// `value` times two to the power of `doublings`. A whole number above 1 stays whole.
std::string doubled(const std::string& value, double doublings, bool keepsWhole);

} // namespace warpline
