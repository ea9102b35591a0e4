#include "nodevisitors/DrawableTriangles.h"

#include "nodevisitors/PrimitiveDecoder.h"
#include "nodevisitors/VertexArrays.h"

#include <osg/Shape>
#include <osgAnimation/MorphGeometry>
#include <osgAnimation/MorphTransformHardware>
#include <osgAnimation/RigGeometry>
#include <osgAnimation/RigTransformHardware>
#include <osgParticle/ParticleSystem>

namespace osgcollide::graph {
namespace {

/// Records the draw calls of a drawable that is no Geometry, with all their vertices in one array.
class GeometryRecorder : public osg::PrimitiveFunctor {
public:
    osg::Geometry& geometry() const { return *_geometry; }

    void setVertexArray(unsigned count, const osg::Vec2* v) override {
        append(osg::ref_ptr(new osg::Vec2Array(count, v)));
    }
    void setVertexArray(unsigned count, const osg::Vec3* v) override {
        append(osg::ref_ptr(new osg::Vec3Array(count, v)));
    }
    void setVertexArray(unsigned count, const osg::Vec4* v) override {
        append(osg::ref_ptr(new osg::Vec4Array(count, v)));
    }
    void setVertexArray(unsigned count, const osg::Vec2d* v) override {
        append(osg::ref_ptr(new osg::Vec2dArray(count, v)));
    }
    void setVertexArray(unsigned count, const osg::Vec3d* v) override {
        append(osg::ref_ptr(new osg::Vec3dArray(count, v)));
    }
    void setVertexArray(unsigned count, const osg::Vec4d* v) override {
        append(osg::ref_ptr(new osg::Vec4dArray(count, v)));
    }

    void drawArrays(GLenum mode, GLint first, GLsizei count) override {
        _geometry->addPrimitiveSet(new osg::DrawArrays(mode, static_cast<GLint>(_first) + first, count));
    }
    void drawElements(GLenum mode, GLsizei count, const GLubyte* indices) override { record(mode, count, indices); }
    void drawElements(GLenum mode, GLsizei count, const GLushort* indices) override { record(mode, count, indices); }
    void drawElements(GLenum mode, GLsizei count, const GLuint* indices) override { record(mode, count, indices); }

private:
    void append(const osg::ref_ptr<osg::Array>& array) {
        _first = _points->getNumElements();
        for (unsigned index = 0; index < array->getNumElements(); ++index) {
            const core::Vec3 point = readPosition(*array, index);
            _points->push_back({point.x(), point.y(), point.z()});
        }
        _geometry->setVertexArray(_points);
    }

    template <class Index>
    void record(GLenum mode, GLsizei count, const Index* indices) {
        const osg::ref_ptr<osg::DrawElementsUInt> elements = new osg::DrawElementsUInt(mode);
        for (GLsizei index = 0; index < count; ++index) elements->push_back(_first + indices[index]);
        _geometry->addPrimitiveSet(elements);
    }

    osg::ref_ptr<osg::Geometry> _geometry = new osg::Geometry;
    osg::ref_ptr<osg::Vec3dArray> _points = new osg::Vec3dArray;
    unsigned _first = 0;
};

bool isDeformedByShader(osg::Drawable& drawable) {
    if (auto* rig = dynamic_cast<osgAnimation::RigGeometry*>(&drawable)) {
        return dynamic_cast<osgAnimation::RigTransformHardware*>(rig->getRigTransformImplementation()) != nullptr;
    }
    auto* morph = dynamic_cast<osgAnimation::MorphGeometry*>(&drawable);
    return morph &&
           dynamic_cast<osgAnimation::MorphTransformHardware*>(morph->getMorphTransformImplementation()) != nullptr;
}

std::size_t infinitePlanesIn(const osg::Shape* shape) {
    const auto* composite = dynamic_cast<const osg::CompositeShape*>(shape);
    std::size_t count = dynamic_cast<const osg::InfinitePlane*>(shape) ? 1 : 0;
    for (unsigned child = 0; composite && child < composite->getNumChildren(); ++child)
        count += infinitePlanesIn(composite->getChild(child));
    return count;
}

void readGeometry(osg::Geometry& geometry, const PrimitiveRestart& restart, DrawableTriangles& result) {
    if (const osg::Array* positions = positionsOf(geometry)) {
        std::optional<core::VertexSet> vertices = readPositions(*positions, geometry);
        if (!vertices) return result.omit(Omission::VertexType, 1);
        result.vertices = std::move(*vertices);
    }
    PrimitiveDecoder decoder(result, restart);
    for (const osg::ref_ptr<osg::PrimitiveSet>& set : geometry.getPrimitiveSetList()) {
        if (!set) continue;
        if (set->getType() >= osg::PrimitiveSet::DrawArraysIndirectPrimitiveType) {
            result.omit(Omission::IndirectDraw, 1);
            continue;
        }
        if (set->getNumInstances() > 1)
            result.omit(Omission::Instances, static_cast<std::size_t>(set->getNumInstances()) - 1);
        set->accept(decoder);
    }
}

} // namespace

DrawableTriangles DrawableTriangles::of(osg::Drawable& drawable, const PrimitiveRestart& restart) {
    DrawableTriangles result;
    if (isDeformedByShader(drawable)) result.omit(Omission::ShaderDeformation, 1);
    result.omit(Omission::InfinitePlane, infinitePlanesIn(drawable.getShape()));
    if (osg::Geometry* geometry = geometryOf(drawable)) {
        readGeometry(*geometry, restart, result);
    } else if (dynamic_cast<osgParticle::ParticleSystem*>(&drawable)) {
        result.omit(Omission::Particles, 1);
    } else {
        GeometryRecorder recorder;
        drawable.accept(recorder);
        readGeometry(recorder.geometry(), {}, result);
    }
    return result;
}

void DrawableTriangles::omit(Omission reason, std::size_t count) {
    if (count == 0) return;
    const auto known =
        std::find_if(omitted.begin(), omitted.end(), [&](const Omitted& entry) { return entry.reason == reason; });
    if (known == omitted.end()) {
        omitted.push_back({reason, count});
    } else {
        known->count += count;
    }
}

} // namespace osgcollide::graph
