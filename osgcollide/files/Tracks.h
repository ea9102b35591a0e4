#pragma once

#include "osgcollide/Scene.h"
#include "osgcollide/files/TrackColumns.h"

namespace osgcollide {

struct TrackPoint {
    double time;
    osg::Vec3d position;
    osg::Quat rotation;
};

/// The motion of one vehicle, which has x ahead, y to its left and z up; or that of a path's object.
struct Track {
    std::string name;
    std::string caseName;
    std::string type;
    VehicleSize size;
    std::optional<osg::Vec3d> centre; ///< Of the vehicle's box, if the table gives that.
    std::vector<TrackPoint> points;   ///< By rising time. There is at least one.

    /// Between rows, as osg::AnimationPath does it. It holds at both ends.
    TrackPoint at(double time) const;
};

/// A file of tracks in seconds and metres. A path has one track.
struct TrackTable {
    std::vector<Track> tracks; ///< By case and by id.
    ReferencePoint reference;
    std::optional<double> rate;       ///< See rateOfRows.
    std::optional<double> start;      ///< What has been taken off its times.
    std::optional<osg::Vec2d> origin; ///< The latitude and longitude of x = y = 0, if it has those.
    bool hasHeights = false;

    /// Throws Error with the file, the line where there is one, and the cause.
    static TrackTable read(const std::string& file, const TrackMapping& mapping, TableKind kind,
                           const LoadOptions& options);
};

/// By its extension, or for XML by its root.
bool isTrackFile(const std::string& file);

osg::ref_ptr<osg::AnimationPath> animationPathOf(const Track& track);

} // namespace osgcollide
