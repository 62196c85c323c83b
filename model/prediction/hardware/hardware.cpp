#include "model/prediction/hardware/hardware.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>

namespace warpline::prediction {

void Computer::setCaches(std::vector<CacheShape> shapes)
{
    if (shapes.size() != caches.size()) {
        missNs.assign(shapes.size(), 1.5);
        if (!missNs.empty()) {
            missNs.front() = 0.8;
            missNs.back() = 4;
        }
    }
    caches = std::move(shapes);
}

double Computer::endNs(double startNs, double workNs) const
{
    double speed = 1;
    for (const auto& [fromNs, share] : load) {
        if (fromNs > startNs && (fromNs - startNs) * speed >= workNs) {
            break;
        }
        workNs -= std::max(fromNs - startNs, 0.0) * speed;
        startNs = std::max(startNs, fromNs);
        speed = 1 - share;
    }
    return startNs + (workNs / speed);
}

Hardware Hardware::generic()
{
    Computer computer{.count = mostRanks,
                      .operationNs = {{"add", 0.17},
                                      {"multiply", 0.17},
                                      {"divide", 1.5},
                                      {"sqrt", 2},
                                      {"function", 10},
                                      {"flop", 0.17},
                                      {"integer", 0.08},
                                      {"load", 0.13},
                                      {"store", 0.25},
                                      {"branch", 0.2},
                                      {"loop", 0.2},
                                      {"call", 1.5},
                                      {"disk_byte", 1},
                                      {"memory_byte", 0.1}},
                      .networks = {0}};
    std::vector<CacheShape> caches;
    // The C library does not know the ways of some processors' last level.
    for (int index = 0; index < 8; ++index) {
        const auto read = [index](const char* name) {
            std::string word;
            std::ifstream("/sys/devices/system/cpu/cpu0/cache/index" + std::to_string(index) + '/' + name) >> word;
            return word;
        };
        const auto number = [&read](const char* name) { return std::strtoll(read(name).c_str(), nullptr, 10); };
        const CacheShape shape{1024 * number("size"), number("ways_of_associativity"), number("coherency_line_size")};
        caches.insert(caches.end(), read("type") != "Instruction" && shape.fault().empty() ? 1 : 0, shape);
    }
    computer.setCaches(!caches.empty() ? caches : std::vector<CacheShape>{{32768, 8, 64}, {1 << 20, 16, 64}});
    return {{computer}, {{"generic", {{0, 1500, 12.5}}, 12.5, HUGE_VAL}}};
}

std::int64_t Hardware::cores() const
{
    return std::accumulate(computers.begin(), computers.end(), std::int64_t{0},
                           [](std::int64_t sum, const Computer& one) { return sum + (one.count * one.cores); });
}

Seat Hardware::seatOf(std::int64_t rank) const
{
    Seat seat{computers.data(), 0};
    for (; rank >= seat.computer->count * seat.computer->cores; ++seat.computer) {
        rank -= seat.computer->count * seat.computer->cores;
        seat.node += seat.computer->count;
    }
    seat.node += rank / seat.computer->cores;
    return seat;
}

std::optional<std::size_t> Hardware::networkBetween(const Seat& one, const Seat& other) const
{
    if (one.node == other.node && one.computer->localNetwork) {
        return one.computer->localNetwork;
    }
    const auto common = std::ranges::find_first_of(one.computer->networks, other.computer->networks);
    return common != one.computer->networks.end() ? std::optional(*common) : std::nullopt;
}

} // namespace warpline::prediction
