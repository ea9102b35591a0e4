#pragma once

#include "osgcollide/files/TrackColumns.h"

#include <osg/Vec2f>

#include <unordered_map>

namespace osgcollide {

/// A row as the table has it, but with its lengths in metres.
struct TrackRow {
    double time;
    osg::Vec3d position; ///< Or longitude, latitude, in radians, and height.
    /// A quaternion, or heading, pitch and roll. A heading that the row lacks is NaN.
    std::array<double, 4> turn;
    osg::Vec2f velocity; ///< If the table has only a speed, that and zero. NaN if it has neither.
    std::uint32_t line;
    bool isAirborne;
};

/// The rows of one vehicle.
struct RowGroup {
    std::string id;
    std::string caseName;
    std::string type;
    VehicleSize size = {};                 ///< The greatest of its rows.
    std::optional<osg::Vec3d> centre = {}; ///< As Column::CentreX.
    std::vector<TrackRow> rows = {};
};

/// Gathers a table's rows by vehicle, whatever its format. Faults throw Error with the cause alone.
class TrackRows {
public:
    TrackRows(TrackMapping given, TableKind ofKind) : kind(ofKind), mapping(std::move(given)) {}

    void setHeader(Cells header) { columns = TrackColumns::of(header, mapping, kind); }
    /// After the header. A comma in a number is a decimal one.
    void add(Cells row, std::size_t line);
    std::size_t count() const { return _count; }

    TableKind kind;
    TrackMapping mapping; ///< As it holds for the next header. `columns` has that of the last.
    TrackColumns columns;
    std::vector<RowGroup> groups;
    std::vector<std::string> warnings;
    bool hasClockTimes = false; ///< Times were written as hours, minutes and seconds, so they are in seconds.
    std::size_t rowsWithoutPlace = 0;
    /// A simulator's ids are just as it writes them, and its vehicles are away whenever they miss a row.
    bool isFromSimulator = false;

private:
    std::string_view cellOf(Cells row, Column column) const;
    double numberIn(Cells row, Column column);
    /// NaN for a cell that is empty, or says that it is.
    double numberOrNan(Cells row, Column column);
    double lengthIn(Cells row, Column column);
    double timeIn(Cells row);
    osg::Vec2f velocityIn(Cells row) const;
    RowGroup& groupOf(Cells row);
    void readShape(Cells row, RowGroup& group, osg::Vec3d& position);

    std::unordered_map<std::string, std::size_t> _byKey;
    std::string _key;
    std::size_t _count = 0;
    char _decimalMark = 0;
};

} // namespace osgcollide
