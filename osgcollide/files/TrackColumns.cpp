#include "osgcollide/files/TrackColumns.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/TextFile.h"

#include <osgDB/FileNameUtils>

#include <algorithm>

namespace osgcollide {
namespace {

/// The usual names of each column, the surest first.
const ByColumn<std::vector<std::string>>& usualNames() {
    static const ByColumn<std::vector<std::string>> names = [] {
        const std::array<const char*, kColumnCount> lists{
            "time t timestamp simtime simulationtime timesteptime datetime unixtime epoch utc frame frameid "
            "framenumber frameindex timestep step",
            "x xcenter xcentre centerx centrex xest posx positionx xpos xposition worldpositionx easting",
            "y ycenter ycentre centery centrey yest posy positiony ypos yposition worldpositiony northing",
            "z zcenter zcentre centerz centrez posz positionz zpos zposition worldpositionz",
            "latitude lat",
            "longitude lon lng long",
            "heading worldheadingangle headingangle hdg psi psiest yaw yawangle theta orientation course bearing "
            "azimuth truetrack trackangle cog",
            "pitch worldpitchangle pitchangle",
            "roll worldrollangle rollangle",
            "trackid vehicleid vehid agentid objectid actorid entityname entitityname flightid id icao24 mmsi callsign "
            "vehicle agent object",
            "caseid case scenarioid scenario sceneid recordingid",
            "agenttype vehicletype objecttype type class category label",
            "length bblength vehiclelength len",
            "width bbwidth vehiclewidth",
            "height bbheight vehicleheight",
            "qx",
            "qy",
            "qz",
            "qw",
            "vx xvelocity velx velocityx vxest",
            "vy yvelocity vely velocityy vyest",
            "speed velest currentspeed",
            "onground",
            "bbx",
            "bby",
            "bbz"};
        ByColumn<std::vector<std::string>> words;
        std::ranges::transform(lists, words.begin(), [](const char* list) { return split(list, " "); });
        return words;
    }();
    return names;
}

std::string unitIn(std::string_view text) {
    std::string unit(text);
    std::erase_if(unit, [](char letter) { return std::string_view(" \t()[]").find(letter) != std::string_view::npos; });
    return unit == "-" ? "" : osgDB::convertToLowerCase(unit);
}

/// From "Time (s)", "x [m]" or "roll_deg". Without brackets only a unit may follow, so "roll_rate" is no roll.
struct ColumnTitle {
    std::string name;
    std::string unit;

    explicit ColumnTitle(std::string_view cell) {
        std::size_t end = cell.find_first_of("([");
        if (end != std::string_view::npos) {
            unit = unitIn(cell.substr(end));
        } else if (const std::size_t last = cell.find_last_of(" _/"); last != std::string_view::npos) {
            const std::string word = unitIn(cell.substr(last + 1));
            if (ticksPerSecondOf(word) || metresOf(word) || radiansOf(word))
                std::tie(end, unit) = std::pair(last, word);
        }
        name = osgDB::convertToLowerCase(std::string(cell.substr(0, end)));
        std::erase_if(name, [](char letter) { return std::string_view(" \t_-.").find(letter) != std::string::npos; });
    }
};

bool isOneOf(Column column, std::initializer_list<Column> columns) {
    return std::ranges::find(columns, column) != columns.end();
}

void setUnit(Column column, TrackColumns::Found& found, const std::string& unit, const TrackMapping& mapping) {
    using enum Column;
    const auto take = [&](std::optional<double> mapped, std::optional<double> stated, const char* key) {
        if (!mapped && !stated && !unit.empty())
            throw Error(nameOf(column) + " is in '" + unit + "', which is no unit that is known for it" +
                        adviceToMap(key));
        if (mapped || stated) found.unit = mapped ? mapped : stated;
    };
    if (column == Time) {
        if (unit.starts_with("frame")) found.name = "frame";
        if (!unit.starts_with("frame") && unit != "utc")
            take(mapping.ticksPerSecond, ticksPerSecondOf(unit), "timeUnit");
        if (mapping.ticksPerSecond) found.unit = mapping.ticksPerSecond;
    } else if (isOneOf(column, {X, Y, Z, Length, Width, Height, CentreX, CentreY, CentreZ})) {
        take(metresOf(unit) ? std::nullopt : mapping.metresPerUnit, metresOf(unit), "lengthUnit");
    } else if (isOneOf(column, {Heading, Pitch, Roll})) {
        take(mapping.radiansPerUnit, radiansOf(unit), "angleUnit");
    } else if (isOneOf(column, {Latitude, Longitude})) {
        found.unit = radiansOf(unit).value_or(radiansOf("deg").value());
    } else if (isOneOf(column, {Vx, Vy, Speed})) {
        // Speeds only serve to tell other units, so those that are not plainly in metres a second count for nothing.
        found.unit = unit.empty() ? mapping.metresPerUnit.value_or(1) : unit.starts_with("m/s") ? 1 : 0;
    }
}

class HeaderReader {
public:
    HeaderReader(Cells header, TrackColumns& columns) : _header(header), _columns(columns) {
        for (const std::string_view cell : header) _titles.emplace_back(cell);
    }

