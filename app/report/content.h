// A report before it has a format. All of its text is plain, and each writer escapes it.
#pragma once

#include "model/core/table.h"

namespace warpline::report {

struct Paragraph {
    enum class Tone : std::uint8_t { Plain, Aside, Warning };

    std::string text;
    Tone tone = Tone::Plain;
};

/// Names and their values. A few `areFigures`, to be seen at a glance.
struct Facts {
    std::vector<std::pair<std::string, std::string>> entries;
    bool areFigures = false;
};

/// A piece of advice, or a note.
struct Card {
    std::string title;
    std::string remark;
    std::vector<std::string> paragraphs;
};

struct Picture {
    std::string svg;
    int width = 0;
    int height = 0;
    std::string caption;
    std::string sketch; ///< In characters, where there can be no picture.
};

/// Side by side, two in a row.
using Pictures = std::vector<Picture>;

struct Listing {
    struct Line {
        int number = 0; ///< 0 stands for lines that are left out, and -1 for a comment of Warpline's.
        std::string text;
        std::string annotation;

        [[nodiscard]] std::string margin() const
        {
            return number > 0 ? std::to_string(number) : number == 0 ? "⋮" : "";
        }
    };

    std::string title;
    std::vector<Line> lines;
};

/// A table's first column names its rows. One whose key is "tree" is indented by blanks.
using Block = std::variant<Paragraph, Facts, Card, Table, Pictures, Listing>;

struct Section {
    std::string key;
    std::string title;
    std::vector<Block> blocks;
};

struct Content {
    std::string title;
    std::string subtitle;
    std::vector<Paragraph> warnings;
    std::vector<Section> sections;
};

/// `forPrint` keeps to what Qt's rich text can lay out.
std::string toHtml(const Content& content, bool forPrint = false);
std::string toMarkdown(const Content& content);

/// At most this many characters, the last of which is then "…".
std::string shortened(std::string_view text, std::size_t most);

} // namespace warpline::report
