#include "osgcollide/files/TrackHeadings.h"

#include "osgcollide/Error.h"

#include <osg/Math>

#include <algorithm>
#include <cmath>

namespace osgcollide {
namespace {

/// Shorter moves may be the noise of a sensor.
constexpr double kLeastMove = 0.3;
constexpr double kLeastGeographicMove = 3;

double directionOf(const osg::Vec3d& move) {
    return std::atan2(move.y(), move.x());
}

double turnBetween(double from, double to) {
    return std::remainder(to - from, 2 * osg::PI);
}

/// The first row, and each that is at least so far from the one before it in the list.
std::vector<std::size_t> waypointsOf(const std::vector<TrackRow>& rows, double leastMove) {
    std::vector<std::size_t> waypoints{0};
    for (std::size_t index = 1; index < rows.size(); ++index) {
        const osg::Vec3d move = rows[index].position - rows[waypoints.back()].position;
        if (move.x() * move.x() + move.y() * move.y() >= leastMove * leastMove) waypoints.push_back(index);
    }
    return waypoints;
}

/// One way to read a column of headings.
struct Reading {
    double radiansPerUnit;
    HeadingConvention convention;

    /// Anticlockwise from +x, in radians.
    double operator()(double heading) const {
        const double angle = heading * radiansPerUnit;
        if (convention == HeadingConvention::Mathematical) return angle;
        return convention == HeadingConvention::Compass ? osg::PI_2 - angle : osg::PI_2 + angle;
    }

    std::string text() const {
        constexpr std::array kWords{"anticlockwise from x", "clockwise from y", "anticlockwise from y"};
        return std::string(radiansPerUnit == 1 ? "radians " : "degrees ") +
               kWords[static_cast<std::size_t>(convention)];
    }
};

/// Headings, with the directions in which their vehicles moved.
class Evidence {
public:
    Evidence(const TrackRows& table, double leastMove) {
        const std::size_t stride = 1 + table.count() / 20'000;
        std::size_t seen = 0;
        for (const RowGroup& group : table.groups) {
            const std::vector<TrackRow>& rows = group.rows;
            for (const TrackRow& row : rows) {
                if (!std::isnan(row.turn[0])) _greatest = std::max(_greatest.value_or(0), std::abs(row.turn[0]));
            }
            const std::vector<std::size_t> waypoints = waypointsOf(rows, leastMove);
            for (std::size_t index = 1; index < waypoints.size(); ++index) {
                const TrackRow& from = rows[waypoints[index - 1]];
                const TrackRow& to = rows[waypoints[index]];
                if (!std::isnan(from.turn[0] + to.turn[0]) && seen++ % stride == 0)
                    _moves.push_back({from.turn[0], to.turn[0], directionOf(to.position - from.position)});
            }
        }
    }

    /// The greatest heading, without its sign. Nothing if no row has one.
    const std::optional<double>& greatest() const { return _greatest; }
    /// Radians that count many turns would fit a few moves by chance.
    bool mayBeRadians() const { return !(_greatest > 4 * osg::PI) || _moves.size() >= 50; }
    bool hasMoves() const { return !_moves.empty(); }

    /// The angle by which four in five moves are off the heading at most.
    double errorOf(const Reading& reading) const {
        std::vector<double> errors(_moves.size());
        std::ranges::transform(_moves, errors.begin(), [&](const Move& move) {
            const double from = reading(move.from);
            return std::abs(turnBetween(from + turnBetween(from, reading(move.to)) / 2, move.direction));
        });
        if (errors.empty()) return osg::PI;
        const auto at = errors.begin() + std::ssize(errors) * 4 / 5;
        std::nth_element(errors.begin(), at, errors.end());
        return *at;
    }

private:
    struct Move {
        double from;
        double to;
        double direction;
    };

