#include "model/kernels/sass_listing.h"

#include <charconv>
#include <fmt/core.h>
#include <utility>

namespace warpline {
namespace {

std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r;") + 1);
}

class ListingReader {
public:
    void take(std::string_view line)
    {
        constexpr std::string_view section = ".section\t.text.";
        constexpr std::string_view place = "//## File \"";
        if (line.starts_with(section)) {
            endFunction();
            current_ = &functions_[std::string(line.substr(section.size(), line.find(',') - section.size()))];
        } else if (current_ == nullptr) {
            return;
        } else if (line.starts_with(place)) {
            takePlace(line.substr(place.size()));
        } else if (line.starts_with("/*")) {
            takeInstruction(line.substr(2));
        } else if (line.ends_with(':')) {
            labels_[std::string(line.substr(0, line.size() - 1))] = current_->size();
        }
    }

    std::map<std::string, SassFunction> finish()
    {
        endFunction();
        return std::move(functions_);
    }

private:
    /// Each level of inlining has a line of its own, which repeats the next level after "inlined at".
    void takePlace(std::string_view rest)
    {
        constexpr std::string_view divider = "\", line ";
        const std::size_t end = rest.find(divider);
        if (end == std::string_view::npos) {
            return;
        }
        if (std::exchange(isAfterInstruction_, false)) {
            inlining_.clear();
        }
        SassPlace& added = inlining_.emplace_back(SassPlace{std::string(rest.substr(0, end))});
        std::from_chars(rest.data() + end + divider.size(), rest.data() + rest.size(), added.line);
    }

    void takeInstruction(std::string_view rest)
    {
        const std::size_t end = rest.find("*/");
        SassInstruction instruction{.inlining = inlining_};
        if (end != std::string_view::npos &&
            std::from_chars(rest.begin(), rest.begin() + end, instruction.offset, 16).ec == std::errc() &&
            (current_->empty() || instruction.offset > current_->back().offset)) {
            instruction.text = trimmed(rest.substr(end + 2));
            current_->push_back(std::move(instruction));
            isAfterInstruction_ = true;
        }
    }

    void resolveTarget(SassInstruction& instruction)
    {
        const std::size_t open = instruction.text.find("`(");
        const std::size_t close = instruction.text.find(')', open);
        if (close == std::string::npos) {
            return;
        }
        const auto label = labels_.find(instruction.text.substr(open + 2, close - open - 2));
        if (label != labels_.end() && label->second < current_->size()) {
            SassInstruction& target = (*current_)[label->second];
            instruction.text.replace(open, close + 1 - open, fmt::format("{:#x}", target.offset));
            if (instruction.opcode() == "BRA" || instruction.opcode() == "CALL") {
                instruction.target = label->second;
            }
            target.isTarget = true;
        }
    }

    void endFunction()
    {
        if (current_ != nullptr) {
            for (SassInstruction& instruction : *current_) {
                resolveTarget(instruction);
            }
            // The padding: a branch to itself, and what follows it.
            while (!current_->empty() &&
                   (current_->back().opcode() == "NOP" || current_->back().target == current_->size() - 1)) {
                current_->pop_back();
            }
            for (SassInstruction& instruction : *current_) {
                instruction.target = instruction.target < current_->size() ? instruction.target : std::nullopt;
            }
        }
        labels_.clear();
        inlining_.clear();
    }

    std::map<std::string, SassFunction> functions_;
    SassFunction* current_ = nullptr;
    std::map<std::string, std::size_t> labels_;
    std::vector<SassPlace> inlining_;
    bool isAfterInstruction_ = false;
};

} // namespace

std::string_view SassInstruction::mnemonic() const
{
    const std::string_view rest = std::string_view(text).substr(isPredicated() ? text.find(' ') + 1 : 0);
    return rest.substr(0, rest.find(' '));
}

std::string_view SassInstruction::opcode() const
{
    return mnemonic().substr(0, mnemonic().find('.'));
}

bool SassInstruction::hasModifier(std::string_view modifier) const
{
    return fmt::format("{}.", mnemonic()).find(fmt::format(".{}.", modifier)) != std::string::npos;
}

std::map<std::string, SassFunction> readSassListing(std::string_view listing)
{
    ListingReader reader;
    while (!listing.empty()) {
        const std::size_t end = std::min(listing.find('\n'), listing.size());
        reader.take(trimmed(listing.substr(0, end)));
        listing.remove_prefix(std::min(end + 1, listing.size()));
    }
    return reader.finish();
}

} // namespace warpline
