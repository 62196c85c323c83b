#include "views/common/jobs.h"

namespace warpline {

Worker::Worker(Recording recording) : recording_(std::move(recording))
{
    thread_.setMaxThreadCount(1);
}

Worker::~Worker()
{
    closing_ = true;
    thread_.waitForDone();
}

void Worker::post(Task task, std::function<bool()> isStale)
{
    ++unfinished_;
    thread_.start([this, task = std::move(task), isStale = std::move(isStale)] {
        const auto cancelled = [this, isStale] { return closing_ || isStale(); };
        std::function<void()> deliver;
        try {
            recording_.database().setCancellation(cancelled);
            deliver = cancelled() ? nullptr : task(recording_);
        } catch (const std::exception& error) {
            deliver = [this, cause = QString::fromUtf8(error.what())] { emit failed(cause); };
        }
        QMetaObject::invokeMethod(
            this,
            [this, deliver, cancelled] {
                if (deliver && !cancelled()) {
                    deliver();
                }
                --unfinished_;
            },
            Qt::QueuedConnection);
    });
}

} // namespace warpline
