// Times `pull` on a bolted assembly of 18 parts: a plate, two brackets with three bolts and nuts each, and a rod with
// two nuts. It uses only what release 1.0 offered, so that `tests/run versus` can build it against two releases.
//
// Every part is pulled along the six axes, twice. It prints the median seconds of the second round, and then a letter
// for each pull: S if it strikes, and else a dot.

#include <osgcollide/osgcollide.h>

#include <osg/Geometry>
#include <osg/MatrixTransform>

#include <algorithm>
#include <chrono>
#include <iostream>

namespace {

constexpr double kCell = 0.04;
constexpr double kHole = 0.005;

using Ring = std::vector<osg::Vec3d>;

/// With `square`, the points are pushed out onto the square that holds the circle.
Ring ringOf(const osg::Vec3d& centre, double radius, int facets, bool square = false) {
    Ring ring;
    for (int facet = 0; facet < facets; ++facet) {
        const osg::Vec3d out(std::cos(2 * osg::PI * facet / facets), std::sin(2 * osg::PI * facet / facets), 0);
        ring.push_back(centre + out * (square ? radius / std::max(std::abs(out.x()), std::abs(out.y())) : radius));
    }
    return ring;
}

class Shape {
public:
    /// Joins each ring to the next. `wanted` is asked of the middle of each quadrilateral.
    Shape& loft(const std::vector<Ring>& rings, const std::function<bool(const osg::Vec3d&)>& wanted = {}) {
        for (std::size_t ring = 1; ring < rings.size(); ++ring) {
            const Ring& low = rings[ring - 1];
            const Ring& high = rings[ring];
            for (std::size_t from = 0; from < low.size(); ++from) {
                const std::size_t to = (from + 1) % low.size();
                if (wanted && !wanted((low[from] + high[to]) / 2)) continue;
                for (const osg::Vec3d& corner : {low[from], low[to], high[to], low[from], high[to], high[from]})
                    _corners->push_back(onGrid(corner));
            }
        }
        return *this;
    }

    /// A grid of square cells, each with a hole, from z = 0 up.
    Shape& strip(int columns, int rows, double cell, double height) {
        constexpr int kFacets = 32;
        const auto isOutside = [&](const osg::Vec3d& point) {
            return std::max(std::abs(point.x()) - columns * cell / 2, std::abs(point.y()) - rows * cell / 2) > -1e-6;
        };
        for (int index = 0; index < columns * rows; ++index) {
            const int row = index / columns;
            const osg::Vec3d low(cell * (index % columns - (columns - 1) / 2.0), cell * (row - (rows - 1) / 2.0), 0);
            const osg::Vec3d high = low + osg::Vec3d(0, 0, height);
            const Ring bottom = ringOf(low, cell / 2, kFacets, true);
            const Ring top = ringOf(high, cell / 2, kFacets, true);
            loft({top, ringOf(high, kHole, kFacets), ringOf(low, kHole, kFacets), bottom})
                .loft({bottom, top}, isOutside);
        }
        return *this;
    }

    /// A profile of (radius, z), turned about z.
    Shape& turned(const std::vector<osg::Vec2d>& profile) {
        constexpr int kFacets = 42;
        std::vector<Ring> rings;
        rings.reserve(profile.size());
        for (const osg::Vec2d& point : profile) rings.push_back(ringOf({0, 0, point.y()}, point.x(), kFacets));
        return loft(rings);
    }

    osg::ref_ptr<osg::Node> placed(const osg::Matrixd& pose, const std::string& name = "") {
        if (_geometry->getNumPrimitiveSets() == 0) {
            _geometry->setVertexArray(_corners);
            _geometry->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 0, static_cast<int>(_corners->size())));
        }
        const osg::ref_ptr<osg::MatrixTransform> node = new osg::MatrixTransform(pose);
        node->setName(name);
        node->addChild(_geometry);
        return node;
    }

private:
    /// So that the corners which neighbouring cells share are the same floats.
    static osg::Vec3f onGrid(osg::Vec3d point) {
        for (double& coordinate : point._v) coordinate = std::round(coordinate * 1e8) / 1e8;
        return point;
    }

    osg::ref_ptr<osg::Vec3Array> _corners = new osg::Vec3Array;
    osg::ref_ptr<osg::Geometry> _geometry = new osg::Geometry;
};

osg::ref_ptr<osg::Group> boltedAssembly() {
    const auto at = [](double x, double y, double z) { return osg::Matrixd::translate(x, y, z); };
    const osg::Matrixd alongX = osg::Matrixd::rotate(osg::PI_2, osg::Y_AXIS);
    Shape foot;
    Shape lug;
    Shape nut;
    Shape bolt;
    foot.strip(1, 3, kCell, 0.01);
    lug.strip(1, 3, kCell, 0.008);
    nut.strip(1, 1, 0.016, 0.005);
    bolt.turned({{0, -0.008}, {kHole, -0.008}, {kHole, 0.03}, {0.0075, 0.03}, {0.0075, 0.034}, {0, 0.034}});

    osg::ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(Shape().strip(4, 3, kCell, 0.02).placed({}, "plate"));
    root->addChild(
        Shape().turned({{0, -0.1}, {kHole, -0.1}, {kHole, 0.1}, {0, 0.1}}).placed(alongX * at(0, 0, 0.05), "rod"));
    for (const double angle : {0.0, osg::PI}) {
        const osg::Matrixd side = osg::Matrixd::rotate(angle, osg::Z_AXIS);
        const osg::ref_ptr<osg::Group> bracket = new osg::Group;
        bracket->setName("bracket");
        bracket->addChild(foot.placed(at(0.06, 0, 0.02) * side));
        bracket->addChild(lug.placed(alongX * at(0.071, 0, 0.05) * side));
        root->addChild(bracket);
        root->addChild(nut.placed(alongX * at(0.079, 0, 0.05) * side, "nut"));
        for (const double y : {-kCell, 0.0, kCell}) {
            root->addChild(bolt.placed(at(0.06, y, 0) * side, "bolt"));
            root->addChild(nut.placed(at(0.06, y, -0.005) * side, "nut"));
        }
    }
    return root;
}

} // namespace

int main() try {
    using namespace osgcollide;
    ProductOptions options;
    options.threads = 1;
    const osg::ref_ptr<Product> product = Product::create(*boltedAssembly(), {}, options);

    std::vector<double> seconds;
    std::string verdicts;
    for (int round = 0; round < 2; ++round) {
        seconds.clear();
        verdicts.clear();
        for (ComponentId part = 0; part < product->breakdown().components().size(); ++part) {
            for (int way = 0; way < 6 && product->object(part); ++way) {
                osg::Vec3d by;
                by[way / 2] = way % 2 == 0 ? 0.3 : -0.3;
                const auto start = std::chrono::steady_clock::now();
                const std::vector<RemovalEvent> events = pull(*product, part, {osg::Matrixd::translate(by)});
                seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
                const auto strikes = [](const RemovalEvent& event) { return event.type == RemovalEvent::Type::Strike; };
                verdicts += std::any_of(events.begin(), events.end(), strikes) ? 'S' : '.';
            }
        }
    }
    std::sort(seconds.begin(), seconds.end());
    std::cout << "a median pull\t" << seconds[seconds.size() / 2] << '\t' << verdicts << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
