// Takes the folders out of a report, since they tell of their owner and their machine.
#include "app/report/parts.h"
#include "model/core/command_line.h"

#include <algorithm>

namespace warpline::report {
namespace {

constexpr std::string_view slashes = "/\\";
constexpr std::string_view boundaries = " \"'=(),;<>\n";

/// Folders may have blanks, so it goes on until a quote, a line's end or another absolute path. Too much is safer than
/// too little.
std::size_t lastSlashOfPath(std::string_view text, std::size_t first)
{
    const std::size_t end =
        std::min({text.find_first_of("\"'\n", first), text.find(" /", first), text.find(" -", first), text.size()});
    return text.find_last_of(slashes, end - 1);
}

class PathRemover {
public:
    explicit PathRemover(const Recording& recording)
    {
        // These are known whole, also where they are relative or have blanks.
        const RunFacts facts = recording.facts();
        std::vector<std::string> paths{facts.folder + '/'};
        if (const auto words = splitArguments(facts.command)) {
            paths.insert(paths.end(), words->begin(), words->end());
        }
        for (Query rows = recording.database().query("SELECT path FROM source_file UNION SELECT path FROM trace_map");
             rows.next();) {
            paths.push_back(rows.text(0));
        }
        for (const std::string& path : paths) {
            const std::size_t start = path.rfind('=', path.find('/')) + 1;
            if (const std::size_t last = path.rfind('/'); last != std::string::npos && last > start + 1) {
                folders_.push_back(path.substr(start, last + 1 - start));
            }
        }
        // The timeline names the machines.
        for (Query rows = recording.database().query("SELECT DISTINCT host FROM process WHERE host != ''");
             rows.next();) {
            hosts_.push_back(rows.text(0));
        }
        std::ranges::sort(folders_, std::greater(), [](const std::string& folder) { return folder.size(); });
    }

    /// In source, a slash within a word is a division.
    void operator()(std::string& text, bool isSource = false) const
    {
        for (const std::string& folder : folders_) {
            replaceAll(text, folder, "");
        }
        for (std::size_t at = text.find_first_of(slashes); at != std::string::npos;
             at = text.find_first_of(slashes, at + 1)) {
            const std::size_t word = at == 0 ? 0 : text.find_last_of(boundaries, at - 1) + 1;
            const std::string_view before = std::string_view(text).substr(word, at - word);
            const bool isFlag = before.size() == 2 && before.starts_with('-');
            const bool isAbsolute = before.empty() || before == "~" || before.ends_with(':') || isFlag;
            const std::size_t last = lastSlashOfPath(text, at);
            const std::string_view name =
                std::string_view(text).substr(last + 1, text.find_first_of(boundaries, last) - last - 1);
            const bool namesFile = !isSource && name.find('.') != std::string_view::npos && name.back() >= 'A';
            const bool isEscape = isSource && text[at] == '\\';
            const char next = text[at + 1];
            const bool opensComment = isSource && (next == '/' || next == '*');
            const bool hasFolder = last > at + 1 && next != ' ' && !opensComment;
            if (isAbsolute && !isEscape ? hasFolder : namesFile) {
                const std::size_t first = isFlag ? at : word;
                text.replace(first, last + 1 - first, name.empty() ? "…" : "");
                at = first;
            }
        }
    }

    void operator()(Paragraph& paragraph) const { (*this)(paragraph.text); }

    void operator()(Facts& facts) const
    {
        std::ranges::for_each(facts.entries, [this](auto& entry) { (*this)(entry.second); });
    }

    void operator()(Card& card) const
    {
        (*this)(card.title);
        (*this)(card.remark);
        std::ranges::for_each(card.paragraphs, std::cref(*this));
    }

    void operator()(Table& table) const
    {
        for (Row& row : table.rows) {
            for (Cell& cell : row.cells) {
                if (auto* text = std::get_if<std::string>(&cell)) {
                    (*this)(*text);
                }
            }
        }
    }

    void operator()(Pictures& pictures) const
    {
        for (Picture& picture : pictures) {
            (*this)(picture.caption);
            hideHosts(picture.sketch);
            (*this)(picture.sketch);
            std::string svg;
            std::size_t done = 0;
            for (std::size_t end = picture.svg.find("</text>"); end != std::string::npos;
                 end = picture.svg.find("</text>", end + 1)) {
                const std::size_t start = picture.svg.rfind('>', end) + 1;
                std::string label = picture.svg.substr(start, end - start);
                hideHosts(label);
                (*this)(label);
                svg.append(picture.svg, done, start - done).append(label);
                done = end;
            }
            picture.svg = svg + picture.svg.substr(done);
        }
    }

    void operator()(Listing& listing) const
    {
        (*this)(listing.title);
        std::ranges::for_each(listing.lines, [this](Listing::Line& line) { (*this)(line.text, true); });
    }

private:
    static void replaceAll(std::string& text, const std::string& old, const std::string& replacement)
    {
        for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + replacement.size())) {
            text.replace(at, old.size(), replacement);
        }
    }

    void hideHosts(std::string& text) const
    {
        for (std::size_t index = 0; index < hosts_.size(); ++index) {
            hosts_.size() > 1 ? replaceAll(text, hosts_[index], '#' + std::to_string(index + 1))
                              : replaceAll(text, " · " + hosts_[index], "");
        }
    }

    std::vector<std::string> folders_;
    std::vector<std::string> hosts_;
};

} // namespace

void removePaths(Content& content, const Recording& recording)
{
    const PathRemover remover(recording);
    remover(content.title);
    for (Section& section : content.sections) {
        for (Block& block : section.blocks) {
            std::visit(remover, block);
        }
    }
}

} // namespace warpline::report
