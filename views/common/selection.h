// The one selected subject, which is all that the panes know of each other.
#pragma once

#include "model/analysis/trace.h"
#include "views/common/jobs.h"

namespace warpline {

class Selection : public QObject {
    Q_OBJECT

public:
    explicit Selection(Worker& worker) : job_(worker) {}

    /// changed() follows once what is related has been looked up. `origin` is the pane that the user acted in.
    void select(const Subject& subject, const QObject* origin = nullptr);

    /// Keeps the subject, and shows another frame of its call stack as the host's source.
    void showFrame(RowId file, int line);

    [[nodiscard]] const Trace& trace() const { return trace_; }

signals:
    void changed(const QObject* origin);

private:
    Job job_;
    Trace trace_;
};

} // namespace warpline
