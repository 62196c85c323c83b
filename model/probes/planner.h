// Decides which modules of a run get which probes, and makes their images.
#pragma once

#include "model/core/files.h"
#include "model/core/result.h"
#include "model/probes/probe_options.h"

#include <functional>
#include <memory>

namespace warpline {

/// Not the system's, a vendor's or a language's.
bool isUsersModule(const std::string& module);

class Planner {
public:
    /// Runs the script's top level. `print` gets what it prints.
    static Result<Planner> create(const ProbeOptions& options, std::function<void(const std::string&)> print);

    Planner(Planner&&) noexcept;
    Planner& operator=(Planner&&) = delete;
    ~Planner();

    /// Empty where nothing in it is to be probed. Of installed modules, only the program and those that are named are.
    Result<std::vector<std::uint8_t>> imageFor(const Path& module, bool isProgram);

private:
    struct State;
    explicit Planner(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace warpline