    bool names(std::initializer_list<std::string_view> names) const {
        return std::ranges::all_of(names, [&](std::string_view name) {
            return std::ranges::find(_titles, name, &ColumnTitle::name) != _titles.end();
        });
    }

    void findMapped(Column column) {
        const std::string wanted = _columns.mapping.titles(column).value_or("");
        if (wanted.empty()) return;
        if (const auto exact = std::ranges::find(_header, wanted); exact != _header.end())
            return take(column, static_cast<std::size_t>(exact - _header.begin()));
        if (!findNamed(column, ColumnTitle(wanted).name))
            throw Error("the header has no column '" + wanted + "', which is mapped to " + nameOf(column));
    }

    void findUsual(Column column) {
        if (_columns.mapping.titles(column)) return;
        for (const std::string& name : usualNames()(column)) {
            if (findNamed(column, name)) return;
        }
    }

    bool findNamed(Column column, const std::string& name) {
        for (std::size_t cell = 0; cell < _titles.size(); ++cell) {
            if (_titles[cell].name != name || isTaken(cell)) continue;
            if (!_columns.has(column)) {
                take(column, cell);
            } else if (_titles[cell].unit == _titles[_columns[column].cell].unit) {
                throw Error("two columns are called " + name);
            }
        }
        return _columns.has(column);
    }

    void listUnusedHeadings() const {
        const auto holdsAny = [](const std::string& name, const char* words) {
            return std::ranges::any_of(split(words, " "),
                                       [&](const std::string& word) { return name.find(word) != std::string::npos; });
        };
        for (std::size_t cell = 0; cell < _titles.size(); ++cell) {
            const std::string& name = _titles[cell].name;
            const bool looksLikeOne =
                holdsAny(name, "heading hdg yaw bearing course azimuth orient angle theta rotation rotz direction") ||
                name.starts_with("psi") || name == "phi" || name == "dir" || name == "rot";
            if (looksLikeOne && !isTaken(cell) &&
                !holdsAny(name, "rate dot vel acc std var err wheel steer slip relative pitch roll"))
                _columns.unusedHeadings.emplace_back(_header[cell]);
        }
    }

private:
    bool isTaken(std::size_t cell) const {
        return std::ranges::any_of(_columns.found, [&](const auto& found) { return found && found->cell == cell; });
    }

    void take(Column column, std::size_t cell) {
        setUnit(
            column,
            _columns.found(column).emplace(TrackColumns::Found{cell, std::string(_header[cell]), _titles[cell].name}),
            _titles[cell].unit, _columns.mapping);
    }

