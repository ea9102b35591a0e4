#include "osgcollide/files/TrackRows.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/TextFile.h"
#include "osgcollide/files/TrackTimes.h"
#include "osgcollide/files/formats/Limits.h"

#include <osgDB/FileNameUtils>

#include <algorithm>
#include <cmath>
#include <utility>

namespace osgcollide {
namespace {

constexpr double kNotGiven = std::numeric_limits<double>::quiet_NaN();

bool saysNothing(std::string_view cell) {
    if (cell.empty()) return true;
    if (cell.size() > 4 || (cell.back() >= '0' && cell.back() <= '9')) return false;
    const std::string word = osgDB::convertToLowerCase(std::string(cell));
    return word == "nan" || word == "na" || word == "n/a" || word == "#n/a" || word == "null" || word == "none" ||
           word == "-";
}

/// Spreadsheets and data frames write the id 7 as "7.0" or "7,00".
std::string_view plainId(std::string_view id) {
    const std::size_t mark = id.find_first_not_of("0123456789");
    const bool isWhole = mark != 0 && mark < id.size() - 1 && (id[mark] == '.' || id[mark] == ',') &&
                         id.size() - mark <= 3 && id.find_first_not_of('0', mark + 1) == std::string_view::npos;
    return isWhole ? id.substr(0, mark) : id;
}

std::string inQuotes(std::string_view cell) {
    return std::string("'").append(cell.substr(0, 40)).append("'");
}

} // namespace

std::string_view TrackRows::cellOf(Cells row, Column column) const {
    const std::optional<TrackColumns::Found>& found = columns.found(column);
    return found && found->cell < row.size() ? row[found->cell] : std::string_view();
}

double TrackRows::numberIn(Cells row, Column column) {
    const std::string_view cell = cellOf(row, column);
    if (cell.empty()) throw Error("this row has no " + nameOf(column));
    const auto* const at = std::ranges::find_if(cell, [](char letter) { return letter == '.' || letter == ','; });
    const char mark = at == cell.end() ? _decimalMark : *at;
    std::optional<double> number;
    if (at != cell.end() && mark == ',') {
        std::string word(cell);
        word[static_cast<std::size_t>(at - cell.begin())] = '.';
        number = parseNumber(word);
    } else {
        number = parseNumber(cell);
    }
    if (!number) throw Error(inQuotes(cell) + " is not a finite number, for " + nameOf(column));
    if (const char before = std::exchange(_decimalMark, mark); before != 0 && before != mark)
        throw Error(inQuotes(cell) +
                    " has another decimal mark than the numbers before it; leave out any marks of thousands");
    if (kind == TableKind::Tracks && std::abs(*number) > (column == Column::Time ? 1e20 : 1e12))
        throw Error(inQuotes(cell) + " is out of range, for " + nameOf(column));
    return *number;
}

double TrackRows::numberOrNan(Cells row, Column column) {
    return saysNothing(cellOf(row, column)) ? kNotGiven : numberIn(row, column);
}

double TrackRows::lengthIn(Cells row, Column column) {
    return columns.has(column) ? numberIn(row, column) * columns[column].unit.value_or(1) : 0;
}

double TrackRows::timeIn(Cells row) {
    const std::string_view cell = cellOf(row, Column::Time);
    const bool isClock = cell.find(':') != std::string_view::npos;
    const double time = isClock ? secondsOfClock(cell) : numberIn(row, Column::Time);
    if (std::exchange(hasClockTimes, isClock) != isClock && _count > 0)
        throw Error("the time " + inQuotes(cell) + " is written in another way than those before it");
    return time;
}

/// It only serves to tell units and headings, so a cell that is no number is passed over.
osg::Vec2f TrackRows::velocityIn(Cells row) const {
    const auto speed = [&](Column column) {
        std::string word(cellOf(row, column));
        std::ranges::replace(word, ',', '.');
        const double unit = columns.has(column) ? columns[column].unit.value_or(1) : 0;
        const double value = parseNumber(word).value_or(kNotGiven) * unit;
        return static_cast<float>(unit != 0 && std::abs(value) < 1e12 ? value : kNotGiven);
    };
    if (columns.has(Column::Vx) && columns.has(Column::Vy)) return {speed(Column::Vx), speed(Column::Vy)};
    return {speed(Column::Speed), 0};
}

RowGroup& TrackRows::groupOf(Cells row) {
    const std::string_view id = isFromSimulator ? cellOf(row, Column::Id) : plainId(cellOf(row, Column::Id));
    const std::string_view caseName = plainId(cellOf(row, Column::Case));
    for (const Column column : {Column::Id, Column::Case}) {
        if (kind == TableKind::Tracks && columns.has(column) && cellOf(row, column).empty())
            throw Error("this row has no " + nameOf(column));
    }
    _key.assign(caseName).append(1, '\0').append(id);
    const auto [known, isNew] = _byKey.try_emplace(_key, groups.size());
    if (isNew && kind == TableKind::Tracks && groups.size() == limits::kSceneObjects)
        throw Error("the table is past the limit of " + std::to_string(limits::kSceneObjects) + " vehicles");
    if (isNew) groups.push_back({std::string(id), std::string(caseName), {}});
    return groups[known->second];
}

void TrackRows::readShape(Cells row, RowGroup& group, osg::Vec3d& position) {
    using enum Column;
    if (group.type.empty()) group.type = cellOf(row, Type);
    VehicleSize size = columns.mapping.size;
    for (const auto& [axis, column] : {std::pair(0, Length), std::pair(1, Width), std::pair(2, Height)}) {
        if (!saysNothing(cellOf(row, column))) size[axis] = lengthIn(row, column);
        if (size[axis] < 0) throw Error("the " + nameOf(column) + " is negative");
        group.size[axis] = std::max(group.size[axis], size[axis]);
    }
    if (columns.has(CentreX) && !group.centre)
        group.centre.emplace(lengthIn(row, CentreX), lengthIn(row, CentreY), lengthIn(row, CentreZ));
    if (!columns.mapping.reference.value_or(ReferencePoint()).isCorner) return;
    if (size[0] == 0 || size[1] == 0) throw Error("this row has no length and width, which a corner needs");
    position += osg::Vec3d(size[0], size[1], 0) / 2;
}

void TrackRows::add(Cells row, std::size_t line) {
    using enum Column;
    for (std::size_t cell = columns.width; cell < row.size(); ++cell) {
        if (!row[cell].empty())
            throw Error("this row has more cells than the header's " + std::to_string(columns.width));
    }
    const auto isEmpty = [&](Column column) { return cellOf(row, column).empty(); };
    if (kind == TableKind::Tracks && columns.has(Id) &&
        std::ranges::all_of(std::array{Id, X, Y, Latitude, Longitude}, isEmpty))
        return; // a time at which there is no vehicle
    if (_count == limits::kTrackRows)
        throw Error("the table is past the limit of " + std::to_string(limits::kTrackRows) + " rows");
    TrackRow read{timeIn(row), {}, {}, velocityIn(row), static_cast<std::uint32_t>(line), false};
    if (columns.isGeographic()) {
        read.position.set(numberOrNan(row, Longitude) * columns[Longitude].unit.value(),
                          numberOrNan(row, Latitude) * columns[Latitude].unit.value(), 0);
        if (read.position.isNaN()) return void(++rowsWithoutPlace); // as receivers report between two fixes
        if (std::abs(read.position.y()) > osg::PI_2 || std::abs(read.position.x()) > 2 * osg::PI)
            throw Error("the latitude or the longitude is out of range; they are in degrees");
        const std::string ground = osgDB::convertToLowerCase(std::string(cellOf(row, OnGround)));
        read.isAirborne = !columns.has(Z) && (ground == "false" || ground == "0" || ground == "no");
    } else {
        read.position = {lengthIn(row, X), lengthIn(row, Y), 0};
    }
    read.position.z() = lengthIn(row, Z);

    const auto angle = [&](Column column) {
        return !columns.has(column)                                 ? kNotGiven
               : kind == TableKind::Path && !columns.isGeographic() ? numberIn(row, column)
                                                                    : numberOrNan(row, column);
    };
    if (columns.has(Qw)) {
        read.turn = {numberIn(row, Qx), numberIn(row, Qy), numberIn(row, Qz), numberIn(row, Qw)};
        const auto [x, y, z, w] = read.turn;
        if (!std::isnormal(std::sqrt(x * x + y * y + z * z + w * w)))
            throw Error("the quaternion is zero or out of range; no rotation is 0 0 0 1");
    } else {
        read.turn = {angle(Heading), angle(Pitch), angle(Roll), 0};
        for (double& tilt : std::span(read.turn).subspan(1, 2)) tilt = std::isnan(tilt) ? 0 : tilt;
    }
    RowGroup& group = groupOf(row);
    readShape(row, group, read.position);
    group.rows.push_back(read);
    ++_count;
}

} // namespace osgcollide
