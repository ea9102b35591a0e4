#include "osgcollide/overlay/Marks.h"

#include "core/geometry/Polygon.h"
#include "core/queries/Dispatch.h"
#include "nodevisitors/Convert.h"

#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/Geometry>
#include <osg/LineWidth>
#include <osg/MatrixTransform>
#include <osg/Point>
#include <osg/PolygonOffset>
#include <osg/Program>

namespace osgcollide::overlay {
namespace {

struct Style {
    osg::Vec4 colour;
    float width;
    bool seenThrough; ///< Drawn over whatever is in front of it.
};

constexpr std::size_t kInkCount = 9;

const Style& styleOf(Ink ink) {
    static const std::array<Style, kInkCount> styles{
        {{{1, 0.16F, 0.1F, 0.8F}, 1, false},
         {{0.9F, 0.2F, 0.14F, 1}, 1, false}, // opaque, as its bands overlap
         {{0.1F, 0.9F, 1, 0.6F}, 1, false},
         {{1, 1, 0.1F, 1}, 2.5F, true},
         {{0.2F, 1, 0.3F, 1}, 2.5F, true},
         {{1, 1, 1, 1}, 8, true},
         {{0.1F, 0.9F, 1, 1}, 2, true},
         {{1, 0.75F, 0.3F, 0.7F}, 1, false},
         {{0.85F, 0.55F, 1, 0.8F}, 1.5F, false}}};
    return styles[static_cast<std::size_t>(ink)];
}

osg::StateSet* stateOf(Ink ink) {
    static const std::array<osg::ref_ptr<osg::StateSet>, kInkCount> states = [] {
        constexpr unsigned kOn = osg::StateAttribute::ON | osg::StateAttribute::PROTECTED;
        constexpr unsigned kOff = osg::StateAttribute::OFF | osg::StateAttribute::PROTECTED;
        std::array<osg::ref_ptr<osg::StateSet>, kInkCount> made;
        for (std::size_t index = 0; index < kInkCount; ++index) {
            const Style& style = styleOf(static_cast<Ink>(index));
            osg::StateSet& state = *(made[index] = new osg::StateSet);
            state.setMode(GL_LIGHTING, kOff);
            state.setMode(GL_CULL_FACE, kOff);
            state.setTextureMode(0, GL_TEXTURE_2D, kOff);
            state.setAttribute(new osg::Program, kOn);
            state.setAttributeAndModes(new osg::BlendFunc, kOn);
            state.setAttributeAndModes(new osg::PolygonOffset(-1, -128), kOn);
            state.setAttributeAndModes(
                new osg::Depth(style.seenThrough ? osg::Depth::ALWAYS : osg::Depth::LEQUAL, 0, 1, false), kOn);
            state.setAttribute(new osg::LineWidth(style.width), kOn);
            state.setAttribute(new osg::Point(style.width), kOn);
            state.setRenderBinDetails(100 + static_cast<int>(index), "RenderBin");
        }
        return made;
    }();
    return states[static_cast<std::size_t>(ink)];
}

void appendEdges(const core::Box& box, std::vector<core::Vec3>& ends) {
    for (unsigned corner = 0; corner < 8; ++corner) {
        for (const unsigned axisBit : {1U, 2U, 4U}) {
            if ((corner & axisBit) != 0) continue;
            ends.push_back(box.corner(static_cast<core::Box::CornerType>(corner)));
            ends.push_back(box.corner(static_cast<core::Box::CornerType>(corner | axisBit)));
        }
    }
}

} // namespace

Mark::Mark(GLenum mode, const std::vector<core::Vec3>& points, Ink ink) {
    if (points.empty()) return;
    _origin = points.front();
    const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
    vertices->reserve(points.size());
    for (const core::Vec3& point : points) vertices->push_back(graph::toOsg(core::Vec3(point - _origin)));
    const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setVertexArray(vertices);
    geometry->setColorArray(new osg::Vec4Array(1, &styleOf(ink).colour), osg::Array::BIND_OVERALL);
    geometry->addPrimitiveSet(new osg::DrawArrays(mode, 0, static_cast<GLsizei>(points.size())));
    geometry->setStateSet(stateOf(ink));
    geometry->setCullingActive(false); // or a lone point would be culled as a small feature
    _geometry = geometry;
}

void Mark::addTo(osg::Group& group, const core::Affine& pose) const {
    if (!_geometry) return;
    const osg::ref_ptr<osg::MatrixTransform> placed =
        new osg::MatrixTransform(graph::toOsg(pose * core::Affine::shift(_origin)));
    placed->addChild(_geometry);
    group.addChild(placed);
}

Mark Mark::lines(std::span<const core::Segment> segments, Ink ink) {
    std::vector<core::Vec3> ends;
    for (const core::Segment& segment : segments) ends.insert(ends.end(), segment.begin(), segment.end());
    return {GL_LINES, ends, ink};
}

Mark Mark::triangles(std::span<const core::Triangle> triangles, Ink ink) {
    std::vector<core::Vec3> corners;
    for (const core::Triangle& triangle : triangles) corners.insert(corners.end(), triangle.begin(), triangle.end());
    return {GL_TRIANGLES, corners, ink};
}

Mark Mark::arrow(const core::Vec3& start, const core::Vec3& direction, double length) {
    const core::Vec3 tip = start + length * direction;
    const core::Vec3 side = direction.unitOrthogonal();
    std::vector<core::Segment> strokes{{start, tip}};
    for (const core::Vec3& barb : {side, core::Vec3(-side), direction.cross(side), side.cross(direction)})
        strokes.push_back({tip, tip + length * (0.08 * barb - 0.22 * direction)});
    return lines(strokes, Ink::Normal);
}

Mark Mark::cell(const core::Box& box) {
    std::vector<core::Vec3> ends;
    appendEdges(box, ends);
    return {GL_LINES, ends, Ink::OctreeCell};
}

Mark Mark::treeBoxes(const core::TriangleMesh& mesh, unsigned depth) {
    std::vector<core::Vec3> ends;
    for (const auto& [box, axes] : core::treeBoxesOf(mesh, depth)) {
        const std::size_t first = ends.size();
        appendEdges(box, ends);
        for (core::Vec3& end : std::span(ends).subspan(first)) end = axes * end;
    }
    return {GL_LINES, ends, Ink::TreeBox};
}

void appendBand(const core::Triangle& triangle, const core::Segment& segment, double width,
                std::vector<core::Triangle>& band) {
    const core::Vec3 normal = core::areaNormal(triangle);
    if (normal.isZero(0)) return;
    const core::Vec3 run = segment[1] - segment[0];
    const core::Vec3 along = run.norm() > 1e-6 * width ? run.normalized() : normal.unitOrthogonal();
    const core::Vec3 across = normal.cross(along).normalized();
    std::vector<core::Vec3> polygon(triangle.begin(), triangle.end());
    std::vector<core::Vec3> scratch;
    for (const core::Vec3& outward : {along, core::Vec3(-along), across, core::Vec3(-across)})
        core::clipPolygon(polygon, {outward, std::max(outward.dot(segment[0]), outward.dot(segment[1])) + width},
                          scratch);
    for (std::size_t corner = 2; corner < polygon.size(); ++corner)
        band.push_back({polygon[0], polygon[corner - 1], polygon[corner]});
}

} // namespace osgcollide::overlay
