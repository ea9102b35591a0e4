// From a table's rows to tracks: order, places, times, headings and gaps, each of which needs those before it.

#include "osgcollide/files/Tracks.h"

#include "osgcollide/Error.h"
#include "osgcollide/Isector.h"
#include "osgcollide/ReportKit.h"
#include "osgcollide/files/TableReaders.h"
#include "osgcollide/files/TextFile.h"
#include "osgcollide/files/TrackHeadings.h"
#include "osgcollide/files/TrackPlaces.h"
#include "osgcollide/files/TrackTimes.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/Format.h"
#include "osgcollide/files/formats/Limits.h"

#include <osgDB/FileNameUtils>

#include <algorithm>
#include <set>

namespace osgcollide {
namespace {

/// A fault of one row.
struct RowError {
    std::uint32_t line;
    std::string cause;
};

std::string unpackedName(const std::string& file) {
    return isGzipped(file) ? osgDB::getNameLessExtension(file) : file;
}

void readRows(const std::string& file, TrackRows& rows, const LoadOptions& options) {
    if (rows.kind == TableKind::Path) checkReadable(file, limits::kTextMegabytes); // OSG keeps a path in a map
    ByteStream bytes(file);
    std::string_view start;
    try {
        start = bytes.ahead();
    } catch (const Error& error) {
        throw Error(file + ": " + error.what());
    }
    const std::string extension = osgDB::getLowerCaseFileExtension(unpackedName(file));
    if (startsAsFcd(start)) return readFcdTable(file, bytes, rows, options);
    if (extension == "xml")
        throw Error(file + ": the only XML that holds tracks is SUMO's, whose root is <fcd-export>");
    if (extension.find("json") != std::string::npos) return readJsonTable(file, bytes, rows);
    readTextTable(file, bytes, rows);
}

std::string vehicleName(const RowGroup& group) {
    const std::string id = group.id.empty() ? "vehicle" : group.id;
    return group.caseName.empty() ? id : group.caseName + '/' + id;
}

bool haveOnePose(const TrackRow& a, const TrackRow& b) {
    const auto isSame = [](double one, double other) { return one == other || (std::isnan(one) && std::isnan(other)); };
    return a.position == b.position && std::ranges::equal(a.turn, b.turn, isSame);
}

void keepFirstOfEachTime(std::vector<TrackRow>& rows) {
    rows.erase(
        std::unique(rows.begin(), rows.end(), [](const TrackRow& a, const TrackRow& b) { return a.time == b.time; }),
        rows.end());
}

/// A column of ids in which none comes twice only numbers the rows.
void joinPath(TrackRows& table) {
    std::vector<RowGroup>& groups = table.groups;
    const auto isVehicle = [](const RowGroup& group) { return !group.id.empty() && group.rows.size() > 1; };
    if (const auto one = std::ranges::find_if(groups, isVehicle); one != groups.end()) {
        for (const RowGroup& other : groups) {
            if (other.id.empty() || &other == &*one) continue;
            throw RowError{std::max(other.rows.front().line, one->rows.front().line),
                           "a path is that of one object, but '" + table.columns[Column::Id].title +
                               "' names two vehicles, " + one->id + " and " + other.id +
                               "; give the file as tracks, and not as a path"};
        }
    }
    std::vector<TrackRow>& rows = groups.front().rows;
    for (const RowGroup& group : std::span(groups).subspan(1))
        rows.insert(rows.end(), group.rows.begin(), group.rows.end());
    groups.resize(1);
    std::ranges::stable_sort(rows, {}, &TrackRow::line);
    const std::string advice = "; if it has two vehicles or more, give the file as tracks, with a column of ids";
    for (std::size_t index = 1; index < rows.size(); ++index) {
        const TrackRow& before = rows[index - 1];
        const TrackRow& row = rows[index];
        if (row.time < before.time)
            throw RowError{row.line, "time runs backwards: this row is earlier than the one before" + advice};
        if (row.time == before.time && !haveOnePose(row, before))
            throw RowError{row.line, "this row has the time of the one before, but another pose" + advice};
    }
    keepFirstOfEachTime(rows);
}

/// Feeds that join several receivers have the odd pair of fixes with one time, which is no fault of the user's.
void sortRows(TrackRows& table) {
    std::size_t repeats = 0;
    std::string firstRepeat;
    for (RowGroup& group : table.groups) {
        std::vector<TrackRow>& rows = group.rows;
        if (!std::ranges::is_sorted(rows, {}, &TrackRow::time)) std::ranges::stable_sort(rows, {}, &TrackRow::time);
        std::size_t forgiven = table.columns.isGeographic() ? rows.size() / 200 : 0;
        for (std::size_t index = 1; index < rows.size(); ++index) {
            if (rows[index].time != rows[index - 1].time) continue;
            const auto text = [&] {
                return "the time " + shortestText(rows[index].time) + " is repeated for the id " + vehicleName(group);
            };
            if (!haveOnePose(rows[index], rows[index - 1]) && forgiven-- == 0)
                throw RowError{rows[index].line, text() + ", with another pose than on line " +
                                                     std::to_string(rows[index - 1].line) +
                                                     adviceToMap("case=COLUMN if a column parts independent cases")};
            if (repeats++ == 0) firstRepeat = text();
        }
        keepFirstOfEachTime(rows);
    }
    if (repeats > 0)
        table.warnings.push_back(firstRepeat + "; the first row of each time counts, which leaves out " +
                                 report::counted(repeats, "row"));
}

/// A transponder now and then says for a single row of a flight that it is on the ground.
void mendFlights(std::vector<RowGroup>& groups) {
    for (RowGroup& group : groups) {
        std::vector<TrackRow>& rows = group.rows;
        for (std::size_t index = 2; index + 2 < rows.size(); ++index) {
            if (rows[index - 2].isAirborne && rows[index - 1].isAirborne && rows[index + 1].isAirborne &&
                rows[index + 2].isAirborne)
                rows[index].isAirborne = true;
        }
    }
}

void keepOnlyTypes(TrackRows& table) {
    const std::vector<std::string>& only = table.columns.mapping.onlyTypes;
    if (only.empty()) return;
    std::set<std::string> types;
    for (const RowGroup& group : table.groups) types.insert(osgDB::convertToLowerCase(group.type));
    for (const std::string& type : only) {
        if (!types.contains(type)) throw Error("only=" + type + ": no vehicle has that type");
    }
    std::erase_if(table.groups, [&](const RowGroup& group) {
        return std::ranges::count(only, osgDB::convertToLowerCase(group.type)) == 0;
    });
}

/// Numbers go by their values, so that the order does not depend on that of the rows.
void sortGroups(std::vector<RowGroup>& groups) {
    const auto keyOf = [](const std::string& name) { return std::pair(name.size(), std::string_view(name)); };
    std::ranges::sort(groups, {},
                      [&](const RowGroup& group) { return std::pair(keyOf(group.caseName), keyOf(group.id)); });
}

osg::Quat rotationOf(const TrackRow& row, const TrackRows& table) {
    const auto [first, second, third, fourth] = row.turn;
    if (table.columns.has(Column::Qw)) {
        const osg::Quat given(first, second, third, fourth);
        return given / given.length();
    }
    if (table.kind == TableKind::Path) return Attitude{first, second, third}.rotation();
    const osg::Quat heading = Attitude{first}.rotation();
    if (second == 0 && third == 0) return heading;
    return osg::Quat(osg::DegreesToRadians(third), osg::X_AXIS) *
           osg::Quat(osg::DegreesToRadians(-second), osg::Y_AXIS) * heading;
}

/// Makes a track of each stay of a vehicle: it ends at a gap that is known to be an absence, and at a flight.
class StayCutter {
public:
    explicit StayCutter(TrackRows& table) : _table(table), _step(usualStepOf(table.groups)) {
        _maxGap = table.columns.mapping.maxGap;
        if (!_maxGap && table.isFromSimulator) _maxGap = 1.5 * _step;
        if (table.kind == TableKind::Path) _maxGap.reset();
    }

