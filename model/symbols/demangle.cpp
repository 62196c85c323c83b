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

} // namespace warpline
