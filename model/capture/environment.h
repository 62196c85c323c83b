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

    /// Adds to a list with colons between its items, after what the user has put there.
    void append(const std::string& name, const std::string& item);

    [[nodiscard]] const std::vector<std::string>& entries() const { return entries_; }

private:
    std::vector<std::string> entries_; ///< NAME=VALUE, in their inherited order.
};

/// The array that execve takes. It points into `texts`.
std::vector<char*> pointersTo(const std::vector<std::string>& texts);

} // namespace warpline
