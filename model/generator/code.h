// Writes the last model of the chain as text, and notes in the trace map which line each element became.
#pragma once

#include "model/generator/chain.h"

namespace warpline::generator {

class CodeFile {
public:
    explicit CodeFile(std::string name) : name_(std::move(name)) {}

    /// Indents each of its lines by `depth`.
    void add(std::string_view lines = {}, int depth = 0);

    /// The element is the line that comes next.
    void mark(Element& element) const
    {
        element.file = name_;
        element.line = lines_ + 1;
    }

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string name_;
    std::string text_;
    int lines_ = 0;
};

inline constexpr const char* generatedNotice = "Written by `warpline generate`. Change the model, and generate again.";

/// Any text, as a C string.
std::string cString(std::string_view text);

/// The port's name in a body or a condition. Throws a ModelError for one that C cannot take.
std::string nameInCode(const uml::Xmi& xmi, const uml::Port& port);

CodeFile writeKernels(Chain& chain);
CodeFile writeHostTasks(Chain& chain);
CodeFile writeMain(Chain& chain);

} // namespace warpline::generator
