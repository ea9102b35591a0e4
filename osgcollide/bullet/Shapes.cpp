#include "osgcollide/bullet/Shapes.h"

#include "osgcollide/Error.h"
#include "osgcollide/bullet/Convert.h"

#include <numeric>

namespace osgcollide::bullet {
namespace {

class CornerList : public btTriangleCallback {
public:
    void processTriangle(btVector3* triangle, int /*part*/, int /*index*/) override {
        for (int corner = 0; corner < 3; ++corner) _corners.push_back(toOsg(_transform(triangle[corner])));
    }

    void add(const btCollisionShape& shape, const btTransform& transform) {
        if (const auto* compound = dynamic_cast<const btCompoundShape*>(&shape)) {
            for (int child = 0; child < compound->getNumChildShapes(); ++child)
                add(*compound->getChildShape(child), transform * compound->getChildTransform(child));
        } else if (const auto* concave = dynamic_cast<const btConcaveShape*>(&shape)) {
            // A plane gives a square around the box that it is asked for.
            const btScalar reach = shape.isInfinite() ? 1e4F : BT_LARGE_FLOAT;
            _transform = transform;
            concave->processAllTriangles(this, {-reach, -reach, -reach}, {reach, reach, reach});
        }
    }

    Mesh mesh() const {
        std::vector<std::uint32_t> indices(_corners.size());
        std::iota(indices.begin(), indices.end(), 0);
        return _corners.empty() ? Mesh() : Mesh::fromTriangles(_corners, indices);
    }

private:
    btTransform _transform;
    std::vector<osg::Vec3d> _corners;
};

} // namespace

NodeShape::NodeShape(osg::Node& node, MeshOptions options, double margin)
    : _node(node), _options(std::move(options)), _margin(toBullet(margin)) {
    m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE; // Bullet takes its "custom" type for a distance field
}

void NodeShape::reset(const osg::Matrixd& ownToBody) {
    _ownToBody = ownToBody;
    _mesh.reset();
}

void NodeShape::setBounds(const osg::BoundingBoxd& bounds) {
    _min = toBullet(bounds.valid() ? bounds._min : osg::Vec3d());
    _max = toBullet(bounds.valid() ? bounds._max : osg::Vec3d());
    btVector3 farthest = _min.absolute();
    farthest.setMax(_max.absolute());
    _radius = farthest.length();
}

const Mesh& NodeShape::mesh() const {
    if (!_mesh) {
        _mesh = Mesh::fromNode(_node, _options);
        _meshToOwn.makeIdentity();
        if (const osg::Transform* own = _node.asTransform()) own->computeWorldToLocalMatrix(_meshToOwn, nullptr);
    }
    return *_mesh;
}

osg::Matrixd NodeShape::meshToOwn() const {
    mesh();
    return _meshToOwn;
}

void NodeShape::processAllTriangles(btTriangleCallback* callback, const btVector3& min, const btVector3& max) const {
    const osg::Matrixd pose = meshToOwn() * _ownToBody;
    for (const std::uint32_t triangle : intersectingTriangles(mesh(), pose, AlignedBox{toOsg(min), toOsg(max)})) {
        const std::array<osg::Vec3d, 3> own = mesh().corners(triangle);
        std::array corners{toBullet(own[0] * pose), toBullet(own[1] * pose), toBullet(own[2] * pose)};
        callback->processTriangle(corners.data(), 0, static_cast<int>(triangle));
    }
}

void NodeShape::getAabb(const btTransform& transform, btVector3& min, btVector3& max) const {
    btTransformAabb(_min, _max, _margin, transform, min, max);
}

void NodeShape::calculateLocalInertia(btScalar /*mass*/, btVector3& /*inertia*/) const {
    throw Error("the inertia of a node is set by MassOptions");
}

void NodeShape::setLocalScaling(const btVector3& /*scaling*/) {
    throw Error("a node is scaled in the scene graph, not by its Bullet shape");
}

Mesh concavePartOf(const btCollisionShape& shape) {
    CornerList list;
    list.add(shape, btTransform::getIdentity());
    return list.mesh();
}

} // namespace osgcollide::bullet
