#include "osgcollide/overlay/Strokes.h"

#include <osg/LineWidth>
#include <osg/MatrixTransform>

namespace osgcollide::overlay {

void Strokes::add(const osg::Vec3d& point, const osg::Vec4& colour) {
    _vertices->push_back(point - _origin);
    _colours->push_back(colour);
}

void Strokes::addRectangle(const osg::Vec3d& from, const osg::Vec3d& to, const osg::Vec4& colour) {
    const osg::Vec3d far(to.x(), to.y(), from.z());
    for (const osg::Vec3d& corner : {from, {to.x(), from.y(), from.z()}, far, from, far, {from.x(), to.y(), from.z()}})
        add(corner, colour);
}

void Strokes::addTo(osg::Group& group, float lineWidth) const {
    if (_vertices->empty()) return;
    const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setVertexArray(_vertices);
    geometry->setColorArray(_colours, osg::Array::BIND_PER_VERTEX);
    geometry->addPrimitiveSet(new osg::DrawArrays(_mode, 0, static_cast<GLsizei>(_vertices->size())));
    osg::StateSet& state = *geometry->getOrCreateStateSet();
    state.setMode(GL_LIGHTING, osg::StateAttribute::OFF | osg::StateAttribute::PROTECTED);
    state.setMode(GL_BLEND, osg::StateAttribute::ON);
    state.setAttribute(new osg::LineWidth(lineWidth));
    const osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(osg::Matrixd::translate(_origin));
    transform->addChild(geometry);
    group.addChild(transform);
}

} // namespace osgcollide::overlay
