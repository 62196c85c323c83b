// Writes a prediction as a recording, by the way that other tools' files take.
#include "model/formats/common/staging.h"
#include "model/formats/import.h"
#include "model/prediction/language/model.h"

#include <cmath>
#include <fmt/core.h>

namespace warpline::prediction {
namespace {

void stageHappening(formats::Staging& staging, const Program& program, const Hardware& hardware,
                    const Happening& happening)
{
    using formats::Role;
    using Kind = Step::Kind;
    const Step& step = happening.step;
    const Seat seat = hardware.seatOf(happening.rank);
    const formats::Index process = staging.process(happening.rank + 1);
    staging.processes[process].rank = happening.rank;
    staging.processes[process].host = fmt::format("{}-{}", seat.computer->name, seat.node);
    const std::string& part = program.parts[step.part];
    formats::StagedEvent event{.startNs = std::llround(happening.startNs),
                               .track = staging.thread(process, happening.rank + 1)};
    event.durationNs = std::llround(happening.endNs) - event.startNs;
    if (step.kind == Kind::Send || step.kind == Kind::Receive) {
        event.role = step.kind == Kind::Send ? Role::Send : Role::Receipt;
        event.amount = step.kind == Kind::Send ? std::llround(step.amount) : unknown;
        event.detail = step.other;
    } else if (step.kind == Kind::Compute || step.kind == Kind::Wait || step.kind == Kind::Synchronize) {
        event.name = staging.name(step.kind == Kind::Compute ? part : part + " (wait)");
    } else {
        event.track = staging.stream(process, staging.device(seat.node), step.other);
        event.role = step.kind == Kind::Launch ? Role::Launch : Role::Transfer;
        if (step.kind == Kind::Launch) {
            event.name = staging.name(part);
            event.detail = staging.shape(event.name, {});
        } else {
            event.amount = std::llround(step.amount);
            event.direction = step.kind == Kind::Upload ? Direction::HostToDevice : Direction::DeviceToHost;
        }
    }
    staging.add(event);
}

} // namespace

Result<> writePredictedTrace(const Prediction& prediction, const Hardware& hardware, const Path& model,
                             const Path& output)
{
    return importStaged(output, [&](formats::Staging& staging) {
        staging.beginInput(model.filename(), "prediction");
        staging.input().originNs = 0;
        staging.input().endNs = std::llround(prediction.totalNs);
        staging.input().holdsKernels = staging.input().holdsTransfers = true;
        staging.warn("is a model: every time in this recording is predicted, and none was measured.");
        simulate(prediction.program, hardware,
                 [&](const Happening& one) { stageHappening(staging, prediction.program, hardware, one); });
        staging.endInput();
    });
}

} // namespace warpline::prediction
