#include "model/formats/otf2/otf2_definitions.h"

#include "model/formats/common/format_error.h"

#include <memory>

namespace warpline::formats {
namespace {

using Defined = Otf2Definitions;

Defined& definedIn(void* data)
{
    return *static_cast<Defined*>(data);
}

void listenToPlaces(OTF2_GlobalDefReaderCallbacks* callbacks)
{
    OTF2_GlobalDefReaderCallbacks_SetSystemTreeNodeCallback(
        callbacks,
        [](void* data, OTF2_SystemTreeNodeRef self, OTF2_StringRef name, OTF2_StringRef, OTF2_SystemTreeNodeRef) {
            definedIn(data).nodes[self] = name;
            return OTF2_CALLBACK_SUCCESS;
        });
    OTF2_GlobalDefReaderCallbacks_SetLocationGroupCallback(
        callbacks, [](void* data, OTF2_LocationGroupRef self, OTF2_StringRef, OTF2_LocationGroupType,
                      OTF2_SystemTreeNodeRef node, OTF2_LocationGroupRef creator) {
            definedIn(data).locationGroups[self] = {node, creator};
            return OTF2_CALLBACK_SUCCESS;
        });
    OTF2_GlobalDefReaderCallbacks_SetLocationCallback(callbacks, [](void* data, OTF2_LocationRef self,
                                                                    OTF2_StringRef name, OTF2_LocationType type,
                                                                    std::uint64_t events, OTF2_LocationGroupRef group) {
        definedIn(data).locations[self] = {name, type, group, events};
        return OTF2_CALLBACK_SUCCESS;
    });
    OTF2_GlobalDefReaderCallbacks_SetLocationPropertyCallback(
        callbacks,
        [](void* data, OTF2_LocationRef location, OTF2_StringRef name, OTF2_Type type, OTF2_AttributeValue value) {
            Defined& defined = definedIn(data);
            if (const std::string key = defined.strings[name];
                type == OTF2_TYPE_STRING && key.starts_with(ownPrefix) && defined.locations.contains(location)) {
                defined.locations[location].properties[key.substr(ownPrefix.size())] = defined.strings[value.stringRef];
            }
            return OTF2_CALLBACK_SUCCESS;
        });
    OTF2_GlobalDefReaderCallbacks_SetSystemTreeNodePropertyCallback(
        callbacks,
        [](void* data, OTF2_SystemTreeNodeRef, OTF2_StringRef name, OTF2_Type type, OTF2_AttributeValue value) {
            Defined& defined = definedIn(data);
            if (const std::string key = defined.strings[name]; type == OTF2_TYPE_STRING && key.starts_with(ownPrefix)) {
                defined.facts.emplace_back(key.substr(ownPrefix.size()), defined.strings[value.stringRef]);
            }
            return OTF2_CALLBACK_SUCCESS;
        });
}

void listenToTheRest(OTF2_GlobalDefReaderCallbacks* callbacks)
{
    OTF2_GlobalDefReaderCallbacks_SetClockPropertiesCallback(
        callbacks,
        [](void* data, std::uint64_t resolution, std::uint64_t offset, std::uint64_t, std::uint64_t wallClockNs) {
            definedIn(data).ticksPerSecond = resolution;
            definedIn(data).firstTick = offset;
            definedIn(data).wallClockNs = wallClockNs;
            return OTF2_CALLBACK_SUCCESS;
        });
    OTF2_GlobalDefReaderCallbacks_SetStringCallback(callbacks, [](void* data, OTF2_StringRef self, const char* text) {
        definedIn(data).strings[self] = text;
        return OTF2_CALLBACK_SUCCESS;
    });
    OTF2_GlobalDefReaderCallbacks_SetRegionCallback(
        callbacks,
        [](void* data, OTF2_RegionRef self, OTF2_StringRef name, OTF2_StringRef, OTF2_StringRef, OTF2_RegionRole role,
           OTF2_Paradigm paradigm, OTF2_RegionFlag, OTF2_StringRef file, std::uint32_t line, std::uint32_t) {
            definedIn(data).regions[self] = {name, file, line, role, paradigm};
            return OTF2_CALLBACK_SUCCESS;
        });
    OTF2_GlobalDefReaderCallbacks_SetGroupCallback(
        callbacks, [](void* data, OTF2_GroupRef self, OTF2_StringRef, OTF2_GroupType type, OTF2_Paradigm paradigm,
                      OTF2_GroupFlag flags, std::uint32_t count, const std::uint64_t* members) {
            definedIn(data).groups[self] = {type, flags, {members, members + count}};
            if (type == OTF2_GROUP_TYPE_COMM_LOCATIONS && paradigm == OTF2_PARADIGM_MPI) {
                definedIn(data).ranks.assign(members, members + count);
            }
            return OTF2_CALLBACK_SUCCESS;
        });
    OTF2_GlobalDefReaderCallbacks_SetCommCallback(
        callbacks, [](void* data, OTF2_CommRef self, OTF2_StringRef, OTF2_GroupRef group, OTF2_CommRef, OTF2_CommFlag) {
            definedIn(data).communicators[self] = group;
            return OTF2_CALLBACK_SUCCESS;
        });
    OTF2_GlobalDefReaderCallbacks_SetAttributeCallback(
        callbacks, [](void* data, OTF2_AttributeRef self, OTF2_StringRef name, OTF2_StringRef, OTF2_Type) {
            definedIn(data).attributes[self] = name;
            return OTF2_CALLBACK_SUCCESS;
        });
}

} // namespace

Otf2Definitions::Otf2Definitions(OTF2_Reader* reader)
{
    constexpr std::string_view failure = "has definitions that cannot be read. Its .def file must lie beside it";
    OTF2_GlobalDefReader* definitions = OTF2_Reader_GetGlobalDefReader(reader);
    checkOtf2(definitions != nullptr ? OTF2_SUCCESS : OTF2_ERROR_FILE_CAN_NOT_OPEN, failure);
    const std::unique_ptr<OTF2_GlobalDefReaderCallbacks, decltype(&OTF2_GlobalDefReaderCallbacks_Delete)> callbacks(
        OTF2_GlobalDefReaderCallbacks_New(), OTF2_GlobalDefReaderCallbacks_Delete);
    listenToPlaces(callbacks.get());
    listenToTheRest(callbacks.get());
    checkOtf2(OTF2_Reader_RegisterGlobalDefCallbacks(reader, definitions, callbacks.get(), this), failure);
    std::uint64_t count = 0;
    checkOtf2(OTF2_Reader_ReadAllGlobalDefinitions(reader, definitions, &count), failure);
    if (ticksPerSecond == 0) {
        throw FormatError("does not say how fast its clock ticks.");
    }
}

std::uint64_t Otf2Definitions::worldRank(OTF2_CommRef communicator, std::uint32_t member, std::uint64_t ownRank) const
{
    const auto reference = communicators.find(communicator);
    const auto group = reference != communicators.end() ? groups.find(reference->second) : groups.end();
    if (group == groups.end() || (group->second.flags & OTF2_GROUP_FLAG_GLOBAL_MEMBERS) != 0) {
        return member;
    }
    if (group->second.type == OTF2_GROUP_TYPE_COMM_SELF) {
        return ownRank;
    }
    const bool listsRanks = group->second.type == OTF2_GROUP_TYPE_COMM_GROUP && member < group->second.members.size();
    return listsRanks ? group->second.members[member] : member;
}

} // namespace warpline::formats
