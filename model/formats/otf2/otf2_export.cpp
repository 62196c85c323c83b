// Writes an OTF2 archive, with a location for each layer of each thread and stream, and a tick for each nanosecond.
#include "model/analysis/event_walk.h"
#include "model/formats/common/exporter.h"
#include "model/formats/common/format_error.h"
#include "model/formats/common/staged_event.h"
#include "model/formats/common/vocabulary.h"
#include "model/formats/otf2/otf2_library.h"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <numeric>
#include <ranges>

namespace warpline::formats {
namespace {

constexpr std::uint64_t eventChunkBytes = std::uint64_t{1} << 20U;
constexpr std::uint64_t definitionChunkBytes = std::uint64_t{4} << 20U;

void written(OTF2_ErrorCode code)
{
    checkOtf2(code, "cannot be written");
}

template <typename Handle>
Handle* made(Handle* handle)
{
    written(handle != nullptr ? OTF2_SUCCESS : OTF2_ERROR_FILE_INTERACTION);
    return handle;
}

class Otf2Writer {
public:
    Otf2Writer(const Recording& recording, const Path& folder, const std::string& name)
        : recording_(recording),
          archive_(made(OTF2_Archive_Open(folder.c_str(), name.c_str(), OTF2_FILEMODE_WRITE, eventChunkBytes,
                                          definitionChunkBytes, OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE)),
                   OTF2_Archive_Close)
    {
        static const OTF2_FlushCallbacks flush{
            [](void*, OTF2_FileType, OTF2_LocationRef, void*, bool) { return OTF2_FlushType{OTF2_FLUSH}; }, nullptr};
        written(OTF2_Archive_SetFlushCallbacks(archive_.get(), &flush, nullptr));
        written(OTF2_Archive_SetSerialCollectiveCallbacks(archive_.get()));
        written(OTF2_Archive_SetCreator(archive_.get(), "Warpline " WARPLINE_VERSION));
        for (EventOwner& owner : ownersOf(recording)) {
            owners_.emplace(owner.key, std::move(owner));
        }
    }

    void write()
    {
        written(OTF2_Archive_OpenEvtFiles(archive_.get()));
        walkEvents(recording_, [this](const WalkedEvent& event) { add(event); });
        if (locations_.empty()) { // Readers take at least one.
            layerOf(owners_.try_emplace(1, EventOwner{1, 1, unknown, unknown, 0, unknown}).first->first, 0);
        }
        closeLayers();
        written(OTF2_Archive_CloseEvtFiles(archive_.get()));
        written(OTF2_Archive_OpenDefFiles(archive_.get()));
        for (OTF2_LocationRef location = 0; location < locations_.size(); ++location) {
            written(
                OTF2_Archive_CloseDefWriter(archive_.get(), made(OTF2_Archive_GetDefWriter(archive_.get(), location))));
        }
        written(OTF2_Archive_CloseDefFiles(archive_.get()));
        definitions_ = made(OTF2_Archive_GetGlobalDefWriter(archive_.get()));
        written(OTF2_GlobalDefWriter_WriteClockProperties(definitions_, 1'000'000'000, 0,
                                                          std::max(recording_.facts().durationNs, lastNs_),
                                                          OTF2_UNDEFINED_TIMESTAMP));
        defineRegions();
        defineLocations();
        defineRanks();
        written(OTF2_Archive_Close(archive_.release()));
    }

private:
    struct Location {
        RowId owner;
        std::size_t layer;
        std::uint64_t events = 0;
    };
    struct Layer {
        OTF2_EvtWriter* writer;
        OTF2_LocationRef location;
        std::vector<std::pair<Nanoseconds, OTF2_RegionRef>> open;
    };

    Layer& layerOf(RowId owner, std::size_t layer)
    {
        if (!locations_.empty() && locations_.back().owner != owner) {
            closeLayers();
        }
        if (!layers_.contains(layer)) {
            layers_[layer] = {made(OTF2_Archive_GetEvtWriter(archive_.get(), locations_.size())), locations_.size()};
            locations_.push_back({owner, layer});
        }
        return layers_[layer];
    }

    static void leaveDownTo(Layer& layer, std::size_t depth)
    {
        for (; layer.open.size() > depth; layer.open.pop_back()) {
            written(OTF2_EvtWriter_Leave(layer.writer, nullptr, std::max<Nanoseconds>(layer.open.back().first, 0),
                                         layer.open.back().second));
        }
    }

