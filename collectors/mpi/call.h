// One call of an MPI function, from the stand-in's point of view.
#pragma once

#include "collectors/mpi/communicators.h"
#include "collectors/runtime/call_stack.h"
#include "collectors/runtime/definitions.h"
#include "collectors/runtime/span.h"
#include <algorithm>

namespace warpline::collect::mpi {

/// How the bytes that a rank puts into a collective follow from its count.
enum class Volume : std::uint8_t { Unknown, None, Count, CountEach, Counts };

/// Positions among the arguments, and -1 for what a function does not have.
struct Shape {
    std::int8_t communicator = -1;
    std::int8_t count = -1;
    std::int8_t type = -1;
    std::int8_t root = -1;
    Volume volume = Volume::Unknown;
    wire::Pattern pattern = wire::Pattern::Other;
    std::int8_t countInPlace = -1; ///< Its type follows it.
};

class Call;

struct Function {
    const char* name;
    const char* profilingName;
    Literal label;
    void (*handle)(Call&);
    Shape shape;
    bool hasLargeCounts;
};

/// The thread's latest polls, which found nothing.
struct Spin {
    std::int64_t fromNs = 0;
    std::int64_t toNs = 0;
    std::int64_t allowanceNs = 0;

    /// The pauses must be short on average. One may be longer, since the system interrupts any thread.
    void add(std::int64_t startNs, std::int64_t endNs)
    {
        constexpr std::int64_t meanPauseNs = 2000;
        constexpr std::int64_t longestPauseNs = 10'000'000;
        allowanceNs -= startNs - toNs;
        fromNs = allowanceNs >= 0 ? fromNs : startNs;
        allowanceNs = std::clamp<std::int64_t>(allowanceNs, 0, longestPauseNs) + meanPauseNs;
        toNs = endNs;
    }
};
inline thread_local Spin spin;

class Call {
public:
    Call(const Abi& family, const Function& called, RealLibrary& library, std::size_t slot, Words& arguments)
        : abi(family), function(called), words(arguments), library_(library), slot_(slot)
    {}

    const Abi& abi;
    const Function& function;
    Words& words;

    /// Makes the real call, and records it. True when it has taken effect.
    bool run()
    {
        spin = {};
        if (capturing()) {
            span_ = beginSpan(spanBegin());
        }
        startNs = span_.key != 0 ? span_.startNs : wire::nowNs();
        pass();
        endSpan(span_, endNs, result);
        return abi.tookEffect(result);
    }

    /// For a poll, which is recorded only if `found()`: a program may make millions a second. Polls with next to
    /// nothing between them are one wait, and so one call.
    template <typename Found>
    bool poll(const Found& found)
    {
        startNs = wire::nowNs();
        pass();
        const bool hasFound = abi.tookEffect(result) && found();
        spin.add(startNs, endNs);
        startNs = control().allCalls == 0 ? spin.fromNs : startNs;
        spin = hasFound ? Spin() : spin;
        if ((hasFound || control().allCalls != 0) && capturing()) {
            wire::SpanBegin begin = spanBegin();
            begin.timeNs = startNs;
            begin.key = span_.key = nextSpanKey();
            write(begin);
            endSpan(span_, endNs, result);
        }
        return hasFound;
    }

    void pass()
    {
        wasMade = true;
        result = static_cast<int>(library_.call(slot_, slot_ % 2 == 0 ? function.name : function.profilingName, words));
        endNs = wire::nowNs();
    }

    [[nodiscard]] std::uint64_t key() const { return span_.key; } ///< 0 when it is not recorded.
    [[nodiscard]] int integer(std::size_t position) const { return static_cast<int>(words[position]); }
    [[nodiscard]] int output(std::size_t position, std::size_t index = 0) const
    {
        return pointerIn<int>(words[position])[index];
    }
    [[nodiscard]] std::int64_t count(std::size_t position) const
    {
        return function.hasLargeCounts ? static_cast<std::int64_t>(words[position]) : integer(position);
    }
    [[nodiscard]] std::shared_ptr<Communicator> communicator(std::size_t position) const
    {
        return communicatorOf(abi, words[position]);
    }

    /// The collector needs statuses that the program does not.
    void keepStatuses(std::size_t position, std::size_t statuses = 1)
    {
        if (abi.isIgnored(words[position])) {
            many_.resize(statuses > 1 ? statuses : 0);
            words[position] = reinterpret_cast<Word>(statuses > 1 ? many_.data() : &one_);
        }
    }

    int result = 0;
    bool wasMade = false;
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;

private:
    [[nodiscard]] wire::SpanBegin spanBegin() const
    {
        return {.name = function.label.id(),
                .stack = captureStack(),
                .kind = wire::SpanKind::RuntimeCall,
                .category = wire::CallCategory::Mpi};
    }

    RealLibrary& library_;
    std::size_t slot_;
    OpenSpan span_;
    StatusRoom one_{};
    std::vector<StatusRoom> many_;
};

// What the stand-ins do. Each makes the real call exactly once.
void send(Call& call);
void bufferedSend(Call& call);
void prepareSend(Call& call);
void receive(Call& call);
void postReceive(Call& call);
void prepareReceive(Call& call);
void sendAndReceive(Call& call);
void sendAndReplace(Call& call);
void probe(Call& call);
void pollProbe(Call& call);
void matchProbe(Call& call);
void pollMatchProbe(Call& call);
void receiveMatched(Call& call);
void postReceiveMatched(Call& call);
void start(Call& call);
void startAll(Call& call);

void wait(Call& call);
void waitAll(Call& call);
void waitAny(Call& call);
void waitSome(Call& call);
void test(Call& call);
void testAll(Call& call);
void testAny(Call& call);
void testSome(Call& call);
void freeRequest(Call& call);

void collective(Call& call);
void postCollective(Call& call);
void initialise(Call& call);
void finalise(Call& call);
void makeCommunicator(Call& call);
void duplicateLater(Call& call);
void nameCommunicator(Call& call);
void freeCommunicator(Call& call);
void timeOnly(Call& call);

} // namespace warpline::collect::mpi
