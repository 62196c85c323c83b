// The machine code of probes. Each leaves the registers, the flags and the red zone that the program needs as they
// were.
#pragma once

#include "model/rewriting/assembler.h"
#include "model/rewriting/probe_plan.h"

namespace warpline {

class ProbeCode {
public:
    ProbeCode(Assembler& out, Address moduleStart, Label trampoline);

    /// They must outlive this.
    void emit(std::span<const Probe> probes, RegisterSet live);

    /// Gives a callout its label without calling it.
    Label declare(const CalloutProbe& probe);

    /// Writes the callouts with their arguments and texts.
    wire::Section<wire::Callout> writeCallouts();

private:
    void emit(const CountProbe& probe, RegisterSet live);
    void emit(const MarkProbe& probe, RegisterSet live);
    void emit(const CopyProbe& probe, RegisterSet live);
    void emit(const ProgressProbe& probe, RegisterSet live);
    void emit(const RecordProbe& probe, RegisterSet live);
    void emit(const CodeProbe& probe, RegisterSet live);
    void emit(const CalloutProbe& probe, RegisterSet live);
    void load(Register into, const Progress& progress);
    void call(Label callout);

    Assembler& out_;
    Address moduleStart_;
    Label trampoline_;
    std::vector<std::pair<const CalloutProbe*, Label>> callouts_;
    CalloutProbe drain_{.callout = {.action = wire::Action::DrainRecords}};
    Label drainLabel_;
};

} // namespace warpline
