// The fallback for loaders without layers, such as the CUDA toolkit's. Preloaded, it stands in for the loader's
// functions, and on the first call puts the collector between the program and the loader. It is in every process of
// the run, so it does nothing before then, and where the loader does take the layer it only passes calls on.
#include "collectors/opencl/functions.h"

#include <CL/cl_icd.h>
#include <array>
#include <atomic>
#include <climits>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>

namespace {

// Every OpenCL parameter and result is an integer or a pointer, and no function has more than 14 parameters. On
// x86-64 and AArch64 each takes one word, and passing words that the callee ignores is harmless.
using Word = std::uintptr_t;
#define WARPLINE_PARAMETERS                                                                                            \
    Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k, Word l, Word m, Word n
#define WARPLINE_ARGUMENTS a, b, c, d, e, f, g, h, i, j, k, l, m, n
using AnyFunction = Word (*)(WARPLINE_PARAMETERS);
using Table = std::array<void*, sizeof(cl_icd_dispatch) / sizeof(void*)>;
using Dlsym = void* (*)(void*, const char*);

struct Entry {
    const char* name;
    std::size_t slot;
    AnyFunction standIn;
};

Table loader;
std::atomic<void* const*> active;
std::atomic<void*> chosenLoader;
thread_local bool connecting = false;

Dlsym realDlsym()
{
    static std::atomic<Dlsym> real;
    for (const char* version : {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17"}) {
        if (real == nullptr) {
            real = reinterpret_cast<Dlsym>(dlvsym(RTLD_NEXT, "dlsym", version));
        }
    }
    return real;
}

void* const* connect(void* caller);

Word call(std::size_t slot, void* caller, WARPLINE_PARAMETERS)
{
    void* const* table = active.load(std::memory_order_acquire);
    if (table == nullptr) {
        table = connecting ? loader.data() : connect(caller);
    }
    if (loader[slot] == nullptr) {
        return static_cast<Word>(CL_INVALID_OPERATION);
    }
    return reinterpret_cast<AnyFunction>(table[slot])(WARPLINE_ARGUMENTS);
}

} // namespace

#define WARPLINE_SLOT(name) (offsetof(cl_icd_dispatch, name) / sizeof(void*))
#define WARPLINE_DEFINE(name)                                                                                          \
    [[gnu::visibility("default")]] Word standIn_##name(WARPLINE_PARAMETERS) asm(#name);                                \
    Word standIn_##name(WARPLINE_PARAMETERS)                                                                           \
    {                                                                                                                  \
        return call(WARPLINE_SLOT(name), __builtin_return_address(0), WARPLINE_ARGUMENTS);                             \
    }
WARPLINE_OPENCL_FUNCTIONS(WARPLINE_DEFINE)

namespace {

#define WARPLINE_ENTRY(name) Entry{#name, WARPLINE_SLOT(name), standIn_##name},
constexpr std::array entries{WARPLINE_OPENCL_FUNCTIONS(WARPLINE_ENTRY)};

Dl_info moduleAt(const void* address)
{
    Dl_info info{};
    dladdr(address, &info);
    return info;
}

bool isOurs(const void* address)
{
    return moduleAt(address).dli_fbase == moduleAt(entries.data()).dli_fbase;
}

/// The loader's own clGetPlatformIDs, as the calling code would have found it without this library.
void* findLoader(void* caller)
{
    if (void* chosen = chosenLoader.load()) {
        return chosen;
    }
    if (void* next = realDlsym()(RTLD_NEXT, "clGetPlatformIDs")) {
        return next;
    }
    // A plug-in, such as a Python module, has a loader that is not in the global scope.
    for (const char* name : {moduleAt(caller).dli_fname, "libOpenCL.so.1"}) {
        void* library = name != nullptr ? dlopen(name, RTLD_LAZY) : nullptr;
        void* found = library != nullptr ? realDlsym()(library, "clGetPlatformIDs") : nullptr;
        if (found != nullptr && !isOurs(found)) {
            return found;
        }
    }
    return nullptr;
}

void* const* wrapLoader()
{
    std::array<char, PATH_MAX> self{};
    std::array<char, PATH_MAX + 32> path{};
    if (realpath(moduleAt(entries.data()).dli_fname, self.data()) == nullptr) {
        return nullptr;
    }
    *std::strrchr(self.data(), '/') = '\0';
    std::snprintf(path.data(), path.size(), "%s/libwarpline-opencl.so", self.data());
    void* collector = dlopen(path.data(), RTLD_NOW);
    void* wrap = collector != nullptr ? realDlsym()(collector, "warplineWrapOpenCl") : nullptr;
    return wrap != nullptr ? reinterpret_cast<void* const* (*)(void* const*)>(wrap)(loader.data()) : nullptr;
}

void* const* connect(void* caller)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&mutex);
    connecting = true;
    if (void* first = active == nullptr ? findLoader(caller) : nullptr) {
        chosenLoader = first;
        void* library = dlopen(moduleAt(first).dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
        for (const Entry& entry : entries) {
            loader[entry.slot] = realDlsym()(library, entry.name);
        }
        // A loader reads its layers on its first call.
        cl_uint platforms = 0;
        reinterpret_cast<decltype(&clGetPlatformIDs)>(first)(0, nullptr, &platforms);
        void* const* wrapped = wrapLoader();
        active = wrapped != nullptr ? wrapped : loader.data();
    }
    dlerror();
    connecting = false;
    pthread_mutex_unlock(&mutex);
    return active != nullptr ? active.load() : loader.data();
}

/// For a program that opens the loader itself. A loader's own look-ups in the vendors' libraries are left alone.
[[gnu::noinline]] void* lookUp(void* library, const Entry& entry)
{
    void* first = realDlsym()(library, "clGetPlatformIDs");
    bool isChosen = false;
    if (first != nullptr && !isOurs(first) && std::strstr(moduleAt(first).dli_fname, "libOpenCL") != nullptr) {
        void* expected = nullptr;
        isChosen = chosenLoader.compare_exchange_strong(expected, first) || expected == first;
        if (isChosen) {
            dlopen(moduleAt(first).dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
        }
    }
    void* found = realDlsym()(library, entry.name);
    if (found != nullptr && isOurs(found) && chosenLoader == nullptr) {
        // A program that asks whether OpenCL is linked in must not take this library for it.
        void* next = realDlsym()(RTLD_NEXT, entry.name);
        return next != nullptr ? found : nullptr;
    }
    return found != nullptr && isChosen ? reinterpret_cast<void*>(entry.standIn) : found;
}

[[gnu::noinline]] const Entry* entryNamed(const char* name)
{
    if (name[0] == 'c' && name[1] == 'l') {
        for (const Entry& entry : entries) {
            if (std::strcmp(entry.name, name) == 0) {
                return &entry;
            }
        }
    }
    return nullptr;
}

} // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" [[gnu::visibility("default")]] void* dlsym(void* library, const char* name) noexcept
{
    if (const Entry* entry = library != RTLD_NEXT ? entryNamed(name) : nullptr) {
        return lookUp(library, *entry);
    }
    return realDlsym()(library, name);
}
