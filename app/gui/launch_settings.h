// What the launch dialog asks for, and the `warpline record` or `tune` that it amounts to.
#pragma once

#include "model/core/result.h"

#include <QProcessEnvironment>
#include <optional>

namespace warpline {

struct LaunchSettings {
    QString name; ///< Of a saved configuration.
    QString program;
    QString arguments;
    QString folder;
    QString environment; ///< NAME=VALUE, one a line.
    QString output;
    std::optional<QStringList> collectors; ///< When not set, all that can run here.
    bool callStacks = true;
    bool allCalls = false;
    std::optional<QString> tunedKernels; ///< When set, `warpline tune` runs. Empty for the hot kernels.
    bool samples = false;
    bool isProfile = false;
    QString host;   ///< `folder` is then one on that machine.
    QString filter; ///< A file on this machine.
    bool counts = false;
    bool countsLoops = false;
    bool tracesMemory = false;
    QString functions; ///< A pattern for those two.
    QString probes;    ///< A script on this machine.

    /// The environment is left out, since it may hold secrets.
    static LaunchSettings remembered();
    void remember() const;

    /// The configurations that the user has named. These do keep their environment, in a file that only the user can
    /// read.
    static std::vector<LaunchSettings> saved();
    void save() const;
    static void forget(const QString& name);
};

struct RecorderCommand {
    QStringList arguments;
    QProcessEnvironment environment;
    QString folder;
    QString output;
};

Result<RecorderCommand> recorderCommand(const LaunchSettings& settings);

} // namespace warpline
