#include "model/memory/topology.h"

#include "model/core/files.h"

#include <algorithm>
#include <array>
#include <fmt/core.h>
#include <hwloc.h>
#include <map>
#include <memory>
#include <numeric>
#include <pugixml.hpp>
#include <regex>

namespace warpline {
namespace {

constexpr std::size_t longestDescription = std::size_t{16} << 20U;
constexpr double mostCpus = 2048;
constexpr double mostParts = 16384;

using Handle = std::unique_ptr<hwloc_topology, void (*)(hwloc_topology_t)>;

Handle newTopology()
{
    hwloc_topology_t made = nullptr;
    hwloc_topology_init(&made);
    hwloc_topology_set_io_types_filter(made, HWLOC_TYPE_FILTER_KEEP_NONE);
    return {made, hwloc_topology_destroy};
}

std::string loadAsXml(const Handle& topology)
{
    char* text = nullptr;
    int length = 0;
    if (hwloc_topology_load(topology.get()) != 0 ||
        hwloc_topology_export_xmlbuffer(topology.get(), &text, &length, 0) != 0) {
        return {};
    }
    std::string xml = text;
    hwloc_free_xmlbuffer(topology.get(), text);
    return xml;
}

/// The XML can come with anyone's recording, and hwloc's own reader trusts it.
class XmlReader {
public:
    Topology read(const std::string& xml) &&
    {
        if (pugi::xml_document document; document.load_buffer(xml.data(), xml.size())) {
            descend(document.child("topology"), {.secondCache = -1, .core = -1}, 0);
        }
        std::ranges::copy_if(cacheBytes_, std::back_inserter(topology_.cacheBytes),
                             [](std::int64_t bytes) { return bytes > 0; });
        return std::move(topology_);
    }

private:
    /// As hwloc 2 names it.
    static std::string typeOf(pugi::xml_node object)
    {
        const std::string type = object.attribute("type").value();
        if (type == "Cache" && object.attribute("cache_type").as_int() != HWLOC_OBJ_CACHE_INSTRUCTION) {
            return fmt::format("L{}Cache", object.attribute("depth").as_int());
        }
        return type == "Socket" ? "Package" : type;
    }

    void enter(pugi::xml_node object, const std::string& type, Topology::Cpu& place)
    {
        const int index = counts_[type]++;
        place.socket = type == "Package" ? index : place.socket;
        place.node = type == "NUMANode" ? index : place.node;
        place.lastCache = type == "L3Cache" ? index : place.lastCache;
        place.secondCache = type == "L2Cache" ? index : place.secondCache;
        place.core = type == "Core" || (type == "PU" && place.core < 0) ? index : place.core;
        for (std::size_t level = 0; level < cacheBytes_.size() && index == 0; ++level) {
            if (type == fmt::format("L{}Cache", level + 1)) {
                cacheBytes_[level] = object.attribute("cache_size").as_llong();
            }
        }
        if (type == "PU" && object.attribute("os_index").as_int(-1) >= 0) {
            place.number = object.attribute("os_index").as_int();
            place.secondCache = place.secondCache < 0 ? place.core : place.secondCache;
            topology_.cpus.push_back(place);
        }
    }

    void descend(pugi::xml_node parent, Topology::Cpu place, int depth)
    {
        constexpr int deepest = 200;
        bool hasMemory = false;
        for (const pugi::xml_node object : (depth < deepest ? parent : pugi::xml_node()).children("object")) {
            const std::string type = typeOf(object);
            // Since hwloc 2, memory stands before the processors that it serves, and not above them.
            if ((type == "NUMANode" || type == "MemCache") && !std::exchange(hasMemory, true)) {
                place.node = counts_["NUMANode"];
            }
            Topology::Cpu inner = place;
            enter(object, type, inner);
            descend(object, inner, depth + 1);
        }
    }

    Topology topology_;
    std::map<std::string, int> counts_;
    std::array<std::int64_t, 3> cacheBytes_{};
};

/// hwloc's time grows with the cube of a level's width, and its memory with the highest index.
bool isTooLarge(const std::string& list)
{
    if (list.size() > 1000 || std::regex_search(list, std::regex(R"(indexes=[^ )]*(-|0[xX]|\d{6}))"))) {
        return true;
    }
    const std::string bare = std::regex_replace(list, std::regex(R"(\([^)]*\))"), " ");
    const std::regex count(R"((?:^|[^[:alnum:]])(0[xX][[:xdigit:]]+|\d+))");
    double cpus = 1;
    double parts = 0;
    for (auto match = std::sregex_iterator(bare.begin(), bare.end(), count); match != std::sregex_iterator(); ++match) {
        cpus *= std::max(std::strtod(match->str(1).c_str(), nullptr), 1.0);
        parts += cpus;
    }
    return cpus > mostCpus || parts + (cpus * static_cast<double>(std::ranges::count(bare, '['))) > mostParts;
}

} // namespace

std::string Topology::describeThisMachine()
{
    const Handle topology = newTopology();
    hwloc_topology_set_flags(topology.get(), HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING);
    const std::string text = loadAsXml(topology);
    std::string description;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
        description += line.find("<info ") == line.npos ? line : "";
        rest.remove_prefix(line.size());
    }
    return description;
}

