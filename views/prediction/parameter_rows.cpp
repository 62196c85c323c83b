#include "views/prediction/parameter_rows.h"

#include "views/common/text.h"
#include "views/common/widgets.h"

#include <QApplication>
#include <QGridLayout>
#include <QSlider>
#include <cmath>

namespace warpline {
namespace {

constexpr int stepsPerDoubling = 4;
constexpr int mostDoublings = 4;

double numberIn(const std::string& text)
{
    return QString::fromStdString(text).toDouble();
}

bool staysWhole(const prediction::Parameter& parameter, const std::string& value)
{
    return parameter.usual.empty() ? std::trunc(numberIn(value)) == numberIn(value) : parameter.isWhole;
}

} // namespace

std::string doubled(const std::string& value, double doublings, bool keepsWhole)
{
    const double number = numberIn(value) * std::exp2(doublings);
    return (keepsWhole ? QString::number(std::max(std::round(number), 1.0), 'f', 0) : QString::number(number, 'g', 3))
        .toStdString();
}

ParameterRows::ParameterRows()
{
    setAccessibleName(tr("Parameters"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void ParameterRows::forget()
{
    settings_.clear();
    centres_.clear();
    offer({});
}

void ParameterRows::offer(const std::vector<prediction::Parameter>& parameters)
{
    const std::size_t centres = centres_.size();
    for (const prediction::Parameter& one : parameters) {
        if (const auto set = settings_.find(one.name);
            one.usual.empty() && set != settings_.end() && numberIn(set->second) > 0) {
            centres_.insert(*set);
        }
    }
    if (widget() != nullptr && parameters == offered_ && centres == centres_.size()) {
        return;
    }
    offered_ = parameters;
    std::erase_if(settings_, [&](auto& one) {
        return std::ranges::count(offered_, one.first, &prediction::Parameter::name) == 0;
    });
    const bool hadFocus = isAncestorOf(QApplication::focusWidget());
    auto* page = new QWidget;
    page->setObjectName("page");
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(10, 8, 10, 8);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    setWidget(page);
    std::ranges::for_each(offered_, [this](const auto& one) { addRow(one); });
    grid->setRowStretch(grid->rowCount(), 1);
    if (const auto fields = page->findChildren<QLineEdit*>(); hadFocus && !fields.isEmpty()) {
        fields.back()->setFocus(); // A model stops at a parameter that has no value, so that one is the last.
    }
}

void ParameterRows::addRow(const prediction::Parameter& parameter)
{
    auto* grid = static_cast<QGridLayout*>(widget()->layout());
    const int row = grid->rowCount();
    const QString name = label(parameter.name);
    auto* caption = new QLabel(fontMetrics().elidedText(name, Qt::ElideMiddle, 22 * fontMetrics().averageCharWidth()));
    caption->setTextFormat(Qt::PlainText);
    auto* field = new QLineEdit(
        QString::fromStdString(settings_.contains(parameter.name) ? settings_[parameter.name] : parameter.usual));
    field->setObjectName("parameter-" + name);
    field->setAccessibleName(name);
    grid->addWidget(caption, row, 0);
    const auto take = [this, parameter, field] {
        const std::string text = field->text().trimmed().toStdString();
        text.empty() || text == parameter.usual ? static_cast<void>(settings_.erase(parameter.name))
                                                : static_cast<void>(settings_[parameter.name] = text);
        varied_ = parameter.name;
        emit changed();
    };
    connect(field, &QLineEdit::editingFinished, this, take);
    const std::string centre =
        parameter.usual.empty() && centres_.contains(parameter.name) ? centres_[parameter.name] : parameter.usual;
    if (numberIn(centre) <= 0) {
        field->setPlaceholderText(parameter.usual.empty() ? tr("not set") : QString());
        grid->addWidget(field, row, 1, 1, 2);
        return;
    }
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("slider-" + name);
    slider->setAccessibleName(name);
    slider->setRange(-mostDoublings * stepsPerDoubling, mostDoublings * stepsPerDoubling);
    slider->setPageStep(stepsPerDoubling);
    connect(slider, &QSlider::valueChanged, this, [=](int step) {
        field->setText(QString::fromStdString(
            step == 0 ? centre
                      : doubled(centre, static_cast<double>(step) / stepsPerDoubling, staysWhole(parameter, centre))));
        take();
    });
    connect(field, &QLineEdit::editingFinished, slider, [=] {
        const QSignalBlocker quiet(slider);
        slider->setValue(
            qRound(stepsPerDoubling * std::log2(std::clamp(field->text().toDouble() / numberIn(centre), 1e-3, 1e3))));
    });
    field->setAlignment(Qt::AlignRight);
    field->setFixedWidth(11 * fontMetrics().averageCharWidth());
    grid->addWidget(slider, row, 1);
    grid->addWidget(field, row, 2);
}

prediction::Parameter ParameterRows::varied() const
{
    prediction::Parameter chosen;
    for (prediction::Parameter one : offered_) {
        const std::string value = settings_.contains(one.name) ? settings_.at(one.name) : one.usual;
        one.isWhole = staysWhole(one, value);
        one.usual = value;
        if (numberIn(one.usual) > 0 && (chosen.name.empty() || one.name == varied_)) {
            chosen = one;
        }
    }
    return chosen;
}

} // namespace warpline
