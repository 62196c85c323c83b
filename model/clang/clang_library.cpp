#include "model/clang/clang_library.h"

#include "collectors/wire/twin.h"

#include <dlfcn.h>

namespace warpline::clang {

ClangLibrary libclang;

void loadLibclang(const ClangInstallation& installation)
{
    void* library = dlopen(installation.library.c_str(), RTLD_LAZY | RTLD_LOCAL);
    const auto find = [library](auto& function, const char* name) {
        void* found = library != nullptr ? dlsym(library, name) : nullptr;
        if (found == nullptr) {
            throw wire::NoTwin(std::string("libclang cannot be used: ") + dlerror());
        }
        function = reinterpret_cast<std::remove_reference_t<decltype(function)>>(found);
    };
#define WARPLINE_FIND(name) find(libclang.name, "clang_" #name);
    WARPLINE_CLANG_FUNCTIONS(WARPLINE_FIND)
#undef WARPLINE_FIND
}

std::string textOf(CXString text)
{
    const char* letters = libclang.getCString(text);
    std::string copy = letters != nullptr ? letters : "";
    libclang.disposeString(text);
    return copy;
}

} // namespace warpline::clang
