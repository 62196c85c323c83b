// One piece of advice, with its gain, its basis and the ways on from it.
#pragma once

#include "advisor/advice.h"

#include <QFrame>

namespace warpline {

class AdviceCard : public QFrame {
    Q_OBJECT

public:
    AdviceCard(const Advice& advice, std::optional<Nanoseconds> runNs);

    void setCurrent(bool current);

signals:
    void chosen();
    void sourceWanted();
    void designWanted();
    void calculatorWanted();
    void verificationWanted();
    void changeWanted();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QLayout* makeButtons(const Advice& advice);
};

} // namespace warpline
