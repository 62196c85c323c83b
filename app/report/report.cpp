#include "app/report/report.h"

#include "advisor/engine.h"
#include "advisor/feedback/occupancy_image.h"
#include "app/report/parts.h"
#include "model/analysis/call_tree.h"
#include "model/analysis/device_lookup.h"
#include "model/analysis/launch_groups.h"
#include "model/analysis/sql_table.h"
#include "model/core/function_name.h"
#include "model/core/language.h"
#include "model/core/text_file.h"
#include "model/core/units.h"
#include "model/core/warning_text.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::report {
namespace {

constexpr std::int64_t mostRows = 20;
constexpr std::int64_t mostTreeRows = 40;
constexpr std::size_t leadingAdvice = 3;
constexpr std::size_t mostCharts = 4;
constexpr std::size_t longestTitle = 140;

using Blocks = std::vector<Block>;
using Tone = Paragraph::Tone;

class Author {
public:
    Author(const Recording& recording, const Options& options)
        : recording_(recording), options_(options), facts_(recording.facts()),
          summary_(summaryTable(recording, {.range = options.range})),
          kernels_(kernelsTable(recording, {.range = options.range, .top = mostRows}))
    {}

    Blocks findings()
    {
        Facts figures{.areFigures = true};
        for (const char* key :
             {"duration_ns", "kernel_time_ns", "kernel_launches", "transfer_time_ns", "transfer_bytes"}) {
            const Column& column = summary_.columns[summary_.columnIndex(key)];
            if (const Cell& cell = summary_.at(0, key); cell != Cell() && cell != Cell(std::int64_t{0})) {
                figures.entries.emplace_back(column.title, formatCell(cell, column.unit));
            }
        }
        Blocks blocks(figures.entries.empty() ? 0 : 1, figures);
        if (!kernels_.rows.empty() && kernels_.at(0, "share") != Cell()) {
            blocks.emplace_back(
                Paragraph{phrase("{0} takes {1} of the time in kernels: {2} in all.",
                                 shortened(formatCell(kernels_.at(0, "name"), Unit::Kernel), longestTitle),
                                 formatCell(kernels_.at(0, "share"), Unit::Ratio),
                                 formatCell(kernels_.at(0, "total_ns"), Unit::Duration))});
        } else if (kernels_.rows.empty()) {
            addLongestPaths(blocks);
            blocks.emplace_back(Paragraph{phrase("There is no kernel launch in this data."), Tone::Aside});
        }
        const std::vector<Advice>& advice = found().advice;
        for (std::size_t index = 0; index < std::min(advice.size(), leadingAdvice); ++index) {
            blocks.emplace_back(cardOf(index));
        }
        if (advice.empty() && !kernels_.rows.empty()) {
            blocks.emplace_back(Paragraph{phrase("No rule found a gain above the noise.")});
        }
        return blocks;
    }

    Blocks run()
    {
        Database& database = recording_.database();
        Facts facts;
        const auto add = [&facts](const std::string& name, const std::string& value) {
            facts.entries.insert(facts.entries.end(), value.empty() ? 0 : 1, {name, value});
        };
        const auto joined = [&database](const char* select) {
            return database.text(fmt::format("SELECT group_concat(v, ', ') FROM ({} LIMIT 12)", select)).value_or("");
        };
        add(phrase("Command"), facts_.command);
        add(phrase("Imported from"), facts_.importedFrom);
        add(phrase("Folder"), options_.withPaths ? facts_.folder : "");
        add(phrase("Started"),
            joined(
                "SELECT replace(replace(value, 'T', ' '), 'Z', ' UTC') AS v FROM property WHERE key = 'started_at'"));
        add(phrase("Machines"), options_.withPaths ? joined("SELECT DISTINCT host AS v FROM process") : "");
        add(phrase("Devices"),
            joined("SELECT iif(count(*) > 1, count(*) || ' × ', '') || name AS v FROM device GROUP BY name"));
        for (const char* key : {"processes", "api_calls", "wait_time_ns", "build_time_ns", "exit_status"}) {
            const Column& column = summary_.columns[summary_.columnIndex(key)];
            add(column.title, summary_.at(0, key) != Cell() ? formatCell(summary_.at(0, key), column.unit) : "");
        }
        if (!kernels_.rows.empty() && !facts_.isUntimed) {
            const Table split = splitTable(recording_, {.range = options_.range});
            std::string parts;
            for (std::size_t row = 0; row < split.rows.size(); ++row) {
                parts += (row > 0 ? " · " : "") + formatCell(split.at(row, "part"), Unit::Term) + ' ' +
                         formatCell(split.at(row, "share"), Unit::Ratio);
            }
            add(phrase("Where the time went"), parts + (split.note.empty() ? "" : ". " + split.note));
        }
        return {facts};
    }

