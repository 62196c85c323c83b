// Finds the function that a call would have reached if a preloaded collector had not taken its name.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace warpline::collect {

// The functions that are interposed take only integers and pointers, and at most 14. Each takes one word, and passing
// words that the callee ignores is harmless.
using Word = std::uintptr_t;
using Words = std::array<Word, 14>;
#define WARPLINE_WORD_PARAMETERS                                                                                       \
    Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k, Word l, Word m, Word n
#define WARPLINE_WORDS a, b, c, d, e, f, g, h, i, j, k, l, m, n

template <typename Pointee>
Pointee* pointerIn(Word word)
{
    return reinterpret_cast<Pointee*>(word);
}

/// One copy of a library. A Python process may hold several of libgomp, each private to some of its modules.
class RealLibrary {
public:
    RealLibrary(void* handle, std::size_t functions) : handle_(handle), functions_(functions) {}

    [[nodiscard]] void* handle() const { return handle_; }
    [[nodiscard]] void* symbol(const char* name) const;

    /// `slot` is the caller's number for `name`. A missing function ends the process, as the dynamic linker would.
    void* function(std::size_t slot, const char* name);
    Word call(std::size_t slot, const char* name, const Words& words);

private:
    void* handle_;
    std::vector<std::atomic<void*>> functions_;
};

class Interposed {
public:
    /// `probe` is a function of the library's that is not interposed.
    constexpr Interposed(const char* probe, std::size_t functions) : probe_(probe), functions_(functions) {}

    /// For a constructor. A library that the program starts with serves all its modules.
    void lookAtStart();

    /// The copy to which the module that holds `code` is bound. Where that has none, the latest one used.
    RealLibrary& of(const void* code) { return only_ != nullptr ? *only_ : search(code); }

private:
    RealLibrary& search(const void* code);
    RealLibrary* remember(void* handle);

    const char* probe_;
    std::size_t functions_;
    RealLibrary* only_ = nullptr;
    std::array<std::atomic<RealLibrary*>, 64> copies_{};
};

/// The file name of the module that holds `code`, or nothing.
std::string_view moduleNameOf(const void* code);

} // namespace warpline::collect
