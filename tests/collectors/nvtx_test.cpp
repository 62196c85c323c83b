// NVTX ranges and --range, around OpenCL launches.
#include "tests/support/harness.h"

using namespace warpline;
using namespace warpline::test;

class NvtxTest : public QObject {
    Q_OBJECT

private slots:
    void everyKindOfRange()
    {
        const Sandbox box;
        QCOMPARE(box.record({targetPath("nvtx-ranges")}).status, 0);
        QCOMPARE(
            box.sql("SELECT name, count(*), sign(min(duration_ns)) FROM ranges GROUP BY name ORDER BY min(start_ns)"),
            "before any GPU call|1|0; outer|2|1; größe|2|1; crosses threads|1|1; registered|1|1; never closed|1|null");
        QCOMPARE(box.summary()["processes"], 1);
        QCOMPARE(box.show("ranges").size(), 6);
    }

    void aRangeKeepsTheWorkThatItsCallsCaused()
    {
        const Sandbox box;
        QCOMPARE(box.record({targetPath("nvtx-ranges")}, {"--range", "größe"}).status, 0);
        QCOMPARE(box.launches(), "6");
        QVERIFY(box.isComplete());
        VERIFY_CONTAINS(box.record({targetPath("nvtx-ranges")}, {"--range", "nowhere"}).err,
                        "never opened a range named \"nowhere\"");
    }

    void awkwardNamesStayText()
    {
        const Sandbox box;
        const QString name = "=\"it's\"\n<script>');--" + QString(70'000, 'x');
        QCOMPARE(box.record({targetPath("nvtx-ranges"), name}).status, 0);
        QCOMPARE(box.sql("SELECT name FROM ranges WHERE duration_ns IS NULL"), name);
        QCOMPARE(box.show("ranges").last().toObject()["name"].toString(), name);
    }
};

QTEST_GUILESS_MAIN(NvtxTest)
#include "nvtx_test.moc"
