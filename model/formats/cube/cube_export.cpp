// Writes the call tree as a CUBE 4 profile, with a location for each thread and stream.
#include "model/analysis/call_tree.h"
#include "model/core/markup.h"
#include "model/formats/common/exporter.h"
#include "model/formats/common/format_error.h"
#include "model/formats/cube/tar.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::formats {
namespace {

template <typename Number>
void appendBytes(std::string& bytes, Number number)
{
    bytes.append(reinterpret_cast<const char*>(&number), sizeof(number));
}

std::string cubeAttribute(std::string_view key, std::string_view value)
{
    return fmt::format("<attr key=\"warpline::{}\" value=\"{}\"/>\n", markupText(key), markupText(value));
}

std::string numberOrWord(std::int64_t value)
{
    return value != unknown ? std::to_string(value) : "unknown";
}

class CubeWriter {
public:
    explicit CubeWriter(const Recording& recording)
        : recording_(recording), tree_(callTreeOf(recording)), owners_(ownersOf(recording))
    {
        // Readers take one root and at least one location.
        const std::vector<std::size_t>& roots = tree_.paths.front().children;
        root_ = roots.size() == 1 ? roots.front() : 0;
        if (owners_.empty()) {
            owners_.push_back({1, 1, unknown, unknown, 0, unknown});
        }
        std::ranges::stable_sort(owners_, {}, &EventOwner::host);
        if (tree_.paths.size() * owners_.size() > largestTarMember / sizeof(double)) {
            throw FormatError("would have too many call paths times threads and streams for a CUBE profile.");
        }
    }

    void write(const Path& output)
    {
        wide_.push_back(root_);
        std::string calls;
        descend(root_, calls);
        OutputFile file(output);
        std::string metrics;
        const auto addMetric = [&](int id, const char* name, const char* unit, std::int64_t PathTotal::* part) {
            const bool isTime = part == &PathTotal::totalNs;
            const auto isKnown = [part](const CallPath& path) { return path.whole.*part != unknown; };
            if (std::ranges::any_of(tree_.paths, isKnown)) {
                metrics += fmt::format(
                    "<metric id=\"{0}\" "
                    "type=\"{1}\">\n<disp_name>{2}</disp_name>\n<uniq_name>{2}</uniq_name>\n<dtype>{3}</dtype>\n"
                    "<uom>{4}</uom>\n<url></url>\n<descr></descr>\n</metric>\n",
                    id, isTime ? "INCLUSIVE" : "EXCLUSIVE", name, isTime ? "DOUBLE" : "UINT64", unit);
                file << tarMember(fmt::format("{}.data", id), valuesOf(part, isTime))
                     << tarMember(fmt::format("{}.index", id), index());
            }
        };
        addMetric(0, "visits", "occ", &PathTotal::visits);
        addMetric(1, "time", "sec", &PathTotal::totalNs);
        addMetric(2, "bytes_copied", "bytes", &PathTotal::bytes);
        std::string anchor = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<cube version=\"4.4\">\n";
        for (const auto& [key, value] : ownFactsOf(recording_)) {
            anchor += cubeAttribute(key, value);
        }
        anchor += fmt::format(
            "<doc>\n<mirrors>\n</mirrors>\n</doc>\n<metrics>\n{}</metrics>\n<program>\n{}{}</program>\n<system>\n{}"
            "<topologies>\n</topologies>\n</system>\n</cube>\n",
            metrics, regionsXml_, calls, systemXml());
        file << tarMember("anchor.xml", anchor) << std::string(2 * tarBlock, '\0');
        file.finish();
    }

private:
    std::size_t regionOf(std::size_t place)
    {
        constexpr std::array roles{"function", "wrapper", "kernel", "data transfer", "artificial"};
        const CallPath& path = tree_.paths[place];
        const auto [known, isNew] =
            regions_.try_emplace({place == 0                            ? -1
                                  : path.name != 0 && !path.isDirective ? path.name
                                                                        : -2 - static_cast<RowId>(place),
                                  path.kind},
                                 regions_.size());
        if (isNew) {
            regionsXml_ +=
                fmt::format("<region id=\"{0}\" mod=\"{1}\" begin=\"{2}\" "
                            "end=\"-1\">\n<name>{3}</name>\n<mangled_name>{3}</mangled_name>\n"
                            "<paradigm>{4}</paradigm>\n<role>{5}</role>\n<url></url>\n<descr></descr>\n</region>\n",
                            known->second, markupText(path.file), path.line > 0 ? path.line : -1,
                            place == 0 ? "program" : markupText(path.title), place == 0 ? "warpline" : "user",
                            place == 0 ? "artificial" : roles.at(static_cast<std::size_t>(path.kind)));
        }
        return known->second;
    }

