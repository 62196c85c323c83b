// The environment that the target starts with.
#pragma once

#include <string>
#include <vector>

namespace warpline {

class Environment {
public:
    static Environment ofThisProcess();

    [[nodiscard]] std::string get(const std::string& name) const;
    void set(const std::string& name, const std::string& value);
    void unset(const std::string& name);

    /// Adds to a list that does not have it yet, after what the user has put there.
    void append(const std::string& name, const std::string& item, char separator = ':');

    [[nodiscard]] const std::vector<std::string>& entries() const { return entries_; }

private:
    std::vector<std::string> entries_; ///< NAME=VALUE, in their inherited order.
};

std::string hostName();

/// The array that execve takes. It points into `texts`.
std::vector<char*> pointersTo(const std::vector<std::string>& texts);

} // namespace warpline
