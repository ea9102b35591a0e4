#pragma once

#include "osgcollide/files/TrackMapping.h"

#include <span>

namespace osgcollide {

using Cells = std::span<const std::string_view>;

/// A path is the table of one object, which has no size and is always there.
enum class TableKind { Tracks, Path };

/// Which cell of a table's rows holds what, and in which unit. Faults throw Error with the cause alone.
struct TrackColumns {
    struct Found {
        std::size_t cell;
        std::string title;               ///< As it is written.
        std::string name;                ///< In lower case, with only its letters and digits, and without its unit.
        std::optional<double> unit = {}; ///< In metres, radians or metres a second; for a time, how many make a second.
    };

    ByColumn<std::optional<Found>> found = {};
    std::size_t width = 0;
    /// The user's, with what a known layout of columns implies.
    TrackMapping mapping = {};
    /// Columns that look like a heading, and are not used.
    std::vector<std::string> unusedHeadings = {};
    std::optional<std::string> assumption = {}; ///< Of a known layout, which the user is to be warned of.

    static TrackColumns of(Cells header, const TrackMapping& mapping, TableKind kind);
    /// How many of the cells name a column.
    static std::size_t namesAmong(Cells cells, const TrackMapping& mapping);
    static bool namesTimeAndPlace(Cells cells);

    bool has(Column column) const { return found(column).has_value(); }
    /// Of a column that it has.
    const Found& operator[](Column column) const { return found(column).value(); }
    bool isGeographic() const { return has(Column::Latitude); }
    /// Whether the row holds only units, as loggers write below the header. If so, they are taken.
    bool takeUnits(Cells row);
};

} // namespace osgcollide