    void closeLayers()
    {
        for (auto& [number, layer] : std::exchange(layers_, {})) {
            leaveDownTo(layer, 0);
            written(OTF2_EvtWriter_GetNumberOfEvents(layer.writer, &locations_[layer.location].events));
            written(OTF2_Archive_CloseEvtWriter(archive_.get(), layer.writer));
        }
    }

    void set(std::size_t attribute, std::int64_t value)
    {
        if (value != unknown) {
            written(OTF2_AttributeList_AddInt64(attributes_.get(), static_cast<OTF2_AttributeRef>(attribute), value));
        }
    }

    void describe(const WalkedEvent& event)
    {
        constexpr std::array roles{Role::Range, Role::Call,    Role::Launch, Role::Transfer, Role::Operation,
                                   Role::Send,  Role::Receipt, Role::Mark,   Role::Detached};
        set(OwnRole, event.kind != WalkedKind::Range
                         ? static_cast<std::int64_t>(roles.at(static_cast<std::size_t>(event.kind)))
                         : unknown);
        set(OwnLink, orNull(event.call));
        set(OwnAmount, event.amount);
        set(OwnToDevice, event.toDevice);
        set(OwnLacksDuration, event.durationNs == unknown ? 1 : unknown);
        if (event.kind == WalkedKind::Launch) {
            const LaunchShape shape = shapeOf(recording_, event.detail);
            set(OwnRegisters, shape.registers);
            set(OwnShared, shape.sharedBytes);
            set(OwnInstrumented, shape.instrumented != 0 ? 1 : unknown);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                set(OwnBlock + axis, shape.block.at(axis));
                set(OwnItems + axis, shape.items.at(axis));
            }
        } else if (event.isWork()) {
            const std::string memory = recording_.name(event.hostMemory);
            set(OwnKind, event.detail);
            set(OwnMemory, memory.empty() ? unknown
                                          : static_cast<std::int64_t>(memory == "managed" ? HostMemory::Managed
                                                                                          : hostMemoryIn(memory)));
        }
    }

    void add(const WalkedEvent& event)
    {
        Layer& layer = layerOf(event.owner, event.layer);
        leaveDownTo(layer, event.depth);
        const auto tick = static_cast<OTF2_TimeStamp>(std::max<Nanoseconds>(event.startNs, 0));
        lastNs_ = std::max(lastNs_, event.endNs);
        if (event.isMessage()) {
            const auto write = event.kind == WalkedKind::Send ? OTF2_EvtWriter_MpiSend : OTF2_EvtWriter_MpiRecv;
            written(write(layer.writer, nullptr, tick, static_cast<std::uint32_t>(event.detail), 0,
                          static_cast<std::uint32_t>(event.call),
                          event.amount != unknown ? static_cast<std::uint64_t>(event.amount) : OTF2_UNDEFINED_UINT64));
            highestRank_ = std::max({highestRank_, event.detail, owners_.at(event.owner).rank});
            return;
        }
        const WalkedKind kind = event.kind > WalkedKind::Operation ? WalkedKind::Range : event.kind;
        const OTF2_RegionRef region = regions_.try_emplace({event.name, kind}, regions_.size()).first->second;
        describe(event);
        written(OTF2_EvtWriter_Enter(layer.writer, attributes_.get(), tick, region));
        layer.open.emplace_back(event.endNs, region);
    }

    /// A definition may refer only to those before it.
    OTF2_StringRef string(const std::string& text)
    {
        const auto [known, isNew] = strings_.try_emplace(text, strings_.size());
        if (isNew) {
            written(OTF2_GlobalDefWriter_WriteString(definitions_, known->second, text.c_str()));
        }
        return known->second;
    }

