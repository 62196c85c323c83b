// Reads a CUBE 4 profile: its call tree, with the time and the visits of each location.
#include "model/core/text_file.h"
#include "model/formats/common/decimal.h"
#include "model/formats/common/importer.h"
#include "model/formats/common/vocabulary.h"
#include "model/formats/cube/cube_values.h"
#include "model/formats/cube/tar.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <pugixml.hpp>

namespace warpline::formats {
namespace {

constexpr std::size_t largestAnchor = std::size_t{512} << 20U;
constexpr std::size_t deepestCallPath = 1024;
constexpr std::size_t mostCubeValues = 1'000'000'000;

struct CubePath {
    std::size_t parent; ///< SIZE_MAX for a root.
    pugi::xml_node region;
    Index staged = 0;
    std::size_t wideRow = 0; ///< Inclusive metrics number a node's children together, before it descends.
    std::vector<std::size_t> children;
};

struct CubeMetric {
    std::string id;
    std::string type;
    bool isInclusive = false;
    double scale = 1;
    std::string index;
    std::string data;
    std::optional<CubeValues> values;
};

/// Each element of this name below `top`, parents first.
std::vector<pugi::xml_node> descendants(pugi::xml_node top, const char* name)
{
    std::vector<pugi::xml_node> found;
    top.find_node([&](pugi::xml_node node) {
        found.insert(found.end(), std::string_view(node.name()) == name ? 1 : 0, node);
        return false;
    });
    return found;
}

std::string_view attributeOf(pugi::xml_node node, const char* key)
{
    return node.find_child_by_attribute("attr", "key", key).attribute("value").value();
}

class CubeReader {
public:
    CubeReader(const Source& source, Staging& staging) : source_(source), staging_(staging) {}

    void read()
    {
        std::string anchor;
        const bool isWhole = readTar(
            *source_.open(), [](const std::string& name) { return name.starts_with("anchor.xml"); },
            [&anchor](const std::string&, const std::string& content) { anchor = unpacked(content, largestAnchor); });
        if (anchor.empty() || !isWhole) {
            throw FormatError(isWhole ? "is a tar archive with no anchor.xml, so it is no CUBE profile. Unpack it, and "
                                        "import what it holds."
                                      : "is a tar archive that is cut short or damaged. Copy it again.");
        }
        if (const auto parsed = document_.load_buffer(anchor.data(), anchor.size()); !parsed) {
            throw FormatError(fmt::format("has an anchor.xml that is malformed at byte {}: {}.", parsed.offset,
                                          parsed.description()));
        }
        const pugi::xml_node cube = document_.child("cube");
        for (const pugi::xml_node fact : cube.children("attr")) {
            if (const std::string_view key = fact.attribute("key").value(); key.starts_with("warpline::")) {
                staging_.takeOwnFact(std::string(key.substr(std::strlen("warpline::"))),
                                     fact.attribute("value").value());
            }
        }
        staging_.input().hasClock = false;
        staging_.input().originNs = staging_.input().endNs = std::nullopt;
        readPaths(cube.child("program"));
        readLocations(cube.child("system"));
        readMetrics(cube.child("metrics"));
        for (std::size_t location = 0; location < locations_.size(); ++location) {
            stage(location);
        }
    }

private:
    void readPaths(pugi::xml_node program)
    {
        std::unordered_map<std::string_view, pugi::xml_node> regions;
        for (const pugi::xml_node region : program.children("region")) {
            regions[region.attribute("id").value()] = region;
        }
        std::size_t rows = 0;
        const auto descend = [&](const auto& self, pugi::xml_node node, std::size_t parent, std::size_t row,
                                 std::size_t depth) -> void {
            if (depth > deepestCallPath) {
                throw FormatError(fmt::format("has call paths that are deeper than the limit of {}.", deepestCallPath));
            }
            const std::size_t own = paths_.size();
            const pugi::xml_node region = regions[node.attribute("calleeId").value()];
            paths_.push_back({.parent = parent, .region = region, .wideRow = row});
            if (std::string_view(region.child_value("role")) != "artificial" ||
                std::string_view(region.child_value("paradigm")) != "warpline") {
                paths_[own].staged = static_cast<Index>(staging_.callPaths.size());
                staging_.callPaths.push_back(
                    {parent != SIZE_MAX ? paths_[parent].staged : 0, staging_.name(region.child_value("name")),
                     region.attribute("begin").as_int() > 0 ? staging_.name(region.attribute("mod").value()) : 0,
                     region.attribute("begin").as_int()});
            }
            const auto children = node.children("cnode");
            std::size_t next =
                std::exchange(rows, rows + static_cast<std::size_t>(std::distance(children.begin(), children.end())));
            for (const pugi::xml_node child : children) {
                paths_[own].children.push_back(paths_.size());
                self(self, child, own, next++, depth + 1);
            }
        };
        for (const pugi::xml_node root : program.children("cnode")) {
            descend(descend, root, SIZE_MAX, rows++, 0);
        }
    }

