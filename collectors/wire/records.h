// The records that collectors write into their spools.
#pragma once

#include "collectors/wire/checksum.h"

#include <array>
#include <cstdint>

namespace warpline::wire {

/// Names a definition by a hash of its content, so that threads and processes agree without talking. 0 is "none".
using Id = std::uint64_t;

/// Counts a spool's buffers from 1. 0 is "none".
using BufferId = std::uint32_t;

enum class Type : std::uint8_t {
    Definition = 1,
    Announcement,
    SpanBegin,
    SpanEnd,
    Allocation,
    Release,
    Launch,
    Transfer,
    Operation,
    CopyNote,
    FailedLaunch,
    MessageEnd,
    Collective,
    CallFields,
    Construct,
    StackSample,
    CountedLaunch,
    UncountedKernel,
    MeasuredLaunch,
};

/// Every record is a fixed-size struct that starts with this, then `tailBytes` of data, then padding to 8 bytes.
struct Header {
    Type type;
    std::array<std::uint8_t, 3> checksum;
    std::uint32_t tailBytes;
};
static_assert(sizeof(Header) == 8);

/// Of a whole record, but for these bytes themselves. `seed` is its chunk's, plus its place there.
inline std::array<std::uint8_t, 3> checksumOfRecord(std::span<const std::byte> record, std::uint64_t seed)
{
    std::uint64_t header = 0;
    std::memcpy(&header, record.data(), sizeof(header));
    const std::uint64_t sum = checksumOf(record.subspan(sizeof(header)), seed ^ (header & ~std::uint64_t{0xffffff00}));
    return {static_cast<std::uint8_t>(sum), static_cast<std::uint8_t>(sum >> 8U),
            static_cast<std::uint8_t>(sum >> 16U)};
}

inline constexpr std::uint32_t maxTailBytes = 32768;

/// One piece of a text, a property list (key, NUL, value, NUL, …) or a call stack (an array of Frame).
struct Definition {
    static constexpr Type type = Type::Definition;
    Header header;
    Id id;
    std::uint64_t offset;
};
static_assert(sizeof(Definition) == 24);

/// Native code has a module and an address as linked. A script has its file, line and function.
struct Frame {
    Id moduleOrFile;
    std::uint64_t addressOrLine;
    Id scriptFunction;
};
static_assert(sizeof(Frame) == 24);

/// In place of a script's function: the frame is a level of the program's design, and `moduleOrFile` is its type, name
/// and detail, with NULs between them. These come last, the innermost first.
inline constexpr Id scopeMark = 2;
inline constexpr const char* backwardScope = "Backward";
inline constexpr const char* elementScope = "Element";

/// In place of a script's function, in a stack's last frame: the frames before it run inside a directive, and
/// `moduleOrFile` is the stack that leads to the directive, perhaps on another thread.
inline constexpr Id continuationMark = 4;

/// Likewise in a stack's first frame: `moduleOrFile` and `addressOrLine` are a directive's file and line, as a runtime
/// gave them. With the line 0, the "file" is a kind of directive, which the recorder looks for near the next frame.
inline constexpr Id directiveMark = 6;

/// Likewise: the module and address are those of the function that a compiler made of a directive's body.
inline constexpr Id bodyMark = 8;

enum class Topic : std::uint8_t { Device, Context, Stream, Program, Warning };

/// Puts a definition in the recording even if no event comes to refer to it.
struct Announcement {
    static constexpr Type type = Type::Announcement;
    Header header;
    Id id;
    Topic topic;
};
static_assert(sizeof(Announcement) == 24);

enum class SpanKind : std::uint8_t { Call, ThreadRange, ProcessRange, Mark, RuntimeCall };
enum class CallCategory : std::uint8_t { Other, Launch, Transfer, Memory, Wait, Build, Mpi, Runtime };

/// Written on entry, so that a call that never returns is seen, and device work never precedes its call.
struct SpanBegin {
    static constexpr Type type = Type::SpanBegin;
    Header header;
    std::int64_t timeNs;
    std::uint64_t key; ///< Pairs it with its SpanEnd and with the device work that it caused.
    Id name;
    Id stack;
    SpanKind kind;
    CallCategory category;
    std::uint16_t depth;
};
static_assert(sizeof(SpanBegin) == 48);

struct SpanEnd {
    static constexpr Type type = Type::SpanEnd;
    Header header;
    std::int64_t timeNs;
    std::uint64_t key;
    std::int32_t status;
};
static_assert(sizeof(SpanEnd) == 32);

enum class Memory : std::uint8_t { Unknown, Pageable, Pinned, Device, Image, Managed, Svm, SubBuffer };

struct Allocation {
    static constexpr Type type = Type::Allocation;
    Header header;
    std::int64_t timeNs;
    std::uint64_t bytes;
    Id device;
    Id callName;
    Id stack;
    BufferId buffer;
    BufferId parent;
    Memory memory;
};
static_assert(sizeof(Allocation) == 64);

struct Release {
    static constexpr Type type = Type::Release;
    Header header;
    std::int64_t timeNs;
    BufferId buffer;
};
static_assert(sizeof(Release) == 24);

/// What all device work has. Times are on the host's clock, and 0 where they are unknown.
struct Work {
    Id stream;
    Id name;
    std::uint64_t callKey;
    std::int64_t queuedNs;
    std::int64_t submittedNs;
    std::int64_t startNs;
    std::int64_t endNs;
};
static_assert(sizeof(Work) == 56);

/// Sizes are 0, and the other figures -1, where they are unknown.
struct LaunchShape {
    std::array<std::uint64_t, 3> items;
    std::array<std::uint32_t, 3> block;
    std::int32_t registers;
    std::int32_t sharedBytes;
    std::int32_t privateBytes;
};
static_assert(sizeof(LaunchShape) == 48);

struct LaunchArgument {
    BufferId buffer;
    std::uint16_t position;
    std::uint16_t readOnly;
};
static_assert(sizeof(LaunchArgument) == 8);

/// Its tail is an array of LaunchArgument.
struct Launch {
    static constexpr Type type = Type::Launch;
    Header header;
    Work work;
    LaunchShape shape;
    std::uint64_t graphNode;
};
static_assert(sizeof(Launch) == 120);

/// A launch in which an instrumented twin ran in the kernel's place. Its tail is that of a Launch.
struct CountedLaunch {
    static constexpr Type type = Type::CountedLaunch;
    Header header;
    Work work;
    LaunchShape shape;
    Id lines;  ///< An array of LineCounts.
    Id source; ///< The file that has the kernel, as LineCounts names it.
    Id remark; ///< Why some counters are unknown.
    std::int64_t warpWidth;
};
static_assert(sizeof(CountedLaunch) == 144);

/// A kernel that was to be counted, and ran as it is.
struct UncountedKernel {
    static constexpr Type type = Type::UncountedKernel;
    Header header;
    Id kernel;
    Id reason;
};
static_assert(sizeof(UncountedKernel) == 24);

enum class Direction : std::uint8_t { Unknown, HostToDevice, DeviceToHost, DeviceToDevice, HostToHost, Peer };

struct Movement {
    std::uint64_t bytes;
    Id toDevice;
    BufferId source;
    BufferId target;
    Direction direction;
    Memory hostMemory;
};
static_assert(sizeof(Movement) == 32);

struct Transfer {
    static constexpr Type type = Type::Transfer;
    Header header;
    Work work;
    Movement movement;
};
static_assert(sizeof(Transfer) == 96);

enum class OperationKind : std::uint8_t { Other, Fill, Map, Unmap, Synchronisation, MoveToDevice, MoveToHost };

/// Device work that is neither a kernel nor a copy.
struct Operation {
    static constexpr Type type = Type::Operation;
    Header header;
    Work work;
    std::uint64_t bytes;
    BufferId buffer;
    OperationKind kind;
};
static_assert(sizeof(Operation) == 80);

/// A copy's data, beside what last crossed between the host and the same bytes of the device, in either direction.
/// For a first upload there, beside the last first upload from the same address.
enum class Content : std::uint8_t { Unknown, Changed, ChangedBetweenSamples, LooksSame, Same };

struct CopyNote {
    static constexpr Type type = Type::CopyNote;
    Header header;
    std::uint64_t callKey;
    std::uint64_t hostAddress;
    std::uint64_t offset; ///< In the device's buffer.
    std::int64_t spentNs; ///< By the collector after the call, and so not by the program.
    Content content;
};
static_assert(sizeof(CopyNote) == 48);

/// A launch that the driver refused, or that asks for more shared memory than there is. Its call has the status.
struct FailedLaunch {
    static constexpr Type type = Type::FailedLaunch;
    Header header;
    std::uint64_t callKey;
    Id kernel;
    Id device;
    LaunchShape shape;
};
static_assert(sizeof(FailedLaunch) == 80);

/// The sending of a message, or its receipt. Ranks are those of MPI_COMM_WORLD.
struct MessageEnd {
    static constexpr Type type = Type::MessageEnd;
    Header header;
    std::uint64_t key;      ///< Both ranks arrive at the same without talking.
    std::uint64_t callKey;  ///< Of the call that sends, or that completes the receipt.
    std::uint64_t probeKey; ///< Of the call that found the message before it was received, if one did.
    Id communicator;        ///< Its name.
    std::int64_t timeNs;
    std::int64_t postedNs; ///< When the receiver asked for it.
    std::int64_t bytes;
    std::int32_t fromRank;
    std::int32_t toRank;
    std::int32_t tag;
    std::uint8_t isReceipt;
    std::uint8_t blocks; ///< The sending call may wait for the receiver.
};
static_assert(sizeof(MessageEnd) == 80);

enum class Pattern : std::uint8_t { AllToAll, FromRoot, ToRoot, Other };

/// One rank's part in a collective operation, written when that is complete.
struct Collective {
    static constexpr Type type = Type::Collective;
    Header header;
    std::uint64_t key;
    std::uint64_t callKey; ///< Of the call that completes it.
    Id name;
    Id communicator;
    std::int64_t timeNs;
    std::int64_t postedNs;
    std::int64_t bytes; ///< That this rank puts in. -1 where they are unknown.
    Pattern pattern;
    std::uint8_t isRoot;
};
static_assert(sizeof(Collective) == 72);

inline constexpr char integerField = 'i';
inline constexpr char realField = 'r';
inline constexpr char textField = 't';

/// Its tail is a property list, in which each value starts with one of the three letters above.
struct CallFields {
    static constexpr Type type = Type::CallFields;
    Header header;
    std::uint64_t callKey;
};
static_assert(sizeof(CallFields) == 16);

/// A thread's rows of constructs: from 0 in a team that another leads, from here in its own or in none, and from
/// `firstRuntimeRow` for what runtimes report. The rows that lead give the number of a team's visits.
inline constexpr std::uint16_t firstLeadingRow = 32;
inline constexpr std::uint16_t firstRuntimeRow = 64;

/// One thread's visit to a directive, written when it has ended, perhaps by the thread that leads the team.
struct Construct {
    static constexpr Type type = Type::Construct;
    Header header;
    std::int64_t timeNs;
    std::int64_t endNs;
    std::int64_t waitNs;
    Id name;
    Id stack;
    std::int32_t tid;
    std::uint16_t depth;
    std::uint8_t endsRegion; ///< The barrier at a parallel region's end.
};
static_assert(sizeof(Construct) == 56);

/// By their numbers in x86-64's DWARF, so 7 is the stack pointer and 16 the instruction pointer.
using Registers = std::array<std::uint64_t, 17>;

/// A tick of the sampling timer. Its tail is the stack, from the stack pointer up.
struct StackSample {
    static constexpr Type type = Type::StackSample;
    Header header;
    std::int64_t timeNs;
    std::int64_t cpuNs;
    Id mappings; ///< The executable ones, as lines of /proc/self/maps.
    Registers registers;
};
static_assert(sizeof(StackSample) == 168);

constexpr std::uint32_t padded(std::uint32_t bytes)
{
    return (bytes + 7U) & ~7U;
}

} // namespace warpline::wire
