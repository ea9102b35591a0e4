#pragma once

#include <osg/Vec2d>
#include <osg/Vec3d>

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace osgcollide {

/// What a column of a table holds.
enum class Column : std::size_t {
    Time,
    X,
    Y,
    Z,
    Latitude,
    Longitude,
    Heading,
    Pitch,
    Roll,
    Id,
    Case,
    Type,
    Length,
    Width,
    Height,
    // The rest are known by their titles alone.
    Qx,
    Qy,
    Qz,
    Qw,
    Vx,
    Vy,
    Speed,
    OnGround,
    CentreX, ///< Where the middle of a vehicle is from its position: ahead, to the left and up.
    CentreY,
    CentreZ,
};
inline constexpr std::size_t kColumnCount = static_cast<std::size_t>(Column::CentreZ) + 1;

template <class Value>
struct ByColumn : std::array<Value, kColumnCount> {
    Value& operator()(Column column) { return (*this)[static_cast<std::size_t>(column)]; }
    const Value& operator()(Column column) const { return (*this)[static_cast<std::size_t>(column)]; }
};

/// As messages and mappings call it.
std::string nameOf(Column column);

enum class HeadingConvention {
    Mathematical, ///< Anticlockwise from +x. Pitch lowers the nose, as in ISO 8855.
    Compass,      ///< Clockwise from +y.
    Attitude,     ///< Anticlockwise from +y, as in Isector.h.
};

/// Length, width and height in metres, each zero if it is not known.
using VehicleSize = osg::Vec3d;

/// Which point of a vehicle a table's positions are those of.
struct ReferencePoint {
    double share = 0;      ///< Of the vehicle's length, ahead of its middle...
    double distance = 0;   ///< ...and so many metres more.
    bool isCorner = false; ///< It is the corner of least x and y of a box that is aligned with the axes.
};

/// What the user says of a table. Whatever is empty is left to its header and its values.
struct TrackMapping {
    ByColumn<std::optional<std::string>> titles = {}; ///< An empty title says that there is no such column.
    std::optional<double> ticksPerSecond = {};
    std::optional<double> metresPerUnit = {};
    std::optional<double> radiansPerUnit = {};
    std::optional<HeadingConvention> convention = {};
    bool facesMotion = false;
    std::optional<ReferencePoint> reference = {};
    VehicleSize size = {};
    std::optional<osg::Vec2d> origin = {}; ///< Latitude and longitude.
    std::vector<std::string> onlyTypes = {};
    std::optional<double> maxGap = {};

    using Settings = std::map<std::string, std::string>;
    /// The keys may be in any letter case. Throws Error for an unknown key or a bad value.
    static TrackMapping of(const Settings& settings);
};

// Each gives nothing for a word that is no unit of its kind.
std::optional<double> ticksPerSecondOf(std::string_view unit);
std::optional<double> metresOf(std::string_view unit);
std::optional<double> radiansOf(std::string_view unit);

/// How a message tells the user to give a setting, such as "timeUnit=ms".
std::string adviceToMap(const std::string& settings);

} // namespace osgcollide
