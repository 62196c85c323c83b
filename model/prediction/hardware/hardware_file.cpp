// Reads a description of hardware from TOML.
#include "model/analysis/device_lookup.h"
#include "model/core/text_file.h"
#include "model/prediction/hardware/hardware.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <toml++/toml.h>

namespace warpline::prediction {
namespace {

constexpr double largestCost = 1e15;
constexpr double tiniest = 1e-9;

struct Flaw {
    toml::source_index line;
    std::string cause;
};

[[noreturn]] void refuse(const toml::node& node, std::string cause)
{
    throw Flaw{std::max(node.source().begin.line, 1U), std::move(cause)};
}

double numberIn(const toml::node& node, std::string_view key, double least = 0, double most = largestCost)
{
    const double value = node.is_number() ? node.value_or(std::nan("")) : std::nan("");
    if (std::isnan(value) || value < least || value > most) {
        refuse(node, fmt::format("{} must be a number {}, up to {}", key,
                                 least == tiniest ? "above 0" : fmt::format("from {}", least), most));
    }
    return value;
}

/// One of them, or an array of them.
std::vector<const toml::node*> listOf(const toml::node* node)
{
    std::vector<const toml::node*> all(node != nullptr && !node->is_array() ? 1 : 0, node);
    if (node != nullptr && node->is_array()) {
        std::ranges::transform(*node->as_array(), std::back_inserter(all), [](const toml::node& one) { return &one; });
    }
    return all;
}

/// A table that has only known keys, in either case.
class Fields {
public:
    Fields(const toml::node& node, const char* what, std::initializer_list<std::string_view> keys) : node_(node)
    {
        if (!node.is_table()) {
            refuse(node, fmt::format("{} must be a table", what));
        }
        for (const auto& [key, value] : *node.as_table()) {
            if (std::ranges::find(keys, lowered(key)) == keys.end()) {
                refuse(value, fmt::format("{} has no \"{}\". It has {}", what, key.str(), fmt::join(keys, ", ")));
            }
            values_[lowered(key)] = &value;
        }
    }

    [[nodiscard]] const toml::node* find(const char* key) const
    {
        return values_.contains(key) ? values_.at(key) : nullptr;
    }

    [[nodiscard]] double number(const char* key, std::optional<double> otherwise, double least = 0,
                                double most = largestCost) const
    {
        if (find(key) == nullptr && !otherwise) {
            refuse(node_, fmt::format("{} is missing", key));
        }
        return find(key) != nullptr ? numberIn(*find(key), key, least, most) : *otherwise;
    }

    [[nodiscard]] std::int64_t whole(const char* key, std::optional<double> otherwise, double most = largestCost) const
    {
        const double value = number(key, otherwise, 1, most);
        if (value != std::floor(value)) {
            refuse(*find(key), fmt::format("{} must be a whole number", key));
        }
        return static_cast<std::int64_t>(value);
    }