    void defineRegions()
    {
        constexpr std::array<OTF2_RegionRole, 5> roles{OTF2_REGION_ROLE_CODE, OTF2_REGION_ROLE_WRAPPER,
                                                       OTF2_REGION_ROLE_FUNCTION, OTF2_REGION_ROLE_DATA_TRANSFER,
                                                       OTF2_REGION_ROLE_ARTIFICIAL};
        const bool isOpenCl = recording_.database().text("SELECT api FROM device") == "opencl";
        const OTF2_StringRef none = string("");
        for (OTF2_AttributeRef attribute = 0; attribute < ownAttributes.size(); ++attribute) {
            written(OTF2_GlobalDefWriter_WriteAttribute(
                definitions_, attribute, string(std::string(ownPrefix).append(ownAttributes.at(attribute))), none,
                OTF2_TYPE_INT64));
        }
        std::vector<std::pair<RowId, WalkedKind>> inOrder(regions_.size());
        for (const auto& [key, region] : regions_) {
            inOrder[region] = key;
        }
        for (OTF2_RegionRef region = 0; const auto& [nameRow, kind] : inOrder) {
            const std::string name = recording_.name(nameRow);
            const OTF2_Paradigm api = name.starts_with("MPI_") ? OTF2_PARADIGM_MPI
                                      : isOpenCl               ? OTF2_PARADIGM_OPENCL
                                                               : OTF2_PARADIGM_CUDA;
            const OTF2_StringRef text = string(name);
            written(OTF2_GlobalDefWriter_WriteRegion(
                definitions_, region++, text, text, none, roles.at(static_cast<std::size_t>(kind)),
                kind == WalkedKind::Range ? OTF2_Paradigm{OTF2_PARADIGM_USER} : api, OTF2_REGION_FLAG_NONE, none, 0,
                0));
        }
    }

    OTF2_LocationGroupRef groupOf(const EventOwner& owner, bool ofDevice)
    {
        const std::tuple key(owner.process, ofDevice, ofDevice ? owner.device : 0);
        if (const auto known = groups_.find(key); known != groups_.end()) {
            return known->second;
        }
        const OTF2_LocationGroupRef creator = ofDevice ? groupOf(owner, false) : OTF2_UNDEFINED_LOCATION_GROUP;
        const auto [node, isNewNode] = nodes_.try_emplace(owner.host, nodes_.size() + 1);
        if (isNewNode) {
            const OTF2_StringRef name = string(owner.host);
            written(OTF2_GlobalDefWriter_WriteSystemTreeNode(definitions_, node->second, name, string("node"), 0));
        }
        const OTF2_LocationGroupRef group = groups_.try_emplace(key, groups_.size()).first->second;
        written(OTF2_GlobalDefWriter_WriteLocationGroup(
            definitions_, group, string((ofDevice ? "Device of " : "") + owner.processTitle()),
            ofDevice ? OTF2_LOCATION_GROUP_TYPE_ACCELERATOR : OTF2_LOCATION_GROUP_TYPE_PROCESS, node->second, creator));
        return group;
    }

    void defineLocations()
    {
        const auto keyAndValue = [this](const std::string& key, const std::string& value) {
            return std::pair(string(std::string(ownPrefix) + key), OTF2_AttributeValue{.stringRef = string(value)});
        };
        written(OTF2_GlobalDefWriter_WriteSystemTreeNode(definitions_, 0, string("machine"), string("machine"),
                                                         OTF2_UNDEFINED_SYSTEM_TREE_NODE));
        for (const auto& [key, value] : ownFactsOf(recording_)) {
            const auto [name, text] = keyAndValue(key, value);
            written(OTF2_GlobalDefWriter_WriteSystemTreeNodeProperty(definitions_, 0, name, OTF2_TYPE_STRING, text));
        }
        const auto number = [](std::int64_t value) { return value != unknown ? std::to_string(value) : ""; };
        for (OTF2_LocationRef id = 0; const Location& location : locations_) {
            const EventOwner& owner = owners_.at(location.owner);
            const OTF2_LocationGroupRef group = groupOf(owner, owner.isStream());
            written(OTF2_GlobalDefWriter_WriteLocation(
                definitions_, id,
                string(owner.title() + (location.layer > 0 ? fmt::format(" ({})", location.layer + 1) : "")),
                owner.isStream() ? OTF2_LOCATION_TYPE_ACCELERATOR_STREAM : OTF2_LOCATION_TYPE_CPU_THREAD,
                location.events, group));
            for (const auto& [key, value] : {std::pair("key", number(owner.key)),
                                             {"pid", number(owner.pid)},
                                             {"rank", number(owner.rank)},
                                             {"number", number(owner.number)},
                                             {"device", number(owner.device)},
                                             {"name", owner.name}}) {
                const auto [name, text] = keyAndValue(key, value);
                written(OTF2_GlobalDefWriter_WriteLocationProperty(definitions_, id, name, OTF2_TYPE_STRING, text));
            }
            ++id;
        }
    }

