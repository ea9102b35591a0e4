#include "osgcollide/files/TrackPlaces.h"

#include "osgcollide/Error.h"
#include "osgcollide/ReportKit.h"

#include <osg/BoundingBox>
#include <osg/CoordinateSystemNode>

namespace osgcollide {
namespace {

/// This far from the origin, the plane shortens lengths by 0.1%.
constexpr double kFarthestFromOrigin = 300'000;

} // namespace

osg::Vec2d projectPlaces(TrackRows& table) {
    const osg::ref_ptr<osg::EllipsoidModel> earth = new osg::EllipsoidModel;
    const auto geocentric = [&](const TrackRow& row) {
        osg::Vec3d point;
        earth->convertLatLongHeightToXYZ(row.position.y(), row.position.x(), 0, point.x(), point.y(), point.z());
        return point;
    };
    osg::BoundingBoxd bounds;
    for (const RowGroup& group : table.groups) {
        for (const TrackRow& row : group.rows) {
            if (!row.isAirborne) bounds.expandBy(geocentric(row));
        }
    }
    const osg::Vec3d middle = bounds.valid() ? bounds.center() : geocentric(table.groups.front().rows.front());
    osg::Vec3d found;
    earth->convertXYZToLatLongHeight(middle.x(), middle.y(), middle.z(), found.x(), found.y(), found.z());
    const auto rounded = [](double radians) { return std::round(osg::RadiansToDegrees(radians) * 1e4) / 1e4; };
    const osg::Vec2d origin = table.columns.mapping.origin.value_or(osg::Vec2d(rounded(found.x()), rounded(found.y())));

    osg::Matrixd toEarth;
    earth->computeLocalToWorldTransformFromLatLongHeight(osg::DegreesToRadians(origin.x()),
                                                         osg::DegreesToRadians(origin.y()), 0, toEarth);
    for (RowGroup& group : table.groups) {
        for (TrackRow& row : group.rows) {
            const osg::Vec3d place = osg::Matrixd::transform3x3(toEarth, geocentric(row) - toEarth.getTrans());
            if (!(place.length() <= kFarthestFromOrigin) && !row.isAirborne)
                throw Error("the position on line " + std::to_string(row.line) + " is " +
                            report::fixed(place.length() / 1000, 0) +
                            " km from the origin of the tracks, and the limit is " +
                            report::brief(kFarthestFromOrigin / 1000));
            row.position.set(place.x(), place.y(), row.position.z());
        }
    }
    return origin;
}

/// The meridians meet where the earth's axis passes through the plane.
void turnToGridNorth(TrackRows& table, const osg::Vec2d& origin) {
    if (!table.columns.has(Column::Heading)) return;
    const double latitude = osg::DegreesToRadians(origin.x());
    const double sine = std::sin(latitude);
    for (RowGroup& group : table.groups) {
        for (TrackRow& row : group.rows) {
            row.turn[0] += osg::RadiansToDegrees(std::atan2(
                row.position.x() * sine, osg::WGS_84_RADIUS_EQUATOR * std::cos(latitude) - row.position.y() * sine));
        }
    }
}

} // namespace osgcollide
