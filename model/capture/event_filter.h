// Chooses, by their names, the events that a trace keeps one by one. The others are only added up.
#pragma once

#include "model/core/files.h"
#include "model/core/result.h"

#include <vector>

namespace warpline {

class EventFilter {
public:
    /// `origin` is for messages.
    static Result<EventFilter> parse(std::string_view text, const std::string& origin);
    static Result<EventFilter> read(const Path& file);

    /// The line that excludes this name and no other.
    static std::string lineExcluding(std::string_view name);

    /// The last rule that matches decides, and without one an event is kept.
    [[nodiscard]] bool keeps(std::string_view name) const;

    /// What parse() takes.
    [[nodiscard]] std::string text() const;

private:
    struct Rule {
        bool includes;
        std::string pattern;
    };

    std::vector<Rule> rules_;
};

} // namespace warpline
