// Kernels find their elements: by a trace map, by PyTorch's modules, by ranges, or by their code.
#include "model/design/trace_map_json.h"
#include "model/uml/xmi.h"
#include "tests/support/harness.h"

#include <QDateTime>
#include <QFileInfo>

using namespace warpline;
using namespace warpline::test;

namespace {

constexpr const char* paperKernel = "PPdotProd_KRN_sb9LkTquEeGg4rUXqAwjQA";

// Table 2 of Aranega et al., "Integrating Profiling into MDE Compilers" (2014).
constexpr const char* paperMap = R"({
  "format": "warpline-trace-map", "version": 1, "model": "dot.uml",
  "elements": [
    {"id": "c1", "type": "Class", "name": "Multiply"}, {"id": "p1", "type": "Property", "name": "m"},
    {"id": "a1", "type": "Abstraction", "name": "frommtogp"}, {"id": "t1", "type": "Task", "name": "m"},
    {"id": "k1", "type": "Kernel", "name": "PPdotProd_KRN"}],
  "steps": [
    {"name": "uml-to-tasks", "links": [{"from": ["c1", "p1", "a1"], "to": ["t1"]}]},
    {"name": "tasks-to-kernels", "links": [{"from": ["t1"], "to": ["k1"]}]}],
  "symbols": [{"element": "k1", "uid": "_sb9LkTquEeGg4rUXqAwjQA"}],
  "attach": {"time": ["Abstraction"], "block-size": ["Property"]}
})";

constexpr const char* sharedMap = R"({
  "format": "warpline-trace-map", "version": 1,
  "elements": [
    {"id": "root", "type": "Net", "name": "net"}, {"id": "a", "type": "Layer", "name": "a", "parent": "root"},
    {"id": "b", "type": "Layer", "name": "b", "parent": "root"},
    {"id": "h", "type": "Layer", "name": "host", "parent": "root"},
    {"id": "fused", "type": "Kernel"}, {"id": "lone", "type": "Kernel"}],
  "steps": [{"name": "fuse", "links": [{"from": ["a", "b"], "to": ["fused"]}, {"from": ["b"], "to": ["lone"]}]}],
  "symbols": [{"element": "fused", "uid": "_x1"}, {"element": "lone", "name": "whole_x1"}]
})";

/// "parent/child=launches" for each row of `show design`, sorted.
QStringList treeOf(const Sandbox& box, const QStringList& options = {})
{
    QMap<QString, QString> paths;
    QStringList rows;
    for (const auto value : box.show("design", options)) {
        const QJsonObject row = value.toObject();
        const QString path =
            (row["parent"].isNull() ? "" : paths.value(row["parent"].toString()) + '/') + row["name"].toString();
        paths[row["element"].toString()] = path;
        rows << path + '=' + QString::number(row["launches"].toInt());
    }
    rows.sort();
    return rows;
}

qint64 timeOf(const Sandbox& box, const QString& element)
{
    for (const auto row : box.show("design")) {
        if (row.toObject()["element"] == element) {
            return row.toObject()["total_ns"].toInteger();
        }
    }
    return -1;
}

Outcome recordWords(const Sandbox& box, const QString& words, const QByteArray& map = {})
{
    writeAll(box.path("map.json"), map);
    return box.record(QStringList{targetPath("header-ranges")} + words.split(' '),
                      map.isEmpty() ? QStringList() : QStringList{"--trace-map", "map.json"});
}

} // namespace

class DesignTest : public QObject {
    Q_OBJECT

private slots:
    void thePapersKernelLeadsBackToThreeElements()
    {
        const auto map = parseTraceMap(paperMap);
        QVERIFY(map);
        const auto names = [&map](const ElementList& elements) {
            QStringList found;
            for (const ElementIndex one : elements) {
                found << QString::fromStdString((*map)[one].name);
            }
            found.sort();
            return found.join(' ');
        };
        const ElementList kernel = map->elementsNamed(paperKernel, "");
        QCOMPARE(names(map->originsOf(kernel)), "Multiply frommtogp m");
        QCOMPARE(names(map->takersOf(kernel, "time")), "frommtogp");
        QCOMPARE(names(map->takersOf(kernel, "block-size")), "m");
        QCOMPARE(names(map->takersOf(kernel, "registers")), "Multiply frommtogp m");
        QCOMPARE(names(map->ahead({map->find("c1")})), "Multiply PPdotProd_KRN m");
    }