    void defineRanks()
    {
        constexpr std::int64_t mostRanks = 400'000; // A group has to fit one chunk.
        if (highestRank_ < 0) {
            return;
        }
        std::vector<std::uint64_t> members(std::min(highestRank_ + 1, mostRanks));
        for (std::size_t id = locations_.size(); id-- > 0;) {
            if (const EventOwner& owner = owners_.at(locations_[id].owner);
                !owner.isStream() && owner.rank >= 0 && owner.rank < std::ssize(members)) {
                members[owner.rank] = id;
            }
        }
        const auto count = static_cast<std::uint32_t>(members.size());
        written(OTF2_GlobalDefWriter_WriteGroup(definitions_, 0, string(""), OTF2_GROUP_TYPE_COMM_LOCATIONS,
                                                OTF2_PARADIGM_MPI, OTF2_GROUP_FLAG_NONE, count, members.data()));
        std::iota(members.begin(), members.end(), 0);
        written(OTF2_GlobalDefWriter_WriteGroup(definitions_, 1, string(""), OTF2_GROUP_TYPE_COMM_GROUP,
                                                OTF2_PARADIGM_MPI, OTF2_GROUP_FLAG_NONE, count, members.data()));
        written(OTF2_GlobalDefWriter_WriteComm(definitions_, 0, string("MPI_COMM_WORLD"), 1, OTF2_UNDEFINED_COMM,
                                               OTF2_COMM_FLAG_NONE));
    }

    const Recording& recording_;
    std::unique_ptr<OTF2_Archive, decltype(&OTF2_Archive_Close)> archive_;
    std::unique_ptr<OTF2_AttributeList, decltype(&OTF2_AttributeList_Delete)> attributes_{OTF2_AttributeList_New(),
                                                                                          OTF2_AttributeList_Delete};
    OTF2_GlobalDefWriter* definitions_ = nullptr;
    std::unordered_map<RowId, EventOwner> owners_;
    std::vector<Location> locations_;
    std::map<std::size_t, Layer> layers_; ///< Of the present owner.
    std::map<std::pair<RowId, WalkedKind>, OTF2_RegionRef> regions_;
    std::unordered_map<std::string, OTF2_StringRef> strings_;
    std::map<std::string, OTF2_SystemTreeNodeRef> nodes_;
    std::map<std::tuple<RowId, bool, std::int64_t>, OTF2_LocationGroupRef> groups_;
    std::int64_t highestRank_ = -1;
    Nanoseconds lastNs_ = 0;
};

/// So that replacing an archive can never remove someone's own files.
void requireOnlyEventsIn(const Path& folder)
{
    std::error_code absent;
    const bool isOther = std::filesystem::exists(folder, absent) && !std::filesystem::is_directory(folder, absent);
    const auto isForeign = [](const std::filesystem::directory_entry& entry) {
        return !entry.is_regular_file() || (entry.path().extension() != ".evt" && entry.path().extension() != ".def");
    };
    if (isOther || std::ranges::any_of(std::filesystem::directory_iterator(folder, absent), isForeign)) {
        throw FormatError(
            fmt::format("needs {} for its events, which holds something else. Choose another name.", folder.string()));
    }
}

} // namespace

std::vector<Path> filesOfOtf2(const Path& output)
{
    const Path anchor = output.extension() == ".otf2" ? output : output / "traces.otf2";
    return {anchor, Path(anchor).replace_extension(".def"), Path(anchor).replace_extension()};
}

void exportOtf2(const Recording& recording, const Path& output)
{
    const std::vector<Path> files = filesOfOtf2(output);
    requireOnlyEventsIn(files.back());
    if (files.front() != output) {
        std::filesystem::create_directory(output);
    }
    ScratchFile name(files.front());
    name.unlink();
    const auto removeDraft = [](const Path* folder) {
        std::error_code ignored;
        std::filesystem::remove_all(*folder, ignored);
    };
    const std::unique_ptr<const Path, decltype(removeDraft)> draft(&name.path());
    catchOtf2Errors();
    Otf2Writer(recording, *draft, files.front().stem()).write();
    std::filesystem::remove_all(files.back());
    for (const Path& file : std::views::reverse(files)) {
        std::filesystem::rename(*draft / file.filename(), file);
    }
}

} // namespace warpline::formats
