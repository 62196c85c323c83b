#include "model/analysis/device_lookup.h"

#include "model/core/language.h"

#include <algorithm>
#include <fmt/format.h>
#include <sstream>

namespace warpline {
namespace {

Path ownFolder()
{
    return programFolder().parent_path() / "share" / "warpline" / "devices";
}

Error noDatabase()
{
    return {fmt::format("the device files are missing from {}. Build or unpack Warpline again.", ownFolder().string())};
}

} // namespace

const DeviceDatabase& deviceDatabase()
{
    static const DeviceDatabase database = [] {
        std::vector<Path> places{ownFolder()};
        if (!userFolder().empty()) {
            places.push_back(userFolder() / "devices");
        }
        const char* listed = std::getenv("WARPLINE_DEVICES");
        std::istringstream list(listed != nullptr ? listed : "");
        for (std::string place; std::getline(list, place, ':');) {
            places.emplace_back(place);
        }
        return DeviceDatabase(places);
    }();
    return database;
}

Result<Device> deviceNamed(const std::string& name)
{
    const DeviceDatabase& database = deviceDatabase();
    if (const Device* device = database.find(name)) {
        return *device;
    }
    if (const Device* device = name.find('.') != std::string::npos ? database.findCapability(name) : nullptr) {
        return *device;
    }
    if (database.devices().empty()) {
        return noDatabase();
    }
    return Error{fmt::format("there is no device \"{}\". The nearest are {}. `warpline devices` lists them all.", name,
                             fmt::join(database.nearest(name), ", "))};
}

Result<Device> deviceOfCapability(const std::string& capability)
{
    if (const Device* device = deviceDatabase().findCapability(capability)) {
        return *device;
    }
    std::vector<std::string> known;
    for (const Device& device : deviceDatabase().devices()) {
        if (!device.computeCapability.empty() && std::ranges::find(known, device.computeCapability) == known.end()) {
            known.push_back(device.computeCapability);
        }
    }
    return known.empty() ? noDatabase()
                         : Error{fmt::format("there is no compute capability \"{}\". Choose from {}.", capability,
                                             fmt::join(known, ", "))};
}

std::map<std::int64_t, Device> recordedDevices(const Recording& recording)
{
    std::map<std::int64_t, DeviceFeatures> features;
    for (Query rows = recording.database().query("SELECT device, key, value FROM device_feature"); rows.next();) {
        features[rows.integer(0)][rows.text(1)] = rows.text(2);
    }
    std::map<std::int64_t, Device> devices;
    for (const auto& [number, own] : features) {
        devices[number] = deviceDatabase().describe(own);
    }
    return devices;
}

std::string whyNoOccupancy(const Device& device)
{
    if (device.isCpu()) {
        return phrase("Occupancy does not apply to a CPU: each core runs one block at a time.");
    }
    if (device.name.empty()) {
        return phrase("Occupancy is unknown, since the device is.");
    }
    return phrase("Occupancy is unknown on {0}: neither its driver nor a device file gives its {1}.", device.name,
                  device.missingFigure());
}

} // namespace warpline
