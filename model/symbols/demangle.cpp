#include "model/symbols/demangle.h"

#include <cstdlib>
#include <cstring>
#include <memory>
#include <pthread.h>

#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

namespace warpline {
namespace {

void* demangleHere(void* name)
{
    return cplus_demangle_v3(static_cast<const char*>(name), DMGL_PARAMS | DMGL_ANSI | DMGL_NO_RECURSE_LIMIT);
}

/// libiberty keeps its whole parse on the stack, which is why it normally refuses long names.
void* demangleOnLargeStack(const std::string& name)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (1U << 20U) + (name.size() * 1024));
    void* result = nullptr;
    if (pthread_t thread{}; pthread_create(&thread, &attributes, demangleHere, const_cast<char*>(name.c_str())) == 0) {
        pthread_join(thread, &result);
    }
    pthread_attr_destroy(&attributes);
    return result;
}

} // namespace

std::string demangle(const std::string& name)
{
    if (!name.starts_with("_Z")) {
        return name;
    }
    void* made = name.size() < 1000 ? demangleHere(const_cast<char*>(name.c_str())) : demangleOnLargeStack(name);
    const std::unique_ptr<char, decltype(&std::free)> text(static_cast<char*>(made), std::free);
    return text ? text.get() : name;
}

std::string_view bareName(std::string_view demangled)
{
    constexpr std::string_view anonymous = "(anonymous namespace)";
    std::string_view last;
    int depth = 0;
    for (std::size_t at = 0; at < demangled.size(); ++at) {
        const char letter = demangled[at];
        if (demangled.substr(at).starts_with(anonymous)) {
            at += anonymous.size() - 1;
        } else if (letter == '(' && depth == 0) {
            break;
        } else if (letter == '<' || letter == '>') {
            depth += letter == '<' ? 1 : -1;
        } else if (depth == 0 && (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_')) {
            const bool continues = !last.empty() && last.data() + last.size() == &demangled[at];
            last = continues ? std::string_view(last.data(), last.size() + 1) : demangled.substr(at, 1);
        }
    }
    return last;
}

} // namespace warpline
