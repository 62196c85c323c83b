// Measures what other processes have to: the GPU, and MPI.
#include "model/clang/subprocess.h"
#include "model/core/table.h"
#include "model/prediction/calibration/calibration.h"

#include <fmt/core.h>
#include <fstream>
#include <sstream>
#include <unistd.h>

namespace warpline::prediction {
namespace {

constexpr const char* pingPong = R"c(
#include <mpi.h>
#include <stdio.h>
static char data[1 << 22];
int main(int argc, char** argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int bytes = 0; bytes <= (int)sizeof(data) && rank < 2; bytes = bytes == 0 ? 1024 : 8 * bytes) {
        double best = 1e9;
        for (int round = 0; round < 15; ++round) {
            const double start = MPI_Wtime();
            for (int turn = 0; turn < 20; ++turn) {
                if (turn % 2 == rank) {
                    MPI_Send(data, bytes, MPI_BYTE, 1 - rank, 0, MPI_COMM_WORLD);
                } else {
                    MPI_Recv(data, bytes, MPI_BYTE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
                }
            }
            const double each = (MPI_Wtime() - start) / 20;
            best = each < best ? each : best;
        }
        if (rank == 0) {
            printf("flight %d %.0f\n", bytes, 1e9 * best);
        }
    }
    return MPI_Finalize();
}
)c";

/// `command` is the user's own, and `words` are passed on as they are.
clang::Output inShell(const std::string& command, const std::vector<std::string>& words)
{
    std::vector<std::string> all{"/bin/sh", "-c", "exec timeout 60 " + command + " \"$@\"", "sh"};
    all.insert(all.end(), words.begin(), words.end());
    return clang::runOn("", all);
}

std::string firstWords(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of("-\n "), text.size()));
    return std::string(text.substr(0, std::min<std::size_t>(text.find('\n'), 200)));
}

} // namespace

Result<std::pair<std::string, Gpu>> measureGpu()
{
    const Path helper = programFolder().parent_path() / "lib/warpline/warpline-peaks";
    std::istringstream lines(access(helper.c_str(), X_OK) == 0 ? clang::runOn("", {helper}).text : "");
    std::string name;
    std::getline(lines, name);
    std::map<std::string, double> figures;
    for (std::string key; lines >> key;) {
        lines >> figures[key];
    }
    if (figures["bytes_per_s"] <= 0) {
        return Error{"no OpenCL device answered"};
    }
    return std::pair(name,
                     Gpu{figures["single_flops"] / 1e9, figures["double_flops"] / 1e9, figures["bytes_per_s"] / 1e9,
                         figures["link_bytes_per_s"] / 1e9, figures["launch_ns"], figures["latency_ns"]});
}

Result<Network> measureMpi(const std::string& compiler, const std::string& launcher)
{
    // In the working folder, which the ranks of another machine are likelier to see than /tmp.
    std::string folder = std::filesystem::absolute(".warpline-calibrate-XXXXXX");
    if (mkdtemp(folder.data()) == nullptr) {
        return Error{"the working folder cannot be written"};
    }
    std::ofstream(folder + "/flight.c") << pingPong;
    const clang::Output built = inShell(compiler, {"-O2", folder + "/flight.c", "-o", folder + "/flight"});
    const clang::Output ran = built.succeeded ? inShell(launcher, {folder + "/flight"}) : built;
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
    std::vector<std::pair<double, double>> flights;
    std::istringstream lines(ran.text);
    for (std::string word; lines >> word;) {
        if (std::pair<double, double> one; word == "flight" && lines >> one.first >> one.second &&
                                           (flights.empty() || one.first > flights.back().first)) {
            flights.push_back(one);
        }
    }
    if (!ran.succeeded || flights.size() < 2) {
        return Error{fmt::format("{} failed: {}", built.succeeded ? launcher : compiler, firstWords(ran.errors))};
    }
    Network network{.name = "mpi"};
    for (std::size_t index = 0; index + 1 < flights.size(); ++index) {
        const auto [bytes, timeNs] = flights[index];
        const auto [moreBytes, longerNs] = flights[index + 1];
        // The line through both points, unless that would need a negative latency or time.
        const double byteNs =
            std::min(std::max((longerNs - timeNs) / (moreBytes - bytes), 1e-3), std::max(longerNs / moreBytes, 1e-3));
        network.sizes.push_back({bytes, std::max(longerNs - (byteNs * moreBytes), 0.0), 1 / byteNs});
    }
    return network;
}

std::string describeInToml(const Computer& computer, const std::string& gpuName, const std::optional<Network>& network)
{
    std::string text = fmt::format("# Measured by warpline calibrate. Raise count for more machines like it.\n"
                                   "[[computer]]\ncount = 1\ncores = {}\noverlap = {:.2f}\ncaches = [\n",
                                   computer.cores, computer.overlap);
    for (std::size_t level = 0; const CacheShape& cache : computer.caches) {
        text += fmt::format("  {{ bytes = {}, ways = {}, line = {}, miss_ns = {:.3f} }},\n", cache.bytes, cache.ways,
                            cache.lineBytes, computer.missNs.at(level++));
    }
    text += "]\n\n[computer.operation_ns]\n";
    for (const auto& [name, costNs] : computer.operationNs) {
        text += fmt::format("{} = {:.4f}\n", name, costNs);
    }
    if (const auto& gpu = computer.gpu) {
        text += fmt::format("\n[computer.gpu] # {}\n", printable(gpuName));
        for (const auto& [key, value] : {std::pair{"fp32_gflops", gpu->fp32Gflops},
                                         {"fp64_gflops", gpu->fp64Gflops},
                                         {"memory_gb_per_s", gpu->memoryGbPerS},
                                         {"link_gb_per_s", gpu->linkGbPerS},
                                         {"launch_ns", gpu->launchNs},
                                         {"latency_ns", gpu->latencyNs}}) {
            text += value >= 0.01 ? fmt::format("{} = {:.2f}\n", key, value) : "";
        }
    }
    if (network) {
        text += fmt::format("\n[[network]]\nname = \"mpi\"\nlatency_ns = {:.0f}\ngb_per_s = {:.4f}\nsizes = [\n",
                            network->sizes.front().latencyNs, network->sizes.front().gbPerS);
        for (const auto& [bytes, latencyNs, gbPerS] : std::span(network->sizes).subspan(1)) {
            text += fmt::format("  {{ from_bytes = {:.0f}, latency_ns = {:.0f}, gb_per_s = {:.4f} }},\n", bytes,
                                latencyNs, gbPerS);
        }
        text += "]\n";
    }
    return text;
}

} // namespace warpline::prediction
