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
    int frameLocals;
    int codeArgumentCount;
    int codeLocalNames;
};

constexpr std::array layouts{
    Layout{"3.9.", 24, -1, 24, 32, 104, 1, -1, 104, 112, 48, 360, 16, 72},
    Layout{"3.10.", 24, -1, 24, 32, 96, 2, -1, 104, 112, 48, 352, 16, 72},
    Layout{"3.11.", 56, 8, 48, 32, 56, 0, 184, 112, 120, 48, 72, 56, 96},
    Layout{"3.12.", 56, 0, 8, 0, 56, 0, 192, 112, 120, 40, 72, 52, 96},
    Layout{"3.13.", 72, -1, 8, 0, 56, 0, 200, 112, 120, 40, 72, 52, 96},
    Layout{"3.14.", 72, -1, 8, 0, 56, 0, 208, 112, 120, 40, 80, 52, 96},
};
constexpr int cellContent = 16;
constexpr int maxFrames = 256;

using Address = const char*;

/// Newer versions keep flags in the low bits of a frame's references.
Address referenceAt(Address frame, int offset)
{
    return reinterpret_cast<Address>(fieldAt<std::uintptr_t>(frame, offset) & ~std::uintptr_t{3});
}

struct Interpreter {
    Interpreter()
    {
        const char* (*getVersion)() = nullptr;
        if (sizeof(void*) == 8 && findSymbol(getVersion, "Py_GetVersion") && findSymbol(codeType, "PyCode_Type") &&
            findSymbol(threadState, "PyGILState_GetThisThreadState") && findSymbol(lineAt, "PyCode_Addr2Line") &&
            findSymbol(isInitialised, "Py_IsInitialized") && findSymbol(cellType, "PyCell_Type") &&
            findSymbol(tupleItem, "PyTuple_GetItem")) {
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
    Address cellType = nullptr;
    Address (*tupleItem)(Address, std::ptrdiff_t) = nullptr;
    Address (*threadState)() = nullptr;
    int (*lineAt)(Address, int) = nullptr;
    int (*isInitialised)() = nullptr;
};

const Interpreter& interpreter()
{
    static const Interpreter instance;
    return instance;
}

/// Calls `visit(frame, code, byteOffsetOfInstruction)` for each frame, until it returns false.
template <typename Visit>
void walk(const Visit& visit)
{
    const Interpreter& python = interpreter();
    const Address thread = python.layout != nullptr && python.isInitialised() != 0 ? python.threadState() : nullptr;
    if (thread == nullptr) {
        return;
    }
    const Layout& layout = *python.layout;
    Address frame = fieldAt(thread, layout.threadFrame);
    if (frame != nullptr && layout.innerFrame >= 0) {
        frame = fieldAt(frame, layout.innerFrame);
    }
    for (int count = 0; frame != nullptr && count < maxFrames; frame = fieldAt(frame, layout.framePrevious), ++count) {
        const Address code = referenceAt(frame, layout.frameCode);
        if (code == nullptr || typeOf(code) != python.codeType) {
            continue;
        }
        const int instruction =
            layout.instructionScale != 0
                ? fieldAt<int>(frame, layout.frameInstruction) * layout.instructionScale
                : static_cast<int>(fieldAt(frame, layout.frameInstruction) - (code + layout.codeInstructions));
        if (!visit(frame, code, instruction)) {
            return;
        }
    }
}

} // namespace

bool runsPython()
{
    return interpreter().layout != nullptr;
}

std::string textOf(Address string)
{
    const int asciiText = interpreter().layout->asciiText;
    const auto length = fieldAt<std::size_t>(string, 16);
    const auto state = fieldAt<std::uint32_t>(string, 32);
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

std::uint64_t hashPythonFrames()
{
    std::uint64_t hash = 0;
    walk([&hash](Address /*frame*/, Address code, int instruction) {
        // A freed code object's address is soon reused; its file's and name's addresses tell the two apart.
        const Layout& layout = *interpreter().layout;
        hash = mix(hash, reinterpret_cast<std::uintptr_t>(code) + (static_cast<std::uint64_t>(instruction) << 44U));
        hash = mix(hash, fieldAt<std::uint64_t>(code, layout.codeFile) +
                             (fieldAt<std::uint64_t>(code, layout.codeName) << 20U));
        return true;
    });
    return hash;
}

std::vector<ScriptFrame> pythonFrames()
{
    std::vector<ScriptFrame> frames;
    walk([&frames](Address /*frame*/, Address code, int instruction) {
        const Interpreter& python = interpreter();
        frames.push_back({textOf(fieldAt(code, python.layout->codeFile)),
                          textOf(fieldAt(code, python.layout->codeName)),
                          std::max(python.lineAt(code, instruction), 0)});
        return true;
    });
    return frames;
}

std::span<PythonObject> findSelves(bool (*isWanted)(PythonObject), std::span<PythonObject> found)
{
    std::size_t count = 0;
    walk([&](Address frame, Address code, int /*instruction*/) {
        const Interpreter& python = interpreter();
        const bool hasArguments = fieldAt<int>(code, python.layout->codeArgumentCount) > 0;
        Address first = hasArguments ? referenceAt(frame, python.layout->frameLocals) : nullptr;
        first = first != nullptr && typeOf(first) == python.cellType ? fieldAt(first, cellContent) : first;
        if (first != nullptr && isWanted(first) &&
            textOf(python.tupleItem(fieldAt(code, python.layout->codeLocalNames), 0)) == "self") {
            found[count++] = first;
        }
        return count < found.size();
    });
    return found.first(count);
}

} // namespace warpline::collect
