// Each rule on a program that breaks it and on its twin. tests/bench/twins.py measures that the twins are faster.
#include "advisor/advice.h"
#include "tests/support/harness.h"

#include <QJsonDocument>

using namespace warpline;
using namespace warpline::test;

class RulesTest : public QObject {
    Q_OBJECT

    Sandbox daxpy_;

    static QJsonObject adviceOf(const Sandbox& box, const QString& id, const QStringList& options = {})
    {
        const QJsonArray all = box.json(QStringList{"advise", "run.warpline"} + options);
        for (const auto& advice : all) {
            if (advice.toObject()["message_id"] == id) {
                return advice.toObject();
            }
        }
        return {};
    }

    Outcome withRules(const QMap<QString, QByteArray>& rules)
    {
        const Sandbox box;
        for (auto rule = rules.begin(); rule != rules.end(); ++rule) {
            writeAll(box.path(rule.key()), rule.value());
        }
        return daxpy_.warpline(
            {"advise", "run.warpline", "--rules", box.path("."), "--as-device", "H200", "--format", "json"});
    }

private slots:
    void initTestCase() { QCOMPARE(daxpy_.record({builtPath("examples/daxpy-opencl")}).status, 0); }

    void firesOnlyOnTheFault_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QList<int>>("variants"); // The first has the fault.
        QTest::addColumn<QStringList>("options");
        const QStringList onGpu{"--as-device", "H200"};
        const auto row = [](const char* name, const char* id, const QList<int>& variants,
                            const QStringList& options = {}) { QTest::newRow(name) << id << variants << options; };
        row("block-size", "block-size.use", {0, 1}, onGpu);
        row("block-too-large", "block-size.use", {0, 1});
        row("shared-memory over the limit", "shared-memory.cut", {1 << 30, 512});
        row("shared-memory on a smaller device", "shared-memory.cut", {20000, 512}, {"--as-device", "T10"});
        row("shared-memory as the limiter", "shared-memory.cut", {45000, 512}, onGpu);
        row("small-grid", "small-grid.grow", {0, 1}, onGpu);
        row("not-worth-copying", "placement.host", {2, 1});
        row("host-step", "placement.host-step", {0, 1, 2});
        row("recreated-buffer", "redundant-transfer.upload-once", {0, 1});
        row("same-upload", "redundant-transfer.upload-once", {0, 1, 2, 3});
        row("same-download", "redundant-transfer.download-once", {0, 1});
        row("unused-upload", "redundant-transfer.drop", {0, 1});
        row("pageable-transfer", "pageable-transfer.pin", {0, 1}, onGpu);
        row("needless-sync", "needless-sync.drop", {0, 1, 2});
        row("launch-bound", "launch-bound.fuse", {0, 1});
        row("idle-device", "idle-device.feed", {0, 2});
    }

    void firesOnlyOnTheFault()
    {
        QFETCH(const QString, id);
        QFETCH(const QList<int>, variants);
        QFETCH(const QStringList, options);
        for (const int variant : variants) {
            const Sandbox box;
            box.record(scenario(QString(QTest::currentDataTag()).section(' ', 0, 0), variant));
            const QJsonObject advice = adviceOf(box, id, options);
            QVERIFY2(advice.isEmpty() != (variant == variants.front()),
                     qPrintable(box.warpline(QStringList{"advise", "run.warpline"} + options).out));
            QVERIFY(advice.isEmpty() || (advice["line"].toInt() > 0 && advice["rule"] == id.section('.', 0, 0)));
        }
    }

    void unevenWorkGetsAShare()
    {
        Sandbox box;
        box.set("POCL_DEVICES", "pthread basic");
        QCOMPARE(box.record(scenario("uneven-work", 0)).status, 0);
        VERIFY_CONTAINS(adviceOf(box, "placement.balance")["message"].toString(), "of the work, not 94%");
    }

    void aFailedLaunchDoesNotMakeItsInputUnused()
    {
        const Sandbox box;
        box.record(scenario("block-too-large", 0));
        QCOMPARE(box.json({"advise", "run.warpline"}).size(), 1);
    }

    void aWaitIsBlamedOnItsLine()
    {
        const Sandbox box;
        box.record(scenario("needless-sync", 0));
        const QJsonObject advice = adviceOf(box, "needless-sync.drop");
        QCOMPARE(advice["line"].toInt(), siteLine("opencl_twins.cpp", "wait"));
        QCOMPARE(advice["subject"].toString(), "clFinish");
    }

    void thePapersDaxpyGetsItsHint()
    {
        const QJsonObject advice =
            adviceOf(daxpy_, "block-size.use", {"--as-device", "Tesla T10", "--registers", "daxpy=8"});
        QCOMPARE(advice["current"].toInt(), 16);
        QCOMPARE(advice["suggested"].toInt(), 128);
        QCOMPARE(advice["suggested_block"].toArray(), QJsonArray({128, 1, 1}));
        QCOMPARE(advice["suggested_grid"].toArray(), QJsonArray({6061, 1, 1}));
        QCOMPARE(advice["basis"].toString(), "predicted");
        QVERIFY(advice["gain_ns"].toDouble() < daxpy_.summary()["kernel_time_ns"].toDouble());
        VERIFY_CONTAINS(daxpy_.warpline({"advise", "run.warpline", "--as-device", "T10", "--format", "csv"}).out,
                        ",\"[128,1,1]\",\"[6061,1,1]\",");
        VERIFY_CONTAINS(daxpy_.warpline({"advise", "run.warpline", "--as-device", "T10"}).err,
                        "reported no registers for daxpy");
        VERIFY_CONTAINS(daxpy_.warpline({"advise", "run.warpline"}).err, "does not apply to a CPU");
        QVERIFY(daxpy_.show("kernels").at(0)["occupancy"].isNull());
    }

    void registersAreCutWhereTheyLimit()
    {
        const Sandbox box;
        box.record(scenario("block-size", 1));
        const auto with = [&box](const char* device, const char* count) {
            return adviceOf(box, "registers.cut", {"--as-device", device, "--registers", count});
        };
        QCOMPARE(with("H200", "128")["suggested"].toInt(), 64);
        QVERIFY(with("H200", "32").isEmpty());
        QCOMPARE(with("T10", "100")["suggested"].toInt(), 64);
        QVERIFY(with("T10", "100")["gain_ns"].isNull());
    }

    void aRecordingOfFormatOneIsAdvised()
    {
        const Sandbox box;
        QFile::copy(daxpy_.path(), box.path());
        box.downgrade("run.warpline", 1);
        const QByteArray before = readAll(box.path());
        QCOMPARE(adviceOf(box, "block-size.use", {"--as-device", "H200"})["suggested"].toInt(), 256);
        QCOMPARE(box.warpline({"show", "trials", "run.warpline"}).status, 0);
        QCOMPARE(readAll(box.path()), before);
    }

    void messagesTranslateByIdAndKeepTheirArguments()
    {
        const std::array messages{Message{"a", "Use {0} in {1}.", {"{1}", "k"}}, Message{"b", "{{0}}", {"x"}}};
        QCOMPARE(render(messages), "Use {1} in k. {x}");
        QCOMPARE(render(messages,
                        [](const Message& message) {
                            return message.id == "a" ? std::optional<std::string>("In {1}: {0}.") : std::nullopt;
                        }),
                 "In k: {1}. {x}");
    }

    void aLuaRuleReadsTheSameTables()
    {
        const Outcome outcome = withRules(
            {{"own.lua",
              "\xef\xbb\xbflocal k = warpline.table('kernels')[1]\r\n"
              "local n = warpline.sql('SELECT count(*) AS n FROM kernel_launches WHERE block_x = ?', 16)[1].n\r\n"
              "local o = warpline.occupancy{block = 16}\r\n"
              "warpline.advise{subject = k.name, gain_ns = 1e15, suggested_block = {8, 2},\r\n"
              "  message = ('%d %s %d {0}'):format(n, o.limiter, warpline.device().sms)}"}});
        const QJsonValue first = QJsonDocument::fromJson(outcome.out.toUtf8())[0];
        QCOMPARE(first["rule"].toString(), "own");
        QCOMPARE(first["message"].toString(), "100 blocks 132 {0}");
        QCOMPARE(first["suggested_block"].toArray(), QJsonArray({8, 2, 1}));
    }

    void badLuaRulesDoNotStopTheOthers()
    {
        const Outcome outcome = withRules(
            {{"a.lua", "\nlocal x = = 1"},
             {"b.lua", "warpline.advise{message = 'dropped'}\n\nerror({})"},
             {"c.lua", "\nwhile true do xpcall(function() while true do end end, print) end"},
             {"d.lua", "io.open('x', 'w')"},
             {"e.lua", "\nwarpline.sql([[ATTACH 'x' AS x]])"},
             {"f.lua", "local t = ('x'):rep(1 << 30)"},
             {"g.lua", "warpline.advise{message = 'm', gain = 1}"},
             {"h.lua",
              "warpline.sql('WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT max(n) FROM r')"},
             {"z.lua", "warpline.advise{message = 'still here'}"}});
        QCOMPARE(outcome.status, 0);
        for (const char* part :
             {"a.lua:2: ", "b.lua:3: ", "c.lua:2: it was stopped", "d.lua:1: ", "e.lua:2: not authorized",
              "f.lua:1: ", "g.lua:1: advice has no field gain", "h.lua:1: it was stopped"}) {
            VERIFY_CONTAINS(outcome.err, part);
        }
        VERIFY_CONTAINS(outcome.out, "still here");
        VERIFY_CONTAINS(outcome.out, "block-size");
        QVERIFY(!outcome.out.contains("dropped"));
    }
};

QTEST_GUILESS_MAIN(RulesTest)
#include "rules_test.moc"
