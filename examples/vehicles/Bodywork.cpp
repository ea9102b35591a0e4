#include "Bodywork.h"

#include <osgcollide/Error.h>

#include <osg/Geometry>
#include <osg/Material>
#include <osg/ShapeDrawable>
#include <osg/TriangleIndexFunctor>

#include <set>

namespace vehicles {
namespace {

class Painter : public osg::NodeVisitor {
public:
    explicit Painter(const osg::Vec3& colour) : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN), _colour(colour, 1) {}

    void apply(osg::Geometry& geometry) override {
        geometry.setDataVariance(osg::Object::DYNAMIC); // it is edited while a draw thread may be running
        if (!geometry.getStateSet() || geometry.getStateSet()->getName() != "paint") return;
        if (!_paint) {
            _paint = osg::clone(geometry.getStateSet(), osg::CopyOp::DEEP_COPY_STATEATTRIBUTES);
            auto& material = dynamic_cast<osg::Material&>(*_paint->getAttribute(osg::StateAttribute::MATERIAL));
            material.setDiffuse(osg::Material::FRONT_AND_BACK, _colour);
            material.setAmbient(osg::Material::FRONT_AND_BACK, _colour);
        }
        geometry.setStateSet(_paint);
    }

private:
    osg::Vec4 _colour;
    osg::ref_ptr<osg::StateSet> _paint;
};

struct NormalSums {
    void operator()(unsigned a, unsigned b, unsigned c) const {
        osg::Vec3 normal = ((*vertices)[b] - (*vertices)[a]) ^ ((*vertices)[c] - (*vertices)[a]);
        normal.normalize();
        for (const unsigned corner : {a, b, c}) (*normals)[corner] += normal;
    }

    const osg::Vec3Array* vertices = nullptr;
    osg::Vec3Array* normals = nullptr;
};

/// Unlike osgUtil's SmoothingVisitor, this keeps the sharp edges at which vertices are doubled.
void recomputeNormals(osg::Geometry& geometry) {
    osg::TriangleIndexFunctor<NormalSums> sums;
    sums.vertices = dynamic_cast<const osg::Vec3Array*>(geometry.getVertexArray());
    sums.normals = dynamic_cast<osg::Vec3Array*>(geometry.getNormalArray());
    if (!sums.vertices || !sums.normals) return;
    sums.normals->assign(sums.vertices->size(), osg::Vec3());
    geometry.accept(sums);
    for (osg::Vec3& normal : *sums.normals) normal.normalize();
    sums.normals->dirty();
}

} // namespace

osg::ref_ptr<osg::Node> ownCopy(const osg::Node& model, std::size_t number) {
    static const std::array<osg::Vec3, 7> colours{{{0.13F, 0.33F, 0.72F},
                                                   {0.88F, 0.7F, 0.1F},
                                                   {0.85F, 0.86F, 0.88F},
                                                   {0.1F, 0.5F, 0.55F},
                                                   {0.42F, 0.25F, 0.6F},
                                                   {0.45F, 0.48F, 0.52F},
                                                   {0.45F, 0.68F, 0.88F}}};
    osg::ref_ptr<osg::Node> copy = osg::clone(&model, osg::CopyOp::DEEP_COPY_NODES | osg::CopyOp::DEEP_COPY_DRAWABLES |
                                                          osg::CopyOp::DEEP_COPY_ARRAYS);
    Painter painter(colours[number % colours.size()]);
    copy->accept(painter);
    return copy;
}

osg::ref_ptr<osg::Node> makeCrate() {
    osg::ref_ptr<osg::ShapeDrawable> crate = new osg::ShapeDrawable(new osg::Box({0, 0, 0.4F}, 0.9F, 0.9F, 0.8F));
    crate->setName("crate");
    const osg::ref_ptr<osg::Material> wood = new osg::Material;
    wood->setDiffuse(osg::Material::FRONT_AND_BACK, {0.78F, 0.55F, 0.27F, 1});
    crate->getOrCreateStateSet()->setAttribute(wood);
    return crate;
}

osg::Node& partOf(osg::Node& model, const std::string& path) {
    const std::size_t slash = path.find('/');
    osg::Group* const group = model.asGroup();
    for (unsigned index = 0; group && index < group->getNumChildren(); ++index) {
        osg::Node& child = *group->getChild(index);
        if (child.getName() == path.substr(0, slash))
            return slash == std::string::npos ? child : partOf(child, path.substr(slash + 1));
    }
    throw osgcollide::Error("'" + model.getName() + "' has no part '" + path + "'");
}

void dent(osgcollide::World& world, osgcollide::ObjectId vehicle, const osg::Vec3d& point, const osg::Vec3d& inward,
          double depth) {
    const double radius = 0.45 + 1.6 * depth;
    std::vector<osgcollide::SurfaceRef> panels =
        world.intersectingTriangles(osgcollide::Sphere{point, radius}, {world.options(vehicle).group});
    std::erase_if(panels, [&](const osgcollide::SurfaceRef& panel) {
        return panel.object != vehicle || panel.part.path().starts_with("wheels/");
    });
    // The move depends on position alone, so panels that share a seam stay joined.
    world.moveVertices(panels, [&](const osg::Vec3d& vertex) {
        const osg::Vec3d offset = vertex - point;
        const double nearness = std::max(1 - offset.length2() / (radius * radius), 0.0);
        const double crumple = std::sin(19 * offset.x() + 11 * offset.z()) * std::sin(17 * offset.y() - 7 * offset.z());
        return vertex +
               (inward * (1 + 0.2 * crumple) + osg::Vec3d(0, 0, 0.15 * crumple)) * (depth * nearness * nearness);
    });
    std::set<osg::Geometry*> dented;
    for (const osgcollide::SurfaceRef& panel : panels) dented.insert(dented.end(), panel.drawable->asGeometry());
    for (osg::Geometry* geometry : dented) recomputeNormals(*geometry);
}

} // namespace vehicles
