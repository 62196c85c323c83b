// libclang as a table of functions, filled at run time.
#pragma once

#include "model/clang/installation.h"

#include <clang-c/Index.h>

namespace warpline::clang {

// clang-format off
#define WARPLINE_CLANG_FUNCTIONS(X) \
    X(createIndex) X(parseTranslationUnit2) X(getTranslationUnitCursor) X(visitChildren) \
    X(getCursorExtent) X(getCursorLocation) X(getRangeStart) X(getRangeEnd) \
    X(getFileLocation) X(getFile) X(getCursorSpelling) X(getCString) \
    X(disposeString) X(getCursorType) X(getCursorResultType) X(getCanonicalType) \
    X(getTypeSpelling) X(getAddressSpace) X(getElementType) X(getNumElements) \
    X(getPointeeType) X(isConstQualifiedType) X(Type_getSizeOf) X(Type_getAlignOf) \
    X(Cursor_isBitField) X(getCursorReferenced) X(getCursorDefinition) X(Cursor_Evaluate) \
    X(EvalResult_dispose) X(Cursor_hasVarDeclGlobalStorage) X(getNumDiagnostics) X(getDiagnostic) \
    X(getDiagnosticSeverity) X(getDiagnosticLocation) X(getDiagnosticSpelling) \
    X(EvalResult_getKind) X(EvalResult_getAsLongLong) X(getEnumConstantDeclValue)
// clang-format on

struct ClangLibrary {
#define WARPLINE_DECLARE(name) decltype(&clang_##name) name; // NOLINT(bugprone-macro-parentheses): a declarator
    WARPLINE_CLANG_FUNCTIONS(WARPLINE_DECLARE)
#undef WARPLINE_DECLARE
};

extern ClangLibrary libclang;

void loadLibclang(const ClangInstallation& installation);

/// Disposes of it too.
std::string textOf(CXString text);

} // namespace warpline::clang
