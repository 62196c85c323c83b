#include "views/advice/advice_pane.h"

#include "views/advice/advice_card.h"
#include "views/common/text.h"
#include "views/common/translation.h"
#include "views/common/widgets.h"

namespace warpline {
namespace {

constexpr std::size_t mostCards = 100;

} // namespace

AdvicePane::AdvicePane(Document& document) : document_(document)
{
    setObjectName("advice");
    setAccessibleName(tr("Advice"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // Queued, since a button on the page that it replaces may be the cause.
    connect(&document.advice(), &AdviceStore::changed, this, &AdvicePane::display, Qt::QueuedConnection);
    display();
}

void AdvicePane::display()
{
    AdviceStore& store = document_.advice();
    const Findings& findings = store.findings();
    auto* page = new QWidget;
    page->setObjectName("page");
    list_ = new QVBoxLayout(page);
    list_->setContentsMargins(8, 8, 8, 8);
    list_->setSpacing(8);
    cards_.clear();
    const auto addRemark = [this](const QString& text, const char* name = "adviceNote") {
        list_->addWidget(makeText(text, name, true));
    };
    if (store.canReadMore()) {
        if (store.state() == AdviceStore::State::Found) {
            addRemark(tr("This advice and its gains are for the start of a long run."));
        }
        list_->addWidget(makeButton(tr("Read more of the run"), "readMore", [&store] { store.find(true); }), 0,
                         Qt::AlignLeft);
    }
    for (const Advice& advice : std::span(findings.advice).first(std::min(findings.advice.size(), mostCards))) {
        addCard(advice, findings.runNs);
    }
    if (findings.advice.empty()) {
        addRemark(store.whyNone());
    } else if (findings.advice.size() > mostCards) {
        addRemark(tr("“warpline advise” lists the rest."));
    }
    for (const Message& note : findings.notes) {
        addRemark(translated({&note, 1}));
    }
    for (const std::string& problem : findings.problems) {
        addRemark(tr("A rule was skipped: %1").arg(label(problem)), "problem");
    }
    if (!document_.layout().kernelsByTime.empty() && document_.facts().importedFrom.empty() &&
        store.state() == AdviceStore::State::Found) {
        list_->addWidget(makeButton(tr("Tune the hot kernels…"), "tuneAll", [this] { emit verificationWanted({}); }), 0,
                         Qt::AlignLeft);
    }
    list_->addStretch();
    setWidget(page);
    setWindowTitle(findings.advice.empty() ? QString() : QString::number(findings.advice.size()));
}

void AdvicePane::choose(int index)
{
    if (index >= std::ssize(cards_) || index >= std::ssize(document_.advice().findings().advice)) {
        return;
    }
    for (AdviceCard* card : cards_) {
        card->setCurrent(card == cards_[index]);
    }
    ensureWidgetVisible(cards_[index], 0, 8);
    if (const Subject subject = document_.advice().findings().advice[index].subject) {
        document_.selection().select(subject, this);
    }
}

void AdvicePane::addCard(const Advice& advice, std::optional<Nanoseconds> runNs)
{
    const int index = static_cast<int>(cards_.size());
    auto* card = cards_.emplace_back(new AdviceCard(advice, runNs));
    list_->addWidget(card);
    connect(card, &AdviceCard::chosen, this, [this, index] { choose(index); });
    connect(card, &AdviceCard::sourceWanted, this, [this, index] {
        choose(index);
        emit sourceWanted();
    });
    if (!advice.elements.empty()) {
        connect(card, &AdviceCard::designWanted, this,
                [this, id = QString::fromStdString(advice.elements.front())] { emit designWanted(id); });
    }
    if (advice.request) {
        connect(card, &AdviceCard::changeWanted, this,
                [this, request = *advice.request] { emit changeWanted(request); });
    }
    connect(card, &AdviceCard::calculatorWanted, this, [this, index, advice] {
        choose(index);
        emit calculatorWanted(advice.subject, *advice.suggestedConfig);
    });
    connect(card, &AdviceCard::verificationWanted, this,
            [this, name = QString::fromStdString(advice.subjectName)] { emit verificationWanted(name); });
}

} // namespace warpline
