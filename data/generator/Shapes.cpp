#include "data/generator/Shapes.h"

#include <osg/Geode>
#include <osg/Geometry>
#include <osg/LightModel>
#include <osg/Material>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

namespace models {
namespace {

std::vector<double> wholeNumbers(std::size_t count) {
    std::vector<double> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0.0);
    return numbers;
}

osg::StateSet* stateOf(const Finish& finish) {
    static std::map<std::string, osg::ref_ptr<osg::StateSet>> known;
    osg::ref_ptr<osg::StateSet>& state = known[finish.name];
    if (state) return state;
    const osg::ref_ptr<osg::Material> material = new osg::Material;
    material->setDiffuse(osg::Material::FRONT_AND_BACK, {finish.colour, 1});
    material->setAmbient(osg::Material::FRONT_AND_BACK, {finish.colour, 1});
    material->setSpecular(osg::Material::FRONT_AND_BACK, {finish.gloss, finish.gloss, finish.gloss, 1});
    material->setShininess(osg::Material::FRONT_AND_BACK, 48);
    state = new osg::StateSet;
    state->setName(finish.name);
    state->setAttribute(material);
    return state;
}

osg::ref_ptr<osg::Geometry> geometryOf(const Coat& coat) {
    const auto& [points, indices] = coat.shape;
    std::vector<osg::Vec3d> sums(points.size());
    const osg::ref_ptr<osg::DrawElementsUShort> triangles = new osg::DrawElementsUShort(GL_TRIANGLES);
    for (std::size_t at = 0; at < indices.size(); at += 3) {
        const osg::Vec3d normal =
            (points[indices[at + 1]] - points[indices[at]]) ^ (points[indices[at + 2]] - points[indices[at]]);
        for (std::size_t corner = at; corner < at + 3 && normal.length() > 1e-12; ++corner) {
            sums[indices[corner]] += normal / normal.length();
            triangles->addElement(indices[corner]);
        }
    }
    // Rounding makes seams meet exactly, and keeps the files short and the same on every machine.
    const auto rounded = [](const osg::Vec3d& v, double unit) {
        return osg::Vec3d(std::round(v.x() / unit + 1e-4) + 0.0, std::round(v.y() / unit + 1e-4) + 0.0,
                          std::round(v.z() / unit + 1e-4) + 0.0) *
               unit;
    };
    const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
    const osg::ref_ptr<osg::Vec3Array> normals = new osg::Vec3Array(osg::Array::BIND_PER_VERTEX);
    for (std::size_t index = 0; index < points.size(); ++index) {
        sums[index].normalize();
        vertices->push_back(rounded(points[index], 1e-4));
        normals->push_back(rounded(sums[index], 1e-2));
    }
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(vertices);
    geometry->setNormalArray(normals);
    geometry->addPrimitiveSet(triangles);
    geometry->setStateSet(stateOf(coat.finish));
    return geometry;
}

} // namespace

Shape& Shape::operator+=(const Shape& other) {
    for (const unsigned index : other.indices) indices.push_back(index + static_cast<unsigned>(points.size()));
    points.insert(points.end(), other.points.begin(), other.points.end());
    return *this;
}

Shape Shape::transformed(const osg::Matrixd& matrix) const {
    Shape result = *this;
    for (osg::Vec3d& point : result.points) point = point * matrix;
    const auto row = [&](int index) { return osg::Vec3d(matrix(index, 0), matrix(index, 1), matrix(index, 2)); };
    if ((row(0) ^ row(1)) * row(2) < 0) std::reverse(result.indices.begin(), result.indices.end());
    return result;
}

std::vector<double> steps(double from, double to, double step) {
    const double count = std::max(1.0, std::ceil(std::abs(to - from) / step - 1e-9));
    std::vector<double> values = wholeNumbers(static_cast<std::size_t>(count) + 1);
    for (double& value : values) value = std::lerp(from, to, value / count);
    return values;
}

