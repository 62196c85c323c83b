// Units, command lines, and text that must stay text.
#include "model/core/command_line.h"
#include "model/core/table_output.h"
#include "model/core/units.h"
#include "tests/support/harness.h"

#include <QJsonDocument>
#include <random>
#include <sstream>

using namespace warpline;
using namespace warpline::test;

namespace {

QString written(const Table& table, OutputFormat format)
{
    std::ostringstream out;
    writeTable(out, table, format);
    return QString::fromStdString(out.str());
}

Table awkwardTable()
{
    return {.columns = {{"name", "Name"}, {"total_ns", "Total", Unit::Duration}, {"ok", "Ok", Unit::Flag}},
            .rows = {{{"=1+1", std::int64_t{1700000000123456789}, std::int64_t{1}}},
                     {{"a\"b,\n<script>\x1b\xff", {}, std::int64_t{0}}}}};
}

} // namespace

class CoreTest : public QObject {
    Q_OBJECT

private slots:
    void unitsRoundIntoTheNextOne()
    {
        QCOMPARE(formatDuration(999), "999 ns");
        QCOMPARE(formatDuration(31'400), "31.4 µs");
        QCOMPARE(formatDuration(999'900), "1.00 ms");
        QCOMPARE(formatDuration(7'200'000'000'000), "7200 s");
        QCOMPARE(formatTime(62'050'000, 50'000), "62.05 ms");
        QCOMPARE(formatBytes(1536), "1.50 KiB");
        QCOMPARE(formatCount(-1234567), "-1,234,567");
        QCOMPARE(formatPercent(0.0001), "<0.1%");
    }

    void csvKeepsTextAsText()
    {
        QCOMPARE(written(awkwardTable(), OutputFormat::Csv),
                 QString::fromUtf8(
                     "name,total_ns,ok\n'=1+1,1700000000123456789,true\n\"a\"\"b,\n<script>\x1b\xff\",,false\n"));
    }

    void jsonIsExactAndValid()
    {
        const QString json = written(awkwardTable(), OutputFormat::Json);
        VERIFY_CONTAINS(json, "1700000000123456789");
        const QJsonArray rows = QJsonDocument::fromJson(json.toUtf8()).array();
        QCOMPARE(rows[0].toObject()["name"].toString(), "=1+1");
        QCOMPARE(rows[1].toObject()["name"].toString(), "a\"b,\n<script>\x1b\uFFFD");
        QVERIFY(rows[1].toObject()["total_ns"].isNull());
        QCOMPARE(written({.columns = {{"name"}}}, OutputFormat::Json), "[]\n");
    }

    void textCannotControlTheTerminal()
    {
        const QString text = written(awkwardTable(), OutputFormat::Text);
        QCOMPARE(text.count('\n'), 3);
        VERIFY_CONTAINS(text, "a\"b,\\n<script>\\x1b\\xff");
    }

    void argumentsSurviveQuoting()
    {
        std::mt19937 random(1);
        constexpr std::string_view letters = "a '\"\\$`\n*;~";
        for (int round = 0; round < 500; ++round) {
            std::vector<std::string> arguments(1 + (random() % 4));
            for (std::string& argument : arguments) {
                std::generate_n(std::back_inserter(argument), random() % 6,
                                [&] { return letters[random() % letters.size()]; });
            }
            const std::string line = joinArguments(arguments);
            QCOMPARE(*splitArguments(line), arguments);
            if (round < 20) {
                QCOMPARE(Sandbox().run({"sh", "-c", "printf %s. " + QString::fromStdString(line)}).out.toStdString(),
                         std::accumulate(arguments.begin(), arguments.end(), std::string(),
                                         [](const auto& all, const auto& one) { return all + one + '.'; }));
            }
        }
        QVERIFY(!splitArguments("one 'two"));
    }
};

QTEST_GUILESS_MAIN(CoreTest)
#include "core_test.moc"