Result<Topology> Topology::read(const std::string& description)
{
    std::string xml = description;
    if (description.find('<') == std::string::npos) {
        if (isTooLarge(description)) {
            return Error{"a list may have 2,048 processors and 16,384 parts. Give a larger machine as lstopo's XML"};
        }
        const Handle handle = newTopology();
        const bool isList =
            !description.empty() && hwloc_topology_set_synthetic(handle.get(), description.c_str()) == 0;
        xml = isList ? loadAsXml(handle) : "";
    }
    Topology topology = XmlReader().read(xml);
    if (topology.cpus.empty()) {
        return Error{
            "it is neither what `lstopo FILE.xml` writes, nor a list such as \"package:2 numa:1 core:8 pu:2\""};
    }
    return topology;
}

Result<Topology> Topology::readGiven(const std::string& text)
{
    std::string description = readFile(text, longestDescription).value_or(text);
    description.erase(0, description.starts_with("\xef\xbb\xbf") ? 3 : 0);
    std::erase(description, '\r');
    description.erase(description.find_last_not_of(" \n") + 1);
    auto topology = read(description.find('<') != std::string::npos ? description + '\n' : description);
    return topology ? std::move(topology)
                    : Error{fmt::format("--topology: \"{}\" is no file of a topology, and no topology: {}.", text,
                                        topology.error().message)};
}

const Topology::Cpu* Topology::find(std::int64_t number) const
{
    const auto found = std::ranges::find(cpus, number, &Cpu::number);
    return found != cpus.end() ? &*found : nullptr;
}

double distanceBetween(const Topology::Cpu& one, const Topology::Cpu& other)
{
    return one.socket != other.socket             ? 12
           : one.node != other.node               ? 8
           : one.lastCache != other.lastCache     ? 6
           : one.secondCache != other.secondCache ? 2
                                                  : 1;
}

double costOf(const SharingWeights& shared, const std::vector<const Topology::Cpu*>& places)
{
    double cost = 0;
    for (std::size_t one = 0; one < places.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            cost += shared[one][other] * distanceBetween(*places[one], *places[other]);
        }
    }
    return cost;
}

std::vector<const Topology::Cpu*> placeInOrder(const Topology& topology, std::size_t threads)
{
    std::vector<std::pair<std::ptrdiff_t, const Topology::Cpu*>> ranked; // By their position in their core.
    ranked.reserve(topology.cpus.size());
    for (const Topology::Cpu& cpu : topology.cpus) {
        ranked.emplace_back(!ranked.empty() && ranked.back().second->core == cpu.core ? ranked.back().first + 1 : 0,
                            &cpu);
    }
    std::ranges::sort(ranked);
    std::vector<const Topology::Cpu*> places;
    for (std::size_t index = 0; index < threads && threads <= ranked.size(); ++index) {
        places.push_back(ranked[index].second);
    }
    std::ranges::sort(places);
    return places;
}

std::vector<const Topology::Cpu*> placeBySharing(const Topology& topology, const SharingWeights& shared)
{
    const auto seats = placeInOrder(topology, shared.size());
    std::vector<const Topology::Cpu*> places(seats.size());
    // Each seat goes to the thread that shares most with those seated near it, and then pairs swap while that helps.
    for (const Topology::Cpu* seat : seats) {
        std::vector<double> pull(places.size());
        for (std::size_t one = 0; one < places.size(); ++one) {
            for (std::size_t other = 0; other < places.size(); ++other) {
                pull[one] += places[other] != nullptr ? shared[one][other] / distanceBetween(*seat, *places[other]) : 0;
            }
            pull[one] = places[one] != nullptr ? -1 : pull[one];
        }
        places[static_cast<std::size_t>(std::ranges::max_element(pull) - pull.begin())] = seat;
    }
    for (bool improved = true; std::exchange(improved, false);) {
        for (std::size_t one = 0; one < places.size(); ++one) {
            for (std::size_t other = 0; other < one; ++other) {
                double change = 0;
                for (std::size_t third = 0; third < places.size(); ++third) {
                    const double nearer =
                        distanceBetween(*places[other], *places[third]) - distanceBetween(*places[one], *places[third]);
                    change += third != one && third != other ? (shared[one][third] - shared[other][third]) * nearer : 0;
                }
                if (change < -0.5) {
                    std::swap(places[one], places[other]);
                    improved = true;
                }
            }
        }
    }
    return places;
}

} // namespace warpline
