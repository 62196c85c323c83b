// Plans the program's probes before it starts, and those of each further module when a process asks for them.
#pragma once

#include "model/capture/program_file.h"
#include "model/capture/record_options.h"
#include "model/capture/run_listener.h"
#include "model/probes/planner.h"

#include <map>

namespace warpline {

class ProbeService {
public:
    using Report = std::function<void(const std::string&)>;

    /// The error is the user's to fix: a bad script, or a program that cannot get probes.
    static Result<std::unique_ptr<ProbeService>> prepare(const RecordOptions& options, const Report& report);

    explicit ProbeService(Planner planner) : planner_(std::move(planner)) {}

    void listen(const Path& folder);

    /// Returns what the user should know.
    std::vector<std::string> stop();

private:
    struct Planned {
        std::string name; ///< Of its image. Empty where it has none.
        std::vector<std::uint8_t> unwritten;
    };

    Result<Planned*> plan(const Path& module);
    std::string answer(const Path& module);

    Planner planner_;
    Path folder_;
    Path program_;
    std::map<std::string, Planned> planned_; ///< By the path and the file's stamp.
    std::vector<std::string> warnings_;
    std::optional<RunListener> listener_;
};

} // namespace warpline