    void thePapersTimeLandsOnTheAllocationAlone()
    {
        const Sandbox box;
        QCOMPARE(recordWords(box, QString("%1 %1 other").arg(paperKernel), paperMap).status, 0);
        QFile::remove(box.path("map.json")); // The recording has its own copy.
        QCOMPARE(treeOf(box).join(' '), "frommtogp=2 unattributed=1");
        QCOMPARE(QString::number(timeOf(box, "a1")),
                 box.sql("SELECT sum(duration_ns) FROM kernel_launches WHERE name != 'other'"));
    }

    void sharedTimeCountsOnceInAParent()
    {
        const Sandbox box;
        QCOMPARE(recordWords(box, "fused_x1 whole_x1 fused_x1", sharedMap).status, 0);
        QCOMPARE(treeOf(box).join(' '), "net/a=2 net/b=3 net=3");
        QCOMPARE(timeOf(box, "root"), box.summary()["kernel_time_ns"].toInteger());
    }

    void theHeaderNamesElementsAndHostTasks()
    {
        const Sandbox box;
        QCOMPARE(recordWords(box, "@a other ) @h sleep )", sharedMap).status, 0);
        QCOMPARE(treeOf(box).join(' '), "net/a=1 net/host=0 net=1");
        QVERIFY(timeOf(box, "h") >= 20'000'000);
        QCOMPARE(timeOf(box, "root"), timeOf(box, "a") + timeOf(box, "h"));
    }

    void rangesAreTheDesignWhereThereIsNoMap()
    {
        const Sandbox box;
        const QString words = "+solve +step one ) +step one two ) !converged ) ) two";
        QCOMPARE(box.run(QStringList{targetPath("header-ranges")} + words.split(' ')).out, "done\n");
        QCOMPARE(recordWords(box, words).out, "done\n");
        QCOMPARE(box.sql("SELECT name, count(*) FROM ranges GROUP BY 1"), "converged|1; solve|1; step|2");
        const QStringList tree = treeOf(box);
        QCOMPARE(tree.filter("solve").join(' '), "solve/step/one=2 solve/step/two=1 solve/step=3 solve=3");
        QVERIFY(tree.contains("unattributed=1"));
        QCOMPARE(box.record(QStringList{targetPath("header-ranges")} + words.split(' '), {"--range", "step"}).status,
                 0);
        QCOMPARE(box.launches(), "3");
    }

    void codeIsTheDesignWhereThereAreNoRanges()
    {
        const Sandbox box;
        QCOMPARE(recordWords(box, "one one").status, 0);
        QCOMPARE(treeOf(box).join(' '),
                 QString("header_ranges.c/launch/header_ranges.c:%1/one=2 header_ranges.c/launch/header_ranges.c:%1=2 "
                         "header_ranges.c/launch=2 header_ranges.c=2")
                     .arg(siteLine("header_ranges.c", "launch")));
        const QStringList tree = treeOf(box);
        box.downgrade("run.warpline", 3);
        QCOMPARE(treeOf(box), tree);
        writeAll(box.path("later.json"), QByteArray(sharedMap).replace("whole_x1", "one"));
        QCOMPARE(treeOf(box, {"--trace-map", "later.json"}).join(' '), "net/b=2 net=2");
    }

    void everyHintHasAnElement()
    {
        const Sandbox box;
        QCOMPARE(box.record({builtPath("examples/daxpy-opencl")}).status, 0);
        const QJsonArray advice = box.json({"advise", "run.warpline", "--as-device", "T10"});
        QVERIFY(!advice.isEmpty());
        for (const auto one : advice) {
            QVERIFY2(timeOf(box, one.toObject()["element"].toString()) >= 0,
                     qPrintable(one.toObject()["rule"].toString()));
        }
    }

