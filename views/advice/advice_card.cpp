#include "views/advice/advice_card.h"

#include "advisor/engine.h"
#include "model/analysis/sql_table.h"
#include "views/common/text.h"
#include "views/common/translation.h"
#include "views/common/widgets.h"

#include <QKeyEvent>
#include <QStyle>

namespace warpline {

AdviceCard::AdviceCard(const Advice& advice, std::optional<Nanoseconds> runNs)
{
    setObjectName("adviceCard");
    setFocusPolicy(Qt::StrongFocus);
    const std::span change(advice.change);
    setAccessibleName(translated(change.first(1)));
    setToolTip(plainTooltip(tr("The rule %1. Click to see it on the timeline.").arg(label(advice.rule))));

    const bool isMeasured = advice.basis == Basis::Measured;
    auto* basis = new QLabel(isMeasured ? tr("measured") : tr("predicted"));
    basis->setObjectName("basis");
    basis->setProperty("good", isMeasured);
    auto* heading = new QHBoxLayout;
    heading->setSpacing(8);
    QString title = accessibleName();
    title.chop(title.endsWith('.') ? 1 : 0);
    heading->addWidget(makeText(title, "adviceTitle"), 1);
    heading->addWidget(basis, 0, Qt::AlignTop);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 8, 10, 8);
    layout->setSpacing(3);
    layout->addLayout(heading);
    layout->addWidget(makeText(translated(std::array{describeGain(advice, runNs)}), "adviceGain"));
    for (const auto& sentences : {change.subspan(1), std::span(advice.evidence)}) {
        if (!sentences.empty()) {
            layout->addWidget(makeText(translated(sentences), "adviceText", true));
        }
    }
    layout->addLayout(makeButtons(advice));
}

QLayout* AdviceCard::makeButtons(const Advice& advice)
{
    auto* row = new QHBoxLayout;
    row->setContentsMargins(0, 3, 0, 0);
    row->setSpacing(6);
    const auto add = [&](const QString& title, const char* name, const QString& hint, void (AdviceCard::*signal)()) {
        auto* button = new QPushButton(title);
        button->setObjectName(name);
        button->setToolTip(plainTooltip(hint));
        connect(button, &QPushButton::clicked, this, signal);
        row->addWidget(button);
    };
    if (advice.request) {
        add(tr("Apply…"), "apply", tr("Change the model, and run the program again"), &AdviceCard::changeWanted);
    } else if (advice.canBeVerified) {
        add(tr("Verify…"), "verify", tr("Run the program again, and measure this"), &AdviceCard::verificationWanted);
    }
    if (advice.suggestedConfig) {
        add(tr("What-if"), "whatIf", tr("Try it in the occupancy calculator"), &AdviceCard::calculatorWanted);
    }
    row->addStretch();
    if (!advice.elementName.empty() && advice.subject) {
        add(withoutMnemonic(fontMetrics().elidedText(label(advice.elementName), Qt::ElideLeft, 130)), "sourceLink",
            tr("Show it in the design"), &AdviceCard::designWanted);
    } else if (!advice.file.empty() && advice.subject) {
        const QString site = label(formatCell(siteCell(advice.file, advice.line), Unit::Site));
        add(fontMetrics().elidedText(site, Qt::ElideLeft, 150).replace('&', "&&"), "sourceLink", label(advice.file),
            &AdviceCard::sourceWanted);
    }
    return row;
}

void AdviceCard::setCurrent(bool current)
{
    setProperty("current", current);
    style()->polish(this);
}

void AdviceCard::mousePressEvent(QMouseEvent* /*event*/)
{
    emit chosen();
}

void AdviceCard::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space || event->key() == Qt::Key_Return) {
        emit chosen();
    } else {
        QFrame::keyPressEvent(event);
    }
}

} // namespace warpline
