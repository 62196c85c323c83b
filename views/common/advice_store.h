// A recording's advice, found once for the panes that show it.
#pragma once

#include "advisor/engine.h"
#include "views/common/jobs.h"

namespace warpline {

class AdviceStore : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t { Waiting, Looking, Found, Cancelled };

    explicit AdviceStore(Worker& worker);

    /// Unless `thoroughly`, it reads only the start of a long run, so that opening one stays quick.
    void find(bool thoroughly);

    [[nodiscard]] State state() const { return state_; }
    [[nodiscard]] const Findings& findings() const { return findings_; }
    [[nodiscard]] bool canReadMore() const
    {
        return state_ == State::Cancelled || (state_ == State::Found && !findings_.runNs && !isThorough_);
    }

    /// Why there is no advice to show. Empty when there is some.
    [[nodiscard]] QString whyNone() const;

    /// Looks again, for this machine in place of the recorded one, or for that with null.
    void setTopology(std::shared_ptr<const Topology> topology);

signals:
    void changed();

private:
    void enter(State state);

    Job job_;
    State state_ = State::Waiting;
    Findings findings_;
    bool isThorough_ = false;
    std::shared_ptr<const Topology> topology_;
};

} // namespace warpline
