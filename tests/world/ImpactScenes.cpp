#include "tests/world/ImpactScenes.h"

namespace test {
namespace {

void addGrid(Soup& soup, unsigned columns, unsigned rows, const std::function<osg::Vec3d(unsigned, unsigned)>& corner) {
    const auto first = static_cast<std::uint32_t>(soup.vertices.size());
    for (unsigned row = 0; row <= rows; ++row) {
        for (unsigned column = 0; column <= columns; ++column) {
            soup.vertices.emplace_back(corner(column, row));
            if (row == rows || column == columns) continue;
            const std::uint32_t low = first + row * (columns + 1) + column;
            const std::uint32_t high = low + columns + 1;
            soup.indices.insert(soup.indices.end(), {low, low + 1, high + 1, low, high + 1, high});
        }
    }
}

} // namespace

Soup facetedBox(const osg::Vec3d& min, const osg::Vec3d& max, unsigned cells) {
    Soup soup;
    for (int side = 0; side < 6; ++side) {
        addGrid(soup, cells, cells, [&](unsigned column, unsigned row) {
            const std::array steps{side < 3 ? 0 : cells, column, row};
            osg::Vec3d corner;
            for (int index = 0; index < 3; ++index) {
                const int axis = (side + index) % 3;
                corner[axis] = std::lerp(min[axis], max[axis], static_cast<double>(steps[index]) / cells);
            }
            return corner;
        });
    }
    return soup;
}

Soup wheel(double radius, double width, unsigned facets) {
    Soup soup;
    addGrid(soup, facets, 3, [&](unsigned column, unsigned row) {
        const double angle = 2 * osg::PI * (column % facets) / facets;
        const double reach = row == 0 || row == 3 ? 0 : radius;
        return osg::Vec3d(row < 2 ? -width / 2 : width / 2, reach * std::sin(angle), -reach * std::cos(angle));
    });
    return soup;
}

Soup relief(const osg::Vec2d& min, const osg::Vec2d& max, double cell,
            const std::function<double(double, double)>& height) {
    Soup soup;
    const auto cellsAlong = [&](int axis) {
        return static_cast<unsigned>(std::lround((max[axis] - min[axis]) / cell));
    };
    addGrid(soup, cellsAlong(0), cellsAlong(1), [&](unsigned column, unsigned row) {
        const osg::Vec2d place = min + osg::Vec2d(column, row) * cell;
        return osg::Vec3d(place, height(place.x(), place.y()));
    });
    return soup;
}

Stage::Stage(unsigned seed) : _seed(seed), _random(seed) {
    if (seed == 0) return;
    _turn = _random.rotation();
    _scale = std::array{1.0, 1000.0, 39.37, 0.01}[seed % 4];
    _bake = osg::Matrixd::rotate(_turn) * osg::Matrixd::scale(_scale, _scale, _scale);
}

Stage::Item Stage::baked(Soup soup, ObjectOptions options) const {
    for (osg::Vec3f& vertex : soup.vertices) vertex = osg::Vec3d(vertex) * _bake;
    return {soup.mesh(), std::move(options)};
}

void Stage::addFixed(const Soup& soup, ObjectOptions options) {
    options.isStatic = true;
    _fixed.push_back(baked(soup, std::move(options)));
}

void Stage::addMover(const Soup& soup, ObjectOptions options) {
    _mover = baked(soup, std::move(options));
}

ObjectId Stage::fill(World& world, bool moverFirst, bool continuous) const {
    ObjectOptions options = _mover.options;
    options.continuous = continuous;
    const ObjectId first = moverFirst ? world.add(_mover.mesh, {}, options) : ObjectId();
    for (const Item& item : _fixed) world.add(item.mesh, {}, item.options);
    return moverFirst ? first : world.add(_mover.mesh, {}, options);
}

std::vector<Stage::Blow> Stage::play(const std::function<osg::Matrixd(double)>& poseAt, double duration, double rate,
                                     bool continuous) const {
    std::array<std::vector<Blow>, 2> found;
    for (const unsigned order : {0U, 1U}) {
        const osg::ref_ptr<World> world = World::create(
            {.threads = 1 + order, .impacts = true, .contactTolerance = 1e-3 * _scale, .describeEvents = false});
        const ObjectId mover = fill(*world, order == 0, continuous);
        for (unsigned frame = 0; frame <= duration * rate; ++frame) {
            world->setPose(mover, staged(poseAt(frame / rate)));
            world->step(frame / rate);
            for (const ImpactEvent& impact : world->impacts()) {
                const osg::Vec3d normal = impact.a.object == mover ? -impact.normal : impact.normal;
                found[order].push_back({impact.time, impact.point * osg::Matrixd::inverse(_bake),
                                        _turn.inverse() * normal, impact.closingSpeed / _scale});
            }
        }
    }
    CHECK(std::ranges::equal(found[0], found[1], [](const Blow& left, const Blow& right) {
        return left.time == right.time && left.point == right.point && left.normal == right.normal &&
               left.speed == right.speed;
    }));
    return found[0];
}

std::optional<Stage::Blow> Stage::sweep(const osg::Matrixd& from, const osg::Matrixd& to) const {
    const osg::ref_ptr<World> world = World::create({.contactTolerance = 1e-3 * _scale});
    const std::optional<WorldImpact> hit = world->firstObstruction(fill(*world, true, false), staged(from), staged(to));
    if (!hit) return std::nullopt;
    return Blow{hit->time, hit->point * osg::Matrixd::inverse(_bake), _turn.inverse() * -hit->normal,
                hit->closingSpeed / _scale};
}

} // namespace test
