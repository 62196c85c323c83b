#include "model/formats/cube/cube_values.h"

#include "model/formats/common/format_error.h"
#include "model/formats/cube/tar.h"

#include <bit>
#include <map>

namespace warpline::formats {
namespace {

constexpr std::string_view indexMark = "CUBEX.INDEX";
constexpr std::string_view dataMark = "CUBEX.DATA";
constexpr std::string_view packedMark = "ZCUBEX.DATA";

// Real, signed or unsigned, and the width.
const std::map<std::string_view, std::pair<char, std::size_t>> valueTypes{
    {"FLOAT", {'r', 8}},         {"DOUBLE", {'r', 8}}, {"INTEGER", {'s', 8}}, {"INT64", {'s', 8}},
    {"UINT64", {'u', 8}},        {"INT32", {'s', 4}},  {"UINT32", {'u', 4}},  {"INT16", {'s', 2}},
    {"UINT16", {'u', 2}},        {"INT8", {'s', 1}},   {"UINT8", {'u', 1}},   {"UNSIGNED INTEGER", {'u', 8}},
    {"SIGNED INTEGER", {'s', 8}}};

void require(bool isSo)
{
    if (!isSo) {
        throw FormatError("has a metric whose values do not fit its call paths and locations. It is damaged.");
    }
}

} // namespace

bool CubeValues::canRead(std::string_view type)
{
    return valueTypes.contains(type);
}

CubeValues::CubeValues(std::string_view index, std::string_view data, std::string_view type, std::size_t paths,
                       std::size_t locations)
    : rows_(paths, SIZE_MAX), locations_(locations)
{
    std::tie(kind_, width_) = valueTypes.at(type);
    // After the mark come a 1 in the writer's byte order, a version, whether it is sparse, and a count.
    require(index.starts_with(indexMark) && index.size() >= indexMark.size() + 7);
    index.remove_prefix(indexMark.size());
    isBigEndian_ = index.front() == '\0';
    const bool isSparse = index.size() > 7;
    const std::size_t count = isSparse ? bitsAt(index, 7, 4) : paths;
    for (std::size_t row = 0; row < count; ++row) {
        const std::size_t path = isSparse ? bitsAt(index, 11 + (4 * row), 4) : row;
        require(path < paths);
        rows_[path] = row;
    }
    const std::size_t rowBytes = locations * width_;
    if (data.starts_with(packedMark)) {
        data.remove_prefix(packedMark.size());
        const std::size_t blocks = bitsAt(data, 0, 8);
        require(blocks < data.size() / 24 + 1);
        std::size_t offset = 8 + (24 * blocks);
        for (std::size_t block = 0; block < blocks; ++block) {
            const std::size_t size = bitsAt(data, 8 + (24 * block) + 16, 8);
            require(offset <= data.size() && size <= data.size() - offset);
            values_ += size > 0 ? unpacked(data.substr(offset, size),
                                           std::min(count * rowBytes, largestTarMember) - values_.size(), true)
                                : "";
            offset += size;
        }
    } else {
        require(data.starts_with(dataMark));
        values_ = data.substr(dataMark.size());
    }
    require(values_.size() >= count * rowBytes);
}

std::uint64_t CubeValues::bitsAt(std::string_view bytes, std::size_t offset, std::size_t width) const
{
    require(offset + width <= bytes.size());
    std::uint64_t bits = 0;
    for (std::size_t place = 0; place < width; ++place) {
        bits = (bits << 8U) | static_cast<unsigned char>(bytes[offset + (isBigEndian_ ? place : width - 1 - place)]);
    }
    return bits;
}

double CubeValues::at(std::size_t row, std::size_t location) const
{
    if (rows_[row] == SIZE_MAX) {
        return 0;
    }
    const std::uint64_t bits = bitsAt(values_, ((rows_[row] * locations_) + location) * width_, width_);
    if (const std::size_t unused = 64 - (8 * width_); kind_ == 's') {
        return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
    }
    return kind_ == 'r' ? std::bit_cast<double>(bits) : static_cast<double>(bits);
}

} // namespace warpline::formats