    void readLocations(pugi::xml_node system)
    {
        std::map<std::int64_t, Index> byId;
        for (const auto& [groupTag, locationTag] : {std::pair("locationgroup", "location"), {"process", "thread"}}) {
            for (const pugi::xml_node group : descendants(system, groupTag)) {
                const auto numberOf = [](std::string_view text) {
                    return scaledDecimal(trimmed(text)).value_or(unknown);
                };
                const bool isOwn = !attributeOf(group, "warpline::pid").empty();
                const Index process = staging_.process(numberOf(attributeOf(group, "warpline::pid")),
                                                       std::to_string(group.offset_debug()));
                staging_.processes[process].rank =
                    numberOf(isOwn ? attributeOf(group, "warpline::rank") : group.child_value("rank"));
                staging_.processes[process].host = group.parent().child_value("name");
                for (const pugi::xml_node location : group.children(locationTag)) {
                    const std::string type = lowered(location.child_value("type"));
                    const std::int64_t number =
                        numberOf(isOwn ? attributeOf(location, "warpline::number") : location.child_value("rank"));
                    const Index track =
                        type == "gpu" || type.starts_with("accelerator")
                            ? staging_.stream(
                                  process, staging_.device(numberOf(attributeOf(location, "warpline::device"))), number)
                            : staging_.thread(process, number, std::to_string(byId.size()));
                    staging_.tracks[track].name = location.child_value("name");
                    byId[location.attribute("Id").as_llong(std::ssize(byId))] = track;
                }
            }
        }
        for (const auto& [id, track] : byId) {
            locations_.push_back(track);
        }
        if (locations_.size() * paths_.size() > mostCubeValues) {
            throw FormatError(fmt::format("has more call paths times locations than the limit of {}.", mostCubeValues));
        }
    }

    void readMetrics(pugi::xml_node list)
    {
        constexpr std::array names{"time", "visits", "bytes_copied"};
        for (const pugi::xml_node node : descendants(list, "metric")) {
            const auto* name = std::ranges::find(names, lowered(trimmed(node.child_value("uniq_name"))));
            if (const std::string type(trimmed(node.child_value("dtype")));
                name != names.end() && CubeValues::canRead(type)) {
                const std::string unit = plainKey(node.child_value("uom"));
                const double toNanoseconds = unit.starts_with("n")    ? 1
                                             : unit.starts_with("u")  ? 1e3
                                             : unit.starts_with("ms") ? 1e6
                                                                      : 1e9;
                metrics_.at(name - names.begin()) = {node.attribute("id").value(), type,
                                                     std::string_view(node.attribute("type").value()) == "INCLUSIVE",
                                                     name == names.begin() ? toNanoseconds : 1};
            }
        }
        const auto partOf = [this](const std::string& name) -> std::string* {
            for (CubeMetric& metric : metrics_) {
                if (!metric.id.empty() && (name == metric.id + ".index" || name == metric.id + ".data")) {
                    return name.ends_with(".index") ? &metric.index : &metric.data;
                }
            }
            return nullptr;
        };
        readTar(
            *source_.open(), [&](const std::string& name) { return partOf(name) != nullptr; },
            [&](const std::string& name, std::string content) { *partOf(name) = std::move(content); });
        for (CubeMetric& metric : metrics_) {
            if (!metric.data.empty()) {
                metric.values.emplace(metric.index, std::exchange(metric.data, {}), metric.type, paths_.size(),
                                      locations_.size());
            }
        }
        if (!metrics_[0].values) {
            staging_.warn("has no values of a metric named \"time\", so its times are unknown.");
        }
    }

    /// Each path's value without its children and with them.
    [[nodiscard]] std::vector<std::pair<std::int64_t, std::int64_t>> valuesAt(const CubeMetric& metric,
                                                                              std::size_t location) const
    {
        constexpr double most = 1e15;
        std::vector values(paths_.size(), std::pair(unknown, unknown));
        for (std::size_t path = paths_.size(); metric.values && path-- > 0;) {
            const double stored =
                metric.values->at(metric.isInclusive ? paths_[path].wideRow : path, location) * metric.scale;
            const std::int64_t own = std::isnan(stored) ? 0 : std::llround(std::clamp(stored, -most, most));
            double children = 0;
            for (const std::size_t child : paths_[path].children) {
                children += static_cast<double>(values[child].second);
            }
            const std::int64_t below = std::llround(std::clamp(children, -most, most));
            values[path] = metric.isInclusive ? std::pair(own - below, own) : std::pair(own, own + below);
        }
        return values;
    }

    void stage(std::size_t location)
    {
        const auto times = valuesAt(metrics_[0], location);
        const auto visits = valuesAt(metrics_[1], location);
        const auto bytes = valuesAt(metrics_[2], location);
        const Index track = locations_[location];
        for (std::size_t path = 0; path < paths_.size(); ++path) {
            const auto [selfNs, totalNs] = times[path];
            const std::int64_t count = visits[path].first;
            const bool isUnused = (totalNs == 0 || totalNs == unknown) && visits[path].second <= 0;
            if (paths_[path].staged == 0 || (isUnused && location > 0)) {
                continue;
            }
            staging_.callTotals.push_back({paths_[path].staged, track, count, selfNs, totalNs});
            if (staging_.tracks[track].isStream && count > 0) {
                stageWork(paths_[path].region, {.durationNs = selfNs, .amount = bytes[path].first, .track = track},
                          count);
            }
        }
    }

    void stageWork(pugi::xml_node region, StagedEvent sum, std::int64_t count)
    {
        const std::string role = plainKey(region.child_value("role"));
        const std::string_view name = region.child_value("name");
        if (role == "datatransfer") {
            sum.role = Role::Transfer;
            sum.direction = directionIn(name);
        } else if (role == "kernel" || role == "function") {
            sum = {.durationNs = sum.durationNs,
                   .track = sum.track,
                   .detail = staging_.shape(staging_.name(name), {}),
                   .role = Role::Launch};
        } else {
            return;
        }
        staging_.addSum(sum, count);
    }

    const Source& source_;
    Staging& staging_;
    pugi::xml_document document_;
    std::vector<CubePath> paths_; ///< Depth first, which is the order of exclusive metrics.
    std::vector<Index> locations_;
    std::array<CubeMetric, 3> metrics_;
};

} // namespace

const Importer cubeImporter{.name = "CUBE",
                            .read = [](const Source& source, Staging& staging) { CubeReader(source, staging).read(); },
                            .hasHead = isTar};

} // namespace warpline::formats
