#include "tests/support/harness.h"

#include "model/recording/database.h"

#include <QJsonDocument>

namespace warpline::test {

QString sourcePath(const QString& relative)
{
    return SOURCE_DIR "/" + relative;
}

QString builtPath(const QString& relative)
{
    return BINARY_DIR "/" + relative;
}

QString targetPath(const QString& name)
{
    return TARGET_DIR "/" + name;
}

QString warplinePath()
{
    return builtPath("bin/warpline");
}

QStringList scenario(const QString& name, int number)
{
    return {targetPath("opencl-scenarios"), name, QString::number(number)};
}

int siteLine(const QString& file, const QString& name)
{
    const QByteArray text = readAll(sourcePath("tests/targets/" + file));
    const qsizetype found = text.indexOf(("site:" + name + '\n').toUtf8());
    return found < 0 ? -1 : static_cast<int>(text.left(found).count('\n')) + 1;
}

QByteArray readAll(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void writeAll(const QString& path, const QByteArray& content)
{
    QFile file(path);
    QVERIFY(file.open(QIODevice::WriteOnly) && file.write(content) == content.size());
}

Sandbox::Sandbox() : environment_(QProcessEnvironment::systemEnvironment())
{
    set("XDG_CONFIG_HOME", path("config")); // Not the devices and rules of whoever runs the tests.
    // PoCL, whatever other drivers the machine has, and a kernel cache that the tests share.
    environment_.insert("OCL_ICD_VENDORS", "/etc/OpenCL/vendors/pocl.icd");
    environment_.insert("XDG_CACHE_HOME", builtPath("tests/cache"));
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        environment_.remove(name);
    }
}

void Sandbox::start(QProcess& process, const QStringList& command) const
{
    process.setWorkingDirectory(folder_.path());
    process.setProcessEnvironment(environment_);
    process.start(command.first(), command.mid(1));
}

Outcome Sandbox::finish(QProcess& process)
{
    const bool ended = process.waitForFinished(280'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

Outcome Sandbox::run(const QStringList& command) const
{
    QProcess process;
    start(process, command);
    process.closeWriteChannel();
    return finish(process);
}

Outcome Sandbox::warpline(const QStringList& words) const
{
    return run(QStringList{warplinePath()} + words);
}

QStringList Sandbox::recordCommand(const QStringList& command, const QStringList& options)
{
    return QStringList{warplinePath(), "record", "--force", "-o", "run.warpline"} + options + QStringList{"--"} +
           command;
}

Outcome Sandbox::record(const QStringList& command, const QStringList& options) const
{
    return run(recordCommand(command, options));
}

QString Sandbox::sql(const QString& query) const
{
    try {
        Database database(path().toStdString(), Database::Mode::Read);
        QStringList lines;
        for (Query rows = database.query(query.toStdString()); rows.next();) {
            QStringList values;
            for (int column = 0; column < rows.columnCount(); ++column) {
                values << (rows.isNull(column) ? "null" : QString::fromStdString(rows.text(column)));
            }
            lines << values.join('|');
        }
        return lines.join("; ");
    } catch (const DatabaseError& error) {
        return QString("error: ") + error.what();
    }
}

QJsonArray Sandbox::json(const QStringList& words) const
{
    const Outcome outcome = warpline(words + QStringList{"--format", "json"});
    QTest::qVerify(outcome.status == 0, "outcome.status == 0", qPrintable(outcome.err), __FILE__, __LINE__);
    return QJsonDocument::fromJson(outcome.out.toUtf8()).array();
}

QJsonArray Sandbox::show(const QString& table, const QStringList& options) const
{
    return json(QStringList{"show", table, "run.warpline"} + options);
}

void Sandbox::downgrade(const QString& file, int version) const
{
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): an element for each version
    const QStringList added{
        "DROP VIEW trials; DROP VIEW failed_launches; DROP TABLE trial; DROP TABLE tuning; DROP TABLE copy_note; "
        "DROP TABLE failed_launch;",
        "DROP TABLE segment; DROP TABLE segment_sum; DROP VIEW pauses; DROP TABLE pause; DROP VIEW notes; "
        "DROP TABLE note;",
        "DROP VIEW launch_operators; DROP TABLE scope; DROP TABLE stack_scope; DROP TABLE trace_map; "
        "DROP TABLE design_change; DROP TABLE design_before;",
        "DROP VIEW messages; DROP TABLE message; DROP TABLE call_path; DROP TABLE call_total;",
        "DROP VIEW samples; DROP VIEW regions; DROP VIEW collectives; DROP VIEW wait_states; DROP VIEW call_fields; "
        "DROP VIEW clocks; DROP TABLE construct_pack; DROP TABLE sample; DROP TABLE lane_total; DROP TABLE "
        "counter_total; "
        "DROP TABLE call_field; DROP TABLE message_end; DROP TABLE message_total; DROP TABLE collective; "
        "DROP TABLE wait_state; DROP TABLE rank_end; DROP TABLE clock; DROP VIEW messages; DROP TABLE message; CREATE "
        "TABLE message(id, from_rank, to_rank, tag, bytes, thread, sent_ns, to_thread, received_ns); CREATE VIEW "
        "messages AS SELECT * FROM message;",
        "DROP VIEW kernel_lines; DROP VIEW uncounted_kernels; DROP TABLE counted_launch; DROP TABLE line_count; DROP "
        "TABLE uncounted_kernel;",
        "DROP VIEW loops; DROP VIEW loop_instructions; DROP VIEW probe_totals; DROP VIEW memory_traces; DROP VIEW "
        "memory_patterns; DROP TABLE host_loop; DROP TABLE host_instruction; DROP TABLE unmoved_function; DROP TABLE "
        "probe_total; DROP TABLE probe_text; DROP TABLE memory_stream; DROP TABLE memory_trace; DROP TABLE "
        "memory_pattern; DROP TABLE memory_loop; DROP TABLE memory_thread; DROP TABLE memory_sharers; DROP TABLE "
        "memory_contention; DROP TABLE thread_trial;",
        "DROP VIEW kernel_instructions; DROP VIEW kernel_stalls; DROP VIEW kernel_hardware; DROP TABLE "
        "instruction_count; DROP TABLE instruction_sample; DROP TABLE hardware_count;"};
    // NOLINTEND(bugprone-suspicious-missing-comma)
    QStringList steps = added.mid(version - 1);
    std::ranges::reverse(steps);
    const QString script = steps.join(' ') + "PRAGMA user_version = " + QString::number(version);
    QCOMPARE(run({"sqlite3", file, script}).status, 0);
}

QString Sandbox::workWithoutCause() const
{
    return sql(
        "SELECT count(*) FROM (SELECT start_ns, api_call_id FROM kernel_launches UNION ALL SELECT start_ns, "
        "api_call_id "
        "FROM transfers) w LEFT JOIN api_calls c ON c.id = api_call_id WHERE c.id IS NULL OR w.start_ns < c.start_ns");
}

} // namespace warpline::test
