#include "model/capture/environment.h"

#include "collectors/wire/spool_layout.h"

#include <unistd.h>

namespace warpline {

Environment Environment::ofThisProcess()
{
    Environment environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        environment.entries_.emplace_back(*entry);
    }
    return environment;
}

std::string Environment::get(const std::string& name) const
{
    for (const std::string& entry : entries_) {
        if (entry.starts_with(name + '=')) {
            return entry.substr(name.size() + 1);
        }
    }
    return {};
}

void Environment::unset(const std::string& name)
{
    std::erase_if(entries_, [&name](const std::string& entry) { return entry.starts_with(name + '='); });
}

void Environment::set(const std::string& name, const std::string& value)
{
    unset(name);
    entries_.push_back(name + '=' + value);
}

void Environment::append(const std::string& name, const std::string& item, char separator)
{
    const std::string before = get(name);
    if ((separator + before + separator).find(separator + item + separator) == std::string::npos) {
        set(name, before.empty() ? item : before + separator + item);
    }
}

std::string hostName()
{
    std::array<char, sizeof(wire::SpoolHeader::host)> host{};
    gethostname(host.data(), host.size() - 1);
    return host.data();
}

std::vector<char*> pointersTo(const std::vector<std::string>& texts)
{
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (const std::string& text : texts) {
        pointers.push_back(const_cast<char*>(text.c_str()));
    }
    pointers.push_back(nullptr);
    return pointers;
}

} // namespace warpline
