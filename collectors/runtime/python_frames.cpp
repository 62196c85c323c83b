#include "collectors/runtime/python_frames.h"

#include "collectors/runtime/definitions.h"
#include "collectors/runtime/utf8.h"

#include <cstring>
#include <dlfcn.h>

// CPython's API for frames needs the GIL, which libraries release before they launch. A thread's own frames cannot
// change while it is inside a call, so they are read in place.

namespace warpline::collect {
namespace {

/// Byte offsets in the structs of one 64-bit CPython version; -1 where it has no such field.
struct Layout {
    std::string_view version;
    int threadFrame;
    int innerFrame; ///< Where the thread points to a _PyCFrame and not to the frame itself.
    int framePrevious;
    int frameCode;
    int frameInstruction;
    int instructionScale; ///< Where the frame holds an index and not a pointer: its bytes a step.
    int codeInstructions;
    int codeFile;
    int codeName;
    int asciiText;
};

constexpr std::array layouts{
    Layout{"3.9.", 24, -1, 24, 32, 104, 1, -1, 104, 112, 48}, Layout{"3.10.", 24, -1, 24, 32, 96, 2, -1, 104, 112, 48},
    Layout{"3.11.", 56, 8, 48, 32, 56, 0, 184, 112, 120, 48}, Layout{"3.12.", 56, 0, 8, 0, 56, 0, 192, 112, 120, 40},
    Layout{"3.13.", 72, -1, 8, 0, 56, 0, 200, 112, 120, 40},  Layout{"3.14.", 72, -1, 8, 0, 56, 0, 208, 112, 120, 40},
};
constexpr int objectType = 8;
constexpr int maxFrames = 256;

using Address = const char*;

template <typename Value = Address>
Value load(Address object, int offset)
{
    Value value{};
    std::memcpy(static_cast<void*>(&value), object + offset, sizeof(Value));
    return value;
}

template <typename Pointer>
bool find(Pointer& pointer, const char* name)
{
    pointer = reinterpret_cast<Pointer>(dlsym(RTLD_DEFAULT, name));
    return pointer != nullptr;
}

struct Interpreter {
    Interpreter()
    {
        const char* (*getVersion)() = nullptr;
        if (sizeof(void*) == 8 && find(getVersion, "Py_GetVersion") && find(codeType, "PyCode_Type") &&
            find(threadState, "PyGILState_GetThisThreadState") && find(lineAt, "PyCode_Addr2Line") &&
            find(isInitialised, "Py_IsInitialized")) {
            const std::string_view version = getVersion();
            for (const Layout& known : layouts) {
                if (version.starts_with(known.version) && version.find("free-threading") == std::string_view::npos) {
                    layout = &known;
                }
            }
        }
        dlerror();
    }

    const Layout* layout = nullptr;
    Address codeType = nullptr;
    Address (*threadState)() = nullptr;
    int (*lineAt)(Address, int) = nullptr;
    int (*isInitialised)() = nullptr;
};

const Interpreter& interpreter()
{
    static const Interpreter instance;
    return instance;
}

/// Calls `visit(code, byteOffsetOfInstruction)` for each frame.
template <typename Visit>
void walk(const Visit& visit)
{
    const Interpreter& python = interpreter();
    const Address thread = python.layout != nullptr && python.isInitialised() != 0 ? python.threadState() : nullptr;
    if (thread == nullptr) {
        return;
    }
    const Layout& layout = *python.layout;
    Address frame = load(thread, layout.threadFrame);
    if (frame != nullptr && layout.innerFrame >= 0) {
        frame = load(frame, layout.innerFrame);
    }
    for (int count = 0; frame != nullptr && count < maxFrames; frame = load(frame, layout.framePrevious), ++count) {
        const auto untagged = load<std::uintptr_t>(frame, layout.frameCode) & ~std::uintptr_t{3};
        const auto* code = reinterpret_cast<Address>(untagged);
        if (code == nullptr || load(code, objectType) != python.codeType) {
            continue;
        }
        visit(code, layout.instructionScale != 0
                        ? load<int>(frame, layout.frameInstruction) * layout.instructionScale
                        : static_cast<int>(load(frame, layout.frameInstruction) - (code + layout.codeInstructions)));
    }
}

std::string textOf(Address string)
{
    const int asciiText = interpreter().layout->asciiText;
    const auto length = load<std::size_t>(string, 16);
    const auto state = load<std::uint32_t>(string, 32);
    const std::size_t width = (state >> 2U) & 7U;
    const bool compact = (state & 0x20U) != 0;
    const bool ascii = (state & 0x40U) != 0;
    if (!compact) {
        return "?";
    }
    if (ascii) {
        return {string + asciiText, length};
    }
    const Address points = string + (asciiText == 48 ? 72 : 56);
    std::string text;
    for (std::size_t index = 0; index < length; ++index) {
        std::uint32_t point = 0;
        std::memcpy(&point, points + (index * width), width);
        appendUtf8(text, point);
    }
    return text;
}

} // namespace

std::uint64_t hashPythonFrames(std::uint64_t hash)
{
    walk([&hash](Address code, int instruction) {
        // A freed code object's address is soon reused; its file's and name's addresses tell the two apart.
        const Layout& layout = *interpreter().layout;
        hash = mix(hash, reinterpret_cast<std::uintptr_t>(code) + (static_cast<std::uint64_t>(instruction) << 44U));
        hash =
            mix(hash, load<std::uint64_t>(code, layout.codeFile) + (load<std::uint64_t>(code, layout.codeName) << 20U));
    });
    return hash;
}

void appendPythonFrames(std::vector<wire::Frame>& frames)
{
    walk([&frames](Address code, int instruction) {
        const Interpreter& python = interpreter();
        frames.push_back({.moduleOrFile = intern(textOf(load(code, python.layout->codeFile))),
                          .addressOrLine = static_cast<std::uint64_t>(std::max(python.lineAt(code, instruction), 0)),
                          .scriptFunction = intern(textOf(load(code, python.layout->codeName)))});
    });
}

} // namespace warpline::collect
