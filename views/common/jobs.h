// Runs queries away from the window's thread, and drops the results that a newer request has made stale.
#pragma once

#include "model/recording/recording.h"

#include <QObject>
#include <QThreadPool>
#include <atomic>

namespace warpline {

/// One thread with one connection to the recording.
class Worker : public QObject {
    Q_OBJECT

public:
    /// Runs on the worker's thread, and returns what is then to run on the window's.
    using Task = std::function<std::function<void()>(const Recording&)>;

    explicit Worker(Recording recording);
    ~Worker() override;

    void post(Task task, std::function<bool()> isStale);
    [[nodiscard]] bool isIdle() const { return unfinished_ == 0; }

signals:
    void failed(const QString& cause);

private:
    Recording recording_;
    QThreadPool thread_;
    std::atomic<bool> closing_ = false;
    int unfinished_ = 0;
};

/// One pane's line of requests, of which only the latest counts.
class Job {
public:
    explicit Job(Worker& worker) : worker_(worker) {}
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job() { ++*generation_; }

    template <typename Compute, typename Use>
    void run(const Compute& compute, const Use& use)
    {
        const auto task = [compute, use](const Recording& recording) -> std::function<void()> {
            return [use, result = std::make_shared<decltype(compute(recording))>(compute(recording))] {
                use(std::move(*result));
            };
        };
        worker_.post(task, [generation = generation_, mine = ++*generation_] { return *generation != mine; });
    }

private:
    Worker& worker_;
    std::shared_ptr<std::atomic<std::uint64_t>> generation_ = std::make_shared<std::atomic<std::uint64_t>>(0);
};

} // namespace warpline
