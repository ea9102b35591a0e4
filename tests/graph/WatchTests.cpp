// A world reads only what its watch list tells it to. These tests hold it to a world that has just read everything.

#include "tests/support/Referee.h"

#include <osg/LOD>
#include <osg/PositionAttitudeTransform>
#include <osg/Sequence>
#include <osg/Switch>
#include <osgSim/DOFTransform>
#include <osgSim/MultiSwitch>

#include <algorithm>
#include <thread>

namespace test {
namespace {

/// Classes of an application's own, whose changes no stamp can see.
struct OwnTransform : osg::Transform {
    bool computeLocalToWorldMatrix(osg::Matrix& matrix, osg::NodeVisitor* /*visitor*/) const override {
        matrix.preMult(own);
        return true;
    }

    osg::Matrixd own;
};

struct OwnCurtain : osg::Group {
    void traverse(osg::NodeVisitor& visitor) override {
        if (isOpen) osg::Group::traverse(visitor);
    }

    bool isOpen = true;
};

/// A graph with shared nodes of all kinds, its objects in a world, and random edits of both.
class RestlessGraph {
public:
    RestlessGraph(unsigned seed, bool withOwnClasses) : _random(seed), _withOwnClasses(withOwnClasses) {
        for (int count = 0; count < 3; ++count) _drawables.push_back(cube().geometry("d" + std::to_string(count)));
        for (int count = 0; count < 14; ++count) {
            _inner.push_back(anyGroup());
            for (int child = 0; child < 2; ++child) _inner.back()->addChild(anyBelow(_inner.size() - 1));
        }
        for (int count = 0; count < 3; ++count) _root->addChild(_lots.emplace_back(anyGroup()));
        for (int count = 0; count < 10; ++count) {
            Tracked& object = _objects.emplace_back();
            object.node = count % 3 == 0 ? anyGroup() : osg::ref_ptr<osg::Group>(placed(cube().geometry()));
            object.node->addChild(anyBelow(_inner.size()));
            object.lot = pick(_lots);
            object.lot->addChild(object.node);
            object.options.mesh.nodeMask = count % 4 == 0 ? 1 : ~0U;
            if (count % 5 == 0) object.options.mesh.excludedNames = {"sky"};
        }
    }

    void edit() {
        const std::size_t rank = _random.below(_inner.size());
        Tracked& object = pick(_objects);
        osg::Group& any = *std::array{_inner[rank], _inner[rank], object.node, pick(_lots)}[_random.below(4)];
        switch (_random.below(12)) {
        case 0:
            return editChildren(*_inner[rank], rank);
        case 1:
            return editArrays(*pick(_drawables));
        case 2:
            return (_random.chance(0.3) ? *pick(_drawables) : static_cast<osg::Node&>(any))
                .setNodeMask(std::array{0U, 2U, ~0U, ~0U, ~0U, ~0U}[_random.below(6)]);
        case 3:
            return _inner[rank]->setName(_random.chance(0.3) ? "sky" : "");
        case 4:
            if (!object.lot->removeChild(object.node))
                object.lot->insertChild(_random.below(object.lot->getNumChildren() + 1), object.node);
            return;
        case 5:
            return editObject(object);
        case 6:
            return editMatrix(*object.node);
        case 7:
        case 8:
            return editMatrix(any);
        default:
            return editChoice(any);
        }
    }

