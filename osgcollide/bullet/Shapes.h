#pragma once

// Our meshes as Bullet's shapes, and Bullet's as our meshes.

#include "osgcollide/Bullet.h"

namespace osgcollide::bullet {

/// A node's triangles, for Bullet's own convex shapes and rays.
class NodeShape : public btConcaveShape {
public:
    NodeShape(osg::Node& node, MeshOptions options, double margin);

    /// After the node has changed. `ownToBody` leads from its own coordinates to the body's frame.
    void reset(const osg::Matrixd& ownToBody);
    /// In the body's frame.
    void setBounds(const osg::BoundingBoxd& bounds);
    double radius() const { return _radius; }

    /// It is made when it is first needed, so a terrain that no such shape meets has only the World's trees.
    const Mesh& mesh() const;
    /// From the mesh to the node's own coordinates.
    osg::Matrixd meshToOwn() const;

    void processAllTriangles(btTriangleCallback* callback, const btVector3& min, const btVector3& max) const override;
    void getAabb(const btTransform& transform, btVector3& min, btVector3& max) const override;
    void calculateLocalInertia(btScalar mass, btVector3& inertia) const override;
    void setLocalScaling(const btVector3& scaling) override;
    const btVector3& getLocalScaling() const override { return _scaling; }
    const char* getName() const override { return "osgcollide"; }

private:
    osg::Node& _node;
    MeshOptions _options;
    btScalar _margin;
    btVector3 _scaling{1, 1, 1};
    btVector3 _min{0, 0, 0};
    btVector3 _max{0, 0, 0};
    double _radius = 0;
    osg::Matrixd _ownToBody;
    mutable std::optional<Mesh> _mesh;
    mutable osg::Matrixd _meshToOwn;
};

/// Bullet has no test between two concave shapes, so those of its own take part as meshes: planes, height fields and
/// triangle meshes, within compounds too. The mesh is empty if the shape has none.
Mesh concavePartOf(const btCollisionShape& shape);

} // namespace osgcollide::bullet
