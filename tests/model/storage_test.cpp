// Seeded checks that summaries and indexes give what reading every event would.
#include "model/analysis/analysis.h"
#include "model/capture/ingest/call_index.h"
#include "model/recording/catalogue.h"
#include "model/recording/event_writer.h"
#include "model/recording/schema.h"
#include "model/timeline/lane_items.h"
#include "tests/support/harness.h"

#include <random>

using namespace warpline;
using namespace warpline::test;

class StorageTest : public QObject {
    Q_OBJECT

    Sandbox box_;
    std::vector<LaunchEvent> launches_; ///< In the order of their ids.
    RowId lane_ = 0;
    std::mt19937_64 random_{7};

    Nanoseconds below(Nanoseconds limit)
    {
        return static_cast<Nanoseconds>(random_() % static_cast<std::uint64_t>(limit));
    }

    TimeWindow randomWindow()
    {
        const Nanoseconds fromNs = below(launches_.back().endNs());
        return {fromNs, fromNs + 1 + below(Nanoseconds{1} << (8 + below(26)))};
    }

private slots:
    void initTestCase()
    {
        Database database(box_.path().toStdString(), Database::Mode::Write);
        database.execute("BEGIN");
        createSchema(database);
        Catalogue catalogue(database);
        EventWriter writer(database);
        lane_ = catalogue.lane({.kind = EventKind::Launch, .process = catalogue.process({})});
        Nanoseconds timeNs = 0;
        for (int batch = 0; batch < 400; ++batch) {
            std::vector<LaunchEvent> events(1 + below(batch % 5 == 0 ? 1500 : 30));
            for (LaunchEvent& event : events) {
                event.lane = lane_;
                event.name = catalogue.name("k" + std::to_string(below(3)));
                event.startNs = timeNs + below(below(500) == 0 ? 5'000'000 : 2000);
                event.durationNs = 1 + below(below(300) == 0 ? 1'000'000 : 3000);
                timeNs = event.endNs();
            }
            QCOMPARE(writer.append(events), std::ssize(launches_) + 1);
            launches_.insert(launches_.end(), events.begin(), events.end());
            writer.saveTotals();
        }
        catalogue.setProperty("duration_ns", timeNs);
        database.execute("COMMIT");
        QCOMPARE(database.integer("SELECT max(level) FROM block"), 2);
    }

    void theTimelineShowsEveryEventWithFewItems()
    {
        const auto recording = Recording::open(box_.path().toStdString());
        constexpr int pixels = 300;
        for (int round = 0; round < 200; ++round) {
            const TimeWindow window = randomWindow();
            const auto items = laneItems(*recording, lane_, EventKind::Launch, window, pixels);
            const Nanoseconds pixelNs = std::max<Nanoseconds>(window.lengthNs() / pixels, 1);
            QVERIFY(std::ssize(items) <= 2 * (window.lengthNs() / pixelNs) + 4);
            auto item = items.begin();
            for (const LaunchEvent& event : launches_) {
                if (event.startNs <= window.toNs && event.endNs() >= window.fromNs) {
                    item =
                        std::find_if(item, items.end(), [&](const Slice& one) { return one.endNs >= event.endNs(); });
                    QVERIFY(item != items.end() && item->startNs <= event.startNs);
                }
            }
            for (const Slice& one : items) {
                const LaunchEvent& shown = launches_.at(one.event - 1);
                QCOMPARE(one.name, shown.name);
                QVERIFY(one.count > 1 || (one.startNs == shown.startNs && one.endNs == shown.endNs()));
            }
        }
        const auto whole = laneItems(*recording, lane_, EventKind::Launch, {0, launches_.back().endNs()}, pixels);
        QCOMPARE(std::accumulate(whole.begin(), whole.end(), std::int64_t{0},
                                 [](auto sum, auto& one) { return sum + one.count; }),
                 std::ssize(launches_));
    }

    void kernelTotalsEqualASumOfTheLaunches()
    {
        const auto recording = Recording::open(box_.path().toStdString());
        for (int round = 0; round < 12; ++round) {
            const TimeWindow window = randomWindow();
            const Filter filter = round == 0 ? Filter() : Filter{.fromNs = window.fromNs, .toNs = window.toNs};
            std::map<RowId, std::vector<Nanoseconds>> durations;
            for (const LaunchEvent& event : launches_) {
                if (event.startNs >= filter.from() && event.startNs < filter.to()) {
                    durations[event.name].push_back(event.durationNs);
                }
            }
            const Table table = kernelsTable(*recording, filter);
            QCOMPARE(table.rows.size(), durations.size());
            for (std::size_t row = 0; row < table.rows.size(); ++row) {
                auto& all = durations[table.rows[row].subject.id];
                std::ranges::sort(all);
                QCOMPARE(table.at(row, "launches"), Cell(std::ssize(all)));
                QCOMPARE(table.at(row, "total_ns"), Cell(std::accumulate(all.begin(), all.end(), Nanoseconds{0})));
                QCOMPARE(table.at(row, "median_ns"), Cell((all[(all.size() - 1) / 2] + all[all.size() / 2]) / 2));
                QCOMPARE(table.at(row, "max_ns"), Cell(all.back()));
            }
        }
    }

    void estimatedMediansAreWithinOnePercent()
    {
        for (int round = 0; round < 100; ++round) {
            std::vector<Nanoseconds> all(1 + (2 * below(200)));
            DurationHistogram histogram;
            for (Nanoseconds& durationNs : all) {
                histogram.add(durationNs = below(Nanoseconds{1} << (1 + below(40))));
            }
            std::ranges::sort(all);
            QVERIFY(std::abs(histogram.median() - all[all.size() / 2]) <= all[all.size() / 2] / 100);
        }
    }

    void callsAreFoundLongAfterTheyLeftTheCache()
    {
        Database database(box_.path("calls").toStdString(), Database::Mode::Write);
        database.execute("BEGIN; CREATE TABLE capture_call_run(spool, highest_key, first_id, last_id, lowest_key)");
        createSchema(database);
        EventWriter writer(database);
        CallIndex index(database, 1);
        // Two threads whose keys interleave, and no call with a key that 3 divides.
        for (std::int64_t run = 0; run < 200; ++run) {
            std::vector<CallEvent> calls;
            for (std::int64_t step = 0; step < 1000; ++step) {
                const std::int64_t key = (((run / 2 * 1000) + step) * 3) + 1 + (run % 2);
                calls.push_back({{.lane = 1 + (run % 2), .startNs = key * 10, .durationNs = 1}, key});
            }
            const RowId first = writer.append(calls);
            index.add(calls, first);
        }
        CallIndex afterRecovery(database, 1);
        for (int round = 0; round < 300; ++round) {
            const std::int64_t key = below(300'000);
            const auto call = (round % 2 == 0 ? index : afterRecovery).find(key);
            QCOMPARE(call ? database.integer("SELECT key FROM call WHERE id = ?", call->id) : std::nullopt,
                     key % 3 != 0 ? std::optional(key) : std::nullopt);
        }
    }
};

QTEST_GUILESS_MAIN(StorageTest)
#include "storage_test.moc"