    /// Returns how many objects were present.
    int stepAndCompare() {
        _world.step();
        const osg::ref_ptr<World> fresh = World::create({.threads = 1});
        std::vector<std::pair<ObjectId, ObjectId>> present;
        for (const Tracked& object : _objects) {
            if (!object.id) continue;
            const ObjectId twin = addTo(*fresh, object);
            REQUIRE(_world->isPresent(object.id) == (twin && fresh->isPresent(twin)));
            if (!_world->isPresent(object.id)) continue;
            REQUIRE(_world->pose(object.id) == fresh->pose(twin));
            REQUIRE(_world->bounds(object.id) == fresh->bounds(twin));
            REQUIRE(trianglesOf(*_world, object.id) == trianglesOf(*fresh, twin));
            present.emplace_back(object.id, twin);
        }
        std::size_t touching = 0;
        for (const auto& [a, twinA] : present) {
            for (const auto& [b, twinB] : present) {
                if (!(a < b) || !fresh->intersects(twinA, twinB)) continue;
                ++touching;
                REQUIRE(std::ranges::count(_world->touchingPairs(), ObjectPair{a, b}) == 1);
            }
        }
        REQUIRE(_world->touchingPairs().size() == touching);
        return static_cast<int>(present.size());
    }

private:
    struct Tracked {
        osg::ref_ptr<osg::Group> lot;
        osg::ref_ptr<osg::Group> node;
        ObjectOptions options;
        ObjectId id;
    };

    template <class Item>
    Item& pick(std::vector<Item>& items) {
        return items[_random.below(items.size())];
    }

    osg::ref_ptr<osg::Group> anyGroup() {
        switch (_random.below(_withOwnClasses ? 11 : 9)) {
        case 0:
            return new osg::Group;
        case 1:
            return new osg::Switch;
        case 2:
            return new osg::LOD;
        case 3:
            return new osg::PositionAttitudeTransform;
        case 4:
            return new osgSim::DOFTransform;
        case 5:
            return new osg::Sequence;
        case 6:
            return new osgSim::MultiSwitch;
        case 9:
            return new OwnTransform;
        case 10:
            return new OwnCurtain;
        default:
            return new osg::MatrixTransform;
        }
    }

    /// Groups hold only those of a lower rank, so there is no cycle. A new node is deleted when it is taken out again.
    osg::ref_ptr<osg::Node> anyBelow(std::size_t rank) {
        if (rank > 0 && _random.chance(0.5)) return _inner[_random.below(rank)];
        if (_random.chance(0.5)) return pick(_drawables);
        return placed(cube(0.3F).geometry(), _random.rigidPose(1));
    }

    void editChildren(osg::Group& group, std::size_t rank) {
        const unsigned count = group.getNumChildren();
        if (count > 2) {
            group.removeChildren(_random.below(count), 1);
        } else if (_random.chance(0.5)) {
            group.setChild(_random.below(count), anyBelow(rank));
        } else {
            group.addChild(anyBelow(rank));
        }
    }

    void editArrays(osg::Geometry& geometry) {
        auto& vertices = dynamic_cast<osg::Vec3Array&>(*geometry.getVertexArray());
        switch (_random.below(4)) {
        case 0:
            vertices[_random.below(vertices.size())] = _random.point(1);
            return vertices.dirty();
        case 1:
            return geometry.setVertexArray(
                cube(static_cast<float>(_random.between(0.2, 1))).geometry()->getVertexArray());
        case 2:
            return geometry.getPrimitiveSet(0)->setMode(_random.chance(0.3) ? GL_LINES : GL_TRIANGLES);
        default:
            if (geometry.getNumPrimitiveSets() > 1 && _random.chance(0.5)) {
                dynamic_cast<osg::DrawArrays&>(*geometry.getPrimitiveSet(1))
                    .setFirst(static_cast<int>(_random.below(5)));
            } else if (geometry.getNumPrimitiveSets() > 1) {
                geometry.removePrimitiveSet(1);
            } else {
                geometry.addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 1, 3));
            }
        }
    }

    /// Few values, so that a change is often undone before the next step.
    void editMatrix(osg::Group& group) {
        osg::Transform* transform = group.asTransform();
        if (!transform) return;
        const osg::Vec3d shift(0.7 * _random.below(3), _random.chance(0.05) ? std::nan("") : 0, 0);
        transform->setReferenceFrame(_random.chance(0.05) ? osg::Transform::ABSOLUTE_RF : osg::Transform::RELATIVE_RF);
        if (osg::MatrixTransform* stored = transform->asMatrixTransform())
            stored->setMatrix(_random.chance(0.3) ? _random.affinePose(1) : osg::Matrixd::translate(shift));
        if (auto* positioned = transform->asPositionAttitudeTransform()) positioned->setPosition(shift);
        if (auto* joint = dynamic_cast<osgSim::DOFTransform*>(transform)) joint->setCurrentTranslate(shift);
        if (auto* own = dynamic_cast<OwnTransform*>(transform)) own->own = osg::Matrixd::translate(shift);
    }

