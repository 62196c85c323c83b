// Adds the rows of one recording to another, under new ids and on the other's clock.
#pragma once

#include "model/recording/catalogue.h"
#include "model/recording/event_writer.h"

namespace warpline {

class PartCopier {
public:
    explicit PartCopier(Database& whole) : whole_(whole) {}

    using Correction = std::function<Nanoseconds(Nanoseconds)>;

    /// Its messages go into message_end, to be paired again.
    void copy(Database& part, const Correction& corrected);

private:
    /// `columns` has a letter for each of the table's: what it refers to, `T` for a time, or `.` for anything else.
    void copyRows(std::string_view select, std::string_view into, std::string_view columns,
                  std::string_view onConflict = {});
    [[nodiscard]] std::int64_t mapped(char column, std::int64_t value) const;

    void mapSharedRows();
    void mapStacks();
    void copyCatalogue();
    void copyEvents();
    void copyTotals();
    template <typename Kind, typename Complete>
    void copyEvents(const Complete& complete);

    Database& whole_;
    Catalogue catalogue_{whole_};
    EventWriter events_{whole_};
    BoundedCache<std::string, RowId> frames_;
    BoundedCache<std::string, RowId> stacks_;

    Database* part_ = nullptr;
    Correction corrected_;
    std::array<RowId, 128> offsets_{};                       ///< By letter, for rows that are the part's own.
    std::array<std::unordered_map<RowId, RowId>, 128> maps_; ///< Likewise for those that parts share.
};

} // namespace warpline
