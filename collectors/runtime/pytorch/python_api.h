// The few functions of CPython's stable interface that naming modules needs, and a safe way to get the GIL.
#pragma once

#include "collectors/runtime/python_frames.h"

#include <functional>

namespace warpline::collect::pytorch {

struct PythonApi {
    // These only read.
    std::ptrdiff_t (*tupleSize)(PythonObject);
    PythonObject (*tupleItem)(PythonObject, std::ptrdiff_t);
    int (*holdsGil)();
    int (*takeGil)();

    // These need the GIL.
    void (*releaseGil)(int);
    PythonObject (*dictOf)(PythonObject, void*);
    PythonObject (*dictItem)(PythonObject, const char*);
    int (*dictNext)(PythonObject, std::ptrdiff_t*, PythonObject*, PythonObject*);
    PythonObject (*weakReference)(PythonObject, PythonObject);
    void (*release)(PythonObject);
    void (*fetchError)(PythonObject*, PythonObject*, PythonObject*);
    void (*restoreError)(PythonObject, PythonObject, PythonObject);
};

/// Null outside Python.
const PythonApi* python();

std::string_view classOf(PythonObject object);
bool derivesFrom(PythonObject object, std::string_view className);

/// A launch may hold a lock that the GIL's owner waits for. So another thread asks for the GIL and does the work while
/// this one waits, and after a while it is given up. No Python code may run in `work`.
void withGil(const std::function<void()>& work);

} // namespace warpline::collect::pytorch