Shape sheet(const std::vector<double>& us, const std::vector<double>& vs,
            const std::function<osg::Vec3d(double, double)>& surface) {
    Shape shape;
    const auto row = static_cast<unsigned>(vs.size());
    for (unsigned i = 0; i < us.size(); ++i) {
        for (unsigned j = 0; j < row; ++j) {
            shape.points.push_back(surface(us[i], vs[j]));
            const unsigned at = i * row + j;
            if (i > 0 && j > 0)
                shape.indices.insert(shape.indices.end(), {at - row - 1, at - 1, at, at - row - 1, at, at - row});
        }
    }
    return shape;
}

Shape box(const osg::Vec3d& min, const osg::Vec3d& max, double radius, double cell) {
    std::array<std::vector<double>, 3> cuts;
    for (int axis = 0; axis < 3; ++axis) {
        cuts[axis] = steps(min[axis] + radius, max[axis] - radius, cell);
        if (radius == 0) continue;
        cuts[axis].insert(cuts[axis].begin(), min[axis]);
        cuts[axis].push_back(max[axis]);
    }
    const auto round = [&](const osg::Vec3d& point) {
        osg::Vec3d inner;
        for (int axis = 0; axis < 3; ++axis)
            inner[axis] = std::clamp(point[axis], min[axis] + radius, max[axis] - radius);
        osg::Vec3d outward = point - inner;
        outward.normalize();
        return inner + outward * radius;
    };
    Shape shape;
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool high : {false, true}) {
            const int u = (axis + (high ? 1 : 2)) % 3;
            const int v = (axis + (high ? 2 : 1)) % 3;
            shape += sheet(cuts[u], cuts[v], [&](double atU, double atV) {
                osg::Vec3d point = high ? max : min;
                point[u] = atU;
                point[v] = atV;
                return round(point);
            });
        }
    }
    return shape;
}

Shape lathe(const std::vector<osg::Vec2d>& profile, unsigned sides) {
    return sheet(wholeNumbers(sides + 1), wholeNumbers(profile.size()), [&](double side, double index) {
        const osg::Vec2d& at = profile[static_cast<std::size_t>(index)];
        const double angle = 2 * osg::PI * std::fmod(side, sides) / sides;
        return osg::Vec3d(at.x(), at.y() * std::cos(angle), at.y() * std::sin(angle));
    });
}

Shape prism(const std::vector<osg::Vec2d>& outline, double fromX, double toX) {
    const osg::Vec2d middle =
        std::accumulate(outline.begin(), outline.end(), osg::Vec2d()) / static_cast<double>(outline.size());
    Shape shape;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const auto at = [&](double along, double outward, double x) {
            const osg::Vec2d& corner = outline[(index + static_cast<std::size_t>(along)) % outline.size()];
            const osg::Vec2d point = outward > 0 ? corner : middle;
            return osg::Vec3d(x, point.x(), point.y());
        };
        shape += sheet({0, 1}, {fromX, toX}, [&](double along, double x) { return at(along, 1, x); });
        shape += sheet({0, 1}, {0, 1}, [&](double along, double outward) { return at(along, outward, fromX); });
        shape += sheet({0, 1}, {1, 0}, [&](double along, double outward) { return at(along, outward, toX); });
    }
    return shape;
}

osg::ref_ptr<osg::Group> model(const std::string& name) {
    osg::ref_ptr<osg::Group> root = new osg::Group;
    root->setName(name);
    const osg::ref_ptr<osg::LightModel> lighting = new osg::LightModel;
    lighting->setTwoSided(true);
    lighting->setAmbientIntensity({0.3F, 0.3F, 0.3F, 1});
    root->getOrCreateStateSet()->setAttribute(lighting);
    return root;
}

osg::Group& addAssembly(osg::Group& parent, const std::string& name) {
    const osg::ref_ptr<osg::Group> assembly = new osg::Group;
    assembly->setName(name);
    parent.addChild(assembly);
    return *assembly;
}

void addPart(osg::Group& parent, const std::string& name, const std::vector<Coat>& coats) {
    const osg::ref_ptr<osg::Geode> part = new osg::Geode;
    part->setName(name);
    for (const Coat& coat : coats) part->addDrawable(geometryOf(coat));
    parent.addChild(part);
}

void addBothSides(osg::Group& parent, const std::string& name, std::vector<Coat> right) {
    addPart(parent, name + "_right", right);
    for (Coat& coat : right) coat.shape = coat.shape.mirrored();
    addPart(parent, name + "_left", right);
}

} // namespace models
