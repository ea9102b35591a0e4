#include "osgcollide/overlay/Marks.h"

#include "core/queries/Dispatch.h"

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

constexpr std::size_t kInkCount = 8;

const Style& styleOf(Ink ink) {
    static const std::array<Style, kInkCount> styles{{{{1, 0.16F, 0.1F, 0.8F}, 1, false},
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

void Marks::add(GLenum mode, const std::vector<core::Vec3>& points, const core::Affine& pose, Ink ink) {
    if (points.empty()) return;
    const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
    vertices->reserve(points.size());
    for (const core::Vec3& point : points) vertices->push_back(toOsg(core::Vec3(point - points.front())));
    const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setVertexArray(vertices);
    geometry->setColorArray(new osg::Vec4Array(1, &styleOf(ink).colour), osg::Array::BIND_OVERALL);
    geometry->addPrimitiveSet(new osg::DrawArrays(mode, 0, static_cast<GLsizei>(points.size())));
    geometry->setStateSet(stateOf(ink));
    geometry->setCullingActive(false); // or a lone point would be culled as a small feature
    const osg::ref_ptr<osg::MatrixTransform> placed =
        new osg::MatrixTransform(toOsg(pose * core::Affine::shift(points.front())));
    placed->addChild(geometry);
    _node->addChild(placed);
}

void Marks::light(ObjectId object, const Part& part, Ink ink) {
    const core::PlacedBody& placed = _scene[object.index];
    const std::pair key(object, Access::info(part));
    if (!placed.present || std::find(_lit.begin(), _lit.end(), key) != _lit.end()) return;
    _lit.push_back(key);
    for (std::uint32_t index = 0; index < placed.body->pieces().size(); ++index) {
        const core::Piece& piece = placed.body->pieces()[index];
        if (Access::info(partOf(_world, object, piece.part)) != key.second) continue;
        std::vector<core::Triangle> triangles;
        piece.mesh->appendTriangles({}, triangles);
        std::vector<core::Vec3> corners;
        for (const core::Triangle& triangle : triangles)
            corners.insert(corners.end(), triangle.begin(), triangle.end());
        add(GL_TRIANGLES, corners, piece.mesh->vertexPose(placed.piecePose(index)), ink);
    }
}

void Marks::lines(std::span<const core::Segment> segments, Ink ink) {
    std::vector<core::Vec3> ends;
    for (const core::Segment& segment : segments) ends.insert(ends.end(), segment.begin(), segment.end());
    add(GL_LINES, ends, {}, ink);
}

void Marks::contact(const core::Vec3& point, const core::Vec3& normal, ObjectId a, ObjectId b) {
    add(GL_POINTS, {point}, {}, Ink::Point);
    if (normal.isZero() || !_scene[a.index].present || !_scene[b.index].present) return;
    const double length = 0.22 * std::min(_scene[a.index].bounds.sizes().norm(), _scene[b.index].bounds.sizes().norm());
    const core::Vec3 tip = point + length * normal;
    const core::Vec3 side = normal.unitOrthogonal();
    std::vector<core::Segment> arrow{{point, tip}};
    for (const core::Vec3& barb : {side, core::Vec3(-side), normal.cross(side), side.cross(normal)})
        arrow.push_back({tip, tip + length * (0.08 * barb - 0.22 * normal)});
    lines(arrow, Ink::Normal);
}

void Marks::clearance(const core::Vec3& from, const core::Vec3& to) {
    add(GL_LINES, {from, to}, {}, Ink::Clearance);
    add(GL_POINTS, {from, to}, {}, Ink::Point);
}

void Marks::treeBoxes(ObjectId object, unsigned depth) {
    const core::PlacedBody& placed = _scene[object.index];
    for (std::uint32_t index = 0; placed.present && index < placed.body->pieces().size(); ++index) {
        const core::TriangleMesh& mesh = *placed.body->pieces()[index].mesh;
        std::vector<core::Vec3> ends;
        for (const auto& [box, axes] : core::treeBoxesOf(mesh, depth)) {
            const std::size_t first = ends.size();
            appendEdges(box, ends);
            for (core::Vec3& end : std::span(ends).subspan(first)) end = axes * end;
        }
        add(GL_LINES, ends, mesh.vertexPose(placed.piecePose(index)), Ink::TreeBox);
    }
}

void Marks::cells() {
    for (const core::Box& cell : _scene.cells()) {
        std::vector<core::Vec3> ends;
        appendEdges(cell, ends);
        add(GL_LINES, ends, {}, Ink::OctreeCell);
    }
}

} // namespace osgcollide::overlay
