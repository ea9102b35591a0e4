#include "osgcollide/files/Fleet.h"

#include "osgcollide/Error.h"
#include "osgcollide/ReportKit.h"
#include "osgcollide/files/Names.h"
#include "osgcollide/files/VehicleSizes.h"

#include <osg/Geometry>
#include <osg/Material>

#include <algorithm>

namespace osgcollide {
namespace {

/// From -0.5 to 0.5 across, and from 0 to 1 up. Scaling it in double keeps every vehicle's size exact.
osg::ref_ptr<osg::Node> unitBox(const osg::Vec4& colour) {
    const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
    const osg::ref_ptr<osg::Vec3Array> normals = new osg::Vec3Array;
    for (int face = 0; face < 6; ++face) {
        osg::Vec3f normal;
        osg::Vec3f across;
        normal[face / 2] = face % 2 == 0 ? 1 : -1;
        across[(face / 2 + 1) % 3] = 1;
        const osg::Vec3f along = normal ^ across;
        for (const osg::Vec3f& corner :
             {across + along, along - across, -across - along, -across - along, across - along, across + along}) {
            vertices->push_back((normal + corner + osg::Z_AXIS) / 2);
            normals->push_back(normal);
        }
    }
    const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(vertices);
    geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
    geometry->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertices->size())));
    const osg::ref_ptr<osg::Material> material = new osg::Material;
    material->setDiffuse(osg::Material::FRONT_AND_BACK, colour);
    material->setEmission(osg::Material::FRONT_AND_BACK, {colour.r() / 4, colour.g() / 4, colour.b() / 4, 1});
    geometry->getOrCreateStateSet()->setAttribute(material);
    return geometry;
}

} // namespace

Fleet::Fleet(std::shared_ptr<const TrackTable> table, std::vector<VehicleType> types,
             std::shared_ptr<const Terrain> terrain)
    : _table(std::move(table)), _types(std::move(types)), _terrain(std::move(terrain)) {
    NameIndex names;
    for (const Track& track : _table->tracks) {
        if (_byName.emplace(track.type, nullptr).second) names.add(track.type);
    }
    for (const VehicleType& type : _types) {
        for (const std::uint32_t index : names.matching(type.name)) _byName[names.names()[index]] = &type;
    }
}

osg::Node& Fleet::boxFor(const std::string& type) {
    static const std::array<osg::Vec4, 5> colours{{{0.35F, 0.55F, 0.85F, 1},
                                                   {0.85F, 0.8F, 0.6F, 1},
                                                   {0.4F, 0.7F, 0.55F, 1},
                                                   {0.65F, 0.55F, 0.8F, 1},
                                                   {0.75F, 0.75F, 0.78F, 1}}};
    const std::size_t colour = _colours.try_emplace(type, _colours.size() % colours.size()).first->second;
    osg::ref_ptr<osg::Node>& box = _boxes[colour];
    if (!box) box = unitBox(colours[colour]);
    return *box;
}

/// With x ahead.
const osg::BoundingBoxd& Fleet::boundsOf(const VehicleType& type) {
    const auto [known, isNew] = _bounds.try_emplace(&type);
    if (!isNew) return known->second;
    for (const osg::Vec3d& vertex : Mesh::fromNode(*type.model, type.mesh).vertices()) {
        const osg::Vec3d placed = vertex * type.placement;
        known->second.expandBy(placed.y(), -placed.x(), placed.z());
    }
    const osg::Vec3d size = known->second._max - known->second._min;
    if (!(std::min({size.x(), size.y(), size.z()}) > 1e-6 * size.length()))
        throw Error("the model of the type '" + type.name + "' is flat, so it cannot be scaled to a vehicle's size");
    return known->second;
}