    Blocks timeline()
    {
        const auto picture = timelinePicture(recording_, options_.range);
        return picture ? Blocks{Pictures{*picture}} : Blocks();
    }

    Blocks kernels() { return blocksOf(kernels_); }
    Blocks transfers() { return blocksOf(transfersTable(recording_, {.range = options_.range, .top = mostRows})); }
    Blocks messages() { return blocksOf(messagesTable(recording_, {.range = options_.range, .top = mostRows})); }
    Blocks hotspots()
    {
        return facts_.importedFrom.empty()
                   ? blocksOf(hotspotsTable(recording_, {.range = options_.range, .top = mostRows}))
                   : Blocks();
    }
    Blocks tablesOf(std::initializer_list<Table (*)(const Recording&, const Filter&)> tables)
    {
        Blocks blocks;
        for (const auto table : tables) {
            std::ranges::move(blocksOf(table(recording_, {.range = options_.range, .top = mostRows})),
                              std::back_inserter(blocks));
        }
        return blocks;
    }
    Blocks loops()
    {
        return recording_.database().integer("SELECT 1 FROM host_loop WHERE entries > 0") ? tablesOf({loopsTable})
                                                                                          : Blocks();
    }
    Blocks memory()
    {
        return tablesOf({patternsTable, workingSetsTable, accessesTable, sharingTable, sharingMatrixTable});
    }
    Blocks probes() { return tablesOf({probesTable, unmovedTable}); }
    Blocks threads() { return tablesOf({threadTrialsTable}); }
    Blocks regions() { return blocksOf(regionsTable(recording_, {.range = options_.range, .top = mostRows})); }
    Blocks ranks()
    {
        return recording_.database().integer("SELECT 1 FROM rank_end")
                   ? tablesOf({ranksTable, waitsTable, criticalPathTable})
                   : Blocks();
    }
    Blocks design()
    {
        return blocksOf(withAdvice(designTable(recording_, {.range = options_.range, .top = mostTreeRows})));
    }

    /// Where there are kernels, the design says more, unless it is asked for.
    Blocks callTree()
    {
        const bool isWanted = kernels_.rows.empty() || !options_.sections.empty();
        return isWanted ? blocksOf(callTreeTable(recording_, {.range = options_.range, .top = mostTreeRows}))
                        : Blocks();
    }

    Blocks occupancy()
    {
        auto devices = recordedDevices(recording_);
        const std::vector<LaunchGroup> groups = launchGroups(recording_);
        Pictures charts;
        std::string whyNone;
        for (const Row& row : kernels_.rows) {
            const auto group = std::ranges::find(groups, row.subject.id, &LaunchGroup::name);
            if (group == groups.end() || charts.size() == mostCharts) {
                continue;
            }
            if (const Device& device = devices[group->device]; !device.hasOccupancy()) {
                whyNone = whyNoOccupancy(device);
            } else if (!group->hasBlock || group->config.registers == 0) {
                whyNone = phrase("Occupancy is unknown where the block or the registers are.");
            } else {
                charts.push_back(chartOf(device, *group));
            }
        }
        whyNone = whyNone == kernels_.note && options_.sections.empty() ? "" : whyNone;
        return !charts.empty() ? Blocks{charts} : Blocks(whyNone.empty() ? 0 : 1, Paragraph{whyNone, Tone::Aside});
    }

    Blocks counters()
    {
        Blocks blocks;
        for (const auto table : {countersTable, rooflineTable}) {
            addTable(blocks, table(recording_, {.range = options_.range, .top = mostRows}));
        }
        return blocks;
    }

