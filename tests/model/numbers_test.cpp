// Exact decimals, the sort that spills to a file, and the statistics of a comparison.
#include "model/analysis/change_interval.h"
#include "model/formats/common/decimal.h"
#include "model/formats/common/event_sorter.h"
#include "tests/support/harness.h"

#include <random>

using namespace warpline;
using namespace warpline::formats;

class NumbersTest : public QObject {
    Q_OBJECT

private slots:
    void decimalsAreExactAndRoundedOnce()
    {
        QCOMPARE(scaledDecimal("1700000000123456.789", 3), 1700000000123456789);
        QCOMPARE(scaledDecimal("-1.5e-3", 6), -1500);
        QCOMPARE(scaledDecimal("0.4999999999999999999999999999999"), 0);
        QCOMPARE(scaledDecimal("1.527344", 0, 1024), 1564);
        QCOMPARE(scaledDecimal("9223372036854775807"), INT64_MAX);
        for (const char* text : {"9223372036854775808", "1e300", "", "-", ".", "1.2.3", "1e", "NaN", "0x10"}) {
            QVERIFY2(!scaledDecimal(text), text);
        }
    }

    void moreEventsThanFitInMemoryComeOutInOrder()
    {
        constexpr std::int64_t count = 600'000;
        const test::Sandbox box;
        EventSorter sorter(box.path().toStdString());
        std::mt19937 random(1);
        std::int64_t sum = 0;
        for (const Nanoseconds shiftNs : {0, 77}) {
            for (std::int64_t index = 0; index < count; ++index) {
                const auto startNs = static_cast<Nanoseconds>(random() % 100'000);
                sorter.add({.startNs = startNs, .durationNs = static_cast<Nanoseconds>(random() % 4)});
                sum += startNs + shiftNs;
            }
            sorter.endGroup();
        }
        std::pair<Nanoseconds, Nanoseconds> latest(0, -4);
        int outOfOrder = 0;
        sorter.drain(std::array{EventSorter::Shift{0}, EventSorter::Shift{77}}, [&](const StagedEvent& event) {
            const std::pair own(event.startNs, -event.durationNs);
            outOfOrder += own < std::exchange(latest, own) ? 1 : 0;
            sum -= event.startNs;
        });
        QCOMPARE(outOfOrder, 0);
        QCOMPARE(sum, 0);
    }

    void criticalValuesAreThoseOfTheTables()
    {
        for (const auto& [risk, degrees, value] :
             {std::tuple(0.05, 1, 12.706), {0.05, 4, 2.776}, {0.01, 10, 3.169}, {0.001, 30, 3.646}}) {
            QVERIFY(std::abs(criticalT(risk, degrees) - value) < 0.002);
        }
    }

    void intervalsHoldTheTrueChangeAsOftenAsTheySay()
    {
        std::mt19937 random(2);
        std::lognormal_distribution noise(0.0, 0.05);
        for (const auto& [runsBefore, runsAfter] : {std::pair(2, 2), {4, 1}, {5, 5}, {10, 10}}) {
            int misses = 0;
            for (int trial = 0; trial < 1000; ++trial) {
                std::vector<RunTime> before(runsBefore);
                std::vector<RunTime> after(runsAfter);
                std::ranges::generate(before, [&] { return RunTime{100 * noise(random)}; });
                std::ranges::generate(after, [&] { return RunTime{120 * noise(random)}; });
                const ChangeInterval change = changeBetween(before, after, 0.05, 1);
                misses += change.low > 0.2 || change.high < 0.2 ? 1 : 0;
            }
            QVERIFY2(misses > 25 && misses < 75, qPrintable(QString::number(misses)));
        }
    }
};

QTEST_GUILESS_MAIN(NumbersTest)
#include "numbers_test.moc"
