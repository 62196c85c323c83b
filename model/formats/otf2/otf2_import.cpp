// Reads an OTF2 archive through its own library, one location after another.
#include "model/core/progress.h"
#include "model/core/units.h"
#include "model/formats/common/decimal.h"
#include "model/formats/common/importer.h"
#include "model/formats/otf2/otf2_definitions.h"

#include <algorithm>
#include <fmt/core.h>

namespace warpline::formats {
namespace {

bool isApi(OTF2_Paradigm paradigm)
{
    constexpr std::array apis{OTF2_PARADIGM_MPI, OTF2_PARADIGM_CUDA, OTF2_PARADIGM_OPENCL, OTF2_PARADIGM_HIP,
                              OTF2_PARADIGM_SHMEM};
    return std::ranges::find(apis, paradigm) != apis.end();
}

class Otf2Reader {
public:
    Otf2Reader(OTF2_Reader* reader, Path anchor, Staging& staging)
        : reader_(reader), eventFolder_(anchor.replace_extension()), staging_(staging), defined_(reader)
    {}

    void read(const std::function<void(double)>& onProgress)
    {
        staging_.input().clockNs =
            defined_.wallClockNs < INT64_MAX ? static_cast<Nanoseconds>(defined_.wallClockNs) : 0;
        for (const auto& [key, value] : defined_.facts) {
            staging_.takeOwnFact(key, value);
        }
        for (const auto& [reference, name] : defined_.attributes) {
            const std::string_view text = defined_.strings[name];
            const auto* own =
                std::ranges::find(ownAttributes, text.starts_with(ownPrefix) ? text.substr(ownPrefix.size()) : "");
            attributes_.insert(attributes_.end(), own != ownAttributes.end() ? 1 : 0,
                               {reference, own - ownAttributes.begin()});
        }
        for (std::int64_t rank = 0; const std::uint64_t location : defined_.ranks) {
            if (defined_.locations.contains(location)) {
                ranks_[defined_.locations[location].group] = rank;
            }
            ++rank;
        }
        for (const auto& [reference, location] : defined_.locations) {
            OTF2_Reader_SelectLocation(reader_, reference);
        }
        hasLocalDefinitions_ = OTF2_Reader_OpenDefFiles(reader_) == OTF2_SUCCESS;
        checkOtf2(OTF2_Reader_OpenEvtFiles(reader_), "has no events that can be read");
        double done = 0;
        for (const auto& [reference, location] : defined_.locations) {
            if (location.type != OTF2_LOCATION_TYPE_METRIC) {
                readLocation(reference, location);
            }
            onProgress(++done / static_cast<double>(defined_.locations.size()));
        }
        if (unread_ > 0 && staging_.input().events == 0) {
            throw FormatError("has no events that can be read. The folder of the same name must lie beside it.");
        }
        if (unread_ > 0) {
            staging_.input().isComplete = false;
            staging_.warn(fmt::format("has {} whose events are missing or cut short.",
                                      formatCount(unread_, "location", "locations")));
        }
    }

private:
    Index trackOf(OTF2_LocationRef reference, const Otf2Definitions::Location& location)
    {
        const auto text = [&location](const char* key) {
            return location.properties.contains(key) ? location.properties.at(key) : "";
        };
        const auto number = [&text](const char* key) { return scaledDecimal(text(key)).value_or(unknown); };
        const bool isOwn = !location.properties.empty();
        const OTF2_LocationGroupRef creator = defined_.locationGroups[location.group].creator;
        const OTF2_LocationGroupRef group = creator != OTF2_UNDEFINED_LOCATION_GROUP ? creator : location.group;
        const Index process = staging_.process(number("pid"), std::to_string(group));
        staging_.processes[process].rank = isOwn                    ? number("rank")
                                           : ranks_.contains(group) ? ranks_[group]
                                           : defined_.ranks.empty() ? std::int64_t{group}
                                                                    : unknown;
        staging_.processes[process].host = defined_.strings[defined_.nodes[defined_.locationGroups[group].node]];
        const auto own = static_cast<std::int64_t>(reference & INT64_MAX);
        const Index track = location.type == OTF2_LOCATION_TYPE_ACCELERATOR_STREAM
                                ? staging_.stream(process, staging_.device(isOwn ? number("device") : location.group),
                                                  isOwn ? number("number") : own)
                                : staging_.thread(process, isOwn ? number("number") : own, text("key"));
        staging_.tracks[track].name = isOwn ? text("name") : defined_.strings[location.name];
        return track;
    }

