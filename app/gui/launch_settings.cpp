#include "app/gui/launch_settings.h"

#include "model/capture/run_folder.h"
#include "model/core/command_line.h"

#include <QDir>
#include <QRegularExpression>
#include <QSettings>

namespace warpline {
namespace {

constexpr const char* savedKey = "launch/configurations";

Result<QProcessEnvironment> environmentFrom(const QString& text, QProcessEnvironment environment)
{
    static const QRegularExpression assignment(R"(^(?:export\s+)?([A-Za-z_]\w*)\s*=\s*(["']?)(.*)\2$)");
    int number = 0;
    for (const QString& rawLine : text.split('\n')) {
        ++number;
        const QString line = rawLine.trimmed();
        if (const auto parts = assignment.match(line); parts.hasMatch()) {
            environment.insert(parts.captured(1), parts.captured(3));
        } else if (!line.isEmpty() && !line.startsWith('#')) {
            return Error{QObject::tr("Line %1 of the environment is not NAME=VALUE.").arg(number).toStdString()};
        }
    }
    return environment;
}

QString withHome(const QString& path)
{
    return path == "~" || path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

QStringList remoteOptions(const LaunchSettings& settings, const QProcessEnvironment& environment)
{
    QStringList options{"--host=" + settings.host};
    if (!settings.folder.isEmpty()) { // The recorder starts at home there.
        options << "--host-folder=" + (settings.folder == "~" || settings.folder.startsWith("~/")
                                           ? '.' + settings.folder.mid(1)
                                           : settings.folder);
    }
    for (const QString& variable : environment.toStringList()) {
        options << "--env" << variable;
    }
    return options;
}

} // namespace

LaunchSettings LaunchSettings::remembered()
{
    const QSettings stored;
    return {.program = stored.value("launch/program").toString(),
            .arguments = stored.value("launch/arguments").toString(),
            .folder = stored.value("launch/folder").toString(),
            .host = stored.value("launch/host").toString()};
}

void LaunchSettings::remember() const
{
    QSettings stored;
    stored.setValue("launch/program", program);
    stored.setValue("launch/arguments", arguments);
    stored.setValue("launch/folder", folder);
    stored.setValue("launch/host", host);
}

std::vector<LaunchSettings> LaunchSettings::saved()
{
    std::vector<LaunchSettings> all;
    const QVariantMap stored = QSettings().value(savedKey).toMap();
    for (auto entry = stored.begin(); entry != stored.end(); ++entry) {
        const QVariantMap values = entry.value().toMap();
        all.push_back({entry.key(),
                       values["program"].toString(),
                       values["arguments"].toString(),
                       values["folder"].toString(),
                       values["environment"].toString(),
                       {},
                       values["collectors"].toStringList(),
                       values["callStacks"].toBool(),
                       values["allCalls"].toBool(),
                       std::nullopt,
                       values["samples"].toBool(),
                       values["isProfile"].toBool(),
                       values["host"].toString(),
                       values["filter"].toString(),
                       values["counts"].toBool(),
                       values["countsLoops"].toBool(),
                       values["tracesMemory"].toBool(),
                       values["functions"].toString(),
                       values["probes"].toString()});
        // One that was kept before these collectors existed has not turned them off.
        if (!values.contains("samples")) {
            all.back().collectors =
                values["collectors"].toStringList() + QStringList{"openmp", "openacc", "mpi", "runtimes"};
        }
    }
    return all;
}

void LaunchSettings::save() const
{
    QSettings stored;
    QVariantMap all = stored.value(savedKey).toMap();
    all[name] = QVariantMap{{"program", program},
                            {"arguments", arguments},
                            {"folder", folder},
                            {"environment", environment},
                            {"collectors", collectors.value_or(QStringList())},
                            {"callStacks", callStacks},
                            {"allCalls", allCalls},
                            {"samples", samples},
                            {"isProfile", isProfile},
                            {"host", host},
                            {"filter", filter},
                            {"counts", counts},
                            {"countsLoops", countsLoops},
                            {"tracesMemory", tracesMemory},
                            {"functions", functions},
                            {"probes", probes}};
    remember();
    stored.sync();
    QFile::setPermissions(stored.fileName(), QFile::ReadOwner | QFile::WriteOwner);
    stored.setValue(savedKey, all);
}

void LaunchSettings::forget(const QString& name)
{
    QVariantMap all = QSettings().value(savedKey).toMap();
    all.remove(name);
    QSettings().setValue(savedKey, all);
}

Result<RecorderCommand> recorderCommand(const LaunchSettings& settings)
{
    const bool isRemote = !settings.host.isEmpty() && !settings.tunedKernels;
    const QDir folder(settings.folder.isEmpty() || isRemote ? QDir::currentPath() : withHome(settings.folder));
    const auto arguments = splitArguments(settings.arguments.toStdString());
    const auto environment = environmentFrom(settings.environment, isRemote ? QProcessEnvironment()
                                                                            : QProcessEnvironment::systemEnvironment());
    if (settings.program.isEmpty()) {
        return Error{QObject::tr("Choose a program to record.").toStdString()};
    }
    if (!folder.exists()) {
        return Error{QObject::tr("The folder %1 does not exist.").arg(folder.path()).toStdString()};
    }
    if (settings.collectors && settings.collectors->isEmpty() && !settings.tunedKernels) {
        return Error{QObject::tr("Choose at least one collector.").toStdString()};
    }
    if (!arguments || !environment) {
        return arguments ? environment.error() : arguments.error();
    }

    RecorderCommand command{.environment = isRemote ? QProcessEnvironment::systemEnvironment() : *environment,
                            .folder = folder.absolutePath(),
                            .output = folder.absoluteFilePath(withHome(settings.output))};
    if (settings.output.isEmpty()) {
        const QString named = folder.absoluteFilePath(QFileInfo(settings.program).completeBaseName() + ".warpline");
        command.output = QString::fromStdString(firstFreePath(named.toStdString()));
    }
    command.arguments = QStringList{"record", "--quiet", "--own-group", "-o", command.output};
    command.arguments << (isRemote ? remoteOptions(settings, *environment) : QStringList("--live"));
    if (settings.counts) {
        command.arguments << "--counters";
    }
    for (const auto& [flag, isOn] : {std::pair("--loops", settings.countsLoops), {"--memory", settings.tracesMemory}}) {
        if (isOn) {
            command.arguments << flag + (settings.functions.isEmpty() ? "" : '=' + settings.functions);
        }
    }
    if (!settings.probes.isEmpty()) {
        command.arguments << "--probes=" + withHome(settings.probes);
    }
    if (settings.samples) {
        command.arguments << "--sample";
    }
    if (!settings.filter.isEmpty()) {
        command.arguments << "--filter=" + withHome(settings.filter);
    }
    if (settings.isProfile) {
        command.arguments << "--mode" << "profile";
    }
    if (settings.collectors) {
        command.arguments << "--collectors" << settings.collectors->join(',');
    }
    if (!settings.callStacks) {
        command.arguments << "--no-stacks";
    }
    if (settings.allCalls) {
        command.arguments << "--all-calls";
    }
    if (settings.tunedKernels) {
        command.arguments =
            QStringList{"tune", "--quiet", "--own-group", "-o", command.output, "--kernel", *settings.tunedKernels};
    }
    // Someone who types a file's name in the chosen folder means that file, and not one on PATH.
    const QString program = isRemote ? settings.program : withHome(settings.program);
    command.arguments << "--"
                      << (!isRemote && !program.contains('/') && QFileInfo(folder, program).isFile() ? "./" + program
                                                                                                     : program);
    for (const std::string& argument : *arguments) {
        command.arguments << QString::fromStdString(argument);
    }
    return command;
}

} // namespace warpline