    Cells _header;
    std::vector<ColumnTitle> _titles;
    TrackColumns& _columns;
};

template <class Value, class Given>
void unlessMapped(std::optional<Value>& setting, Given value) {
    if (!setting) setting = std::move(value);
}

/// What the publishers of well-known tables say in their documents, and not in their headers.
void addKnownLayout(const HeaderReader& header, TrackColumns& columns) {
    using enum Column;
    TrackMapping& mapping = columns.mapping;
    if (header.names({"frame", "id", "x", "y", "width", "height", "xvelocity", "yvelocity"}) &&
        !header.names({"length"}) && !mapping.titles(Length)) { // highD
        mapping.titles(Length) = "width";
        unlessMapped(mapping.titles(Width), "height");
        unlessMapped(mapping.titles(Heading), "");
        unlessMapped(mapping.ticksPerSecond, 25);
        unlessMapped(mapping.reference, ReferencePoint{.isCorner = true});
    } else if (header.names({"trackid", "frame", "tracklifetime", "xcenter", "ycenter"})) { // inD and its kin
        unlessMapped(mapping.ticksPerSecond, 25);
        unlessMapped(mapping.radiansPerUnit, radiansOf("deg"));
        unlessMapped(mapping.convention, HeadingConvention::Mathematical);
    } else if (header.names({"worldpositionx", "worldheadingangle"})) { // esmini, whose cars turn about the rear axle
        unlessMapped(mapping.convention, HeadingConvention::Mathematical);
        if (!header.names({"bbx"})) unlessMapped(mapping.reference, ReferencePoint{0, -1.4});
    } else if (header.names({"id", "frame", "label", "xest", "yest"})) { // DUT, whose columns CITR shares
        if (!mapping.ticksPerSecond)
            columns.assumption =
                "its frames are taken at 23.98 Hz, as in the DUT data set" + adviceToMap("frameRate=HZ for any other");
        unlessMapped(mapping.ticksPerSecond, 23.98);
        unlessMapped(mapping.radiansPerUnit, 1);
        unlessMapped(mapping.convention, HeadingConvention::Mathematical);
    } else if (header.names({"timesteptime", "vehicleid", "vehiclex", "vehicley", "vehicleangle"})) { // SUMO's xml2csv
        unlessMapped(mapping.titles(X), "vehicle_x");
        unlessMapped(mapping.titles(Y), "vehicle_y");
        unlessMapped(mapping.titles(Heading), "vehicle_angle");
        unlessMapped(mapping.ticksPerSecond, 1);
        unlessMapped(mapping.radiansPerUnit, radiansOf("deg"));
        unlessMapped(mapping.convention, HeadingConvention::Compass);
        unlessMapped(mapping.reference, ReferencePoint{0.5});
    } else if (header.names({"agenttype", "psi"})) { // INTERACTION
        unlessMapped(mapping.convention, HeadingConvention::Mathematical);
    }
}

void requireColumns(const TrackColumns& columns, std::initializer_list<Column> needed, TableKind kind) {
    for (const Column column : needed) {
        if (columns.has(column)) continue;
        throw Error("the header has no column " + nameOf(column) + "; " +
                    (kind == TableKind::Path ? "a path needs time" : "a table of tracks needs id, time") +
                    ", and x and y or latitude and longitude, and a quaternion needs qx, qy, qz and qw" +
                    (column < Column::Qx ? adviceToMap(nameOf(column) + "=COLUMN") : ""));
    }
}

} // namespace

TrackColumns TrackColumns::of(Cells header, const TrackMapping& mapping, TableKind kind) {
    using enum Column;
    TrackColumns columns{.width = header.size(), .mapping = mapping};
    HeaderReader reader(header, columns);
    addKnownLayout(reader, columns);
    for (std::size_t index = 0; index < kColumnCount; ++index) reader.findMapped(static_cast<Column>(index));
    const auto findUsual = [&](std::initializer_list<Column> wanted) {
        for (const Column column : wanted) reader.findUsual(column);
    };
    const auto hasAny = [&](std::initializer_list<Column> wanted) {
        return std::ranges::any_of(wanted, [&](Column column) { return columns.has(column); });
    };
    if (!hasAny({Latitude, Longitude})) findUsual({X, Y});
    if (!hasAny({X, Y})) findUsual({Latitude, Longitude, OnGround});
    findUsual({Time, Z, Heading, Pitch, Roll, Qx, Qy, Qz, Qw, Vx, Vy, Speed, Id});
    if (kind == TableKind::Tracks) findUsual({Case, Type, Length, Width, Height, CentreX, CentreY, CentreZ});
    // In the air and at sea, a track is a direction. On the road, it is a vehicle.
    if (columns.isGeographic() && !columns.has(Heading) && !columns.mapping.titles(Heading))
        reader.findNamed(Heading, "track");
    for (const char* name : {"track", "name"}) {
        if (kind == TableKind::Tracks && !columns.has(Id) && !columns.mapping.titles(Id)) reader.findNamed(Id, name);
    }

    requireColumns(columns, {Time}, kind);
    if (hasAny({Latitude, Longitude})) {
        requireColumns(columns, {Latitude, Longitude}, kind);
    } else {
        requireColumns(columns, {X, Y}, kind);
    }
    if (kind == TableKind::Tracks && !columns.mapping.titles(Id)) requireColumns(columns, {Id}, kind);
    if (hasAny({Qx, Qy, Qz, Qw})) {
        const bool isOwnName = !columns.has(Heading) || columns[Heading].name == "heading";
        if (hasAny({Heading, Pitch, Roll}) && isOwnName && !columns.mapping.titles(Heading))
            throw Error("there are columns of both qx, qy, qz, qw and heading, pitch, roll; keep one set");
        requireColumns(columns, {Qx, Qy, Qz, Qw}, kind);
        const bool usesAngles = columns.mapping.titles(Heading).has_value();
        for (const Column column : {Qx, Qy, Qz, Qw, Heading, Pitch, Roll}) {
            if ((column >= Qx) == usesAngles) columns.found(column).reset();
        }
    }
    if (!columns.mapping.titles(Heading)) reader.listUnusedHeadings();
    return columns;
}

std::size_t TrackColumns::namesAmong(Cells cells, const TrackMapping& mapping) {
    return static_cast<std::size_t>(std::ranges::count_if(cells, [&](std::string_view cell) {
        const std::string name = ColumnTitle(cell).name;
        const auto isMapped = [&](const auto& title) { return title && ColumnTitle(*title).name == name; };
        const auto isUsual = [&](const auto& names) { return std::ranges::count(names, name) > 0; };
        return !name.empty() &&
               (std::ranges::any_of(mapping.titles, isMapped) || std::ranges::any_of(usualNames(), isUsual));
    }));
}

bool TrackColumns::namesTimeAndPlace(Cells cells) {
    return std::ranges::count_if(cells, [](std::string_view cell) {
               const std::string name = ColumnTitle(cell).name;
               return name == "time" || name == "t" || name == "x" || name == "y" || name == "z";
           }) > 3;
}

bool TrackColumns::takeUnits(Cells row) {
    using enum Column;
    for (const Column column : {Time, X, Y, Z, Latitude, Longitude}) {
        if (!has(column)) continue;
        const std::size_t cell = (*this)[column].cell;
        if (cell >= row.size() || row[cell].find_first_of("0123456789") != std::string_view::npos) return false;
    }
    for (std::size_t index = 0; index < kColumnCount; ++index) {
        if (std::optional<Found>& column = found[index]; column && column->cell < row.size())
            setUnit(static_cast<Column>(index), *column, unitIn(row[column->cell]), mapping);
    }
    return true;
}

} // namespace osgcollide
