#include "views/common/selection.h"

namespace warpline {

void Selection::select(const Subject& subject, const QObject* origin)
{
    job_.run([subject](const Recording& recording) { return traceOf(recording, subject); },
             [this, origin](Trace trace) {
                 trace_ = std::move(trace);
                 emit changed(origin);
             });
}

void Selection::showFrame(RowId file, int line)
{
    job_.run([file, line](const Recording& recording) { return hostSource(recording, file, line); },
             [this](SourceText source) {
                 trace_.hostSource = std::move(source);
                 emit changed(this);
             });
}

} // namespace warpline