    void readLocation(OTF2_LocationRef reference, const Otf2Definitions::Location& location)
    {
        track_ = trackOf(reference, location);
        latestTick_ = 0;
        std::uint64_t count = 0;
        // These map the location's own numbers and clock to the global ones.
        if (OTF2_DefReader* local = hasLocalDefinitions_ ? OTF2_Reader_GetDefReader(reader_, reference) : nullptr) {
            OTF2_Reader_ReadAllLocalDefinitions(reader_, local, &count);
            OTF2_Reader_CloseDefReader(reader_, local);
        }
        OTF2_EvtReader* events = OTF2_Reader_GetEvtReader(reader_, reference);
        if (events == nullptr) {
            unread_ += location.events > 0 ? 1 : 0;
            return;
        }
        const std::unique_ptr<OTF2_EvtReaderCallbacks, decltype(&OTF2_EvtReaderCallbacks_Delete)> callbacks(
            OTF2_EvtReaderCallbacks_New(), OTF2_EvtReaderCallbacks_Delete);
        listen(callbacks.get());
        OTF2_Reader_RegisterEvtCallbacks(reader_, events, callbacks.get(), this);
        // No event is shorter than two bytes, which bounds a file whose times do not show such a repeat.
        std::error_code absent;
        const std::uint64_t most =
            std::filesystem::file_size(eventFolder_ / fmt::format("{}.evt", reference), absent) / 2;
        const OTF2_ErrorCode code = OTF2_Reader_ReadLocalEvents(reader_, events, most, &count);
        OTF2_Reader_CloseEvtReader(reader_, events);
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        unread_ += code != OTF2_SUCCESS || count == most ? 1 : 0;
        for (const StagedEvent& unended : std::exchange(open_, {})) {
            conclude(unended);
            staging_.warn("has regions that were never left, and so have no duration.");
        }
        copies_.clear();
    }

    /// No exception may pass through the library.
    template <auto Handle, typename... Arguments>
    static OTF2_CallbackCode relay(OTF2_LocationRef /*location*/, OTF2_TimeStamp tick, std::uint64_t position,
                                   void* data, OTF2_AttributeList* attributes, Arguments... arguments)
    {
        auto& self = *static_cast<Otf2Reader*>(data);
        // In a file that is cut short, the library goes on with a chunk that it has given before, without end.
        if (tick < std::exchange(self.latestTick_, tick)) {
            return OTF2_CALLBACK_INTERRUPT;
        }
        try {
            if (position % 65536 == 0) {
                throwIfCancelled();
            }
            self.list_ = attributes;
            (self.*Handle)(self.timeOf(tick), arguments...);
            return OTF2_CALLBACK_SUCCESS;
        } catch (...) {
            self.failure_ = std::current_exception();
            return OTF2_CALLBACK_INTERRUPT;
        }
    }

    static void listen(OTF2_EvtReaderCallbacks* callbacks)
    {
        using Self = Otf2Reader;
        OTF2_EvtReaderCallbacks_SetEnterCallback(callbacks, relay<&Self::enter>);
        OTF2_EvtReaderCallbacks_SetLeaveCallback(callbacks, relay<&Self::leave>);
        OTF2_EvtReaderCallbacks_SetMpiSendCallback(callbacks, relay<&Self::message<Role::Send>>);
        OTF2_EvtReaderCallbacks_SetMpiIsendCallback(callbacks, relay<&Self::message<Role::Send, std::uint64_t>>);
        OTF2_EvtReaderCallbacks_SetMpiRecvCallback(callbacks, relay<&Self::message<Role::Receipt>>);
        OTF2_EvtReaderCallbacks_SetMpiIrecvCallback(callbacks, relay<&Self::message<Role::Receipt, std::uint64_t>>);
        OTF2_EvtReaderCallbacks_SetRmaGetCallback(callbacks, relay<&Self::beginCopy<Direction::HostToDevice>>);
        OTF2_EvtReaderCallbacks_SetRmaPutCallback(callbacks, relay<&Self::beginCopy<Direction::DeviceToHost>>);
        OTF2_EvtReaderCallbacks_SetRmaOpCompleteBlockingCallback(callbacks, relay<&Self::endCopy>);
    }

