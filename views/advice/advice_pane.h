// The recording's advice, best first. Choosing a piece selects what it is about.
#pragma once

#include "views/common/document.h"

#include <QScrollArea>

class QVBoxLayout;

namespace warpline {

class AdviceCard;

class AdvicePane : public QScrollArea {
    Q_OBJECT

public:
    explicit AdvicePane(Document& document);

    /// Scrolls to this piece of the findings, and selects its subject.
    void choose(int index);

signals:
    void sourceWanted();
    void designWanted(const QString& element);
    void changeWanted(const warpline::ChangeRequest& request);
    void calculatorWanted(const warpline::Subject& launch, const warpline::LaunchConfig& config);

    /// `kernel` is its whole name, or empty for the hot ones.
    void verificationWanted(const QString& kernel);

private:
    void display();
    void addCard(const Advice& advice, std::optional<Nanoseconds> runNs);

    Document& document_;
    QVBoxLayout* list_ = nullptr;
    std::vector<AdviceCard*> cards_;
};

} // namespace warpline
