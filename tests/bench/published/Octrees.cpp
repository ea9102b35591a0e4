// The loose octree against a plain one, on the parts of the maintenance scenes.

#include "core/geometry/RayEntry.h"
#include "nodevisitors/Convert.h"
#include "osgcollide/Scene.h"
#include "tests/bench/Models.h"
#include "tests/bench/Quiz.h"
#include "tests/bench/Suites.h"
#include "tests/bench/published/PlainOctree.h"

#include <osg/Polytope>

#include <map>

namespace bench {
namespace {

namespace core = osgcollide::core;
using osgcollide::graph::toCore;
using osgcollide::graph::toOsg;

/// A scene's parts, or those of a square of copies of it, in both octrees.
class Workshop {
public:
    Workshop(const std::string& file, int copiesAcross) {
        const osgcollide::Mesh whole = osgcollide::Mesh::fromNode(*osgcollide::loadScene(ownFile(file)).root);
        std::map<std::string, Soup> soups;
        for (std::uint32_t triangle = 0; triangle < whole.triangleCount(); ++triangle) {
            Soup& soup = soups[whole.source(triangle).part.path()];
            for (const osg::Vec3d& corner : whole.corners(triangle)) {
                soup.indices.push_back(static_cast<std::uint32_t>(soup.vertices.size()));
                soup.vertices.push_back(pointOf(corner));
            }
        }
        const osg::Vec3d pitch = (whole.bounds()._max - whole.bounds()._min) * 1.2;
        _viewingDistance = whole.bounds().radius() / 2;
        core::Box bounds;
        for (const auto& [path, soup] : soups) {
            const osgcollide::Mesh mesh = meshOf(soup);
            for (int copy = 0; copy < copiesAcross * copiesAcross; ++copy) {
                const auto [row, column] = std::div(copy, copiesAcross);
                const osg::Vec3d shift(pitch.x() * row, pitch.y() * column, 0);
                const core::Box box(toCore(mesh.bounds()._min + shift), toCore(mesh.bounds()._max + shift));
                _parts.push_back({mesh, osg::Matrixd::translate(shift), box});
                bounds.extend(box);
            }
        }
        std::shuffle(_parts.begin(), _parts.end(), _random);
        _plain.emplace(core::grown(bounds, 1));
        for (std::uint32_t id = 0; id < _parts.size(); ++id) {
            _loose.insert({_parts[id].box, id});
            _plain->insert({_parts[id].box, id});
        }
    }

    /// Enters both octrees for `ask`, which takes a tree and the number of a question.
    template <class Ask>
    static Contest contest(const std::shared_ptr<Workshop>& shop, std::size_t questions, const Ask& ask) {
        return Quiz(questions)
            .enter("loose", [=](std::size_t index) { return ask(shop->_loose, index); })
            .enter("plain octree", [=](std::size_t index) { return ask(*shop->_plain, index); })
            .contest(0, 0, 0, 21);
    }

    /// The first parts swing half a metre out and back, in 200 frames.
    template <class Tree>
    void swing(Tree& tree, std::size_t percent, std::size_t frame) const {
        const double way = 0.5 * std::sin(osg::PI * static_cast<double>(frame) / 100);
        for (std::uint32_t id = 0; id < _parts.size() * percent / 100; ++id)
            tree.move(id, _parts[id].box.translated(way * core::Vec3::Unit(id % 3)));
    }

    /// Looks at random parts from all around.
    std::vector<osgcollide::Ray> glances() {
        std::vector<osgcollide::Ray> rays(1000);
        for (osgcollide::Ray& ray : rays) {
            ray.direction = randomDirection(_random);
            ray.origin = toOsg(_parts[_random() % _parts.size()].box).center() - ray.direction * _viewingDistance;
        }
        return rays;
    }