    Blocks source()
    {
        Blocks blocks;
        if (options_.withSource) {
            std::ranges::move(sourceListings(recording_, options_.range, found().advice, kernels_),
                              std::back_inserter(blocks));
            std::ranges::move(countedListings(recording_, options_.range), std::back_inserter(blocks));
        }
        return blocks;
    }

    Blocks advice()
    {
        Blocks blocks(found().advice.empty() && !kernels_.rows.empty() ? 1 : 0,
                      Paragraph{phrase("No rule found a gain above the noise.")});
        for (std::size_t index = 0; index < found().advice.size(); ++index) {
            const Advice& one = found().advice[index];
            Card card = cardOf(index);
            card.paragraphs = {words(std::span(one.change).subspan(1)), words(one.evidence)};
            std::erase(card.paragraphs, "");
            blocks.emplace_back(std::move(card));
        }
        for (const Message& note : found().notes) {
            blocks.emplace_back(Paragraph{words({&note, 1}), Tone::Aside});
        }
        if (!blocks.empty() && options_.range != TimeRange()) {
            blocks.emplace_back(Paragraph{phrase("Advice and occupancy are for the whole run."), Tone::Aside});
        }
        return blocks;
    }

    Blocks notes()
    {
        Blocks blocks;
        for (const Note& note : options_.notes ? *options_.notes : readNotes(recording_)) {
            if (!note.fromNs ||
                (*note.fromNs < options_.range.toNs && note.toNs.value_or(*note.fromNs) >= options_.range.fromNs)) {
                std::string time = note.fromNs ? formatCell(*note.fromNs, Unit::Time) : "";
                time += note.fromNs && note.toNs ? " – " + formatCell(*note.toNs, Unit::Time) : "";
                Card card{shortened(note.about.empty() ? time : note.about, longestTitle),
                          note.about.empty() ? "" : time};
                for (std::string_view rest = note.text; !rest.empty();
                     rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1)) {
                    card.paragraphs.emplace_back(rest.substr(0, rest.find('\n')));
                }
                blocks.emplace_back(std::move(card));
            }
        }
        return blocks;
    }

    Blocks losses()
    {
        Blocks blocks = blocksOf(lossesTable(recording_, {}));
        if (facts_.complete) {
            blocks.emplace_back(Paragraph{phrase("Nothing was lost.")});
        }
        for (const std::string& warning : facts_.warnings) {
            blocks.emplace_back(Paragraph{translatedWarning(warning), Tone::Aside});
        }
        return blocks;
    }

private:
    const Findings& found() { return findings_ ? *findings_ : findings_.emplace(advise(recording_, {})); }
    [[nodiscard]] std::string words(std::span<const Message> messages) const
    {
        return render(messages, options_.translation);
    }

    void addLongestPaths(Blocks& blocks) const
    {
        const CallTree tree = callTreeOf(recording_, options_.range);
        std::map<std::string, Nanoseconds> byName;
        tree.forEach([&byName](const CallPath& path, std::size_t) {
            byName[path.label()] +=
                path.isAside && path.kind == WalkedKind::Call ? 0 : std::max<Nanoseconds>(path.whole.selfNs, 0);
        });
        std::vector<std::pair<std::string, Nanoseconds>> longest(byName.begin(), byName.end());
        std::erase_if(longest, [](const auto& entry) { return entry.second == 0 || isProfilersOwn(entry.first); });
        std::ranges::stable_sort(longest, std::greater(), &std::pair<std::string, Nanoseconds>::second);
        longest.resize(std::min(longest.size(), leadingAdvice));
        for (const auto& [name, selfNs] : longest) {
            blocks.emplace_back(
                Card{shortened(name, longestTitle),
                     phrase("It takes {0} itself, over all threads and ranks.", formatDuration(selfNs))});
        }
    }

