// The oracle is the construction: each solid is made of boxes, balls and cylinders, and a formula says what is in it.

#include "tests/support/Support.h"

#include <osg/ShapeDrawable>

#include <numbers>

namespace test {
namespace {

/// A closed surface, and a function that is negative in it and at most the distance from it in size.
struct Primitive {
    Soup soup;
    std::function<double(const osg::Vec3d&)> distance;
};

Primitive block(const osg::Vec3f& min, const osg::Vec3f& max) {
    return {box(min, max), [=](const osg::Vec3d& point) {
                double most = -1e9;
                for (int axis = 0; axis < 3; ++axis)
                    most = std::max({most, min[axis] - point[axis], point[axis] - max[axis]});
                return most;
            }};
}

/// The surface that a profile of (radius, height), from the axis to the axis, sweeps about z.
Soup turned(const std::vector<osg::Vec2d>& profile, std::uint32_t facets, const osg::Vec3d& centre) {
    Soup soup;
    for (std::uint32_t ring = 0; ring < profile.size(); ++ring) {
        for (std::uint32_t step = 0; step < facets; ++step) {
            const double angle = 2 * std::numbers::pi * step / facets;
            const osg::Vec2d& at = profile[ring];
            soup.vertices.emplace_back(centre + osg::Vec3d(at.x() * std::cos(angle), at.x() * std::sin(angle), at.y()));
            if (ring == 0) continue;
            const std::uint32_t a = ring * facets + step;
            const std::uint32_t b = ring * facets + (step + 1) % facets;
            soup.indices.insert(soup.indices.end(), {a - facets, b - facets, b, a - facets, b, a});
        }
    }
    return soup;
}

Primitive globe(const osg::Vec3d& centre, double radius, std::uint32_t facets) {
    std::vector<osg::Vec2d> profile{{0, -radius}};
    for (std::uint32_t ring = 1; ring < facets / 2; ++ring) {
        const double angle = std::numbers::pi * ring / std::floor(facets / 2.0);
        profile.emplace_back(radius * std::sin(angle), -radius * std::cos(angle));
    }
    profile.emplace_back(0, radius);
    return {turned(profile, facets, centre),
            [=](const osg::Vec3d& point) { return (point - centre).length() - radius; }};
}

Primitive drum(const osg::Vec3d& centre, double radius, double half, std::uint32_t facets) {
    return {turned({{0, -half}, {radius, -half}, {radius, half}, {0, half}}, facets, centre),
            [=](const osg::Vec3d& point) {
                const osg::Vec3d offset = point - centre;
                return std::max(std::hypot(offset.x(), offset.y()) - radius, std::abs(offset.z()) - half);
            }};
}

Soup reversed(Soup soup) {
    std::reverse(soup.indices.begin(), soup.indices.end());
    return soup;
}

enum class Effect { Adds, Cuts, Decorates };

/// The solid is what the steps leave, in their order.
struct Construction {
    std::string name;
    std::vector<std::pair<Effect, Primitive>> steps;

