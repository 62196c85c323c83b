#include "model/formats/cube/tar.h"

#include "model/core/text_file.h"
#include "model/core/units.h"
#include "model/formats/common/format_error.h"

#include <charconv>
#include <fmt/core.h>
#include <numeric>

namespace warpline::formats {
namespace {

constexpr std::size_t nameBytes = 100;
constexpr std::size_t sizeAt = 124;
constexpr std::size_t checksumAt = 148;
constexpr std::size_t typeAt = 156;
constexpr std::size_t magicAt = 257;

std::size_t paddingOf(std::size_t size)
{
    return (tarBlock - (size % tarBlock)) % tarBlock;
}

} // namespace

bool isTar(std::string_view head)
{
    return head.size() > magicAt && head.substr(magicAt).starts_with("ustar");
}

bool readTar(ByteStream& bytes, const std::function<bool(const std::string&)>& isWanted,
             const std::function<void(const std::string&, std::string)>& use)
{
    std::string_view rest;
    const auto take = [&](std::size_t count, std::string* into) {
        while (count > 0) {
            rest = rest.empty() ? bytes.next() : rest;
            if (rest.empty()) {
                return false;
            }
            const std::string_view part = rest.substr(0, count);
            if (into != nullptr) {
                *into += part;
            }
            rest.remove_prefix(part.size());
            count -= part.size();
        }
        return true;
    };
    for (std::string header; take(tarBlock, &header) && header.front() != '\0'; header.clear()) {
        const std::string_view digits = trimmed(std::string_view(header).substr(sizeAt, 12));
        std::size_t size = 0;
        if (std::from_chars(digits.begin(), digits.end(), size, 8).ec != std::errc()) {
            return false;
        }
        const std::string path = header.substr(0, std::min(header.find('\0'), nameBytes));
        const std::string name = path.substr(path.rfind('/') + 1);
        const bool isKept = (header[typeAt] == '0' || header[typeAt] == '\0') && isWanted(name);
        if (isKept && size > largestTarMember) {
            throw FormatError(fmt::format("has a part, {}, that is larger than the limit of {}.", name,
                                          formatBytes(std::int64_t{largestTarMember})));
        }
        std::string content;
        if (!take(size, isKept ? &content : nullptr)) {
            return false;
        }
        if (isKept) {
            use(name, std::move(content));
        }
        take(paddingOf(size), nullptr);
    }
    return !bytes.isBroken() || !rest.empty();
}

std::string tarMember(const std::string& name, std::string_view content)
{
    std::string header(tarBlock, '\0');
    const auto put = [&header](std::size_t at, std::string_view text) { header.replace(at, text.size(), text); };
    put(0, name);
    put(nameBytes, "0000644");
    put(nameBytes + 8, "0000000");
    put(nameBytes + 16, "0000000");
    put(sizeAt, fmt::format("{:011o}", content.size()));
    put(sizeAt + 12, "00000000000");
    put(checksumAt, "        0");
    put(magicAt, "ustar");
    put(magicAt + 6, "00");
    const int sum =
        std::accumulate(header.begin(), header.end(), 0, [](int before, unsigned char byte) { return before + byte; });
    put(checksumAt, fmt::format("{:06o}", sum) + '\0');
    return header.append(content).append(paddingOf(content.size()), '\0');
}

} // namespace warpline::formats