    Card cardOf(std::size_t index)
    {
        const Advice& one = found().advice[index];
        std::string remark = words(std::array{describeGain(one, found().runNs)}) + ' ' +
                             (one.basis == Basis::Measured ? phrase("Basis: measured") : phrase("Basis: predicted")) +
                             " · " + one.rule;
        remark += one.file.empty() ? "" : " · " + formatCell(siteCell(one.file, one.line), Unit::Site);
        remark += one.elementName.empty() ? "" : " · " + shortened(one.elementName, longestTitle / 2);
        return {fmt::format("{}. {}", index + 1, shortened(words(std::span(one.change).first(1)), longestTitle)),
                remark};
    }

    Picture chartOf(const Device& device, const LaunchGroup& group)
    {
        const auto hint = std::ranges::find_if(
            found().advice, [&group](const Advice& one) { return one.kernel == group.name && one.suggestedBlock; });
        const BlockResources block = group.config.resources();
        const Occupancy now = occupancyOf(device, block);
        return {occupancySvg(device, block, block.threads,
                             hint != found().advice.end()
                                 ? std::optional(volumeOf(hint->suggestedBlock.value_or(Extent())))
                                 : std::nullopt),
                occupancySvgWidth, occupancySvgHeight,
                phrase("{0}: {1} with blocks of {2}, {3} registers and {4} of shared memory. The limit is {5}.",
                       shortened(shortName(recording_.name(group.name)), longestTitle / 2), formatPercent(now.ratio),
                       formatCount(block.threads), formatCount(block.registers), formatBytes(block.sharedBytes),
                       nameOf(now.limiter))};
    }

    /// In place of the columns that a page has no room for.
    Table withAdvice(Table table)
    {
        table.columns[table.columnIndex("detail")].audience = Audience::Programs;
        const std::vector<Advice>& advice = found().advice;
        table.columns.push_back(
            {"advice", phrase("Advice"), Unit::Text, advice.empty() ? Audience::Programs : Audience::All});
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            std::string numbers;
            for (std::size_t index = 0; index < advice.size(); ++index) {
                if (std::ranges::count(advice[index].elements, std::get<std::string>(table.at(row, "element"))) > 0) {
                    numbers += fmt::format("{}{}. {}", numbers.empty() ? "" : ", ", index + 1, advice[index].rule);
                }
            }
            table.rows[row].cells.emplace_back(numbers);
        }
        return table;
    }

    static Blocks blocksOf(Table table)
    {
        Blocks blocks;
        addTable(blocks, std::move(table));
        return blocks;
    }

    static void addTable(Blocks& blocks, Table table)
    {
        if (table.rows.empty()) {
            return;
        }
        const std::string note =
            (table.hasMoreRows ? phrase("These are the {0} largest rows.", formatCount(std::ssize(table.rows))) + ' '
                               : "") +
            table.note;
        for (std::size_t column = 1; column < table.columns.size(); ++column) {
            if (std::ranges::all_of(table.rows,
                                    [column](const Row& row) {
                                        return row.cells[column] == Cell() || row.cells[column] == Cell("");
                                    }) &&
                !isNumeric(table.columns[column].unit)) {
                table.columns[column].audience = Audience::Programs;
            }
        }
        blocks.emplace_back(std::move(table));
        blocks.insert(blocks.end(), note.empty() ? 0 : 1, Paragraph{note, Tone::Aside});
    }

    const Recording& recording_;
    const Options& options_;
    RunFacts facts_;
    Table summary_;
    Table kernels_;
    std::optional<Findings> findings_;
};

struct SectionKind {
    const char* key;
    const char* title;
    Blocks (Author::*write)();
};

