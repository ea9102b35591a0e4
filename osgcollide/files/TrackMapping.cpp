#include "osgcollide/files/TrackMapping.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/TextFile.h"

#include <osg/Math>
#include <osgDB/FileNameUtils>
#include <osgDB/XmlParser>

#include <algorithm>

namespace osgcollide {
namespace {

template <class Value>
std::optional<Value> lookUp(std::string_view word, std::initializer_list<std::pair<std::string_view, Value>> table) {
    const auto* const found = std::ranges::find(table, word, &std::pair<std::string_view, Value>::first);
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

std::optional<double> typedValue(std::string text) {
    std::ranges::replace(text, ',', '.');
    return parseNumber(text);
}

std::optional<double> aboveZero(const std::string& text) {
    const std::optional<double> number = typedValue(text);
    return number > 1e-12 && number < 1e12 ? number : std::nullopt;
}

template <class Value>
Value needed(const std::optional<Value>& value, const char* what) {
    if (!value) throw Error(std::string("it must be ") + what);
    return *value;
}

ReferencePoint referenceOf(const std::string& word) {
    if (const std::optional<double> metres = typedValue(word); metres && std::abs(*metres) < 1e6) return {0, *metres};
    return needed(
        lookUp<ReferencePoint>(
            word, {{"centre", {}}, {"center", {}}, {"front", {0.5}}, {"rear", {-0.5}}, {"corner", {0, 0, true}}}),
        "centre, front, rear, corner, or the metres by which the point is ahead of the centre");
}

osg::Vec2d originOf(std::string text) {
    if (text.find_first_of(" ;") == std::string::npos) std::ranges::replace(text, ',', ' ');
    const std::vector<double> numbers = parseNumbers(text);
    if (numbers.size() != 2 || std::abs(numbers[0]) > 90 || std::abs(numbers[1]) > 360)
        throw Error("it must be a latitude and a longitude in degrees");
    return {numbers[0], numbers[1]};
}

bool setColumn(TrackMapping& mapping, const std::string& key, const std::string& value) {
    for (std::size_t index = 0; index <= static_cast<std::size_t>(Column::Height); ++index) {
        const auto column = static_cast<Column>(index);
        if (key != nameOf(column)) continue;
        const std::string word = osgDB::convertToLowerCase(value);
        const bool isSize = column >= Column::Length && typedValue(value);
        if (isSize)
            mapping.size[static_cast<int>(index) - static_cast<int>(Column::Length)] =
                needed(aboveZero(value), "a column, or metres above zero");
        const bool isMotion = column == Column::Heading && word == "motion";
        mapping.facesMotion = mapping.facesMotion || isMotion;
        mapping.titles(column) = isSize || isMotion || word == "none" ? "" : value;
        return true;
    }
    return false;
}

void setKey(TrackMapping& mapping, const std::string& key, const std::string& value) {
    const std::string word = osgDB::convertToLowerCase(value);
    if (value.empty() || setColumn(mapping, key, value)) return;
    if (key == "timeunit" || key == "framerate") {
        if (mapping.ticksPerSecond) throw Error("timeUnit and frameRate cannot both be given");
        mapping.ticksPerSecond = key == "timeunit" ? needed(ticksPerSecondOf(word), "s, ms, us, ns, min, h or d")
                                                   : needed(aboveZero(value), "the frames in a second, above zero");
    } else if (key == "lengthunit") {
        mapping.metresPerUnit =
            needed(metresOf(word) ? metresOf(word) : aboveZero(value), "m, cm, mm, km, in, ft, or the unit in metres");
    } else if (key == "angleunit") {
        mapping.radiansPerUnit = needed(radiansOf(word), "deg or rad");
    } else if (key == "convention") {
        using enum HeadingConvention;
        mapping.convention =
            needed(lookUp<HeadingConvention>(
                       word, {{"mathematical", Mathematical}, {"compass", Compass}, {"attitude", Attitude}}),
                   "mathematical, compass or attitude");
    } else if (key == "reference") {
        mapping.reference = referenceOf(word);
    } else if (key == "origin") {
        mapping.origin = originOf(value);
    } else if (key == "only") {
        for (const std::string& type : split(word, ",;")) mapping.onlyTypes.push_back(osgDB::trimEnclosingSpaces(type));
    } else if (key == "maxgap") {
        mapping.maxGap = needed(aboveZero(value), "seconds above zero");
    } else {
        throw Error("there is no such key; the keys are time, x, y, z, latitude, longitude, heading, pitch, roll, id, "
                    "case, type, length, width, height, timeUnit, frameRate, lengthUnit, angleUnit, convention, "
                    "reference, origin, only and maxGap");
    }
}

} // namespace

std::string nameOf(Column column) {
    constexpr std::array<const char*, kColumnCount> kNames{
        "time", "x",    "y",    "z",      "latitude", "longitude", "heading", "pitch", "roll",
        "id",   "case", "type", "length", "width",    "height",    "qx",      "qy",    "qz",
        "qw",   "vx",   "vy",   "speed",  "onground", "bb_x",      "bb_y",    "bb_z"};
    return kNames[static_cast<std::size_t>(column)];
}

std::optional<double> ticksPerSecondOf(std::string_view unit) {
    return lookUp<double>(unit, {{"s", 1},
                                 {"sec", 1},
                                 {"secs", 1},
                                 {"seconds", 1},
                                 {"ms", 1e3},
                                 {"msec", 1e3},
                                 {"millis", 1e3},
                                 {"milliseconds", 1e3},
                                 {"us", 1e6},
                                 {"µs", 1e6},
                                 {"micros", 1e6},
                                 {"microseconds", 1e6},
                                 {"ns", 1e9},
                                 {"nanos", 1e9},
                                 {"nanoseconds", 1e9},
                                 {"min", 1.0 / 60},
                                 {"h", 1.0 / 3600},
                                 {"d", 1.0 / 86400}});
}

std::optional<double> metresOf(std::string_view unit) {
    return lookUp<double>(unit, {{"m", 1},
                                 {"metres", 1},
                                 {"meters", 1},
                                 {"cm", 0.01},
                                 {"mm", 0.001},
                                 {"km", 1000},
                                 {"in", 0.0254},
                                 {"ft", 0.3048},
                                 {"feet", 0.3048}});
}

std::optional<double> radiansOf(std::string_view unit) {
    constexpr double kDegree = 3.14159265358979323846 / 180;
    return lookUp<double>(
        unit, {{"deg", kDegree}, {"degrees", kDegree}, {"°", kDegree}, {"\xB0", kDegree}, {"rad", 1}, {"radians", 1}});
}

std::string adviceToMap(const std::string& settings) {
    return "; map " + settings + " (with --map, or in a scene)";
}

TrackMapping TrackMapping::of(const Settings& settings) {
    TrackMapping mapping;
    for (const auto& [key, value] : settings) {
        try {
            setKey(mapping, osgDB::convertToLowerCase(key), osgDB::trimEnclosingSpaces(value));
        } catch (const Error& error) {
            throw Error(key + '=' + value + ": " + error.what());
        }
    }
    return mapping;
}

} // namespace osgcollide
