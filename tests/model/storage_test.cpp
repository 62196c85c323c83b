// Seeded checks that summaries and indexes give what reading every event would.
#include "model/capture/ingest/call_index.h"
#include "model/recording/catalogue.h"
#include "model/recording/event_writer.h"
#include "model/recording/schema.h"
#include "model/timeline/lane_reader.h"
#include "model/timeline/search.h"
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

    /// Items are checked against the events themselves: each stands for a run of them, and hides no visible gap.
    void theTimelineEqualsTheEventsWithFewItems()
    {
        const auto recording = Recording::open(box_.path().toStdString());
        constexpr int pixels = 300;
        LaneReader reader;
        for (int round = 0; round < 200; ++round) {
            const TimeWindow window = round == 0 ? TimeWindow{0, launches_.back().endNs()} : randomWindow();
            const auto items = reader.items(*recording, lane_, EventKind::Launch, window, pixels);
            const Nanoseconds pixelNs = std::max<Nanoseconds>(window.lengthNs() / pixels, 1);
            QVERIFY(std::ssize(items) <= 2 * (window.lengthNs() / pixelNs) + 4);
            std::vector<bool> isShown(launches_.size());
            for (const Slice& item : items) {
                const auto first = std::ranges::lower_bound(launches_, item.startNs, {}, &Event::startNs);
                const std::span merged(first, std::min(item.count, launches_.end() - first));
                QCOMPARE(item.startNs, merged.front().startNs);
                QCOMPARE(item.endNs, merged.back().endNs());
                Nanoseconds busyNs = 0;
                for (Nanoseconds reachedNs = item.startNs; const LaunchEvent& event : merged) {
                    QVERIFY(event.startNs - std::exchange(reachedNs, event.endNs()) <=
                            LaneReader::pixelsPerSlice * pixelNs);
                    QVERIFY(!isShown[&event - launches_.data()]);
                    isShown[&event - launches_.data()] = true;
                    busyNs += event.durationNs;
                }
                QCOMPARE(item.busyNs, busyNs);
                QCOMPARE(launches_.at(item.event - 1).durationNs,
                         std::ranges::max(merged, {}, &Event::durationNs).durationNs);
                QCOMPARE(item.name, launches_.at(item.event - 1).name);
            }
            for (const LaunchEvent& event : launches_) {
                QVERIFY(isShown[&event - launches_.data()] || event.startNs > window.toNs ||
                        event.endNs() < window.fromNs);
            }
        }
    }

    void aLanesEventsAreSteppedThroughInOrder()
    {
        const auto recording = Recording::open(box_.path().toStdString());
        const auto placeOf = [this](RowId id) {
            return EventPlace{launches_.at(id - 1).startNs, EventKind::Launch, id};
        };
        for (int round = 0; round < 100; ++round) {
            const RowId id = 1 + below(std::ssize(launches_) - 1);
            QVERIFY(nextEventOnLane(*recording, lane_, placeOf(id), false) == placeOf(id + 1));
            QVERIFY(nextEventOnLane(*recording, lane_, placeOf(id + 1), true) == placeOf(id));
        }
        QVERIFY(!nextEventOnLane(*recording, lane_, placeOf(1), true));
    }

    void estimatedMediansAreWithinOnePercent()
    {
        for (int round = 0; round < 100; ++round) {
            std::vector<Nanoseconds> all(1 + (2 * below(200)));
            DurationHistograms histogram;
            for (Nanoseconds& durationNs : all) {
                histogram.add(1, durationNs = below(Nanoseconds{1} << (1 + below(40))));
            }
            std::ranges::sort(all);
            QVERIFY(std::abs(quantileOf(histogram.byName().at(1), 0.5) - all[all.size() / 2]) <=
                    all[all.size() / 2] / 100);
        }
    }

    void callsAreFoundLongAfterTheyLeftTheCache()
    {
        Database database(box_.path("calls").toStdString(), Database::Mode::Write);
        database.execute("BEGIN");
        CallIndex::createTables(database);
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

    void countedCallsAreFoundForALongWhileAndThenForgotten()
    {
        Database database(box_.path("counted").toStdString(), Database::Mode::Write);
        database.execute("BEGIN");
        CallIndex::createTables(database);
        CallIndex index(database, 1);
        for (std::int64_t first = 0; first < 400'000; first += 1000) {
            std::vector<CallEvent> calls;
            for (std::int64_t key = first; key < first + 1000; ++key) {
                calls.push_back({{.stack = key + 1}, key});
            }
            index.addCounted(calls);
        }
        QCOMPARE(index.find(150'000).value().stack, 150'001);
        QCOMPARE(CallIndex(database, 1).find(399'999).value().stack, 400'000);
        QVERIFY(!index.find(1000));
    }
};

QTEST_GUILESS_MAIN(StorageTest)
#include "storage_test.moc"
