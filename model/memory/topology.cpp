#include "model/memory/topology.h"

#include "model/core/files.h"

#include <algorithm>
#include <fmt/core.h>
#include <hwloc.h>
#include <memory>
#include <numeric>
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

int groupOf(hwloc_topology_t topology, hwloc_obj_t cpu, std::initializer_list<hwloc_obj_type_t> types)
{
    for (const hwloc_obj_type_t type : types) {
        for (hwloc_obj_t one = hwloc_get_obj_by_type(topology, type, 0); one != nullptr; one = one->next_cousin) {
            if (hwloc_bitmap_isset(one->cpuset, cpu->os_index) != 0) {
                return static_cast<int>(one->logical_index);
            }
        }
    }
    return 0;
}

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
    char* text = nullptr;
    int length = 0;
    if (hwloc_topology_load(topology.get()) != 0 ||
        hwloc_topology_export_xmlbuffer(topology.get(), &text, &length, 0) != 0) {
        return {};
    }
    std::string description;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
        description += line.find("<info ") == line.npos ? line : "";
        rest.remove_prefix(line.size());
    }
    hwloc_free_xmlbuffer(topology.get(), text);
    return description;
}

Result<Topology> Topology::read(const std::string& description)
{
    const Handle handle = newTopology();
    hwloc_topology_t all = handle.get();
    const bool isXml = description.find('<') != std::string::npos;
    if (!isXml && isTooLarge(description)) {
        return Error{"a list may have 2,048 processors and 16,384 parts. Give a larger machine as lstopo's XML"};
    }
    const int status =
        isXml ? hwloc_topology_set_xmlbuffer(all, description.c_str(), static_cast<int>(description.size() + 1))
              : hwloc_topology_set_synthetic(all, description.c_str());
    if (description.empty() || status != 0 || hwloc_topology_load(all) != 0) {
        return Error{
            "it is neither what `lstopo FILE.xml` writes, nor a list such as \"package:2 numa:1 core:8 pu:2\""};
    }
    Topology topology;
    for (hwloc_obj_t cpu = hwloc_get_obj_by_type(all, HWLOC_OBJ_PU, 0); cpu != nullptr; cpu = cpu->next_cousin) {
        topology.cpus.push_back({static_cast<int>(cpu->os_index), groupOf(all, cpu, {HWLOC_OBJ_PACKAGE}),
                                 groupOf(all, cpu, {HWLOC_OBJ_NUMANODE}), groupOf(all, cpu, {HWLOC_OBJ_L3CACHE}),
                                 groupOf(all, cpu, {HWLOC_OBJ_L2CACHE, HWLOC_OBJ_CORE, HWLOC_OBJ_PU}),
                                 groupOf(all, cpu, {HWLOC_OBJ_CORE, HWLOC_OBJ_PU})});
    }
    for (const hwloc_obj_type_t type : {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE}) {
        if (const hwloc_obj* cache = hwloc_get_obj_by_type(all, type, 0)) {
            topology.cacheBytes.push_back(static_cast<std::int64_t>(cache->attr->cache.size));
        }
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
