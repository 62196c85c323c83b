// warpline devices: lists the device database, or one device's figures with their sources.
#include "app/cli/command.h"
#include "model/analysis/device_lookup.h"
#include "model/analysis/occupancy_tables.h"

#include <algorithm>
#include <fmt/core.h>
#include <iostream>

namespace warpline::cli {
namespace {

/// A table would cut the sources short, so they follow it as numbered notes.
void printWithNotes(Table table)
{
    std::vector<Cell> sources;
    for (Row& row : table.rows) {
        Cell& source = row.cells.back();
        if (std::ranges::find(sources, source) == sources.end()) {
            sources.push_back(source);
        }
        source = fmt::format("[{}]", std::ranges::find(sources, source) - sources.begin() + 1);
    }
    print(table, "text");
    std::cout << '\n';
    for (std::size_t number = 0; const Cell& source : sources) {
        std::cout << fmt::format("[{}] {}\n", ++number, formatCell(source, Unit::Text));
    }
}

class Devices : public Command {
public:
    [[nodiscard]] std::string name() const override { return "devices"; }
    [[nodiscard]] std::string summary() const override { return "List the device database"; }
    [[nodiscard]] std::string footer() const override
    {
        return "To add a device, put a TOML file into ~/.config/warpline/devices (under XDG_CONFIG_HOME, if that is "
               "set),"
               "\nor into a folder that WARPLINE_DEVICES names:\n\n  name = \"My GPU\"\n  based_on = \"H200\"\n  sms "
               "= 60";
    }

    std::vector<Option> options() override
    {
        return {{"NAME", &device_, "", "Print this device's figures, each with its source"}, formatOption(format_)};
    }

    int run() override
    {
        reportDeviceProblems();
        if (device_.empty() && !deviceDatabase().devices().empty()) {
            print(knownDevicesTable(), format_);
            return outputStatus();
        }
        const auto device = deviceNamed(device_);
        if (!device) {
            return fail(device.error());
        }
        if (format_ == "text") {
            std::cout << printable(device->name) << "\n\n";
        }
        format_ == "text" ? printWithNotes(figuresTable(*device)) : print(figuresTable(*device), format_);
        return outputStatus();
    }

private:
    std::string device_;
    std::string format_ = "text";
};

} // namespace

std::unique_ptr<Command> makeDevices()
{
    return std::make_unique<Devices>();
}

} // namespace warpline::cli