    void descend(std::size_t place, std::string& xml)
    {
        const std::vector<std::size_t>& children = tree_.paths[place].children;
        xml += fmt::format("<cnode id=\"{}\" calleeId=\"{}\">\n", deep_.size(), regionOf(place));
        deep_.push_back(place);
        wide_.insert(wide_.end(), children.begin(), children.end());
        for (const std::size_t child : children) {
            descend(child, xml);
        }
        xml += "</cnode>\n";
    }

    [[nodiscard]] std::string index() const
    {
        std::string bytes = "CUBEX.INDEX";
        appendBytes(bytes, std::uint32_t{1}); // It shows the byte order.
        appendBytes(bytes, std::uint16_t{0});
        bytes += '\1'; // The rows are listed.
        appendBytes(bytes, static_cast<std::uint32_t>(deep_.size()));
        for (std::uint32_t row = 0; row < deep_.size(); ++row) {
            appendBytes(bytes, row);
        }
        return bytes;
    }

    /// A range that never ended gets its children's time, since CUBE has no unknown.
    [[nodiscard]] std::int64_t valueOf(std::size_t place, RowId owner, std::int64_t PathTotal::* part) const
    {
        const CallPath& path = tree_.paths[place];
        const auto found = path.byOwner.find(owner);
        const std::int64_t own = found != path.byOwner.end() ? found->second.*part : 0;
        if (own != unknown && (place != 0 || part != &PathTotal::totalNs)) {
            return own;
        }
        std::int64_t sum = 0;
        for (const std::size_t child : path.children) {
            sum += part == &PathTotal::totalNs ? valueOf(child, owner, part) : 0;
        }
        return sum;
    }

    [[nodiscard]] std::string valuesOf(std::int64_t PathTotal::* part, bool isTime) const
    {
        std::string bytes = "CUBEX.DATA";
        for (const std::size_t place : isTime ? wide_ : deep_) {
            for (const EventOwner& owner : owners_) {
                const std::int64_t value = valueOf(place, owner.key, part);
                isTime ? appendBytes(bytes, static_cast<double>(value) / 1e9) : appendBytes(bytes, value);
            }
        }
        return bytes;
    }

    [[nodiscard]] std::string systemXml() const
    {
        std::string xml = "<systemtreenode Id=\"0\">\n<name>machine</name>\n<class>machine</class>\n";
        int nodes = 0;
        int groups = 0;
        int inGroup = 0;
        for (std::size_t id = 0; id < owners_.size(); ++id) {
            const EventOwner& owner = owners_[id];
            const auto differs = [&](std::size_t other, auto part) {
                return other >= owners_.size() || owners_[other].*part != owner.*part;
            };
            if (differs(id - 1, &EventOwner::host)) {
                xml += fmt::format("<systemtreenode Id=\"{}\">\n<name>{}</name>\n<class>node</class>\n", ++nodes,
                                   markupText(owner.host));
            }
            if (differs(id - 1, &EventOwner::process)) {
                xml +=
                    fmt::format("<locationgroup Id=\"{}\">\n<name>{}</name>\n<rank>{}</rank>\n<type>process</type>\n",
                                groups, markupText(owner.processTitle()), owner.rank != unknown ? owner.rank : groups);
                xml += cubeAttribute("pid", numberOrWord(owner.pid)) + cubeAttribute("rank", numberOrWord(owner.rank));
                ++groups;
                inGroup = 0;
            }
            xml += fmt::format(
                "<location Id=\"{}\">\n<name>{}</name>\n<rank>{}</rank>\n<type>{}</type>\n{}{}</location>\n", id,
                markupText(owner.title()), inGroup++, owner.isStream() ? "gpu" : "thread",
                cubeAttribute("number", numberOrWord(owner.number)),
                owner.isStream() ? cubeAttribute("device", numberOrWord(owner.device)) : "");
            xml += differs(id + 1, &EventOwner::process) ? "</locationgroup>\n" : "";
            xml += differs(id + 1, &EventOwner::host) ? "</systemtreenode>\n" : "";
        }
        return xml + "</systemtreenode>\n";
    }

    const Recording& recording_;
    CallTree tree_;
    std::vector<EventOwner> owners_;
    std::size_t root_ = 0;
    std::map<std::pair<RowId, WalkedKind>, std::size_t> regions_;
    std::string regionsXml_;
    std::vector<std::size_t> deep_; ///< The orders of exclusive and of inclusive metrics.
    std::vector<std::size_t> wide_;
};

} // namespace

void exportCube(const Recording& recording, const Path& output)
{
    CubeWriter(recording).write(output);
}

} // namespace warpline::formats