    [[nodiscard]] std::string name() const
    {
        if (find("name") != nullptr && !find("name")->is_string()) {
            refuse(*find("name"), "name must be text in quotes");
        }
        return find("name") != nullptr ? find("name")->value_or("") : "";
    }

private:
    const toml::node& node_;
    std::map<std::string, const toml::node*> values_;
};

Network readNetwork(const toml::node& node)
{
    const Fields fields(node, "a network",
                        {"name", "latency_ns", "gb_per_s", "backbone_gb_per_s", "eager_bytes", "sizes"});
    const Network::SizeClass plain{0, fields.number("latency_ns", {}), fields.number("gb_per_s", {}, tiniest)};
    Network network{fields.name(), {plain}, plain.gbPerS, fields.number("backbone_gb_per_s", HUGE_VAL, tiniest)};
    network.eagerBytes = fields.number("eager_bytes", network.eagerBytes);
    for (const toml::node* entry : listOf(fields.find("sizes"))) {
        const Fields size(*entry, "a size", {"from_bytes", "latency_ns", "gb_per_s"});
        network.sizes.push_back({size.number("from_bytes", {}), size.number("latency_ns", plain.latencyNs),
                                 size.number("gb_per_s", plain.gbPerS, tiniest)});
        network.linkGbPerS = std::max(network.linkGbPerS, network.sizes.back().gbPerS);
    }
    std::ranges::stable_sort(network.sizes, {}, &Network::SizeClass::fromBytes);
    return network;
}

Gpu readGpu(const toml::node& node)
{
    const toml::table none;
    const Fields fields(
        node.is_string() ? none : node, "gpu",
        {"name", "fp32_gflops", "fp64_gflops", "memory_gb_per_s", "link_gb_per_s", "launch_ns", "latency_ns"});
    const std::string name = node.is_string() ? node.value_or("") : fields.name();
    const Device blank;
    const Device* device = name.empty() ? &blank : deviceDatabase().find(name);
    if (device == nullptr) {
        refuse(node, fmt::format("no GPU is called \"{}\". `warpline devices` lists them", name));
    }
    return {fields.number("fp32_gflops", device->fp32Gflops, tiniest),
            fields.number("fp64_gflops", device->fp64Gflops, tiniest),
            fields.number("memory_gb_per_s", device->memoryGbPerS, tiniest),
            fields.number("link_gb_per_s", device->hostLinkGbPerS, tiniest),
            fields.number("launch_ns", Gpu().launchNs),
            fields.number("latency_ns", Gpu().latencyNs)};
}

void readCaches(Computer& computer, const toml::node& list)
{
    const std::vector<const toml::node*> entries = listOf(&list);
    computer.setCaches(std::vector<CacheShape>(entries.size()));
    for (std::size_t level = 0; level < entries.size(); ++level) {
        const Fields fields(*entries[level], "a cache", {"bytes", "ways", "line", "miss_ns"});
        computer.caches[level] = {fields.whole("bytes", {}), fields.whole("ways", {}), fields.whole("line", 64)};
        computer.missNs[level] = fields.number("miss_ns", computer.missNs[level]);
        if (const std::string fault = computer.caches[level].fault(); !fault.empty() || level == 8) {
            refuse(*entries[level], level == 8 ? "there are at most 8 levels of cache" : fault);
        }
    }
}

Computer readComputer(const toml::node& node, std::span<const Network> networks)
{
    const Fields fields(
        node, "a computer",
        {"name", "count", "cores", "operation_ns", "caches", "overlap", "gpu", "network", "local_network", "load"});
    Computer computer = Hardware::generic().computers[0];
    computer.name = fields.name().empty() ? computer.name : fields.name();
    computer.count = fields.whole("count", 1, mostRanks);
    computer.cores = fields.whole("cores", 1, mostRanks);
    computer.overlap = fields.number("overlap", 1, 1, 100);
    if (const toml::node* costs = fields.find("operation_ns"); costs != nullptr && !costs->is_table()) {
        refuse(*costs, "operation_ns must be a table, such as { add = 0.2 }");
    } else if (costs != nullptr) {
        for (const auto& [name, cost] : *costs->as_table()) {
            computer.operationNs[lowered(name)] = numberIn(cost, name);
        }
    }
    if (const toml::node* caches = fields.find("caches")) {
        readCaches(computer, *caches);
    }
    computer.gpu = fields.find("gpu") != nullptr ? std::optional(readGpu(*fields.find("gpu"))) : std::nullopt;
    const auto networkNamed = [networks](const toml::node* name) {
        const auto found = std::ranges::find(networks, name->value<std::string>(), &Network::name);
        if (found == networks.end()) {
            refuse(*name, fmt::format("no network is called \"{}\"", name->value_or("")));
        }
        return static_cast<std::size_t>(found - networks.begin());
    };
    computer.networks.assign(fields.find("network") == nullptr && !networks.empty() ? 1 : 0, 0);
    std::ranges::transform(listOf(fields.find("network")), std::back_inserter(computer.networks), networkNamed);
    if (const toml::node* local = fields.find("local_network")) {
        computer.localNetwork = networkNamed(local);
    }
    for (const toml::node* entry : listOf(fields.find("load"))) {
        const Fields load(*entry, "a load", {"from_s", "share"});
        computer.load.emplace_back(load.number("from_s", 0) * 1e9, load.number("share", {}, 0, 0.999));
    }
    std::ranges::sort(computer.load);
    return computer;
}

} // namespace

Result<Hardware> Hardware::read(const Path& path)
{
    auto file = readText(path, 1 << 20);
    if (!file) {
        return file.error();
    }
    if (file->text.find('\n') == std::string::npos) {
        std::ranges::replace(file->text, '\r', '\n');
    }
    try {
        const toml::table root = toml::parse(file->text);
        const Fields fields(root, "hardware", {"computer", "network"});
        Hardware hardware;
        for (const toml::node* entry : listOf(fields.find("network"))) {
            hardware.networks.push_back(readNetwork(*entry));
        }
        for (const toml::node* entry : listOf(fields.find("computer"))) {
            hardware.computers.push_back(readComputer(*entry, hardware.networks));
        }
        return hardware.computers.empty() ? Error{path.string() + ":1: it has no [[computer]]."}
                                          : Result(std::move(hardware));
    } catch (const toml::parse_error& error) {
        return Error{fmt::format("{}:{}: {}.", path.string(), error.source().begin.line, error.description())};
    } catch (const Flaw& flaw) {
        return Error{fmt::format("{}:{}: {}.", path.string(), flaw.line, flaw.cause)};
    }
}

} // namespace warpline::prediction
