#include "collectors/runtime/interposed.h"

#include "collectors/runtime/keep_errno.h"

#include <cstdio>
#include <dlfcn.h>
#include <link.h>
#include <tuple>
#include <unistd.h>

namespace warpline::collect {
namespace {

constexpr unsigned pageBits = 12;

struct Cached {
    const Interposed* owner;
    std::uintptr_t page;
    RealLibrary* library;
};

thread_local std::array<Cached, 64> cache;
thread_local Cached latest;

const link_map* moduleOf(const void* code)
{
    Dl_info info{};
    link_map* module = nullptr;
    return code != nullptr && dladdr1(code, &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) != 0 ? module
                                                                                                            : nullptr;
}

const link_map* ownModule()
{
    return moduleOf(reinterpret_cast<void*>(&moduleOf));
}

bool wasLoadedBefore(const link_map* earlier, const link_map* later)
{
    while (later != nullptr && later != earlier) {
        later = later->l_prev;
    }
    return later != nullptr;
}

/// Among the module and what it depends on.
const link_map* providerFor(const link_map* module, const char* probe)
{
    void* handle =
        module != nullptr && *module->l_name != '\0' ? dlopen(module->l_name, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    if (handle == nullptr) {
        return nullptr;
    }
    const link_map* provider = moduleOf(dlsym(handle, probe));
    dlclose(handle);
    return provider;
}

const link_map* anyProvider(const char* probe)
{
    const link_map* provider = nullptr;
    for (const link_map* module = ownModule()->l_next; module != nullptr && provider == nullptr;
         module = module->l_next) {
        provider = providerFor(module, probe);
    }
    return provider;
}

} // namespace

void* RealLibrary::symbol(const char* name) const
{
    const KeepErrno keepErrno;
    void* found = dlsym(handle_, name);
    if (found == nullptr) {
        dlerror();
    }
    return found;
}

void* RealLibrary::function(std::size_t slot, const char* name)
{
    void* function = functions_[slot].load(std::memory_order_relaxed);
    if (function == nullptr) {
        function = symbol(name);
        // Such as libomptarget's, which is another library than the one that was probed for.
        function = function != nullptr ? function : RealLibrary(RTLD_NEXT, 0).symbol(name);
        if (const link_map* provider = function == nullptr ? anyProvider(name) : nullptr) {
            function = dlsym(dlopen(provider->l_name, RTLD_LAZY | RTLD_NOLOAD), name);
        }
        if (function == nullptr) {
            dprintf(STDERR_FILENO, "symbol lookup error: undefined symbol: %s\n", name);
            _exit(127);
        }
        functions_[slot].store(function, std::memory_order_relaxed);
    }
    return function;
}

Word RealLibrary::call(std::size_t slot, const char* name, const Words& words)
{
    return std::apply(reinterpret_cast<Word (*)(WARPLINE_WORD_PARAMETERS)>(function(slot, name)), words);
}

void Interposed::lookAtStart()
{
    if (RealLibrary(RTLD_NEXT, 0).symbol(probe_) != nullptr) {
        only_ = remember(RTLD_NEXT);
    }
}

RealLibrary* Interposed::remember(void* handle)
{
    auto* made = new RealLibrary(handle, functions_);
    for (auto& copy : copies_) {
        if (RealLibrary* known = nullptr; copy.compare_exchange_strong(known, made)) {
            break;
        } else if (known->handle() == handle) { // NOLINT(readability-else-after-return): `known` is in scope only here
            delete made;
            return known;
        }
    }
    return made;
}

RealLibrary& Interposed::search(const void* code)
{
    const std::uintptr_t page = reinterpret_cast<std::uintptr_t>(code) >> pageBits;
    Cached& cached = cache[page % cache.size()];
    if (cached.owner != this || cached.page != page) {
        const KeepErrno keepErrno;
        // A module was bound when it was loaded: to a copy that was global by then, or else to its own.
        const link_map* caller = moduleOf(code);
        const link_map* own = providerFor(caller, probe_);
        const link_map* global = moduleOf(dlsym(RTLD_NEXT, probe_));
        const link_map* provider = own == nullptr || (own != caller && wasLoadedBefore(global, caller)) ? global : own;
        const bool isOurs = caller == ownModule();
        cached = {this, page,
                  provider != nullptr && !isOurs ? remember(dlopen(provider->l_name, RTLD_LAZY | RTLD_NOLOAD))
                                                 : nullptr};
        dlerror();
    }
    if (cached.library != nullptr) {
        latest = cached;
    } else if (latest.owner != this) { // The call came by a jump, so its return address says nothing.
        const link_map* provider = anyProvider(probe_);
        latest = {this, 0,
                  remember(provider != nullptr ? dlopen(provider->l_name, RTLD_LAZY | RTLD_NOLOAD) : RTLD_NEXT)};
        dlerror();
    }
    return *latest.library;
}

std::string_view moduleNameOf(const void* code)
{
    const link_map* module = moduleOf(code);
    const std::string_view path = module != nullptr ? module->l_name : "";
    return path.substr(path.rfind('/') + 1);
}

} // namespace warpline::collect