    std::optional<double> _greatest;
    std::vector<Move> _moves;
};

bool giveSameHeadings(const TrackRows& table, const Reading& a, const Reading& b) {
    return std::ranges::all_of(table.groups, [&](const RowGroup& group) {
        return std::ranges::none_of(group.rows, [&](const TrackRow& row) {
            return std::abs(turnBetween(a(row.turn[0]), b(row.turn[0]))) > 1e-3;
        });
    });
}

/// Chooses among the readings that a table leaves open.
class ReadingChoice {
public:
    ReadingChoice(TrackRows& table, const Evidence& evidence)
        : _table(table), _column(table.columns[Column::Heading]), _evidence(evidence) {}

    Reading choose() {
        const std::optional<HeadingConvention>& mapped = _table.columns.mapping.convention;
        if (_column.unit && mapped) return checked({*_column.unit, *mapped});
        if (_table.kind == TableKind::Path && _column.name == "heading" && !mapped && !_table.columns.isGeographic())
            return ofOwnPath();

        const std::optional<HeadingConvention> convention = mapped ? mapped : usualConvention();
        std::optional<double> unit = _column.unit;
        if (!unit && (_evidence.greatest() > 4 * osg::PI || _evidence.greatest() == 0 || _table.columns.isGeographic()))
            unit = _degree;
        if (const std::optional<Reading> fitting = bestFit(_column.unit, mapped)) {
            if (fitting->radiansPerUnit != unit || fitting->convention != convention)
                _table.warnings.push_back("'" + _column.title + "' is taken as " + fitting->text() +
                                          ", since that fits the motion");
            return *fitting;
        }
        if (!unit) throw Error(cannotTell("unit") + adviceToMap("angleUnit=deg or angleUnit=rad"));
        if (!convention)
            throw Error(cannotTell("convention") + adviceToMap("convention=mathematical or convention=compass"));
        return checked({*unit, *convention});
    }

private:
    static constexpr double kFitting = 0.35; ///< In radians.

    std::string cannotTell(const std::string& what) const {
        return "the " + what + " of the heading in '" + _column.title + "' cannot be told from its title or the motion";
    }

    std::optional<HeadingConvention> usualConvention() const {
        const auto startsWithAny = [&](std::initializer_list<const char*> words) {
            return std::ranges::any_of(words, [&](const char* word) { return _column.name.starts_with(word); });
        };
        if (startsWithAny({"psi", "yaw", "theta"})) return HeadingConvention::Mathematical;
        if (_table.columns.isGeographic() || startsWithAny({"course", "bearing", "azimuth", "true", "track", "cog"}))
            return HeadingConvention::Compass;
        return std::nullopt;
    }

    /// The reading that fits the motion far better than any other that gives other headings.
    std::optional<Reading> bestFit(std::optional<double> unit, std::optional<HeadingConvention> convention) const {
        using enum HeadingConvention;
        std::vector<std::pair<double, Reading>> readings;
        for (const double radians : {_degree, 1.0}) {
            if (radians == 1 && !unit && !_evidence.mayBeRadians()) continue;
            for (const HeadingConvention way : {Mathematical, Compass, Attitude}) {
                if (unit.value_or(radians) == radians && convention.value_or(way) == way)
                    readings.emplace_back(_evidence.errorOf({radians, way}), Reading{radians, way});
            }
        }
        std::ranges::stable_sort(readings, {}, [&](const auto& entry) {
            return std::pair(entry.first, entry.second.convention != usualConvention());
        });
        const double least = readings.front().first;
        const Reading best = readings.front().second;
        const bool isAlone = std::ranges::all_of(readings, [&](const auto& other) {
            return other.first > 1.5 * least + 1e-3 || giveSameHeadings(_table, best, other.second);
        });
        return least <= kFitting && isAlone ? std::optional(best) : std::nullopt;
    }