    [[nodiscard]] Nanoseconds timeOf(OTF2_TimeStamp tick) const
    {
        __extension__ using Wide = __int128;
        const Wide timeNs = (((Wide{tick} - defined_.firstTick) * 1'000'000'000) + (defined_.ticksPerSecond / 2)) /
                            defined_.ticksPerSecond;
        return timeNs > INT64_MIN / 4 && timeNs < INT64_MAX / 4 ? static_cast<Nanoseconds>(timeNs) : unknown;
    }

    void enter(Nanoseconds timeNs, OTF2_RegionRef reference)
    {
        const Otf2Definitions::Region& region = defined_.regions[reference];
        const bool isOnStream = staging_.tracks[track_].isStream;
        auto [known, isNew] = regions_.try_emplace(reference);
        if (const std::string& name = defined_.strings[region.name]; isNew) {
            const std::string& file = defined_.strings[region.file];
            const bool hasLine = region.line > 0 && region.line <= INT32_MAX;
            known->second = {
                staging_.name(name),
                hasLine ? staging_.stack({{.function = name, .file = file, .line = static_cast<int>(region.line)}})
                        : 0};
        }
        std::array<std::int64_t, ownAttributes.size()> own{};
        own.fill(unknown);
        for (const auto& [attribute, place] : attributes_) {
            if (OTF2_AttributeList_TestAttributeByID(list_, attribute)) {
                OTF2_AttributeList_GetInt64(list_, attribute, &own.at(place));
            }
        }
        StagedEvent event{.startNs = timeNs,
                          .durationNs = own[OwnLacksDuration] == 1 ? unknown : 0,
                          .link = std::max<std::int64_t>(own[OwnLink], 0),
                          .amount = own[OwnAmount],
                          .track = track_,
                          .name = known->second.first,
                          .stack = known->second.second};
        event.role = isOnStream ? Role::Launch : isApi(region.paradigm) && region.line == 0 ? Role::Call : Role::Range;
        if (isOnStream && region.role == OTF2_REGION_ROLE_ARTIFICIAL && own[OwnRole] == unknown) {
            event.track = 0; // Score-P fills a stream's gaps with "COMPUTE IDLE".
        }
        const auto within = [&own](OwnAttribute attribute, auto last) {
            return static_cast<decltype(last)>(
                own.at(attribute) >= 0 && own.at(attribute) <= static_cast<std::int64_t>(last) ? own.at(attribute) : 0);
        };
        if (const Role role = within(OwnRole, Role::Operation);
            own[OwnRole] != unknown && (role > Role::Call) == isOnStream) {
            event.role = role;
        }
        event.direction = within(OwnKind, Direction::Peer);
        event.operation = within(OwnKind, OperationKind::MoveToHost);
        event.hostMemory = within(OwnMemory, HostMemory::Managed);
        const auto sides = [&own](std::size_t first) {
            return std::array{own.at(first), own.at(first + 1), own.at(first + 2)};
        };
        event.detail = event.role == Role::Launch
                           ? staging_.shape(event.name, {{0, sides(OwnItems), sides(OwnBlock), own[OwnRegisters],
                                                          own[OwnShared], unknown, own[OwnInstrumented]}})
                           : staging_.device(own[OwnToDevice]);
        // Its place among events of the same time is that of its beginning, so that it comes before its children.
        event.order = staging_.nextOrder();
        open_.push_back(event);
    }

    void leave(Nanoseconds timeNs, OTF2_RegionRef /*region*/)
    {
        if (open_.empty()) {
            staging_.lose(loss::noBeginning);
            return;
        }
        conclude(open_.back(), timeNs);
        open_.pop_back();
    }

    void conclude(StagedEvent event, Nanoseconds endNs = unknown)
    {
        event.durationNs = event.durationNs != unknown && endNs != unknown && event.startNs != unknown
                               ? endNs - event.startNs
                               : unknown;
        if (event.track != 0) {
            staging_.add(event);
        }
    }

    template <Role Kind, typename... Request>
    void message(Nanoseconds timeNs, std::uint32_t peer, OTF2_CommRef communicator, std::uint32_t tag,
                 std::uint64_t bytes, Request... /*request*/)
    {
        const auto ownRank = static_cast<std::uint64_t>(staging_.processes[staging_.tracks[track_].process].rank);
        staging_.add({.startNs = timeNs,
                      .durationNs = 0,
                      .link = static_cast<std::int64_t>((std::uint64_t{communicator} << 32U) | tag),
                      .amount = static_cast<std::int64_t>(bytes),
                      .track = track_,
                      .detail = static_cast<Index>(defined_.worldRank(communicator, peer, ownRank)),
                      .role = Kind});
    }

    /// Score-P writes a stream's copies as accesses to the host's memory.
    template <Direction Way>
    void beginCopy(Nanoseconds timeNs, OTF2_RmaWinRef /*window*/, std::uint32_t /*remote*/, std::uint64_t bytes,
                   std::uint64_t id)
    {
        if (staging_.tracks[track_].isStream) {
            copies_[id] = {.startNs = timeNs,
                           .durationNs = 0,
                           .amount = static_cast<std::int64_t>(bytes),
                           .track = track_,
                           .role = Role::Transfer,
                           .direction = Way};
        }
    }

    void endCopy(Nanoseconds timeNs, OTF2_RmaWinRef /*window*/, std::uint64_t id)
    {
        if (const auto copy = copies_.extract(id)) {
            conclude(copy.mapped(), timeNs);
        }
    }

    OTF2_Reader* reader_;
    Path eventFolder_;
    Staging& staging_;
    Otf2Definitions defined_;
    std::vector<std::pair<OTF2_AttributeRef, std::size_t>> attributes_;
    std::map<OTF2_LocationGroupRef, std::int64_t> ranks_;
    std::unordered_map<OTF2_RegionRef, std::pair<Index, Index>> regions_; ///< The name and the stack of each.
    bool hasLocalDefinitions_ = false;
    std::int64_t unread_ = 0;
    std::exception_ptr failure_;

    Index track_ = 0;
    OTF2_TimeStamp latestTick_ = 0;
    OTF2_AttributeList* list_ = nullptr;
    std::vector<StagedEvent> open_;
    std::map<std::uint64_t, StagedEvent> copies_;
};

void readOtf2(const Source& source, Staging& staging)
{
    if (source.path.extension() != ".otf2" || source.open()->isPacked()) {
        throw FormatError("is the anchor of an OTF2 archive. It must be unpacked, and its name must end in .otf2.");
    }
    catchOtf2Errors();
    const std::unique_ptr<OTF2_Reader, decltype(&OTF2_Reader_Close)> reader(OTF2_Reader_Open(source.path.c_str()),
                                                                            OTF2_Reader_Close);
    checkOtf2(reader ? OTF2_Reader_SetSerialCollectiveCallbacks(reader.get()) : OTF2_ERROR_FILE_CAN_NOT_OPEN,
              "is a damaged OTF2 archive");
    const auto size = static_cast<double>(source.head.size());
    Otf2Reader(reader.get(), source.path, staging).read([&](double share) {
        source.onRead(static_cast<std::int64_t>(share * size));
    });
}

} // namespace

const Importer otf2Importer{.name = "OTF2", .read = readOtf2, .hasHead = [](std::string_view head) {
                                return head.size() > 6 && head.substr(2).starts_with(std::string_view("OTF2\0", 5));
                            }};

} // namespace warpline::formats
