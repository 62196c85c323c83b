#include "model/formats/common/exporter.h"

namespace warpline::formats {

OutputFile& OutputFile::operator<<(std::string_view text)
{
    constexpr std::size_t bufferBytes = std::size_t{1} << 20U;
    buffer_ += text;
    if (buffer_.size() > bufferBytes) {
        draft_.append(buffer_);
        buffer_.clear();
    }
    return *this;
}

void OutputFile::finish()
{
    draft_.append(buffer_);
    draft_.moveTo(path_);
}

std::vector<std::pair<std::string, std::string>> ownFactsOf(const Recording& recording)
{
    std::vector<std::pair<std::string, std::string>> facts;
    Query rows = recording.database().query(R"sql(
        WITH flags(key, usual) AS (VALUES ('duration_ns', 0), ('command', ''), ('complete', 0), ('has_clock', 1), ('has_sums', 0),
                                          ('holds_kernels', 1), ('holds_transfers', 1))
        SELECT key, coalesce(value, usual) FROM flags LEFT JOIN property USING (key)
        UNION ALL SELECT 'loss/' || name, count FROM loss
        UNION ALL SELECT 'device/' || device || '/' || key, value FROM device_feature)sql");
    while (rows.next()) {
        facts.emplace_back(rows.text(0), rows.text(1));
    }
    return facts;
}

LaunchShape shapeOf(const Recording& recording, RowId shape)
{
    Query row = recording.database().query("SELECT k.raw_name, items_x, items_y, items_z, block_x, block_y, block_z, "
                                           "registers, shared_bytes, instrumented "
                                           "FROM launch_shape h LEFT JOIN kernel k ON k.id = h.kernel WHERE h.id = ?",
                                           shape);
    if (!row.next()) {
        return {};
    }
    const auto at = [&row](int column) { return row.integerOrUnknown(column); };
    return {row.integer(0), {at(1), at(2), at(3)}, {at(4), at(5), at(6)}, at(7), at(8), unknown, row.integer(9)};
}

} // namespace warpline::formats