constexpr std::array sectionKinds{SectionKind{"findings", markPhrase("Findings"), &Author::findings},
                                  SectionKind{"run", markPhrase("The run"), &Author::run},
                                  SectionKind{"timeline", markPhrase("Timeline"), &Author::timeline},
                                  SectionKind{"kernels", markPhrase("Kernels"), &Author::kernels},
                                  SectionKind{"transfers", markPhrase("Transfers"), &Author::transfers},
                                  SectionKind{"occupancy", markPhrase("Occupancy"), &Author::occupancy},
                                  SectionKind{"counters", markPhrase("Counters"), &Author::counters},
                                  SectionKind{"source", markPhrase("Source"), &Author::source},
                                  SectionKind{"design", markPhrase("Design"), &Author::design},
                                  SectionKind{"calltree", markPhrase("Call tree"), &Author::callTree},
                                  SectionKind{"hotspots", markPhrase("Hotspots"), &Author::hotspots},
                                  SectionKind{"loops", markPhrase("Loops"), &Author::loops},
                                  SectionKind{"memory", markPhrase("Host memory"), &Author::memory},
                                  SectionKind{"probes", markPhrase("Probes"), &Author::probes},
                                  SectionKind{"threads", markPhrase("Thread counts"), &Author::threads},
                                  SectionKind{"regions", markPhrase("Directives"), &Author::regions},
                                  SectionKind{"ranks", markPhrase("Ranks"), &Author::ranks},
                                  SectionKind{"messages", markPhrase("Messages"), &Author::messages},
                                  SectionKind{"advice", markPhrase("Advice"), &Author::advice},
                                  SectionKind{"notes", markPhrase("Notes"), &Author::notes},
                                  SectionKind{"losses", markPhrase("Data loss"), &Author::losses}};

} // namespace

std::vector<std::pair<std::string, std::string>> allSections()
{
    std::vector<std::pair<std::string, std::string>> sections;
    std::ranges::transform(sectionKinds, std::back_inserter(sections), [](const SectionKind& kind) {
        return std::pair<std::string, std::string>(kind.key, translatedPhrase(kind.title));
    });
    return sections;
}

Content contentOf(const Recording& recording, const Options& options)
{
    const RunFacts facts = recording.facts();
    Content content{options.title, phrase("A performance report by Warpline {0}.", WARPLINE_VERSION)};
    if (options.range != TimeRange()) {
        const auto time = [&facts](Nanoseconds timeNs) {
            return formatCell(std::clamp<Nanoseconds>(timeNs, 0, std::max<Nanoseconds>(facts.durationNs, 0)),
                              Unit::Time);
        };
        content.subtitle += ' ' + phrase("It covers what starts from {0} to {1}.", time(options.range.fromNs),
                                         time(options.range.toNs));
    }
    if (!facts.complete) {
        content.warnings.push_back(
            {phrase("This data is incomplete, so its totals may be too low. Events known to be lost: {0}.",
                    formatCount(facts.lostEvents)),
             Tone::Warning});
    }
    Author author(recording, options);
    for (const SectionKind& kind : sectionKinds) {
        if (Blocks blocks =
                options.sections.empty() || options.sections.contains(kind.key) ? (author.*kind.write)() : Blocks();
            !blocks.empty()) {
            content.sections.push_back({kind.key, translatedPhrase(kind.title), std::move(blocks)});
        }
    }
    if (content.sections.empty()) {
        content.warnings.push_back({phrase("The data has nothing for the chosen sections."), Tone::Warning});
    }
    if (!options.withPaths) {
        removePaths(content, recording);
    }
    return content;
}

std::string titleOf(const Path& file)
{
    const Path own = file.has_filename() ? file : file.parent_path();
    return (own.extension() == ".gz" || own.extension() == ".zst" ? own.stem() : own).stem();
}

std::optional<Format> formatOf(const Path& output)
{
    const std::map<std::string, Format> formats{{".html", Format::Html},
                                                {".htm", Format::Html},
                                                {".md", Format::Markdown},
                                                {".markdown", Format::Markdown},
                                                {".pdf", Format::Pdf}};
    const auto found = formats.find(lowered(output.extension().string()));
    return found != formats.end() ? std::optional(found->second) : std::nullopt;
}

std::string shortened(std::string_view text, std::size_t most)
{
    std::size_t characters = 0;
    std::size_t cut = 0;
    for (std::size_t at = 0; at < text.size() && characters <= most; ++at) {
        const bool beginsCharacter = (static_cast<unsigned char>(text[at]) & 0xc0U) != 0x80;
        characters += beginsCharacter ? 1 : 0;
        cut = beginsCharacter && characters == most ? at : cut;
    }
    return characters > most ? std::string(text.substr(0, cut)) + "…" : std::string(text);
}

} // namespace warpline::report
