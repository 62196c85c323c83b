#include "model/memory/objects.h"

#include <algorithm>
#include <regex>

namespace warpline {

constexpr std::size_t mostAlternatives = 16;

Objects::Objects(std::vector<Object> objects) : objects_(std::move(objects))
{
    std::ranges::stable_sort(objects_, {}, &Object::start);
    for (const Object& object : objects_) {
        farthestEnds_.push_back(
            std::max(object.start + object.bytes, farthestEnds_.empty() ? 0 : farthestEnds_.back()));
    }
}

std::vector<const Objects::Object*> Objects::find(std::uint64_t address, std::uint32_t interval) const
{
    const auto rankOf = [interval](const Object& one) {
        return std::tuple(one.interval <= interval, one.interval, one.isAllocated ? ~std::uint64_t{0} : ~one.bytes);
    };
    std::vector<const Object*> best;
    for (auto index = static_cast<std::size_t>(std::ranges::upper_bound(objects_, address, {}, &Object::start) -
                                               objects_.begin());
         index > 0 && farthestEnds_[index - 1] > address && best.size() < mostAlternatives; --index) {
        const Object& object = objects_[index - 1];
        if (address - object.start >= object.bytes) {
            continue;
        }
        if (best.empty() || rankOf(object) > rankOf(*best[0])) {
            best = {&object};
        } else if (object.isAllocated && rankOf(object) == rankOf(*best[0])) {
            best.push_back(&object);
        }
    }
    return best;
}

std::string allocatedVariable(std::string_view line)
{
    static const std::array forms{
        std::regex(R"(posix_memalign\s*\(\s*(?:\([^)]*\)|\w+<[^>]*>\s*\()?\s*&\s*([\w.>-]+))"),
        std::regex(R"(^\s*allocate\s*\(\s*([\w%]+))", std::regex::icase),
        std::regex(R"(\(\s*\*\s*(\w+)\s*\)[^=]*=[^=])"),
        std::regex(R"(([A-Za-z_](?:\w|\.|->)*)(?:\[[^\]]*\])*\s*=[^=;]*(?:alloc|new\b|make_|memalign))"),
        std::regex(R"(>\s+(\w+)\s*[({])"),
        std::regex(R"((\w+)(?:\.|->)(?:resize|reserve|assign|push_back|emplace_back)\s*\()")};
    constexpr std::size_t longestLine = 300;
    const std::string text(line.substr(0, longestLine));
    for (const std::regex& form : forms) {
        const auto count = std::distance(std::sregex_iterator(text.begin(), text.end(), form), {});
        // Of several on one line, none can be told from the others.
        if (std::smatch match; count > 0 && std::regex_search(text, match, form)) {
            const bool hasMore =
                std::regex_search(text, std::regex(R"([)}]\s*,\s*\w+\s*[({].*;)")) && &form == &forms[4];
            return count == 1 && !hasMore ? match[1].str() : "";
        }
    }
    return {};
}

} // namespace warpline
