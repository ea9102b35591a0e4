#include "osgcollide/planning/Envelope.h"
#include "core/queries/SweptEnvelope.h"
#include "nodevisitors/Convert.h"

#include <osg/Geode>
#include <osg/Geometry>

namespace osgcollide::planning {
namespace {

constexpr double kAccuracyOfSize = 0.04;
constexpr double kUsualFaces = 400e3;
constexpr double kMostFaces = 20e6;

osg::ref_ptr<osg::Node> nodeOf(const core::ClosedSurface& surface, const std::string& name) {
    const core::Vec3 origin = surface.points.front();
    const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
    for (const core::Vec3& point : surface.points) vertices->push_back(graph::toOsg(core::Vec3(point - origin)));
    const osg::ref_ptr<osg::Vec3Array> normals =
        new osg::Vec3Array(osg::Array::BIND_PER_VERTEX, vertices->getNumElements());
    const osg::ref_ptr<osg::DrawElementsUInt> triangles = new osg::DrawElementsUInt(GL_TRIANGLES);
    for (const auto& [a, b, c] : surface.faces) {
        const osg::Vec3f normal = ((*vertices)[b] - (*vertices)[a]) ^ ((*vertices)[c] - (*vertices)[a]);
        for (const std::uint32_t corner : {a, b, c}) {
            triangles->push_back(corner);
            (*normals)[corner] += normal;
        }
    }
    for (osg::Vec3f& normal : *normals) normal.normalize();
    const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(vertices);
    geometry->setNormalArray(normals);
    geometry->addPrimitiveSet(triangles);
    const osg::ref_ptr<osg::Geode> geode = new osg::Geode;
    geode->addDrawable(geometry);
    const osg::ref_ptr<osg::MatrixTransform> placed =
        new osg::MatrixTransform(osg::Matrixd::translate(graph::toOsg(origin)));
    placed->setName(name);
    placed->addChild(geode);
    return placed;
}

} // namespace

void addEnvelope(const Access::ProductState& product, const Sweep& sweep, const std::optional<double>& accuracy,
                 Envelope& envelope) {
    if (accuracy && !(*accuracy > 0 && std::isfinite(*accuracy)))
        throw Error("the envelope's accuracy must be more than zero");
    if (sweep.strokes.empty()) throw Error("there is no move, so there is no envelope");
    std::vector<core::Triangle> triangles;
    for (const ComponentId part : sweep.parts) {
        for (const core::Piece& piece : product.bodyOf(part).body->pieces())
            piece.mesh->appendTriangles(piece.mesh->vertexPose(product[part].home * piece.local), triangles);
    }
    core::Box bounds;
    for (const core::Triangle& triangle : triangles) bounds.extend(core::boundsOf(triangle));
    const double size = bounds.sizes().norm();
    double length = size;
    std::vector<core::Motion> motions;
    for (const Stroke& stroke : sweep.strokes) {
        length += stroke.travelOf(bounds.center(), 1);
        motions.push_back(stroke.offset);
    }

    // The area is about that of a tube round the way, whose girth is twice the size.
    const auto finestFor = [&](double faces) {
        return std::max(std::sqrt(core::kEnvelopeFacesPerSquare * 2 * size * length / faces), length / 20'000);
    };
    const double used = accuracy.value_or(std::max(kAccuracyOfSize * size, finestFor(kUsualFaces)));
    if (used < finestFor(kMostFaces))
        throw Error("the envelope's accuracy is too fine for so long a move; it must be at least " +
                    std::to_string(finestFor(kMostFaces)));
    const core::Workers::Use use(product.workers());
    if (!envelope.node) envelope.node = new osg::Group;
    envelope.node->asGroup()->addChild(nodeOf(core::sweptEnvelope(triangles, motions, used),
                                              "envelope of " + product.breakdown()[sweep.component].name));
    envelope.accuracy = std::max(envelope.accuracy, used);
}

} // namespace osgcollide::planning
