// One quick pass over a module's code: where its functions are, and who calls and jumps to whom.
#pragma once

#include "model/binary/function.h"

#include <set>

namespace warpline {

struct FunctionOutline {
    std::vector<CodePart> parts; ///< Without their instructions.
    std::string symbol;
    std::string obstacle;
    bool forksTeams = false;
};

class Survey {
public:
    explicit Survey(const ElfFile& file);
    Survey(const Survey&) = delete;
    Survey& operator=(const Survey&) = delete;

    /// By the address of their entries.
    [[nodiscard]] const std::vector<FunctionOutline>& outlines() const { return outlines_; }
    [[nodiscard]] std::optional<std::size_t> outlineAt(Address address) const;

    /// The linker's name for what a call or jump reaches, also through the PLT or the GOT. Empty where it is unknown.
    [[nodiscard]] std::string_view calleeOf(const Instruction& instruction) const;
    [[nodiscard]] bool neverReturns(const Instruction& call) const;

    /// The next address that any code refers to, which is where a table that starts here must end.
    [[nodiscard]] Address nextReferenceAfter(Address address) const;

private:
    struct Fragment {
        CodePart part;
        std::string symbol;
        std::string obstacle;
        std::vector<Address> jumps; ///< That leave it, landing pads included.
        std::size_t owner = 0;      ///< The fragment with the entry of its function, and later that function's outline.
        bool isCalled = false;
        bool mayReturn = false;
        bool forksTeams = false;
        bool passesCaller = false; ///< It jumps to a function that looks at its return address.
    };

    void findFragments();
    void scan(Fragment& fragment);
    void noteCallee(Fragment& fragment, const Instruction& instruction);
    void joinFragments();
    void findObstacles();
    [[nodiscard]] bool hasRoomForJump(std::size_t index) const;
    [[nodiscard]] std::optional<std::size_t> fragmentAt(Address address) const;

    const ElfFile& file_;
    std::vector<FrameEntry> frames_;
    std::vector<Fragment> fragments_;
    std::vector<FunctionOutline> outlines_;
    std::vector<Address> references_;
    std::vector<std::pair<Address, Address>> calls_; ///< From and to.
    mutable std::unordered_map<Address, std::string_view> stubs_;
};

/// The register in which an OpenMP runtime's function takes a parallel region's or a task's body, if it is one such.
std::optional<Register> bodyRegisterOf(std::string_view callee);

Function buildFunction(const ElfFile& file, const Survey& survey, const FunctionOutline& outline);

/// Fills in the jump tables and the indirect targets, once the instructions are there.
void findJumpTables(Function& function, const ElfFile& file, const Survey& survey);

} // namespace warpline
