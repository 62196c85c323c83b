// A user's regular expression for names, without <regex> in every file that has one.
#pragma once

#include "model/core/result.h"

#include <memory>

namespace warpline {

class NamePattern {
public:
    /// In ECMAScript's syntax. An empty one matches every name.
    static Result<NamePattern> make(const std::string& text);

    /// Anywhere in the name's first 4,096 bytes.
    bool operator()(const std::string& name) const;

private:
    struct Compiled;
    std::shared_ptr<const Compiled> compiled_;
};

} // namespace warpline