    template <class Tree>
    double pick(const Tree& tree, const osgcollide::Ray& ray) const {
        const core::RayEntry entryOf({toCore(ray.origin), toCore(ray.direction)});
        double nearest = std::numeric_limits<double>::max();
        tree.walk(entryOf, nearest, [&](const core::LooseOctree::Entry& entry) {
            if (entryOf(entry.box) > nearest) return core::Walk::Continue;
            if (const auto hit = castRay(_parts[entry.id].mesh, _parts[entry.id].pose, ray))
                nearest = std::min(nearest, hit->distance);
            return core::Walk::Continue;
        });
        return nearest;
    }

    std::vector<std::vector<core::HalfSpace>> frusta() {
        std::vector<std::vector<core::HalfSpace>> all;
        for (const osgcollide::Ray& ray : glances()) {
            osg::Polytope frustum;
            frustum.setToUnitFrustum();
            frustum.transformProvidingInverse(
                osg::Matrixd::lookAt(ray.origin, ray.origin + ray.direction, osg::Vec3d(0, 0, 1)) *
                osg::Matrixd::perspective(30, 16.0 / 9, 0.1, 10 * _viewingDistance));
            all.emplace_back();
            for (const osg::Plane& plane : frustum.getPlaneList())
                all.back().push_back({-toCore(plane.getNormal()), plane[3]});
        }
        return all;
    }

    /// How many boxes are not wholly outside one of the sides.
    template <class Tree>
    static std::size_t cull(const Tree& tree, const std::vector<core::HalfSpace>& sides) {
        const auto bound = [&](const core::Box& box) {
            const auto excludes = [&](const core::HalfSpace& side) {
                return side.normal.dot(box.center()) - 0.5 * side.normal.cwiseAbs().dot(box.sizes()) > side.offset;
            };
            return std::any_of(sides.begin(), sides.end(), excludes) ? core::kInfinity : 0;
        };
        std::size_t seen = 0;
        tree.walk(bound, 0.0, [&](const core::LooseOctree::Entry& entry) {
            seen += bound(entry.box) == 0 ? 1 : 0;
            return core::Walk::Continue;
        });
        return seen;
    }

private:
    struct Placed {
        osgcollide::Mesh mesh;
        osg::Matrixd pose;
        core::Box box;
    };

    Random _random{13};
    std::vector<Placed> _parts;
    double _viewingDistance = 0;
    core::LooseOctree _loose;
    std::optional<PlainOctree> _plain;
};

Contest culling(const std::shared_ptr<Workshop>& shop) {
    const auto frusta = shop->frusta();
    return Workshop::contest(shop, frusta.size(),
                             [=](const auto& tree, std::size_t index) { return Workshop::cull(tree, frusta[index]); });
}

Contest picking(const std::shared_ptr<Workshop>& shop) {
    const auto rays = shop->glances();
    return Workshop::contest(shop, rays.size(),
                             [=](const auto& tree, std::size_t index) { return shop->pick(tree, rays[index]); });
}

/// The trees agree if they then cull alike.
Contest updating(const std::shared_ptr<Workshop>& shop, std::size_t percent) {
    Contest contest = Workshop::contest(shop, 250, [=](auto& tree, std::size_t frame) {
        shop->swing(tree, percent, frame);
        return 0;
    });
    contest.compare = [check = culling(shop)] {
        check.ours.job();
        check.peers.front().job();
        return check.compare();
    };
    return contest;
}

void addWorkshop(const std::string& name, const std::string& file, int copiesAcross) {
    const auto make = [=] { return std::make_shared<Workshop>(file, copiesAcross); };
    const std::string work = "method 4, " + name;
    for (const std::size_t percent : {10, 50, 100})
        addContest(work, "update, " + std::to_string(percent) + "% moving", [=] { return updating(make(), percent); });
    addContest(work, "picking", [=] { return picking(make()); });
    addContest(work, "culling", [=] { return culling(make()); });
}

} // namespace

void addOctreeContests() {
    addWorkshop("hangar", "hangar.xml", 1);
    addWorkshop("avionics bay", "avionics_bay.xml", 1);
    addWorkshop("100 hangars", "hangar.xml", 10);
}

} // namespace bench
