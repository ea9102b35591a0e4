#include "nodevisitors/VertexArrays.h"

#include <osgAnimation/RigGeometry>

#include <typeinfo>

namespace osgcollide::graph {
namespace {

using PointReader = core::Vec3 (*)(const void* data, std::size_t size, std::size_t index);

template <class Number>
core::Vec3 readPoint(const void* data, std::size_t size, std::size_t index) {
    const Number* values = static_cast<const Number*>(data) + size * index;
    const core::Vec3 point(values[0], values[1], size > 2 ? values[2] : 0);
    return size > 3 ? core::Vec3(point / static_cast<double>(values[3])) : point;
}

PointReader readerFor(const osg::Array& array) {
    if (array.getDataSize() < 2 || array.getDataSize() > 4) return nullptr;
    switch (array.getDataType()) {
    case GL_FLOAT:
        return readPoint<GLfloat>;
    case GL_DOUBLE:
        return readPoint<GLdouble>;
    case GL_BYTE:
        return readPoint<GLbyte>;
    case GL_UNSIGNED_BYTE:
        return readPoint<GLubyte>;
    case GL_SHORT:
        return readPoint<GLshort>;
    case GL_UNSIGNED_SHORT:
        return readPoint<GLushort>;
    case GL_INT:
        return readPoint<GLint>;
    case GL_UNSIGNED_INT:
        return readPoint<GLuint>;
    default:
        return nullptr;
    }
}

template <class Array>
bool writeAs(osg::Array& array, std::size_t index, const core::Vec3& position) {
    auto* typed = dynamic_cast<Array*>(&array);
    if (!typed) return false;
    auto& vertex = (*typed)[index];
    using Vertex = std::remove_reference_t<decltype(vertex)>;
    for (int axis = 0; axis < Vertex::num_components; ++axis)
        vertex[axis] = static_cast<typename Vertex::value_type>(axis < 3 ? position[axis] : 1);
    return true;
}

/// Which of the vertices the faces use.
std::vector<bool> cornersAmong(std::size_t count, const osg::Geometry& geometry) {
    std::vector<bool> used(count);
    for (const osg::ref_ptr<osg::PrimitiveSet>& set : geometry.getPrimitiveSetList()) {
        if (!set || set->getMode() < GL_TRIANGLES ||
            set->getType() >= osg::PrimitiveSet::DrawArraysIndirectPrimitiveType)
            continue;
        const std::size_t indices =
            set->getDrawElements() ? set->getNumIndices() : std::min<std::size_t>(set->getNumIndices(), count);
        for (unsigned at = 0; at < indices; ++at) {
            if (const unsigned index = set->index(at); index < count) used[index] = true;
        }
    }
    return used;
}

} // namespace

osg::Geometry* geometryOf(osg::Drawable& drawable) {
    osg::Geometry* geometry = drawable.asGeometry();
    if (!geometry || typeid(*geometry) == typeid(osg::Geometry) || positionsOf(*geometry)) return geometry;
    auto* rig = dynamic_cast<osgAnimation::RigGeometry*>(geometry);
    return rig && rig->getSourceGeometry() ? rig->getSourceGeometry() : geometry;
}

osg::Array* positionsOf(osg::Geometry& geometry) {
    return geometry.getVertexArray() ? geometry.getVertexArray() : geometry.getVertexAttribArray(0);
}

std::optional<core::VertexSet> readPositions(const osg::Array& array, const osg::Geometry& geometry) {
    const std::size_t count = array.getNumElements();
    if (array.getDataType() == GL_FLOAT && array.getDataSize() == 3) {
        const auto* floats = static_cast<const float*>(array.getDataPointer());
        core::VertexSet set;
        set.offsets.reserve(count + 1);
        for (std::size_t index = 0; index < count; ++index) set.offsets.emplace_back(floats + 3 * index);
        return set;
    }
    const PointReader read = readerFor(array);
    if (!read) return std::nullopt;
    std::vector<core::Vec3> points(count);
    for (std::size_t index = 0; index < count; ++index)
        points[index] = read(array.getDataPointer(), array.getDataSize(), index);
    return core::VertexSet::fromDoubles(points, cornersAmong(count, geometry));
}

bool isWritable(const osg::Array& array) {
    const osg::Array::Type type = array.getType();
    return type == osg::Array::Vec3ArrayType || type == osg::Array::Vec3dArrayType ||
           type == osg::Array::Vec4ArrayType || type == osg::Array::Vec4dArrayType;
}

core::Vec3 readPosition(const osg::Array& array, std::size_t index) {
    return readerFor(array)(array.getDataPointer(), array.getDataSize(), index);
}

void writePosition(osg::Array& array, std::size_t index, const core::Vec3& position) {
    static_cast<void>(
        writeAs<osg::Vec3Array>(array, index, position) || writeAs<osg::Vec3dArray>(array, index, position) ||
        writeAs<osg::Vec4Array>(array, index, position) || writeAs<osg::Vec4dArray>(array, index, position));
}

} // namespace osgcollide::graph
