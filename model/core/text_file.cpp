#include "model/core/text_file.h"

#include "model/core/units.h"

#include <algorithm>
#include <fcntl.h>
#include <fmt/core.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

namespace warpline {
namespace {

std::optional<std::string> convert(std::string_view text, const std::string& from, const std::string& to)
{
    iconv_t converter = iconv_open(to.c_str(), from.c_str());
    if (converter == reinterpret_cast<iconv_t>(-1)) {
        return std::nullopt;
    }
    std::string result((4 * text.size()) + 4, '\0');
    char* in = const_cast<char*>(text.data());
    char* out = result.data();
    std::size_t inLeft = text.size();
    std::size_t outLeft = result.size();
    iconv(converter, &in, &inLeft, &out, &outLeft);
    iconv_close(converter);
    result.resize(result.size() - outLeft);
    return inLeft == 0 ? std::optional(std::move(result)) : std::nullopt;
}

TextFile detectEncoding(std::string_view bytes)
{
    for (const auto& [mark, encoding] :
         {std::pair("\xef\xbb\xbf", "UTF-8"), {"\xff\xfe", "UTF-16LE"}, {"\xfe\xff", "UTF-16BE"}}) {
        if (bytes.starts_with(mark)) {
            return {.encoding = encoding, .mark = mark};
        }
    }
    if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
        return {.encoding = bytes[0] == '\0' ? "UTF-16BE" : "UTF-16LE"};
    }
    return {.encoding = convert(bytes, "UTF-8", "UTF-8") ? "UTF-8" : "WINDOWS-1252"};
}

} // namespace

std::string TextFile::encoded(std::string_view other) const
{
    return mark + convert(other, "UTF-8", encoding).value_or(std::string(other));
}

Result<TextFile> readText(const Path& path, std::size_t maxBytes)
{
    struct stat status{};
    if (stat(path.c_str(), &status) != 0 || access(path.c_str(), R_OK) != 0) {
        return Error{fmt::format("cannot read {}: {}.", path.string(), systemError())};
    }
    const auto bytes = readFile(path, maxBytes);
    if (!bytes) {
        return Error{S_ISREG(status.st_mode) ? fmt::format("{} is larger than the limit of {}.", path.string(),
                                                           formatBytes(static_cast<std::int64_t>(maxBytes)))
                                             : fmt::format("{} is not a file.", path.string())};
    }
    TextFile file = detectEncoding(*bytes);
    auto text = convert(std::string_view(*bytes).substr(file.mark.size()), file.encoding, "UTF-8");
    if (!text) {
        return Error{fmt::format("{} is not text. Save it as UTF-8.", path.string())};
    }
    file.text = std::move(*text);
    return file;
}

Result<> writeWhole(const Path& path, std::string_view bytes)
{
    std::error_code error;
    const Path real = std::filesystem::exists(path, error) ? std::filesystem::canonical(path, error) : path;
    struct stat before{};
    const bool exists = stat(real.c_str(), &before) == 0;
    if (exists && !S_ISREG(before.st_mode)) {
        return Error{fmt::format("cannot write {}: it is not a file.", path.string())};
    }
    const std::string draft = fmt::format("{}.{}.part", real.string(), getpid());
    const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    for (ssize_t written = 1; file && !bytes.empty() && written > 0;) {
        written = write(file.get(), bytes.data(), bytes.size());
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    if (!file || !bytes.empty() || (exists && fchmod(file.get(), before.st_mode) != 0) ||
        rename(draft.c_str(), real.c_str()) != 0) {
        Error failure{fmt::format("cannot write {}: {}.", path.string(), systemError())};
        unlink(draft.c_str());
        return failure;
    }
    return {};
}

std::string asUtf8(std::string_view text)
{
    const auto isHigh = [](unsigned char byte) { return byte >= 0x80; };
    if (std::ranges::none_of(text, isHigh) || convert(text, "UTF-8", "UTF-32")) {
        return std::string(text);
    }
    return convert(text, "ISO-8859-1", "UTF-8").value_or("");
}

std::string lowered(std::string_view text)
{
    std::string result(text);
    for (char& letter : result) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + ('a' - 'A')) : letter;
    }
    return result;
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

} // namespace warpline
