#pragma once

#include "nodevisitors/DrawableTriangles.h"

#include <osg/PrimitiveSet>

namespace osgcollide::graph {

/// Turns draw calls into checked triangles. OSG's own functors check nothing, fan concave polygons, and know
/// neither adjacency nor primitive restart.
class PrimitiveDecoder : public osg::PrimitiveIndexFunctor {
public:
    /// The result's vertices must be set.
    PrimitiveDecoder(DrawableTriangles& result, const PrimitiveRestart& restart);

    void drawArrays(GLenum mode, GLint first, GLsizei count) override;
    void drawElements(GLenum mode, GLsizei count, const GLubyte* indices) override;
    void drawElements(GLenum mode, GLsizei count, const GLushort* indices) override;
    void drawElements(GLenum mode, GLsizei count, const GLuint* indices) override;

    // The vertices are read from the array itself, which may be of more types than these.
    void setVertexArray(unsigned /*count*/, const osg::Vec2* /*vertices*/) override {}
    void setVertexArray(unsigned /*count*/, const osg::Vec3* /*vertices*/) override {}
    void setVertexArray(unsigned /*count*/, const osg::Vec4* /*vertices*/) override {}
    void setVertexArray(unsigned /*count*/, const osg::Vec2d* /*vertices*/) override {}
    void setVertexArray(unsigned /*count*/, const osg::Vec3d* /*vertices*/) override {}
    void setVertexArray(unsigned /*count*/, const osg::Vec4d* /*vertices*/) override {}

private:
    template <class Index>
    void decodeWithRestarts(GLenum mode, GLsizei count, const Index* indices);
    template <class Index>
    void decode(GLenum mode, std::span<const Index> run);
    void addPolygon(const std::vector<std::uint32_t>& corners);
    Omission faultOf(std::uint32_t index) const;
    void add(std::uint32_t a, std::uint32_t b, std::uint32_t c);

    DrawableTriangles& _result;
    PrimitiveRestart _restart;
    bool _allFinite;
    std::uint32_t _nextNumber = 0;
    std::vector<std::uint32_t> _run;
};

} // namespace osgcollide::graph
