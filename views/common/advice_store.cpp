#include "views/common/advice_store.h"

namespace warpline {
namespace {

constexpr RowId mostEventsAtFirst = 50'000;

} // namespace

AdviceStore::AdviceStore(Worker& worker) : job_(worker, tr("Looking for advice"))
{
    job_.whenAborted = [this] { enter(State::Cancelled); };
}

void AdviceStore::enter(State state)
{
    state_ = state;
    emit changed();
}

void AdviceStore::find(bool thoroughly)
{
    isThorough_ = thoroughly;
    AdviceOptions options;
    options.topology = topology_;
    options.mostEvents = thoroughly ? options.mostEvents : mostEventsAtFirst;
    job_.run([options](const Recording& recording) { return advise(recording, options); },
             [this](Findings findings) {
                 findings_ = std::move(findings);
                 enter(State::Found);
             });
    enter(State::Looking);
}

void AdviceStore::setTopology(std::shared_ptr<const Topology> topology)
{
    topology_ = std::move(topology);
    if (state_ != State::Waiting) {
        find(isThorough_);
    }
}

QString AdviceStore::whyNone() const
{
    if (!findings_.advice.empty()) {
        return {};
    }
    const std::array reasons{tr("Advice comes when the recording has ended."), tr("Looking for advice…"),
                             tr("No rule found a gain above the noise."), tr("The search for advice was cancelled.")};
    return reasons.at(static_cast<std::size_t>(state_));
}

} // namespace warpline
