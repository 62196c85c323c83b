// What the OpenCL collector asks of the recorder's instrumenter, and what it gets: a kernel's twin, and a plan that
// turns the twin's sums into counts on lines.
#pragma once

#include "collectors/wire/counters.h"
#include "collectors/wire/run_socket.h"

#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unistd.h>
#include <vector>

namespace warpline::wire {

/// Why a kernel has to run as it is, as a sentence for the user.
class NoTwin : public std::runtime_error {
    using runtime_error::runtime_error;
};

/// Texts, plain structs and vectors of them, and structs that name their members with `fields`.
class Archive {
public:
    explicit Archive(std::string bytes = {}) : bytes_(std::move(bytes)) {}

    template <typename Value>
    Archive& put(const Value& value)
    {
        if constexpr (std::is_trivially_copyable_v<Value>) {
            bytes_.append(reinterpret_cast<const char*>(&value), sizeof(value));
        } else if constexpr (requires { value.size(); }) {
            put(value.size());
            for (const auto& element : value) {
                put(element);
            }
        } else {
            Value::fields(value, [this](const auto&... members) { (put(members), ...); });
        }
        return *this;
    }

    template <typename Value>
    Value take()
    {
        Value value{};
        if constexpr (std::is_trivially_copyable_v<Value>) {
            if (bytes_.size() - taken_ < sizeof(value)) {
                throw NoTwin("The instrumenter ended without an answer.");
            }
            std::memcpy(&value, bytes_.data() + taken_, sizeof(value));
            taken_ += sizeof(value);
        } else if constexpr (requires { value.size(); }) {
            for (auto count = take<std::size_t>(); count > 0; --count) {
                value.push_back(take<typename Value::value_type>());
            }
        } else {
            Value::fields(value, [this]<typename... Member>(Member&... members) { ((members = take<Member>()), ...); });
        }
        return value;
    }

    /// Each side sends once, and then closes its direction.
    void send(int socket) const
    {
        for (std::string_view rest = bytes_; !rest.empty();) {
            const ssize_t sent = ::send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
            if (sent < 0 && errno != EINTR) {
                break;
            }
            rest.remove_prefix(sent > 0 ? sent : 0);
        }
        shutdown(socket, SHUT_WR);
    }

    static Archive receive(int socket)
    {
        std::string bytes;
        std::string piece(65536, '\0');
        for (ssize_t got = 0; (got = read(socket, piece.data(), piece.size())) != 0 && (got > 0 || errno == EINTR);) {
            bytes.append(piece, 0, got > 0 ? got : 0);
        }
        return Archive(std::move(bytes));
    }

private:
    std::string bytes_;
    std::size_t taken_ = 0;
};

inline constexpr const char* twinSocket = "twin";

/// A request starts with this. An answer starts with the text of a NoTwin, which is empty when it goes on.
enum class TwinStep : std::uint8_t { Expand, Instrument };

struct NamedText {
    std::string name;
    std::string text;

    static void fields(auto& self, const auto& use) { use(self.name, self.text); }
};

struct ExpandRequest {
    std::string source;
    std::string options;
    std::string folder;
    std::vector<NamedText> headers; ///< Of clCompileProgram.
    std::string macros;             ///< What the probes have written so far.

    static void fields(auto& self, const auto& use)
    {
        use(self.source, self.options, self.folder, self.headers, self.macros);
    }
};

inline constexpr const char* probeKernel = "warpline_macros";
inline constexpr std::size_t probeBytes = 1 << 20;

/// A program after preprocessing. With `isProbe`, it is instead a kernel that writes the device's macros as a text.
struct Expansion {
    std::string text;
    std::string options;          ///< Those that are not the preprocessor's.
    std::vector<NamedText> files; ///< The first is the program's own source.
    bool isProbe = false;

    static void fields(auto& self, const auto& use) { use(self.text, self.options, self.files, self.isProbe); }
};

struct TwinDevice {
    std::uint32_t warpWidth;
    std::uint32_t addressBits;
    bool isNvidia;
    bool hasWideAtomics;
    bool runsGroupsSerially; ///< One thread runs a group's work-items in turn, so they can add without atomics.
    bool countsWarps;
};

struct InstrumentRequest {
    std::string kernel;
    std::vector<Expansion> units;
    std::string clock; ///< An expression that reads it, or nothing.
    TwinDevice device;

    static void fields(auto& self, const auto& use) { use(self.kernel, self.units, self.clock, self.device); }
};

/// The twin's four further arguments are the sums, the warps' table, the log of addresses, and this.
///
/// The sums are `ownRows` rows of outputs, one for each of the first groups, then `sharedLanes` words for each output.
/// The table is a word for each direct mask of each of `directWarps`, then pairs of a key and a mask. The log has, for
/// each logged warp, lane and access, a count and then `loggedAccesses` pairs of a key and an address.
struct TwinSizes {
    std::uint32_t ownRows;
    std::uint32_t directWarps;
    std::uint32_t hashedMasks; ///< A power of two, or 0.
    std::uint32_t logShift;    ///< One warp in 2 to this power is logged.
};
inline constexpr std::uint32_t sharedLanes = 512;
inline constexpr std::uint32_t loggedAccesses = 31;
inline constexpr std::uint32_t logWords = 2 * (loggedAccesses + 1);

/// A form is a sum of outputs, each times a factor: how often something was done.
struct TwinPlan {
    static constexpr std::int32_t workItems = -1;

    struct Term {
        std::int32_t output;
        std::int64_t factor;
    };
    struct Place {
        std::uint32_t file;
        std::uint32_t line;
    };
    /// Adds to a counter, but for executions, of which a line has the greatest.
    struct Tally {
        std::uint32_t place;
        Counter counter;
        std::uint32_t form;
        std::int64_t factor;
    };
    struct Branch {
        std::uint32_t place;
        std::uint32_t evaluations; ///< A form.
        std::int32_t divergent;
        std::int32_t missed; ///< Evaluations that found the table full, of all the branches that share this output.
    };
    struct Access {
        std::uint32_t place;
        std::uint32_t form;
        std::uint32_t bytes;
    };
    struct Shape {
        std::uint32_t outputs;
        std::uint32_t privateBytes;  ///< Of the counters.
        std::uint32_t variableBytes; ///< Of the kernel's own private variables.
        std::uint32_t directMasks;
        std::uint32_t loggedWarps;
        std::uint32_t kernelFile;
        bool hashesMasks;
        bool countsWarps;
        bool hasClock;
        bool hasBarriers;
    };

    Shape shape{};
    std::vector<std::vector<Term>> forms;
    std::vector<Place> places;
    std::vector<Tally> tallies;
    std::vector<Branch> branches;
    std::vector<Access> accesses;
    std::vector<NamedText> files;
    std::string remark;

    static void fields(auto& self, const auto& use)
    {
        use(self.shape, self.forms, self.places, self.tallies, self.branches, self.accesses, self.files, self.remark);
    }
};

struct Twin {
    std::string source;
    std::string options;
    TwinPlan plan;

    static void fields(auto& self, const auto& use) { use(self.source, self.options, self.plan); }
};

} // namespace warpline::wire