    void aMapOlderThanItsModelIsFlagged()
    {
        const Sandbox box;
        writeAll(box.path("dot.uml"), "");
        QVERIFY(!recordWords(box, paperKernel, paperMap).err.contains("older than"));
        QVERIFY(!box.warpline({"show", "design", "run.warpline"}).err.contains("older than"));
        QFile model(box.path("dot.uml"));
        QVERIFY(model.open(QFile::Append) &&
                model.setFileTime(QDateTime::currentDateTime().addSecs(60), QFile::FileModificationTime));
        VERIFY_CONTAINS(recordWords(box, paperKernel, paperMap).err, "older than");
        const Outcome shown = box.warpline({"show", "design", "run.warpline"});
        VERIFY_CONTAINS(shown.out + shown.err, "older than");
    }

    void aBadMapIsRefusedBeforeTheProgramRuns_data()
    {
        QTest::addColumn<QString>("right");
        QTest::addColumn<QString>("wrong");
        QTest::addColumn<QString>("message");
        QTest::newRow("dangling") << R"("to": ["k1"])" << R"("to": ["k9"])" << "\"k9\", which is no element's id";
        QTest::newRow("cycle") << R"("to": ["k1"])" << R"("to": ["k1", "p1"])" << "the trace has a cycle: ";
        QTest::newRow("parents") << R"("id": "c1")" << R"("parent": "c1", "id": "c1")"
                                 << "\"Multiply\" (c1) is its own ancestor";
        QTest::newRow("twice") << R"("id": "t1")" << R"("id": "p1")" << "two elements have the id \"p1\"";
        QTest::newRow("symbol") << R"("uid")" << R"("tag")" << "the symbol of Kernel \"PPdotProd_KRN\"";
        QTest::newRow("newer") << R"("version": 1)" << R"("version": 2)" << "it has version 2";
        QTest::newRow("cut") << R"(["Property"]})" << "[" << "it is not JSON";
    }

    void aBadMapIsRefusedBeforeTheProgramRuns()
    {
        QFETCH(const QString, right);
        QFETCH(const QString, wrong);
        QFETCH(const QString, message);
        const Sandbox box;
        const Outcome outcome = recordWords(box, "one", QString(paperMap).replace(right, wrong).toUtf8());
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.out, "");
        VERIFY_CONTAINS(outcome.err, message);
    }

    void papyrusModelsHaveTheirElements()
    {
        const QString corpus = qEnvironmentVariable("WARPLINE_CORPUS");
        if (corpus.isEmpty()) {
            QSKIP("WARPLINE_CORPUS is not set");
        }
        const QStringList rows = QString(readAll(corpus + "/EXPECTED.tsv")).split('\n').filter("\tuml\t");
        QVERIFY(!rows.isEmpty());
        const QMap<QString, QString> plurals{
            {"Class", "classes"}, {"Property", "properties"}, {"Port", "ports"}, {"Abstraction", "abstractions"}};
        for (const QString& row : rows) {
            const auto model = uml::Xmi::read((corpus + '/' + row.section('\t', 0, 0)).toStdString());
            QCOMPARE(model ? "" : model.error().message, "");
            QMap<QString, int> counts;
            for (const uml::Node* node : model->elements()) {
                ++counts[plurals.value(QString::fromStdString(node->type))];
            }
            for (const uml::Node* node : model->applications()) {
                ++counts["applied_stereotypes"];
                ++counts["stereotype." + QString::fromStdString(node->type)];
            }
            for (const QString& fact : row.section('\t', 8, 8).split(';')) {
                const QString name = fact.section('=', 0, 0);
                QCOMPARE(name + '=' + QString::number(counts[name]), fact);
            }
        }
    }
};

QTEST_GUILESS_MAIN(DesignTest)
#include "design_test.moc"