    void editChoice(osg::Group& group) {
        if (group.getNumChildren() == 0) return;
        const unsigned child = _random.below(group.getNumChildren());
        const bool on = _random.chance(0.7);
        if (osg::Switch* single = group.asSwitch()) single->setValue(child, on);
        if (auto* multi = dynamic_cast<osgSim::MultiSwitch*>(&group)) multi->setValue(0, child, on);
        if (auto* sequence = dynamic_cast<osg::Sequence*>(&group)) sequence->setValue(static_cast<int>(child));
        if (auto* lod = dynamic_cast<osg::LOD*>(&group)) lod->setRange(child, on ? 0 : 10, on ? 10 : 20);
        if (auto* curtain = dynamic_cast<OwnCurtain*>(&group)) curtain->isOpen = on;
    }

    void editObject(Tracked& object) {
        if (!object.id) {
            object.id = addTo(*_world, object);
        } else if (_random.chance(0.1)) {
            _world->remove(std::exchange(object.id, {}));
        } else if (_random.chance(0.5)) {
            _world->refresh(object.id);
        } else {
            _world->setOptions(object.id, {.isStatic = _random.chance(0.5), .rigid = _random.chance(0.5)});
            if (_random.chance(0.5)) _world.step();
            edit();
            if (object.id) _world->setOptions(object.id, {});
        }
    }

    /// Null for a node that is out of the scene, or has no triangles.
    ObjectId addTo(World& world, const Tracked& object) const {
        try {
            return world.add(osg::NodePath{_root, object.lot, object.node}, object.options);
        } catch (const Error&) {
            return {};
        }
    }

    static std::vector<std::array<osg::Vec3d, 3>> trianglesOf(const World& world, ObjectId object) {
        std::vector<std::array<osg::Vec3d, 3>> corners;
        for (const SurfaceRef& triangle : world.intersectingTriangles(Sphere{{}, 1e6})) {
            if (triangle.object == object) corners.push_back(world.corners(triangle));
        }
        std::sort(corners.begin(), corners.end()); // their order follows the parts, and a step reads no new names
        return corners;
    }

    Random _random;
    bool _withOwnClasses;
    std::vector<osg::ref_ptr<osg::Geometry>> _drawables;
    std::vector<osg::ref_ptr<osg::Group>> _inner;
    std::vector<osg::ref_ptr<osg::Group>> _lots;
    osg::ref_ptr<osg::Group> _root = new osg::Group;
    std::vector<Tracked> _objects;
    Referee _world{{.threads = 1, .describeEvents = false}};
};

} // namespace

