// Changes a model's text in place, so that every other byte of the file stays as its author's tool wrote it.
#pragma once

#include "model/uml/xmi.h"

namespace warpline::uml {

/// For text or an attribute. The result is ASCII, so it suits any encoding.
std::string escapedXml(std::string_view text);

class XmiEdit {
public:
    explicit XmiEdit(const Xmi& xmi) : text_(xmi.file().text) {}

    /// Children that held the feature give way to an attribute.
    void set(const Node& node, std::string_view feature, std::string_view value);

    /// With the line break and the indentation before it.
    void remove(const Node& node);

    /// As the last children of a node that has some, indented like them.
    void append(const Node& parent, const std::vector<std::string>& lines);

    [[nodiscard]] std::string result() const;

private:
    struct Change {
        std::size_t from;
        std::size_t to;
        std::string text;
    };

    [[nodiscard]] std::size_t endOfTag(std::size_t opening) const;
    [[nodiscard]] std::size_t endOf(const Node& node) const;
    [[nodiscard]] std::size_t startOfLine(std::size_t offset) const;

    std::string_view text_;
    std::vector<Change> changes_;
};

} // namespace warpline::uml
