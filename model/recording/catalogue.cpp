#include "model/recording/catalogue.h"

namespace warpline {

RowId Catalogue::name(const std::string& text)
{
    return names_.get(text, [&] {
        const auto found = database_.integer("SELECT id FROM name WHERE text = ?", text);
        return found ? *found : database_.insert("INSERT INTO name VALUES(NULL, ?)", text);
    });
}

RowId Catalogue::process(const ProcessInfo& info)
{
    const auto found = database_.integer("SELECT id FROM process WHERE pid IS ? AND start_ticks IS ? AND host = ?",
                                         info.pid, info.startTicks, info.host);
    if (!found) {
        return database_.insert("INSERT INTO process VALUES(NULL, ?, ?, ?, ?, ?)", info.host, info.pid, info.startTicks,
                                info.rank, info.command);
    }
    // After exec it is the same process with a new command.
    database_.run("UPDATE process SET rank = coalesce(?, rank), command = ? WHERE id = ?", info.rank, info.command,
                  *found);
    return *found;
}

RowId Catalogue::thread(RowId process, std::int64_t tid, std::string_view threadName)
{
    const auto found = database_.integer("SELECT id FROM thread WHERE process = ? AND tid = ?", process, tid);
    return found ? *found : database_.insert("INSERT INTO thread VALUES(NULL, ?, ?, ?)", process, tid, threadName);
}

RowId Catalogue::lane(const LaneKey& key)
{
    const std::array fields{static_cast<std::int64_t>(key.kind), key.process, key.thread, key.stream, key.depth};
    return lanes_.get(keyOf<std::int64_t>(fields), [&] {
        const auto found = database_.integer(
            "SELECT id FROM lane WHERE kind = ? AND process = ? AND thread IS ? AND stream IS ? AND depth = ?",
            key.kind, key.process, orNull(key.thread), orNull(key.stream), key.depth);
        return found ? *found
                     : database_.insert("INSERT INTO lane VALUES(NULL, ?, ?, ?, ?, ?)", key.kind, key.process,
                                        orNull(key.thread), orNull(key.stream), key.depth);
    });
}

RowId Catalogue::callPath(RowId parent, RowId name)
{
    return paths_.get(keyOf<RowId>(std::array{parent, name}), [&] {
        return database_.insert("INSERT INTO call_path(parent, name) VALUES(?, ?)", parent, name);
    });
}

RowId Catalogue::kernelSource(const std::string& text)
{
    const auto hash = static_cast<std::int64_t>(std::hash<std::string>()(text) >> 1U);
    const auto found = database_.integer("SELECT id FROM kernel_source WHERE hash = ? AND text = ?", hash, text);
    return found ? *found : database_.insert("INSERT INTO kernel_source VALUES(NULL, ?, ?)", hash, text);
}

RowId Catalogue::shape(const LaunchShape& shape)
{
    return shapes_.get(keyOf(std::span(&shape, 1)), [&] {
        return database_.insert("INSERT INTO launch_shape VALUES(NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                orNull(shape.kernel), shape.items[0], shape.items[1], shape.items[2], shape.block[0],
                                shape.block[1], shape.block[2], shape.registers, shape.sharedBytes, shape.privateBytes,
                                shape.instrumented);
    });
}

RowId Catalogue::argumentList(std::span<const LaunchArgument> arguments)
{
    if (arguments.empty()) {
        return 0;
    }
    return argumentLists_.get(keyOf(arguments), [&] {
        const RowId list = database_.integer("SELECT max(list) FROM argument").value_or(0) + 1;
        for (const LaunchArgument& argument : arguments) {
            database_.run("INSERT OR IGNORE INTO argument VALUES(?, ?, ?, ?)", list, argument.position, argument.buffer,
                          argument.readOnly);
        }
        return list;
    });
}

void Catalogue::addLoss(std::string_view loss, std::int64_t count)
{
    if (count > 0) {
        database_.run("INSERT INTO loss VALUES(?1, ?2) ON CONFLICT DO UPDATE SET count = count + ?2", loss, count);
    }
}

void Catalogue::addWarning(std::string_view message)
{
    database_.run("INSERT OR IGNORE INTO warning VALUES(NULL, ?)", message);
}

} // namespace warpline
