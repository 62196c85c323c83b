#include "model/capture/ingest/destination.h"

namespace warpline {

void Destination::loadSelection()
{
    isProfile = database.text("SELECT value FROM property WHERE key = 'mode'") == "profile";
    if (const auto text = database.text("SELECT value FROM property WHERE key = 'filter' AND value != ''")) {
        if (auto parsed = EventFilter::parse(*text, "")) {
            filter = std::move(*parsed);
        }
    }
}

bool Destination::keeps(RowId name)
{
    return !isProfile && (!filter || keptNames.get(name, [&] {
        return filter->keeps(database.text("SELECT text FROM name WHERE id = ?", name).value_or(""));
    }));
}

RowId Origin::bufferRow(Database& database, wire::BufferId buffer)
{
    if (buffer == 0) {
        return 0;
    }
    if (bufferBase == unknown) {
        bufferBase = database.integer("SELECT count(buffer_base) FROM capture_spool").value_or(0) << 32U;
        database.run("UPDATE capture_spool SET buffer_base = ? WHERE id = ?", bufferBase, spool);
    }
    return bufferBase + buffer;
}

std::string_view nameOf(wire::Memory memory)
{
    constexpr std::array names{"", "pageable", "pinned", "device", "image", "managed", "svm", "sub-buffer"};
    const auto index = static_cast<std::size_t>(memory);
    return names.at(index < names.size() ? index : 0);
}

} // namespace warpline