    void add(const RowGroup& group, std::vector<Track>& tracks) {
        constexpr double kLeastFlight = 30; // shorter ones are slips of the transponder
        const bool isPath = _table.kind == TableKind::Path;
        std::size_t stays = 0;
        bool flew = false;
        for (const TrackRow& row : group.rows) {
            if (row.isAirborne && !isPath) {
                flew = true;
                ++_airborne;
                continue;
            }
            const double gap = stays == 0 ? 0 : row.time - tracks.back().points.back().time;
            if (stays == 0 || gap > _maxGap.value_or(gap) || (flew && gap > kLeastFlight)) {
                tracks.push_back(
                    {vehicleName(group) + (++stays == 1 ? "" : std::string("#").append(std::to_string(stays))),
                     group.caseName,
                     group.type,
                     group.size,
                     group.centre,
                     {}});
                if (stays == 1) tracks.back().points.reserve(group.rows.size());
            } else if (gap > _longest.first) {
                _longest = {gap, tracks.back().name};
            }
            flew = false;
            tracks.back().points.push_back({row.time, row.position, rotationOf(row, _table)});
        }
    }

    void warn() {
        if (_airborne > 0)
            _table.warnings.push_back("aircraft are left out while they are not on the ground, in " +
                                      report::counted(_airborne, "row"));
        if (_table.kind == TableKind::Tracks && !_maxGap && _longest.first > std::max(20 * _step, 3.0))
            _table.warnings.push_back("the rows of " + _longest.second + " have a gap of " +
                                      report::brief(_longest.first) + " s, in which it is taken to move straight" +
                                      adviceToMap("maxGap=SECONDS to have it absent"));
    }

private:
    TrackRows& _table;
    double _step;
    std::optional<double> _maxGap;
    std::pair<double, std::string> _longest;
    std::size_t _airborne = 0;
};

TrackTable tracksOf(TrackRows& rows) {
    if (rows.groups.empty())
        throw Error(rows.kind == TableKind::Path ? "the path has no rows of numbers" : "the table has no rows");
    if (rows.columns.assumption) rows.warnings.push_back(*rows.columns.assumption);
    if (rows.rowsWithoutPlace > 0)
        rows.warnings.push_back("no position is given in " + report::counted(rows.rowsWithoutPlace, "row"));
    if (rows.kind == TableKind::Path) {
        joinPath(rows);
    } else {
        keepOnlyTypes(rows);
        sortGroups(rows.groups);
        sortRows(rows);
        mendFlights(rows.groups);
    }
    TrackTable table;
    table.reference = rows.columns.mapping.reference.value_or(ReferencePoint());
    table.hasHeights = rows.columns.has(Column::Z);
    if (rows.columns.isGeographic()) table.origin = projectPlaces(rows);
    table.start = convertTimes(rows);
    convertHeadings(rows);
    if (table.origin) turnToGridNorth(rows, *table.origin);
    table.rate = rateOfRows(rows.groups);
    StayCutter stays(rows);
    for (RowGroup& group : rows.groups) {
        if (group.type.empty() && rows.columns.has(Column::OnGround)) group.type = "aircraft";
        stays.add(group, table.tracks);
        group = {}; // so that the rows and the tracks are never both whole in memory
    }
    stays.warn();
    if (table.tracks.empty())
        throw Error("no aircraft is on the ground in any row" + adviceToMap("z=COLUMN to have them fly"));
    return table;
}

} // namespace

TrackPoint Track::at(double time) const {
    const auto after = std::ranges::lower_bound(points, time - kSameTime, {}, &TrackPoint::time);
    if (after == points.end()) return points.back();
    if (after == points.begin() || after->time <= time + kSameTime) return *after;
    const TrackPoint& before = after[-1];
    const double share = (time - before.time) / (after->time - before.time);
    TrackPoint point{time, before.position + (after->position - before.position) * share, before.rotation};
    if (before.rotation != after->rotation) point.rotation.slerp(share, before.rotation, after->rotation);
    return point;
}

TrackTable TrackTable::read(const std::string& file, const TrackMapping& mapping, TableKind kind,
                            const LoadOptions& options) {
    const bool isForVehicles = mapping.reference || mapping.maxGap || !mapping.onlyTypes.empty() ||
                               mapping.titles(Column::Case) || mapping.titles(Column::Type) ||
                               mapping.titles(Column::Length) || mapping.titles(Column::Width) ||
                               mapping.titles(Column::Height);
    if (kind == TableKind::Path && isForVehicles)
        throw Error(
            file +
            ": case, type, length, width, height, reference, only and maxGap are for tracks, and not for a path; "
            "an object's position places its model on its path");
    TrackRows rows(mapping, kind);
    readRows(file, rows, options);
    TrackTable table;
    try {
        table = tracksOf(rows);
    } catch (const RowError& error) {
        failAt(file, error.line, error.cause);
    } catch (const Error& error) {
        throw Error(file + ": " + error.what());
    }
    for (const std::string& warning : rows.warnings) warn(options, file + ": " + warning);
    return table;
}

bool isTrackFile(const std::string& file) {
    const Format::Content content = formatOf(unpackedName(file)).content;
    if (content != Format::Content::Xml) return content == Format::Content::Tracks;
    try {
        return startsAsFcd(ByteStream(file).ahead());
    } catch (const Error&) {
        return false; // whoever reads it as a scene says why it cannot be
    }
}

osg::ref_ptr<osg::AnimationPath> animationPathOf(const Track& track) {
    osg::ref_ptr<osg::AnimationPath> path = new osg::AnimationPath;
    path->setLoopMode(osg::AnimationPath::NO_LOOPING);
    for (const TrackPoint& point : track.points) path->insert(point.time, {point.position, point.rotation});
    return path;
}

osg::ref_ptr<osg::AnimationPath> loadPath(const std::string& file, const LoadOptions& options) {
    return animationPathOf(
        TrackTable::read(file, TrackMapping::of(options.mapping), TableKind::Path, options).tracks.front());
}

osg::ref_ptr<osg::AnimationPath> loadPath(const std::string& file) {
    return loadPath(file, {});
}

} // namespace osgcollide
