// Reads the calling thread's CPython frames, so that a launch from a script is linked to the script's line.
#pragma once

#include <cstdint>
#include <cstring>
#include <dlfcn.h>
#include <span>
#include <string>
#include <vector>

namespace warpline::collect {

/// A PyObject.
using PythonObject = const char*;

struct ScriptFrame {
    std::string file;
    std::string function;
    int line;
};

/// False also in a version whose layout is not known.
bool runsPython();

/// Of the frames' positions. 0 where there are none.
std::uint64_t hashPythonFrames();

/// Innermost first.
std::vector<ScriptFrame> pythonFrames();

/// Fills `found` with the `self` of each method's frame that `isWanted`, innermost first, and returns the filled part.
std::span<PythonObject> findSelves(bool (*isWanted)(PythonObject), std::span<PythonObject> found);

/// Of a str. It needs no GIL.
std::string textOf(PythonObject string);

template <typename Value = const char*>
Value fieldAt(const char* object, int offset)
{
    Value value{};
    std::memcpy(static_cast<void*>(&value), object + offset,
                sizeof(Value)); // NOLINT(bugprone-sizeof-expression): it may be a pointer
    return value;
}

inline PythonObject typeOf(PythonObject object)
{
    return fieldAt(object, 8);
}

template <typename Pointer>
bool findSymbol(Pointer& pointer, const char* name, void* library = RTLD_DEFAULT)
{
    pointer = reinterpret_cast<Pointer>(dlsym(library, name));
    return pointer != nullptr;
}

} // namespace warpline::collect