TEST_SUITE("graph") {
    TEST_CASE("after any edits of the graph, a world agrees with one that is made afresh") {
        int present = 0;
        for (unsigned seed = 0; seed < 6; ++seed) {
            CAPTURE(seed);
            RestlessGraph graph(seed, seed % 3 == 0);
            for (int count = 0; count < 150; ++count) graph.edit();
            for (int frame = 0; frame < 80; ++frame) {
                CAPTURE(frame);
                for (int count = frame % 4; count >= 0; --count) graph.edit();
                present += graph.stepAndCompare();
            }
        }
        CHECK(present > 500);
    }

    TEST_CASE("a change that a refresh has seen, and that is undone before the step, is undone in the world too") {
        const osg::ref_ptr<osg::Geometry> shape = cube().geometry();
        const osg::ref_ptr<osg::MatrixTransform> inner = placed(shape);
        const osg::ref_ptr<osg::MatrixTransform> outer = placed(inner);
        Referee world;
        const ObjectId id = world->add(*outer);
        const ObjectId twin = world->add(osg::NodePath{shape}, {.isStatic = true});
        world.step();
        const osg::BoundingBoxd before = world->bounds(id);
        for (osg::MatrixTransform* transform : {inner.get(), outer.get()}) {
            transform->setMatrix(at(5, 0, 0));
            world->refresh(id);
            transform->setMatrix({});
            world.step();
            CHECK(world->bounds(id) == before);
        }
        shape->getPrimitiveSet(0)->setMode(GL_LINES);
        world->refresh(twin);
        shape->getPrimitiveSet(0)->setMode(GL_TRIANGLES);
        world.step();
        CHECK(world->bounds(id) == before);
    }

    TEST_CASE("an edit among many siblings changes only the objects that it concerns") {
        const osg::ref_ptr<osg::Geometry> crate = cube().geometry();
        for (const bool isSwitch : {false, true}) {
            const osg::ref_ptr<osg::Group> root = isSwitch ? new osg::Switch : new osg::Group;
            Referee world;
            std::vector<osg::ref_ptr<osg::Node>> nodes;
            for (int index = 0; index < 300; ++index)
                root->addChild(nodes.emplace_back(placed(crate, at(2 * index, 0, 0))));
            std::vector<ObjectId> ids(nodes.size());
            std::ranges::transform(nodes, ids.begin(), [&](const auto& node) { return world->add(*node); });
            world.step();

            Random random(4);
            for (int frame = 0; frame < 60; ++frame) {
                for (int edits = frame % 10 == 0 ? 100 : 3; edits > 0; --edits) {
                    osg::Node* node = nodes[random.below(nodes.size())];
                    if (isSwitch && root->containsNode(node) && random.chance(0.5)) {
                        root->asSwitch()->setChildValue(node, random.chance(0.5));
                    } else if (!root->removeChild(node) || random.chance(0.5)) {
                        root->insertChild(random.below(root->getNumChildren() + 1), node);
                    }
                }
                std::size_t changed = 0;
                std::vector<bool> shown(nodes.size());
                for (std::size_t index = 0; index < nodes.size(); ++index) {
                    shown[index] = root->containsNode(nodes[index]) &&
                                   (!isSwitch || root->asSwitch()->getChildValue(nodes[index]));
                    changed += shown[index] != world->isPresent(ids[index]) ? 1 : 0;
                }
                world.step();
                REQUIRE(world->statistics().changedObjects == changed);
                for (std::size_t index = 0; index < nodes.size(); ++index)
                    REQUIRE(world->isPresent(ids[index]) == shown[index]);
            }
        }
    }

    TEST_CASE("instances that share a body part ways when one of them changes") {
        const osg::ref_ptr<osg::Geometry> shape = cube().geometry();
        const std::array arms{placed(shape), placed(shape)};
        const osg::ref_ptr<osg::Group> root = group({placed(arms[0]), placed(arms[1])});
        Referee world;
        const std::array ids{world->add(*root->getChild(0)), world->add(*root->getChild(1))};
        arms[0]->setMatrix(at(3, 0, 0));
        CHECK(world.step().empty());
        CHECK((near(world->bounds(ids[0]).center(), {3, 0, 0}) && near(world->bounds(ids[1]).center(), {})));
    }
}