    /// A model on a path need not face its motion, so the project's own convention holds.
    Reading ofOwnPath() const {
        const Reading own{_column.unit.value_or(_degree), HeadingConvention::Attitude};
        const std::optional<Reading> fitting = bestFit(_column.unit, std::nullopt);
        const bool isSmall = !_column.unit && _evidence.greatest() > 0 && _evidence.greatest() <= 2 * osg::PI;
        const bool isWhole =
            _table.columns.has(Column::Z) && _table.columns.has(Column::Pitch) && _table.columns.has(Column::Roll);
        const std::string advice = adviceToMap("angleUnit and convention to say which holds");
        if (fitting && _evidence.greatest() > 0 && _evidence.errorOf(own) > kFitting) {
            const std::string text = "'" + _column.title + "' is " + own.text() +
                                     " in a path, but would fit the motion as " + fitting->text();
            const bool isOtherUnit = fitting->radiansPerUnit != own.radiansPerUnit;
            if (!isWhole && isOtherUnit) throw Error("the unit of the heading cannot be told: " + text + advice);
            if (!isWhole || isOtherUnit) _table.warnings.push_back(text + advice);
        } else if (isSmall && !isWhole && !(fitting && fitting->radiansPerUnit == _degree)) {
            throw Error(cannotTell("unit") + adviceToMap("angleUnit=deg or angleUnit=rad"));
        }
        return own;
    }

    Reading checked(const Reading& reading) const {
        if (_table.kind == TableKind::Tracks && _evidence.hasMoves() && _evidence.errorOf(reading) > 2 * kFitting) {
            if (const std::optional<Reading> fitting = bestFit(std::nullopt, std::nullopt))
                _table.warnings.push_back("'" + _column.title + "' is taken as " + reading.text() +
                                          ", but would fit the motion as " + fitting->text());
        }
        return reading;
    }

