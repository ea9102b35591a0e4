#pragma once

#include "osgcollide/files/Timetable.h"

namespace osgcollide {

/// What a scene says of the vehicles of one type.
struct VehicleType {
    std::string name; ///< With wildcards.
    VehicleSize size = {};
    osg::ref_ptr<osg::Node> model = {}; ///< Null for a box.
    osg::Matrixd placement = {};        ///< Turns the model to have y ahead and z up.
    MeshOptions mesh = {};
};

/// Gives the tracks of a table their shapes.
class Fleet {
public:
    /// A vehicle is of the last of the types that fits. With a `terrain`, the vehicles stand on that.
    Fleet(std::shared_ptr<const TrackTable> table, std::vector<VehicleType> types,
          std::shared_ptr<const Terrain> terrain);

    struct Vehicle {
        osg::ref_ptr<TrackFollower> follower; ///< It has no child yet.
        osg::ref_ptr<osg::Node> shape;
        const VehicleType* type; ///< It may be null.
    };
    Vehicle vehicleOf(const Track& track);

    /// Of the sizes that had to be assumed, and of the rows that are off the terrain.
    std::vector<std::string> warnings() const;

private:
    VehicleSize sizeOf(const Track& track, const VehicleType* type);
    osg::Node& boxFor(const std::string& type);
    const osg::BoundingBoxd& boundsOf(const VehicleType& type);
    std::shared_ptr<const Track> onTerrain(const Track& track, const VehicleSize& size);

    std::shared_ptr<const TrackTable> _table;
    std::vector<VehicleType> _types;
    std::shared_ptr<const Terrain> _terrain;
    std::map<std::string, const VehicleType*> _byName;
    std::map<const VehicleType*, osg::BoundingBoxd> _bounds;
    std::map<std::size_t, osg::ref_ptr<osg::Node>> _boxes; ///< By colour.
    std::map<std::string, std::size_t> _colours;
    std::map<std::string, VehicleSize> _assumed;
    std::size_t _rowsOffTerrain = 0;
};

} // namespace osgcollide