/// What the table does not give is the type's, or else in the proportions of its model, or else the usual one.
VehicleSize Fleet::sizeOf(const Track& track, const VehicleType* type) {
    VehicleSize size = track.size;
    for (int axis = 0; axis < 3 && type; ++axis) size[axis] = size[axis] > 0 ? size[axis] : type->size[axis];
    VehicleSize usual = usualSizeOf(track.type).value_or(kCarSize);
    if (type && type->model) {
        usual = boundsOf(*type)._max - boundsOf(*type)._min;
        usual *= size.y() > 0 ? size.y() / usual.y() : size.x() > 0 ? size.x() / usual.x() : 1;
    }
    const bool isAssumed = (size.x() == 0 || size.y() == 0) && !(type && type->model);
    for (int axis = 0; axis < 3; ++axis) size[axis] = std::clamp(size[axis] > 0 ? size[axis] : usual[axis], 1e-3, 1e5);
    if (isAssumed) _assumed.emplace(track.type, size);
    return size;
}

/// Each row gets the height of the ground under it. A vehicle stays on its level where one road passes over another.
std::shared_ptr<const Track> Fleet::onTerrain(const Track& track, const VehicleSize& size) {
    const auto lowered = std::make_shared<Track>(track);
    std::optional<double> level;
    if (_table->hasHeights) level = track.points.front().position.z();
    for (TrackPoint& point : lowered->points) {
        osg::Vec3d& place = point.position;
        std::optional<WorldRayHit> ground =
            level ? _terrain->isector.z(place.x(), place.y(), *level + size.z()) : std::nullopt;
        if (!ground) ground = _terrain->isector.z(place.x(), place.y());
        if (ground) level = ground->point.z();
        _rowsOffTerrain += ground ? 0 : 1;
        place.z() = level.value_or(place.z());
    }
    return lowered;
}

Fleet::Vehicle Fleet::vehicleOf(const Track& track) {
    const VehicleType* type = _byName.at(track.type);
    const VehicleSize size = sizeOf(track, type);
    const ReferencePoint& reference = _table->reference;
    const osg::Vec3d base = track.centre ? *track.centre - osg::Vec3d(0, 0, track.centre->z() == 0 ? 0 : size.z() / 2)
                                         : osg::Vec3d(-reference.share * size.x() - reference.distance, 0, 0);
    Vehicle vehicle{new TrackFollower, type && type->model ? type->model.get() : &boxFor(track.type), type};
    TrackFollower& follower = *vehicle.follower;
    if (type && type->model) {
        const osg::BoundingBoxd& bounds = boundsOf(*type);
        const osg::Matrixd yToAhead(0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
        follower.placement = type->placement * yToAhead *
                             osg::Matrixd::translate(-bounds.center().x(), -bounds.center().y(), -bounds.zMin()) *
                             osg::Matrixd::scale(osg::componentDivide(size, bounds._max - bounds._min));
    } else {
        follower.placement = osg::Matrixd::scale(size);
    }
    follower.placement.postMultTranslate(base);
    follower.track = _terrain ? onTerrain(track, size) : std::shared_ptr<const Track>(_table, &track);
    follower.stay = {track.points.front().time, track.points.back().time};
    follower.isVehicle = true;
    follower.clockStart = _table->start;
    if (_terrain) follower.clamp = {_terrain, size, base};
    return vehicle;
}

std::vector<std::string> Fleet::warnings() const {
    constexpr std::size_t kMostListed = 10;
    std::vector<std::string> texts;
    for (const auto& [type, size] : _assumed) {
        if (texts.size() == kMostListed) break;
        texts.push_back("no size is given for " + (type.empty() ? "the vehicles" : "the type '" + type + "'") +
                        ", so " + report::brief(size.x()) + " by " + report::brief(size.y()) +
                        " m is assumed; map length and width, or give a <type> in a scene");
    }
    for (const VehicleType& type : _types) {
        if (std::ranges::none_of(_byName, [&](const auto& entry) { return entry.second == &type; }))
            texts.push_back("no vehicle is of the <type> '" + type.name + "'");
    }
    if (_rowsOffTerrain > 0)
        texts.push_back("vehicles are off the terrain in " + report::counted(_rowsOffTerrain, "row") +
                        ", and keep their height there");
    return texts;
}

} // namespace osgcollide
