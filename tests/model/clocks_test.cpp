// Whatever the clocks' offsets and rates, no message arrives before it is sent once they are corrected.
#include "model/capture/cluster/clock_fit.h"

#include <QTemporaryDir>
#include <QTest>
#include <random>

using namespace warpline;

class ClocksTest : public QObject {
    Q_OBJECT

private slots:
    void offsetsAndDriftsAreFound()
    {
        for (unsigned seed = 0; seed < 40; ++seed) {
            std::mt19937_64 random(seed);
            const auto between = [&random](double low, double high) {
                return std::uniform_real_distribution(low, high)(random);
            };
            const std::size_t count = 2 + (seed % 7);
            std::vector<std::pair<double, double>> truths{{0, 0}};
            while (truths.size() < count) {
                truths.emplace_back(between(-1e10, 1e10), seed % 2 == 0 ? 0 : between(-1e-4, 1e-4));
            }
            const auto read = [&truths](std::size_t clock, double timeNs) -> Nanoseconds {
                return std::llround(truths[clock].first + (timeNs * (1 + truths[clock].second)));
            };
            const QTemporaryDir folder;
            Database database(folder.filePath("times").toStdString(), Database::Mode::Write);
            database.execute("BEGIN; CREATE TABLE precedence(from_clock, from_ns, to_clock, to_ns)");
            for (int message = 0; message < 4000; ++message) {
                const std::size_t from = random() % count;
                const std::size_t to = (from + (random() % 2 == 0 ? 1 : count - 1)) % count;
                const double sentNs = between(0, 6e10);
                database.run("INSERT INTO precedence VALUES(?, ?, ?, ?)", static_cast<std::int64_t>(from),
                             read(from, sentNs), static_cast<std::int64_t>(to),
                             read(to, sentNs + 5000 + std::exponential_distribution(1 / 2e4)(random)));
            }
            std::vector<ClockFit> fits(count);
            fitClocks(database, fits);
            for (Query rows = database.query("SELECT * FROM precedence"); rows.next();) {
                QVERIFY2(fits[rows.integer(2)].corrected(rows.integer(3)) >=
                             fits[rows.integer(0)].corrected(rows.integer(1)),
                         qPrintable(QString::number(seed)));
            }
            for (std::size_t clock = 0; clock < count; ++clock) {
                QVERIFY(std::abs(fits[clock].corrected(read(clock, 3e10)) - 30'000'000'000) < 20'000);
            }
        }
    }

    void aClockThatOnlyListensKeepsItsWallTimeUnlessThatIsTooEarly()
    {
        const QTemporaryDir folder;
        Database database(folder.filePath("times").toStdString(), Database::Mode::Write);
        database.execute("CREATE TABLE precedence(from_clock, from_ns, to_clock, to_ns); INSERT INTO precedence "
                         "VALUES(0, 1000, 1, 400), (0, 1000, 2, 400)");
        std::vector<ClockFit> fits{{}, {.offsetNs = 100}, {.offsetNs = 900}, {.offsetNs = -7}};
        fitClocks(database, fits);
        QCOMPARE(fits[1].offsetNs, 600);
        QCOMPARE(fits[2].offsetNs, 900);
        QCOMPARE(fits[3].offsetNs, -7);
        QCOMPARE(fits[1].uncertaintyNs, unknown);
    }
};

QTEST_GUILESS_MAIN(ClocksTest)
#include "clocks_test.moc"
