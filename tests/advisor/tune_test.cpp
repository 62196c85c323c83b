// `warpline tune` on OpenCL: what it suggests, what it must not, and that the program is left alone.
#include "tests/support/harness.h"

#include <QDir>

using namespace warpline::test;

class TuneTest : public QObject {
    Q_OBJECT

    static Outcome tune(const Sandbox& box, const QStringList& command, const QStringList& options = {})
    {
        return box.warpline(QStringList{"tune", "-o", "run.warpline"} + options + QStringList{"--"} + command);
    }

    static QJsonObject hintOf(const Sandbox& box)
    {
        const QJsonArray all = box.json({"advise", "run.warpline"});
        for (const auto& advice : all) {
            if (advice.toObject()["rule"] == "block-size") {
                return advice.toObject();
            }
        }
        return {};
    }

private slots:
    void judgesEachBlock_data()
    {
        QTest::addColumn<int>("block");
        QTest::addColumn<QString>("verdicts");
        QTest::addColumn<bool>("hasHint");
        QTest::newRow("guarded") << 1 << "same-output" << true;
        QTest::newRow("plane") << 1 << "same-output" << true;
        QTest::newRow("behind-user-event") << 1 << "same-output" << true;
        QTest::newRow("brittle") << 1 << "faulted; same-output" << true;
        QTest::newRow("reduction") << 2 << "changed-output" << false;
        QTest::newRow("unguarded") << 1 << "overran; unverifiable" << false;
        QTest::newRow("reads-past-end") << 1 << "unverifiable" << false;
        QTest::newRow("warm-up") << 1 << "changed-output; same-output" << false;
        QTest::newRow("fixed-tile") << 2 << "unverifiable" << false;
        QTest::newRow("changes-nothing") << 1 << "" << false;
    }

    void judgesEachBlock()
    {
        QFETCH(const int, block);
        const Sandbox box;
        const QStringList command = scenario(QTest::currentDataTag(), block);
        const Outcome tuned = tune(box, command);
        QCOMPARE(tuned.status, 0);
        QCOMPARE(tuned.out, box.run(command).out);
        QTEST(box.sql("SELECT DISTINCT verdict FROM trials WHERE NOT original ORDER BY 1"), "verdicts");
        const QJsonObject hint = hintOf(box);
        QTEST(!hint.isEmpty(), "hasHint");
        if (!hint.isEmpty()) {
            const QJsonArray sides = hint["suggested_block"].toArray();
            QCOMPARE(hint["basis"].toString(), "measured");
            QCOMPARE(box.sql(QString("SELECT verdict FROM trials WHERE block_x = %1 AND block_y = %2")
                                 .arg(sides[0].toInt())
                                 .arg(sides[1].toInt())),
                     "same-output");
        }
        QVERIFY(box.launches().toInt() <= 2);
        QVERIFY(QDir(box.path(".")).entryList({"warpline-tune-*"}).isEmpty());
    }

    void theProgramRunsOnceAndKeepsItsStatus()
    {
        const Sandbox box;
        const Outcome outcome =
            tune(box, QStringList{"sh", "-c", "echo ran >> log; \"$@\"; exit 7", "sh"} + scenario("guarded", 0));
        QCOMPARE(outcome.status, 7);
        QCOMPARE(readAll(box.path("log")), "ran\n");
        QCOMPARE(box.sql("SELECT block_x FROM trials WHERE original"), "null");
    }

    void otherDevicesAreTriedWithTheirCopies()
    {
        Sandbox box;
        box.set("POCL_DEVICES", "basic pthread");
        QCOMPARE(tune(box, scenario("on-device", 0), {"--budget", "0.01"}).status, 0);
        QCOMPARE(
            box.sql("SELECT substr(device_name, 1, 5), verdict, transfer_ns > 0 FROM trials WHERE stage = 'device'"),
            "basic|same-output|1; pthre|same-output|1");
        // Which of the two is faster depends on the machine's load, so the advice is checked on set times.
        const auto adviceWhenOtherTakes = [&box](int time) {
            box.run({"sqlite3", "run.warpline",
                     QString("UPDATE trial SET median_ns = iif(original, 9000000, %1), transfer_ns = 1000 WHERE stage "
                             "= 'device'; "
                             "UPDATE trial SET low_ns = median_ns, high_ns = median_ns")
                         .arg(time)});
            return box.warpline({"advise", "run.warpline"}).out;
        };
        VERIFY_CONTAINS(adviceWhenOtherTakes(3'000'000), "[placement, measured");
        QVERIFY(!adviceWhenOtherTakes(8'500'000).contains("[placement, measured"));
    }

    void kernelsAreChosenByPattern()
    {
        const Sandbox box;
        QCOMPARE(
            tune(box, {builtPath("examples/cg-opencl"), "64"}, {"--kernel", "^xp(by)$", "--budget", "0.01"}).status, 0);
        QCOMPARE(box.sql("SELECT DISTINCT name FROM trials"), "xpby");
        VERIFY_CONTAINS(tune(box, scenario("guarded"), {"--force", "--kernel", "nothing"}).err, "no kernel matches");
    }

    void aKernelThatWasDeclinedIsNotOfferedAgain()
    {
        const Sandbox box;
        box.record({builtPath("examples/daxpy-opencl"), "16", "400000"});
        const auto adviseAfter = [&box](const QString& change) {
            box.run({"sqlite3", "run.warpline", change});
            return box.warpline({"advise", "run.warpline"});
        };
        VERIFY_CONTAINS(
            adviseAfter("DELETE FROM device_feature; INSERT INTO device_feature VALUES(0, 'name', 'NVIDIA H200'); "
                        "UPDATE launch_shape SET registers = 16; UPDATE launch SET duration_ns = 16200")
                .err,
            "to measure these: warpline tune");
        const Outcome declined = adviseAfter("INSERT INTO tuning SELECT 1, min(id), 'it takes an image' FROM launch");
        VERIFY_CONTAINS(declined.out, "[block-size, predicted");
        QVERIFY(!declined.err.contains("to measure these"));
    }

    void badInputRunsNothing()
    {
        const Sandbox box;
        const Outcome outcome = tune(box, {"touch", "ran"}, {"--kernel", "("});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "--kernel");
        QCOMPARE(tune(box, {"./missing"}).status, 127);
        QVERIFY(QDir(box.path(".")).entryList({"ran", "run.*", "warpline-tune-*"}).isEmpty());
    }
};

QTEST_GUILESS_MAIN(TuneTest)
#include "tune_test.moc"
