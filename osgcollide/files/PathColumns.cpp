#include "osgcollide/files/PathColumns.h"

#include "osgcollide/Error.h"
#include "osgcollide/Isector.h"
#include "osgcollide/files/TextFile.h"

#include <osgDB/FileNameUtils>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace osgcollide {
namespace {

/// By Quantity.
const std::array<std::string, 11> kColumnNames{"time", "x",  "y",       "z",     "qx",  "qy",
                                               "qz",   "qw", "heading", "pitch", "roll"};

std::string withoutBrackets(std::string text) {
    std::erase_if(
        text, [](char character) { return std::string_view(" \t()[]_/").find(character) != std::string_view::npos; });
    return osgDB::convertToLowerCase(text);
}

/// From "Time (s)", "x [m]" or "roll_deg". Without brackets only a unit may follow, so "roll_rate" is no roll.
struct ColumnTitle {
    std::string name;
    std::string unit;

    explicit ColumnTitle(const std::string& cell) {
        static const std::set<std::string> units{"",   "s",  "sec", "ms", "us", "ns",  "min", "m",
                                                 "mm", "cm", "km",  "in", "ft", "deg", "rad"};
        const std::size_t end = std::min(cell.find_first_of(" ([_/"), cell.size());
        name = osgDB::convertToLowerCase(cell.substr(0, end));
        unit = withoutBrackets(cell.substr(end));
        const std::size_t after = cell.find_first_not_of(' ', end);
        if (!units.contains(unit) && cell[after] != '(' && cell[after] != '[') name.clear();
        if (name == "t") name = "time";
    }

    std::size_t quantity() const {
        return static_cast<std::size_t>(std::find(kColumnNames.begin(), kColumnNames.end(), name) -
                                        kColumnNames.begin());
    }
};

void appendPoint(osg::AnimationPath& path, double time, const osg::Vec3d& position, const osg::Quat& rotation) {
    if (!std::isnormal(rotation.length()))
        throw Error("the quaternion is zero or out of range; no rotation is 0 0 0 1");
    const osg::AnimationPath::ControlPoint point(position, rotation / rotation.length());
    if (!path.empty() && time <= path.getLastTime()) {
        const osg::AnimationPath::ControlPoint& last = path.getTimeControlPointMap().rbegin()->second;
        if (time < path.getLastTime()) throw Error("time runs backwards: this row is earlier than the one before");
        if (last.getPosition() != point.getPosition() || last.getRotation() != point.getRotation())
            throw Error("this row has the time of the one before, but another pose");
    }
    path.insert(time, point);
}

} // namespace

PathColumns::PathColumns() : PathColumns({kColumnNames.begin(), kColumnNames.begin() + Heading}) {}

PathColumns::PathColumns(const Cells& header) : _width(header.size()) {
    bool hasYaw = false;
    for (std::size_t cell = 0; cell < header.size(); ++cell) {
        const ColumnTitle title(header[cell]);
        hasYaw = hasYaw || title.name == "yaw";
        if (title.quantity() == QuantityCount) continue;
        if (std::exchange(_cells[title.quantity()], cell)) throw Error("two columns are called " + title.name);
        checkUnit(title.quantity(), title.unit);
    }
    require(Time, Z);
    if (hasAny(Qx, Qw) && hasAny(Heading, Roll))
        throw Error("there are columns of both qx, qy, qz, qw and heading, pitch, roll; keep one set");
    if (hasAny(Qx, Qw)) {
        require(Qx, Qw);
    } else if (hasAny(Heading, Roll) || hasYaw) {
        require(Heading, Roll);
    }
}

std::size_t PathColumns::namesAmong(const Cells& cells) {
    return static_cast<std::size_t>(std::count_if(cells.begin(), cells.end(), [](const std::string& cell) {
        return ColumnTitle(cell).quantity() != QuantityCount;
    }));
}

bool PathColumns::namesTimeAndPlace(const Cells& cells) {
    return std::count_if(cells.begin(), cells.end(),
                         [](const std::string& cell) { return ColumnTitle(cell).quantity() <= Z; }) > 3;
}

bool PathColumns::hasAny(Quantity first, Quantity last) const {
    return std::any_of(&_cells[first], &_cells[last] + 1, [](const auto& cell) { return cell.has_value(); });
}

void PathColumns::require(Quantity first, Quantity last) const {
    for (std::size_t quantity = first; quantity <= last; ++quantity) {
        if (_cells[quantity]) continue;
        throw Error("the header has no column " + kColumnNames[quantity] +
                    "; a path has time, x, y, z, with qx, qy, qz, qw, or heading, pitch, roll, or neither");
    }
}

void PathColumns::checkUnit(std::size_t quantity, const std::string& unit) {
    using Words = std::set<std::string>;
    static const std::array<std::pair<const char*, Words>, 3> kinds{{{"seconds", {"s", "sec", "seconds"}},
                                                                     {"metres", {"m", "metres", "meters"}},
                                                                     {"degrees", {"deg", "degrees", "°", "\xB0"}}}};
    if (unit.empty() || unit == "-" || (quantity >= Qx && quantity <= Qw)) return;
    const auto& [needed, words] = kinds[quantity == Time ? 0 : quantity <= Z ? 1 : 2];
    if (!words.contains(unit)) throw Error(kColumnNames[quantity] + " is in '" + unit + "', but must be in " + needed);
}

bool PathColumns::isRowOfUnits(const Cells& row) const {
    const auto hasDigit = [](const std::string& cell) { return cell.find_first_of("0123456789") != std::string::npos; };
    for (const Quantity quantity : {Time, X, Y, Z}) {
        if (*_cells[quantity] >= row.size() || hasDigit(row[*_cells[quantity]])) return false;
    }
    for (std::size_t quantity = 0; quantity < QuantityCount; ++quantity) {
        if (_cells[quantity].value_or(row.size()) < row.size())
            checkUnit(quantity, withoutBrackets(row[*_cells[quantity]]));
    }
    return true;
}

double PathColumns::numberIn(const Cells& row, Quantity quantity) {
    const std::string& name = kColumnNames[quantity];
    if (*_cells[quantity] >= row.size() || row[*_cells[quantity]].empty()) throw Error("this row has no " + name);
    std::string word = row[*_cells[quantity]];
    const std::string quoted = '\'' + word.substr(0, 40) + '\'';
    const std::size_t at = word.find_first_of(".,");
    const char mark = at == std::string::npos ? _decimalMark : std::exchange(word[at], '.');
    const std::optional<double> number = parseNumber(word);
    if (!number) throw Error(quoted + " is not a finite number, for " + name);
    if (const char before = std::exchange(_decimalMark, mark); before != 0 && before != mark)
        throw Error(quoted + " has another decimal mark than the numbers before it; leave out any marks of thousands");
    return *number;
}

void PathColumns::read(const Cells& row, osg::AnimationPath& path) {
    for (std::size_t cell = _width; cell < row.size(); ++cell) {
        if (!row[cell].empty()) throw Error("this row has more cells than the header's " + std::to_string(_width));
    }
    const auto number = [&](Quantity quantity) { return numberIn(row, quantity); };
    const double time = number(Time);
    const osg::Vec3d position{number(X), number(Y), number(Z)};
    osg::Quat rotation;
    if (_cells[Qw]) rotation = osg::Quat{number(Qx), number(Qy), number(Qz), number(Qw)};
    if (_cells[Heading]) rotation = Attitude{number(Heading), number(Pitch), number(Roll)}.rotation();
    appendPoint(path, time, position, rotation);
}

} // namespace osgcollide