TEST_SUITE("threads") {
    TEST_CASE("a frame gives the same events on any threads, from the graph or in bulk, while nodes are deleted") {
        constexpr unsigned kCount = 2200;
        const osg::ref_ptr<osg::Geometry> shape = cube().geometry();
        const osg::ref_ptr<osg::Group> root = new osg::Group;
        const osg::ref_ptr<osg::Group> scrap = new osg::Group;
        const std::array worlds{World::create({.threads = 1, .describeEvents = false}),
                                World::create({.threads = 2, .describeEvents = false}),
                                World::create({.threads = 2, .describeEvents = false})};
        const Mesh mesh = cube().mesh();
        std::vector<ObjectId> byHand;
        Random random(3);
        std::vector<osg::Matrixd> poses;
        for (unsigned index = 0; index < kCount; ++index) {
            root->addChild(placed(shape, poses.emplace_back(random.rigidPose(30))));
            for (std::size_t world = 0; world < 2; ++world) worlds[world]->add(*root->getChild(index));
            byHand.push_back(worlds[2]->add(mesh, poses.back()));
        }
        for (int index = 0; index < 200; ++index) {
            scrap->addChild(placed(cube().geometry(), at(100 + 2 * index, 0, 0)));
            worlds[1]->add(*scrap->getChild(index));
        }

        const auto eventsOf = [](const World& world) {
            std::vector<std::tuple<ContactEvent::Type, std::uint32_t, std::uint32_t, osg::Vec3d>> events;
            for (const ContactEvent& event : world.events())
                events.emplace_back(event.type, event.a.object.index, event.b.object.index, event.point);
            return events;
        };
        for (int frame = 0; frame < 4; ++frame) {
            for (unsigned index = 0; index < kCount; ++index) {
                poses[index].postMultTranslate(random.point(0.3));
                root->getChild(index)->asTransform()->asMatrixTransform()->setMatrix(poses[index]);
            }
            worlds[2]->setPoses(byHand, poses);
            std::vector<osg::ref_ptr<osg::Node>> expired;
            for (; frame > 0 && expired.size() < 50; scrap->removeChild(0, 1)) expired.emplace_back(scrap->getChild(0));
            std::thread pager([&] { expired.clear(); });
            for (const std::size_t world : {1, 0, 2}) worlds[world]->step(frame);
            pager.join();
            CHECK(!worlds[0]->events().empty());
            CHECK(eventsOf(*worlds[0]) == eventsOf(*worlds[1]));
            CHECK(eventsOf(*worlds[0]) == eventsOf(*worlds[2]));
        }
    }
}

TEST_SUITE("world") {
    TEST_CASE("poses that are set in bulk are all checked before any is taken") {
        Referee world;
        const osg::ref_ptr<osg::Node> node = placed(cube().geometry(), at(9, 9, 9), "tug");
        const ObjectId a = world->add(cube().mesh(), {}, {.name = "a"});
        const ObjectId b = world->add(cube().mesh(), at(5, 0, 0), {.name = "b"});
        const ObjectId gone = world->add(cube().mesh());
        const ObjectId followed = world->add(*node);
        world->remove(gone);
        const osg::Matrixd there = at(4.5, 0, 0);
        CHECK_REFUSED(world->setPoses({a, b}, {there}), "1 poses for 2 objects");
        CHECK_REFUSED(world->setPoses({a, a}, {there, there}), "'a' is given two poses");
        CHECK_REFUSED(world->setPoses({a, gone}, {there, there}), "stale");
        CHECK_REFUSED(world->setPoses({a, {}}, {there, there}), "null");
        CHECK_REFUSED(world->setPoses({a, followed}, {there, there}), "'tug' follows the scene graph");
        CHECK_REFUSED(world->setPoses({a, b}, {there, osg::Matrixd::scale(1, 0, 1)}), "the pose of object 'b'");
        CHECK_REFUSED(world->setPoses({a, b}, {there, at(std::nan(""), 0, 0)}), "NaN");
        CHECK_REFUSED(world->setPoses({a, b}, {there, osg::Matrixd::perspective(40, 1, 1, 9)}),
                      "the pose of object 'b'");
        CHECK(world.step().empty());

        world->setPoses({b, a}, {at(5, 0, 0), there});
        CHECK(world->castRay({{4.2, 0, 5}, {0, 0, -1}}).value().surface.object == a);
        CHECK(world.step() == "+a:/b:");
        CHECK(world->statistics().changedObjects == 1);
        CHECK(near(world->events().front().closingSpeed, 4.5, 1e-6));
    }
}

} // namespace test
