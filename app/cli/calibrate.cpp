// warpline calibrate: measures this machine, and describes it for predict.
#include "app/cli/command.h"
#include "model/core/text_file.h"
#include "model/prediction/calibration/calibration.h"

#include <thread>

namespace warpline::cli {
namespace {

class Calibrate : public Command {
public:
    [[nodiscard]] std::string name() const override { return "calibrate"; }
    [[nodiscard]] std::string summary() const override { return "Measure this machine, as hardware for predict"; }
    [[nodiscard]] std::string footer() const override
    {
        return "Leave the machine alone meanwhile. It takes a few seconds.";
    }

    std::vector<Option> options() override
    {
        return {{"-o,--output", &output_, "HARDWARE.toml", "Where to write it", true},
                {"-f,--force", &force_, "", "Replace an existing output"},
                {"--mpicc", &compiler_, "COMMAND", "Compiles an MPI program (default: mpicc)"},
                {"--mpirun", &launcher_, "COMMAND",
                 "Starts two ranks, on two machines to measure the network (default: mpirun -n 2)"}};
    }

    int run() override
    {
        using namespace prediction;
        if (const auto error = checkOutput(output_, force_, {})) {
            return fail(*error);
        }
        Computer computer = Hardware::generic().computers.front();
        computer.cores = std::max(std::thread::hardware_concurrency(), 1U);
        inform("measuring operations, caches, memory and the disk");
        computer.operationNs = measureOperations(std::filesystem::absolute(output_).parent_path());
        measureCaches(computer);
        inform("measuring the device");
        const auto gpu = measureGpu();
        if (gpu) {
            computer.gpu = gpu->second;
        } else {
            warn("it gets no gpu, since " + gpu.error().message +
                 ". A name from `warpline devices` can be added by hand.");
        }
        inform("measuring MPI");
        const auto network = measureMpi(compiler_, launcher_);
        if (!network) {
            warn(printable("it gets no network, since " + network.error().message + " See --mpicc and --mpirun."));
        }
        const auto written = writeWhole(
            output_, describeInToml(computer, gpu ? gpu->first : "", network ? std::optional(*network) : std::nullopt));
        return written ? inform("wrote " + printable(output_)), 0 : fail(written.error());
    }

private:
    std::string output_;
    std::string compiler_ = "mpicc";
    std::string launcher_ = "mpirun -n 2";
    bool force_ = false;
};

} // namespace

std::unique_ptr<Command> makeCalibrate()
{
    return std::make_unique<Calibrate>();
}

} // namespace warpline::cli
