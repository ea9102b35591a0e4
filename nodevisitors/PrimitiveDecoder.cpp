#include "nodevisitors/PrimitiveDecoder.h"

#include "core/geometry/Polygon.h"

#include <numeric>

namespace osgcollide::graph {
namespace {

using Mode = osg::PrimitiveSet::Mode;

/// A mode's first primitive takes `first` vertices, each further one `step` more, and each is `triangles` triangles.
struct Stride {
    std::size_t first = 0;
    std::size_t step = 0;
    std::size_t triangles = 0;

    std::size_t primitivesIn(std::size_t count) const {
        return step == 0 || count < first ? 0 : 1 + (count - first) / step;
    }
};

Stride strideOf(GLenum mode) {
    switch (mode) {
    case Mode::TRIANGLES:
        return {3, 3, 1};
    case Mode::TRIANGLE_STRIP:
    case Mode::TRIANGLE_FAN:
    case Mode::POLYGON:
        return {3, 1, 1};
    case Mode::QUADS:
        return {4, 4, 2};
    case Mode::QUAD_STRIP:
        return {4, 2, 2};
    case Mode::TRIANGLES_ADJACENCY:
        return {6, 6, 1};
    case Mode::TRIANGLE_STRIP_ADJACENCY:
        return {6, 2, 1};
    default:
        return {};
    }
}

} // namespace

PrimitiveDecoder::PrimitiveDecoder(DrawableTriangles& result, const PrimitiveRestart& restart)
    : _result(result), _restart(restart), _allFinite(result.vertices.allFinite()) {
    _result.facesDependOnPositions = !_allFinite;
}

void PrimitiveDecoder::drawArrays(GLenum mode, GLint first, GLsizei count) {
    if (count <= 0) return;
    // A count far past the array's end is cut there, at a whole primitive, rather than walked.
    const Stride stride = strideOf(mode);
    const std::size_t vertexCount = _result.vertices.offsets.size();
    const std::size_t available = first < 0 ? 0 : vertexCount - std::min<std::size_t>(first, vertexCount);
    auto used = static_cast<std::size_t>(count);
    if (used > available) {
        const std::size_t whole = stride.primitivesIn(available);
        _result.omit(Omission::IndexOutOfRange, (stride.primitivesIn(used) - whole) * stride.triangles);
        used = whole == 0 ? 0 : stride.first + (whole - 1) * stride.step;
    }
    _run.resize(used);
    std::iota(_run.begin(), _run.end(), static_cast<std::uint32_t>(first));
    decode(mode, std::span<const std::uint32_t>(_run));
}

void PrimitiveDecoder::drawElements(GLenum mode, GLsizei count, const GLubyte* indices) {
    decodeWithRestarts(mode, count, indices);
}

void PrimitiveDecoder::drawElements(GLenum mode, GLsizei count, const GLushort* indices) {
    decodeWithRestarts(mode, count, indices);
}

void PrimitiveDecoder::drawElements(GLenum mode, GLsizei count, const GLuint* indices) {
    decodeWithRestarts(mode, count, indices);
}

template <class Index>
void PrimitiveDecoder::decodeWithRestarts(GLenum mode, GLsizei count, const Index* indices) {
    const std::optional<std::uint32_t> restart = _restart.index(std::numeric_limits<Index>::max());
    const Index* const last = indices + std::max(count, 0);
    while (indices != last) {
        const Index* const stop = restart ? std::find(indices, last, *restart) : last;
        decode(mode, std::span(indices, stop));
        indices = stop == last ? last : stop + 1;
    }
}

template <class Index>
void PrimitiveDecoder::decode(GLenum mode, std::span<const Index> run) {
    const Stride stride = strideOf(mode);
    if (mode == Mode::PATCHES) _result.omit(Omission::Patches, 1);
    if (stride.step == 0 || run.empty()) return;
    if (run.size() < stride.first || (run.size() - stride.first) % stride.step != 0)
        _result.omit(Omission::PartialPrimitive, 1);
    if (mode == Mode::POLYGON && run.size() > 3) return addPolygon({run.begin(), run.end()});

    const std::size_t count = stride.primitivesIn(run.size());
    for (std::size_t primitive = 0; primitive < count; ++primitive) {
        const Index* v = &run[primitive * stride.step];
        const std::size_t odd = primitive % 2;
        switch (mode) {
        case Mode::TRIANGLE_STRIP:
            add(v[0], v[1 + odd], v[2 - odd]);
            break;
        case Mode::TRIANGLE_FAN:
            add(run[0], v[1], v[2]);
            break;
        case Mode::TRIANGLES_ADJACENCY:
            add(v[0], v[2], v[4]);
            break;
        case Mode::TRIANGLE_STRIP_ADJACENCY:
            add(v[0], v[2 + 2 * odd], v[4 - 2 * odd]);
            break;
        case Mode::QUADS:
            add(v[0], v[1], v[2]);
            add(v[0], v[2], v[3]);
            break;
        case Mode::QUAD_STRIP:
            add(v[0], v[1], v[2]);
            add(v[1], v[3], v[2]);
            break;
        default:
            add(v[0], v[1], v[2]);
        }
    }
}

void PrimitiveDecoder::addPolygon(const std::vector<std::uint32_t>& corners) {
    _result.facesDependOnPositions = true;
    std::vector<core::Vec3> outline;
    for (const std::uint32_t index : corners) {
        if (const Omission fault = faultOf(index); fault != Omission::None) {
            _result.omit(fault, corners.size() - 2);
            _nextNumber += static_cast<std::uint32_t>(corners.size() - 2);
            return;
        }
        outline.emplace_back(_result.vertices.offsets[index].cast<double>());
    }
    for (const auto& [a, b, c] : core::triangulate(outline)) add(corners[a], corners[b], corners[c]);
}

Omission PrimitiveDecoder::faultOf(std::uint32_t index) const {
    if (index >= _result.vertices.offsets.size()) return Omission::IndexOutOfRange;
    return _allFinite || _result.vertices.offsets[index].allFinite() ? Omission::None : Omission::VertexNotFinite;
}

void PrimitiveDecoder::add(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (_nextNumber >= core::kMostTriangles) return _result.omit(Omission::TooManyTriangles, 1);
    const std::uint32_t number = _nextNumber++;
    for (const std::uint32_t index : {a, b, c}) {
        if (const Omission fault = faultOf(index); fault != Omission::None) return _result.omit(fault, 1);
    }
    _result.faces.push_back({a, b, c});
    _result.numbers.push_back(number);
}

} // namespace osgcollide::graph
