// Keeps the collectors' definitions, and the rows that they became, in the unfinished recording.
//
// That is what lets spools be freed as they are read, a recovery go on from any commit, and memory stay flat.
#pragma once

#include "collectors/wire/records.h"
#include "model/core/bounded_cache.h"
#include "model/recording/database.h"

namespace warpline {

/// A definition that is a list of keys and values.
class PropertyList {
public:
    explicit PropertyList(std::string_view content);

    [[nodiscard]] std::optional<std::string> text(std::string_view key) const;
    [[nodiscard]] std::int64_t number(std::string_view key) const; ///< `unknown` when it has none.
    [[nodiscard]] wire::Id reference(std::string_view key) const;
    [[nodiscard]] std::vector<wire::Id> references(std::string_view key) const;
    [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& entries() const { return entries_; }

private:
    std::vector<std::pair<std::string, std::string>> entries_;
};

class DefinitionStore {
public:
    /// One text may be both a name and a warning, say.
    enum class Role : std::uint8_t {
        Name,
        CallName,
        Stack,
        Device,
        Context,
        Stream,
        Program,
        Kernel,
        KernelName,
        Sample,
        SampleName,
        KernelFile,
    };

    explicit DefinitionStore(Database& database) : database_(database) {}

    void add(const wire::Definition& piece, std::span<const std::byte> bytes);

    /// Empty when the definition was lost.
    std::string content(wire::Id id);

    /// The row that `make()` gave for this definition, now or earlier.
    template <typename Make>
    RowId resolve(wire::Id id, Role role, const Make& make)
    {
        const auto key = static_cast<std::int64_t>(id ^ (static_cast<wire::Id>(role) << 56U));
        return rows_.get(key, [&] {
            if (Query known = database_.query("SELECT row FROM capture_resolved WHERE id = ?", key); known.next()) {
                return known.integerOrUnknown(0);
            }
            const RowId row = make();
            database_.run("INSERT INTO capture_resolved VALUES(?, ?)", key, row);
            return row;
        });
    }

private:
    Database& database_;
    BoundedCache<std::int64_t, RowId> rows_;
};

} // namespace warpline