    /// Nothing within `margin` of a surface.
    std::optional<bool> has(const osg::Vec3d& point, double margin) const {
        bool inside = false;
        for (const auto& [effect, primitive] : steps) {
            if (effect == Effect::Decorates) continue;
            const double distance = primitive.distance(point);
            if (std::abs(distance) < margin) return std::nullopt;
            if (distance < 0) inside = effect == Effect::Adds;
        }
        return inside;
    }
};

/// Splits some triangles at a point of one edge, and leaves the neighbour there whole.
Primitive withTJunctions(Primitive primitive, Random& random) {
    Soup& soup = primitive.soup;
    std::vector<std::uint32_t> indices;
    for (std::size_t first = 0; first < soup.indices.size(); first += 3) {
        const auto [a, b, c] = std::array{soup.indices[first], soup.indices[first + 1], soup.indices[first + 2]};
        if (random.chance(0.6)) {
            indices.insert(indices.end(), {a, b, c});
            continue;
        }
        const auto middle = static_cast<std::uint32_t>(soup.vertices.size());
        const auto along = static_cast<float>(random.between(0.1, 0.9));
        soup.vertices.push_back(soup.vertices[a] + (soup.vertices[b] - soup.vertices[a]) * along);
        indices.insert(indices.end(), {a, middle, c, middle, b, c});
    }
    soup.indices = indices;
    return primitive;
}

/// Gives each triangle corners of its own, a little off their places.
Primitive withSeams(Primitive primitive, Random& random) {
    Soup apart;
    for (const std::uint32_t index : primitive.soup.indices) {
        apart.indices.push_back(static_cast<std::uint32_t>(apart.vertices.size()));
        apart.vertices.emplace_back(primitive.soup.vertices[index] + random.point(2e-6));
    }
    return {apart, primitive.distance};
}

std::vector<Construction> constructions(Random& random) {
    using enum Effect;
    const auto facets = [&] { return 16 + random.below(9); };
    const std::uint32_t shared = facets();
    const Primitive whole = block({-2, -2, -2}, {2, 2, 2});
    const Primitive left = block({-2, -1, -1}, {0, 1, 1});
    const Primitive right = block({0, -1, -1}, {2, 1, 1});
    const Primitive wall{{{{-2, -2, -2}, {2, -2, -2}, {2, 2, 2}, {-2, 2, 2}}, {0, 1, 2, 0, 2, 3}}, {}};
    const Primitive fin{{{{-2, -2, -2}, {2, -2, -2}, {0, 0, 1}}, {0, 1, 2}}, {}};
    Construction room{"six slabs round a room", {}};
    for (int side = 0; side < 6; ++side) {
        osg::Vec3f min(-2, -2, -2);
        osg::Vec3f max(2, 2, 2);
        (side % 2 == 0 ? max : min)[side / 2] = side % 2 == 0 ? -1.25F : 1.25F;
        room.steps.emplace_back(Adds, block(min, max));
    }
    Construction bricks{"bricks round a gap", {}};
    for (int cell = 0; cell < 27; ++cell) {
        const std::array<int, 3> at{cell % 3, cell / 3 % 3, cell / 9};
        const osg::Vec3f min = osg::Vec3d(at[0], at[1], at[2]) * 1.25 - osg::Vec3d(2, 2, 2);
        if (cell != 13) bricks.steps.emplace_back(Adds, block(min, min + osg::Vec3f(1.25, 1.25, 1.25)));
    }
    return {
        room,
        bricks,
        {"overlapping",
         {{Adds, left}, {Adds, globe({0.2, 0, 0}, 1.3, facets())}, {Adds, drum({0, 1, 0}, 0.9, 2, facets())}}},
        {"sharing a face", {{Adds, left}, {Adds, right}}},
        {"sharing a plane", {{Adds, left}, {Adds, block({0, -0.5, -2}, {2, 2, 0.5})}}},
        {"sharing a face from within", {{Adds, block({-2, -1, -1}, {2, 1, 1})}, {Adds, right}}},
        {"flush from within", {{Adds, whole}, {Adds, right}}},
        {"stacked drums", {{Adds, drum({0, 0, -1}, 1.5, 1, shared)}, {Adds, drum({0, 0, 1}, 1.5, 1, shared)}}},
        {"repeated", {{Adds, whole}, {Adds, whole}, {Cuts, globe({}, 1.5, shared)}, {Cuts, globe({}, 1.5, shared)}}},
        {"an inner wall and a fin", {{Adds, whole}, {Decorates, wall}, {Decorates, fin}}},
        {"T-junctions", {{Adds, withTJunctions(left, random)}, {Adds, withTJunctions(right, random)}}},
        {"curved T-junctions", {{Adds, withTJunctions(globe({}, 2, facets()), random)}}},
        {"seams", {{Adds, withSeams(whole, random)}, {Cuts, withSeams(drum({}, 1.5, 1.5, facets()), random)}}},
        {"an island", {{Adds, whole}, {Cuts, globe({}, 1.8, facets())}, {Adds, drum({}, 1, 0.9, facets())}}},
        {"an island that rests",
         {{Adds, whole},
          {Cuts, block({-1.5, -1.5, -1.5}, {1.5, 1.5, 1.5})},
          {Adds, drum({0, 0, -0.5}, 1, 1, facets())}}},
        {"a cavity in an overlap",
         {{Adds, whole}, {Adds, block({-1.75, -1.75, -1.75}, {3, 3, 3})}, {Cuts, globe({}, 1.5, facets())}}},
        {"cavities that overlap",
         {{Adds, whole}, {Cuts, globe({0.5, 0, 0}, 1.2, facets())}, {Cuts, drum({-0.5, 0, 0}, 1.2, 1.5, facets())}}},
        {"a rod through a cavity",
         {{Adds, whole}, {Cuts, globe({}, 1.8, facets())}, {Adds, drum({}, 1, 3, facets())}}}};
}

enum class Winding { Proper, Inward, ByShell, ByTriangle };

Soup soupOf(const Construction& construction, Winding winding, const osg::Matrixd& pose, Random& random) {
    Soup soup;
    for (const auto& [effect, primitive] : construction.steps) {
        const bool flipped =
            winding == Winding::ByShell ? random.chance(0.5) : (effect == Effect::Cuts) != (winding == Winding::Inward);
        soup.append(flipped ? reversed(primitive.soup) : primitive.soup, pose);
    }
    for (std::size_t first = 0; winding == Winding::ByTriangle && first < soup.indices.size(); first += 3) {
        if (random.chance(0.5)) std::swap(soup.indices[first], soup.indices[first + 1]);
    }
    return soup;
}

Soup shuffled(Soup soup, Random& random) {
    for (std::size_t count = soup.indices.size() / 3; count > 1; --count) {
        const std::size_t other = random.below(count);
        for (std::size_t corner = 0; corner < 3; ++corner)
            std::swap(soup.indices[3 * count - 3 + corner], soup.indices[3 * other + corner]);
    }
    return soup;
}

/// A cube of side 4 without its top.
Soup openCrate() {
    const Soup closed = cube(2);
    Soup open{closed.vertices, {}};
    for (auto first = closed.indices.begin(); first != closed.indices.end(); first += 3) {
        if (std::any_of(first, first + 3, [&](std::uint32_t index) { return closed.vertices[index].z() < 0; }))
            open.indices.insert(open.indices.end(), first, first + 3);
    }
    return open;
}

/// With `doubtful`, a point that is outside may be Unknown too.
void checkConstruction(const Construction& construction, const Soup& soup, const osg::Matrixd& pose, bool doubtful,
                       Random& random) {
    const Mesh mesh = soup.mesh();
    std::array<int, 2> tried{};
    for (int round = 0; round < 60 || tried[0] == 0 || tried[1] == 0; ++round) {
        // Points on a grid send the ray through edges and along seams.
        osg::Vec3d point = random.point(round % 3 == 0 ? 1 : 2.3);
        for (int axis = 0; axis < 3 && round % 2 == 0; ++axis) point[axis] = std::round(2 * point[axis]) / 2;
        const std::optional<bool> expected = construction.has(point, 0.1);
        if (!expected) continue;
        ++tried[*expected ? 1 : 0];
        CAPTURE(point);
        const Containment found = containment(mesh, {}, point * pose);
        REQUIRE((found == Containment::Inside) == *expected);
        REQUIRE((doubtful || found != Containment::Unknown));
    }
}

TEST_SUITE("queries") {
    TEST_CASE("a solid is the union of its shells less its cavities, in any pose, unit and winding") {
        Random random(31);
        for (int round = 0; round < 8; ++round) {
            const auto winding = static_cast<Winding>(round % 4);
            const double unit = std::pow(10.0, random.between(-3, 3));
            const osg::Matrixd pose =
                round < 2 ? osg::Matrixd() : random.rigidPose(8) * osg::Matrixd::scale(unit, unit, unit);
            for (const Construction& construction : constructions(random)) {
                CAPTURE(round);
                CAPTURE(construction.name);
                // Only its winding tells a cavity that runs into another from a strut.
                if (winding == Winding::ByShell && construction.name == "cavities that overlap") continue;
                const Soup soup = soupOf(construction, winding, pose, random);
                checkConstruction(construction, soup, pose, winding == Winding::ByShell, random);
                if (winding <= Winding::Inward)
                    checkConstruction(construction, shuffled(soup, random), pose, true, random);
            }
        }
    }

    TEST_CASE("OSG's own shapes are solids, though rounding has opened their seams") {
        Random random(32);
        const osg::Vec3f centre(3, -1, 2);
        for (const float detail : {0.5F, 1.0F, 1.7F}) {
            const osg::ref_ptr<osg::TessellationHints> hints = new osg::TessellationHints;
            hints->setDetailRatio(detail);
            const std::array<osg::ref_ptr<osg::Shape>, 4> shapes{
                new osg::Sphere(centre, 1), new osg::Capsule(centre, 1, 0.5F), new osg::Cylinder(centre, 1, 2),
                new osg::Cone(centre, 1.3F, 2)};
            for (const osg::ref_ptr<osg::Shape>& shape : shapes) {
                CAPTURE(std::string(shape->className()));
                CAPTURE(detail);
                const osg::Matrixd pose = detail == 1 ? osg::Matrixd() : random.rigidPose(5);
                const osg::ref_ptr<osg::Node> node = placed(new osg::ShapeDrawable(shape, hints), pose);
                const Mesh mesh = Mesh::fromNode(*node);
                CHECK(contains(mesh, {}, osg::Vec3d(centre) * pose));
                CHECK(contains(mesh, {}, cube(0.2F).mesh(), osg::Matrixd::translate(centre) * pose));
                CHECK(!contains(mesh, {}, (osg::Vec3d(centre) + osg::Vec3d(0.85, 0.85, 0.5)) * pose));
                const osg::ref_ptr<World> world = World::create();
                world->add(*node);
                CHECK(world->objectsContaining(osg::Vec3d(centre) * pose).size() == 1);
            }
        }
    }

    TEST_CASE("what an open surface surrounds is unknown, and never just outside") {
        Random random(33);
        const Mesh nut = cube(0.1F).mesh();
        const Soup bowl = turned({{0, -2}, {2, -2}, {2, 2}, {1.5, 2}, {1.5, -1.5}, {0.2, -1.5}}, 12, {});
        for (int round = 0; round < 10; ++round) {
            const osg::Matrixd pose = random.rigidPose(5);
            const Mesh crate = Soup().append(openCrate(), pose).mesh();
            CHECK(containment(crate, {}, nut, pose) == Containment::Unknown);
            CHECK(containment(crate, {}, nut, at(0, 0, 2.3) * pose) == Containment::Outside);
            CHECK(containment(crate, {}, nut, at(2.3, 0, 0) * pose) == Containment::Outside);
            CHECK(containment(crate, {}, box({0, 0, -1}, {0.1F, 0.1F, 4}).mesh(), pose) == Containment::Outside);
            CHECK_REFUSED(contains(crate, {}, nut, pose), "not closed");

            // A closed shell beside it still has an inside, and the rest of space is plainly outside both.
            const Mesh both = Soup().append(openCrate(), pose).append(cube(1), at(5, 0, 0) * pose).mesh();
            CHECK(contains(both, {}, nut, at(5, 0, 0) * pose));
            CHECK(!contains(both, {}, nut, at(3, 0, 0) * pose));
            CHECK_REFUSED(contains(both, {}, nut, pose), "not closed");

            // A thick bowl with a small hole in its inner floor: its hollow is outside, and its wall is in doubt.
            const Mesh holed = Soup().append(bowl, pose).mesh();
            CHECK(containment(holed, {}, nut, pose) == Containment::Outside);
            CHECK(containment(holed, {}, nut, at(1.7, 0, 0) * pose) == Containment::Unknown);
        }
    }

    TEST_CASE("a nested shell is a cavity, but one that is wound as its host is may be an insert") {
        const Mesh same = cube(2).append(cube(1)).mesh();
        CHECK(containment(same, {}, osg::Vec3d()) == Containment::Unknown);
        CHECK(!contains(same, {}, osg::Vec3d()));
        CHECK(containment(cube(2).append(reversed(cube(1))).mesh(), {}, osg::Vec3d()) == Containment::Outside);

        const auto twoParts = [](const Soup& inner) {
            return Mesh::fromNode(*group({group({cube(2).geometry()}, "case"), group({inner.geometry()}, "core")}));
        };
        CHECK(containment(twoParts(cube(1)), {}, osg::Vec3d()) == Containment::Inside);
        CHECK(containment(twoParts(reversed(cube(1))), {}, osg::Vec3d()) == Containment::Outside);

        const Mesh strutted =
            cube(2).append(reversed(cube(1))).append(box({-0.2F, -0.2F, -1.5}, {0.2F, 0.2F, 1.5})).mesh();
        CHECK(contains(strutted, {}, osg::Vec3d()));
        CHECK(contains(strutted, {}, osg::Vec3d(0, 0, 1.2)));
        CHECK(!contains(strutted, {}, osg::Vec3d(0.5, 0, 0)));
    }

    TEST_CASE("a two-sided skin encloses what a one-sided one does, whatever its diagonals") {
        Soup soup{{}, {}};
        for (int corner = 0; corner < 8; ++corner) soup.vertices.emplace_back(corner & 1, corner >> 1 & 1, corner >> 2);
        for (const auto& [a, b, c, d] : std::vector<std::array<std::uint32_t, 4>>{
                 {0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}})
            soup.indices.insert(soup.indices.end(), {a, b, c, a, c, d, d, c, b, d, b, a});
        Random random(34);
        for (int round = 0; round < 10; ++round) {
            const osg::Matrixd pose = round == 0 ? osg::Matrixd() : random.rigidPose(3);
            const Mesh mesh = Soup().append(soup, pose).mesh();
            CHECK(contains(mesh, {}, osg::Vec3d(0.3, 0.4, 0.5) * pose));
            CHECK(!contains(mesh, {}, osg::Vec3d(-0.1, 0.4, 0.5) * pose));
        }
    }

    TEST_CASE("a closed shell with a hair's gap beside it stays exact, and an edit is seen") {
        const float next = std::nextafter(1.0F, 2.0F);
        Mesh mesh = box({0, 0, 0}, {1, 1, 1}).append(box({next, 0, 0}, {2, 1, 1})).mesh();
        CHECK(contains(mesh, {}, osg::Vec3d(1, 0.5, 0.5)));
        CHECK(!contains(mesh, {}, osg::Vec3d(1 + 0x1p-24, 0.5, 0.5)));
        mesh.removeTriangles({0});
        CHECK(containment(mesh, {}, osg::Vec3d(0.5, 0.5, 0.5)) == Containment::Unknown);
        CHECK(contains(mesh, {}, osg::Vec3d(1.5, 0.5, 0.5)));
    }
}

TEST_SUITE("world") {
    TEST_CASE("a solid object is the union of its shells while they move against each other") {
        const osg::ref_ptr<osg::MatrixTransform> slider = placed(cube(1).geometry());
        const osg::ref_ptr<osg::MatrixTransform> lid = placed(sheet(2, 3).geometry(), at(0, 0, 2));
        const osg::ref_ptr<osg::Node> node =
            group({group({placed(cube(1).geometry(), at(-0.5, 0, 0)), slider}, "ram"),
                   placed(group({group({openCrate().geometry()}, "crate"), group({lid}, "lid")}), at(10, 0, 0))});
        const osg::ref_ptr<World> world = World::create();
        const ObjectId outer = world->add(*node, {.solid = true});
        const ObjectId nut = world->add(cube(0.1F).mesh());
        double time = 0;
        const auto isSwallowed = [&](double x) {
            world->setPose(nut, at(x, 0, 0));
            world->step(++time);
            const std::vector<ObjectId> around = world->objectsContaining({x, 0.5, 0});
            CHECK(around.empty() == world->touchingPairs().empty());
            return around == std::vector{outer};
        };
        CHECK((isSwallowed(0) && !isSwallowed(3) && isSwallowed(10)));
        slider->setMatrix(at(3, 0, 0));
        CHECK((isSwallowed(0) && isSwallowed(3) && !isSwallowed(1.2) && isSwallowed(10)));
        lid->setMatrix(at(0, 0, 2.5));
        CHECK((isSwallowed(3) && !isSwallowed(10)));
        lid->setMatrix(at(0, 0, 2));
        CHECK(isSwallowed(10));
    }
}

} // namespace
} // namespace test
