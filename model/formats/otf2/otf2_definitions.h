// The global definitions of an OTF2 archive.
#pragma once

#include "model/formats/otf2/otf2_library.h"

#include <exception>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace warpline::formats {

struct Otf2Definitions {
    using Properties = std::map<std::string, std::string>;

    struct Region {
        OTF2_StringRef name = OTF2_UNDEFINED_STRING;
        OTF2_StringRef file = OTF2_UNDEFINED_STRING;
        std::uint32_t line = 0;
        OTF2_RegionRole role = OTF2_REGION_ROLE_UNKNOWN;
        OTF2_Paradigm paradigm = OTF2_PARADIGM_UNKNOWN;
    };
    struct Location {
        OTF2_StringRef name = OTF2_UNDEFINED_STRING;
        OTF2_LocationType type = OTF2_LOCATION_TYPE_UNKNOWN;
        OTF2_LocationGroupRef group = OTF2_UNDEFINED_LOCATION_GROUP;
        std::uint64_t events = 0;
        Properties properties;
    };
    struct LocationGroup {
        OTF2_SystemTreeNodeRef node = OTF2_UNDEFINED_SYSTEM_TREE_NODE;
        OTF2_LocationGroupRef creator = OTF2_UNDEFINED_LOCATION_GROUP;
    };
    struct Group {
        OTF2_GroupType type = OTF2_GROUP_TYPE_UNKNOWN;
        OTF2_GroupFlag flags = OTF2_GROUP_FLAG_NONE;
        std::vector<std::uint64_t> members;
    };

    /// Throws FormatError.
    explicit Otf2Definitions(OTF2_Reader* reader);

    /// The rank in the whole run of a communicator's member.
    [[nodiscard]] std::uint64_t worldRank(OTF2_CommRef communicator, std::uint32_t member, std::uint64_t ownRank) const;

    std::uint64_t ticksPerSecond = 0;
    std::uint64_t firstTick = 0;
    std::uint64_t wallClockNs = OTF2_UNDEFINED_TIMESTAMP;
    std::unordered_map<OTF2_StringRef, std::string> strings;
    std::unordered_map<OTF2_RegionRef, Region> regions;
    std::map<OTF2_LocationRef, Location> locations;
    std::map<OTF2_LocationGroupRef, LocationGroup> locationGroups;
    std::map<OTF2_SystemTreeNodeRef, OTF2_StringRef> nodes;
    std::map<OTF2_GroupRef, Group> groups;
    std::map<OTF2_CommRef, OTF2_GroupRef> communicators;
    std::vector<std::uint64_t> ranks; ///< The location of each.
    std::map<OTF2_AttributeRef, OTF2_StringRef> attributes;
    std::vector<std::pair<std::string, std::string>> facts; ///< Warpline's own, without the prefix.
};

} // namespace warpline::formats
