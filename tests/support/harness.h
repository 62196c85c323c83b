// Runs the real programs for the tests, and reads what they recorded.
#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace warpline::test {

QString sourcePath(const QString& relative);
QString builtPath(const QString& relative);
QString targetPath(const QString& name);
QString warplinePath();

/// The command for one of the scenarios in tests/targets/opencl_*.cpp.
QStringList scenario(const QString& name, int number = 1);

/// The line of tests/targets/FILE that has the comment "site:NAME".
int siteLine(const QString& file, const QString& name);

QByteArray readAll(const QString& path);
void writeAll(const QString& path, const QByteArray& content);

struct Outcome {
    int status = -1; ///< -1 when it crashed or hung.
    QString out;
    QString err;
};

/// A scratch folder in which programs run, and where they record to "run.warpline".
class Sandbox {
public:
    Sandbox();

    [[nodiscard]] QString path(const QString& name = "run.warpline") const { return folder_.filePath(name); }
    void set(const QString& name, const QString& value) { environment_.insert(name, value); }

    void start(QProcess& process, const QStringList& command) const;
    static Outcome finish(QProcess& process);
    // NOLINTBEGIN(modernize-use-nodiscard): many tests look only at the recording
    Outcome run(const QStringList& command) const;
    Outcome warpline(const QStringList& words) const;
    Outcome record(const QStringList& command, const QStringList& options = {}) const;
    // NOLINTEND(modernize-use-nodiscard)
    static QStringList recordCommand(const QStringList& command, const QStringList& options = {});

    /// Rows are joined with "; " and their values with "|". NULL is "null".
    [[nodiscard]] QString sql(const QString& query) const;
    [[nodiscard]] QString launches() const { return sql("SELECT count(*) FROM kernel_launches"); }
    [[nodiscard]] QString losses() const { return sql("SELECT * FROM losses"); }
    [[nodiscard]] QJsonArray json(const QStringList& words) const; ///< What warpline prints with --format json.
    [[nodiscard]] QJsonArray show(const QString& table, const QStringList& options = {}) const;
    [[nodiscard]] QJsonObject summary() const { return show("summary").at(0).toObject(); }
    [[nodiscard]] bool isComplete() const { return summary().value("complete").toBool(); }

    /// Takes out of a recording what the formats after `version` added.
    void downgrade(const QString& file, int version) const;

    /// How many kernels and copies have no call, or start before theirs.
    [[nodiscard]] QString workWithoutCause() const;

private:
    QTemporaryDir folder_;
    QProcessEnvironment environment_;
};

} // namespace warpline::test

#define VERIFY_CONTAINS(text, part) QVERIFY2((text).contains(part), qPrintable(text))