    TrackRows& _table;
    const TrackColumns::Found& _column;
    const Evidence& _evidence;
    double _degree = radiansOf("deg").value();
};

/// For each row, in radians from +x; NaN if the vehicle never moves. One that stands keeps its heading, and so does one
/// that reverses.
std::vector<double> headingsOfMotion(const std::vector<TrackRow>& rows, double leastMove, bool hasVelocities) {
    std::vector<std::size_t> waypoints = waypointsOf(rows, leastMove);
    if (waypoints.size() == 1 && rows.back().position != rows.front().position) waypoints.push_back(rows.size() - 1);
    std::vector<double> headings(rows.size(), std::numeric_limits<double>::quiet_NaN());
    std::optional<double> before;
    for (std::size_t leg = 1; leg < waypoints.size(); ++leg) {
        double heading = directionOf(rows[waypoints[leg]].position - rows[waypoints[leg - 1]].position);
        if (before && std::abs(turnBetween(*before, heading)) > 0.75 * osg::PI) heading += osg::PI;
        const std::size_t end = leg + 1 == waypoints.size() ? rows.size() : waypoints[leg];
        std::fill(&headings[waypoints[leg - 1]], headings.data() + end, heading);
        if (before) headings[waypoints[leg - 1]] = *before + turnBetween(*before, heading) / 2;
        before = heading;
    }
    for (std::size_t index = 0; hasVelocities && index < rows.size(); ++index) {
        if (!(rows[index].velocity.length() > 0.5)) continue;
        const double ahead = std::atan2(double{rows[index].velocity.y()}, double{rows[index].velocity.x()});
        headings[index] = std::abs(turnBetween(headings[index], ahead)) > osg::PI_2 ? ahead + osg::PI : ahead;
    }
    return headings;
}

/// A gap in which the vehicle does not move keeps the heading from before it, or else from after it.
void fillGaps(std::vector<TrackRow>& rows, const std::vector<double>& ofMotion, double leastMove, double degreesOfX) {
    const auto hasOne = [](const TrackRow& row) { return !std::isnan(row.turn[0]); };
    const auto first = std::ranges::find_if(rows, hasOne);
    const TrackRow* known = first == rows.end() ? nullptr : &*first;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        TrackRow& row = rows[index];
        if (hasOne(row)) {
            known = &row;
        } else if (known && ((row.position - known->position).length() < leastMove || std::isnan(ofMotion[index]))) {
            row.turn[0] = known->turn[0];
        } else {
            row.turn[0] = std::isnan(ofMotion[index]) ? 0 : osg::RadiansToDegrees(ofMotion[index]) + degreesOfX;
        }
    }
}

/// Returns whether the rows have headings.
bool convertGivenAngles(TrackRows& table, double leastMove, double degreesOfX) {
    const TrackColumns& columns = table.columns;
    const Evidence evidence(table, leastMove);
    const double degree = radiansOf("deg").value();
    const Reading reading =
        evidence.greatest() ? ReadingChoice(table, evidence).choose() : Reading{degree, HeadingConvention::Attitude};
    const auto inDegrees = [&](Column column) {
        return (columns.has(column) ? columns[column].unit : std::nullopt).value_or(reading.radiansPerUnit) / degree;
    };
    const double sign = reading.convention == HeadingConvention::Compass ? -1 : 1;
    const bool isMathematical = reading.convention == HeadingConvention::Mathematical;
    const std::array factors{sign * reading.radiansPerUnit / degree,
                             (isMathematical ? -1 : 1) * inDegrees(Column::Pitch), inDegrees(Column::Roll)};
    for (RowGroup& group : table.groups) {
        for (TrackRow& row : group.rows) {
            for (std::size_t angle = 0; angle < 3; ++angle) row.turn[angle] *= factors[angle];
            row.turn[0] += degreesOfX + (isMathematical ? 0 : 90);
        }
    }
    return evidence.greatest().has_value();
}

void reportUnusedHeadings(TrackRows& table) {
    const TrackColumns& columns = table.columns;
    for (const std::string& title : columns.unusedHeadings) {
        const std::string text = "the column '" + title + "' looks like a heading, but is not used";
        if (columns.has(Column::Heading) || columns.has(Column::Qw)) {
            table.warnings.push_back(
                text + ", since " +
                (columns.has(Column::Qw) ? "the quaternion" : "'" + columns[Column::Heading].title + "'") + " is");
        } else if (table.kind == TableKind::Path) {
            table.warnings.push_back(text + adviceToMap("heading=" + title + " or heading=none"));
        } else {
            throw Error(text + adviceToMap("heading=" + title + " or heading=motion"));
        }
    }
}

} // namespace

void convertHeadings(TrackRows& table) {
    reportUnusedHeadings(table);
    const TrackColumns& columns = table.columns;
    if (columns.has(Column::Qw)) return;
    const bool isPath = table.kind == TableKind::Path;
    const double leastMove = columns.isGeographic() ? kLeastGeographicMove : kLeastMove;
    const double degreesOfX = isPath ? -90 : 0;
    const bool hasHeadings = convertGivenAngles(table, leastMove, degreesOfX);
    const bool isAligned = !hasHeadings && columns.mapping.reference.value_or(ReferencePoint()).isCorner;
    const bool turns = !isAligned && (hasHeadings || columns.mapping.facesMotion ||
                                      (!isPath && !columns.mapping.titles(Column::Heading)));
    for (RowGroup& group : table.groups) {
        std::vector<TrackRow>& rows = group.rows;
        if (!turns) {
            const bool goesBack = isAligned && rows.back().position.x() < rows.front().position.x();
            for (TrackRow& row : rows) row.turn[0] = isAligned ? degreesOfX + (goesBack ? 180 : 0) : 0;
        } else if (std::ranges::any_of(rows, [](const TrackRow& row) { return std::isnan(row.turn[0]); })) {
            const bool hasVelocities = columns.has(Column::Vx) && columns.has(Column::Vy);
            fillGaps(rows, headingsOfMotion(rows, leastMove, hasVelocities), leastMove, degreesOfX);
        }
    }
}

} // namespace osgcollide
