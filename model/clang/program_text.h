// A preprocessed program as one text: where each part of it was written, and the changes that make its twin.
#pragma once

#include "collectors/wire/twin.h"

#include <map>
#include <optional>

namespace warpline::clang {

using Offset = std::size_t;

class ProgramText {
public:
    /// Linked units follow each other, without the lines of a header that an earlier one had too.
    explicit ProgramText(const std::vector<wire::Expansion>& units);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const std::vector<wire::NamedText>& files() const { return files_; }
    [[nodiscard]] wire::TwinPlan::Place placeOf(Offset offset) const;

    /// "line 7" or "line 7 of grid.h"
    [[nodiscard]] std::string describe(Offset offset) const;

    /// From the first letter at or after `from` that is no space, up to `to`.
    [[nodiscard]] std::string_view between(Offset from, Offset to) const;

    /// The next of `letters` from `from` on that is in no bracket or literal that opens there or later.
    [[nodiscard]] Offset findOutsideBrackets(Offset from, std::string_view letters) const;

    /// The pragmas of the loop at this offset. They are not in the text, since nothing may come between them and it.
    [[nodiscard]] std::string hintsOfLoop(Offset loop) const;

    /// Changes at one offset keep their order. One that begins inside replaced text is dropped.
    void insert(Offset at, std::string text) { replace(at, at, std::move(text)); }
    void replace(Offset from, Offset to, std::string text) { changes_.push_back({from, to, std::move(text)}); }
    [[nodiscard]] std::string changed() const;

private:
    struct Change {
        Offset from;
        Offset to;
        std::string text;
    };

    void addLine(std::string line, wire::TwinPlan::Place place, std::string& hints);

    std::string text_;
    std::vector<wire::NamedText> files_;
    std::map<Offset, wire::TwinPlan::Place> lines_;
    std::map<Offset, std::string> hints_;
    std::vector<Change> changes_;
};

struct LineMarker {
    std::uint32_t line;
    std::string file;
};

/// For a line such as: # 12 "grid.h" 1
std::optional<LineMarker> readMarker(const std::string& line);

/// The offset after the string or character literal at `at`, or after the one letter that is there.
Offset pastLiteral(std::string_view text, Offset at);

std::vector<std::string> identifiersOf(std::string_view text);

} // namespace warpline::clang
