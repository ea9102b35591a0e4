// What it costs to describe contacts, and inputs on which that cost could grow faster than the job.

#include "tests/bench/Contest.h"
#include "tests/bench/Scenes.h"
#include "tests/bench/Suites.h"
#include "tests/bench/peers/Peers.h"

#include <osg/Geometry>
#include <osg/MatrixTransform>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

namespace bench {
namespace {

using namespace osgcollide;

/// Ten thousand vehicles that have just been placed, of which 200 pairs overlap at random angles and offsets.
class CarPark {
public:
    static constexpr std::uint32_t kVehicles = 10'000;
    static constexpr std::uint32_t kOverlaps = 200;

    explicit CarPark(bool inParts) {
        for (const char* name : {"car", "truck"}) {
            _meshes.push_back(meshOf(ownModel(name)));
            _peers.push_back(fclObb(ownModel(name)));
            if (inParts) _nodes.push_back(loadModel(ownFile(name + std::string(".osgt"))));
        }
        Random random(5);
        const auto poseNear = [&](const osg::Vec3d& spot, double reach) {
            const osg::Matrixd turn = osg::Matrixd::rotate(uniform(random, 0, 7), osg::Z_AXIS);
            const osg::Vec3d offset{uniform(random, -reach, reach), uniform(random, -reach, reach), 0};
            return poseOf(turn * osg::Matrixd::translate(spot + offset));
        };
        for (std::uint32_t index = 0; index < kVehicles; ++index) {
            const bool overlaps = index < 2 * kOverlaps && index % 2 == 1;
            const std::uint32_t spot = overlaps ? index - 1 : index;
            const std::uint32_t row = spot / 100;
            const osg::Vec3d middle(25.0 * (spot % 100), 25.0 * row, 0);
            Pose pose = poseNear(middle, overlaps ? 4 : 0);
            while (overlaps &&
                   !intersects(_meshes[kindOf(spot)], matrixOf(_poses[spot]), _meshes[kindOf(index)], matrixOf(pose)))
                pose = poseNear(middle, 4);
            _poses.push_back(pose);
        }
    }

    /// Off the clock.
    void clear() {
        _world = World::create({.threads = 1});
        _places.clear();
    }

    /// Adding the objects is on the clock, as filling its tree is for Bullet, which finds its pairs as it does that.
    void runOurs() {
        for (std::uint32_t index = 0; index < _poses.size(); ++index) {
            if (_nodes.empty()) {
                _world->add(_meshes[kindOf(index)], matrixOf(_poses[index]));
                continue;
            }
            _places.emplace_back(new osg::MatrixTransform(matrixOf(_poses[index])))->addChild(_nodes[kindOf(index)]);
            _world->add(*_places.back(), {.rigid = true});
        }
        _world->step(0);
    }

    /// They answer yes or no, where we also give each contact its parts, point, normal and depth.
    void runPeers() {
        const std::array bounds{_meshes[0].bounds(), _meshes[1].bounds()};
        std::vector<Bounds> boxes;
        for (std::uint32_t index = 0; index < _poses.size(); ++index) {
            osg::BoundingBoxf box;
            const osg::BoundingBoxd& own = bounds[kindOf(index)];
            const osg::Matrixd matrix = matrixOf(_poses[index]);
            for (unsigned corner = 0; corner < 8; ++corner) box.expandBy(osg::Vec3f(own.corner(corner) * matrix));
            boxes.push_back({pointOf(box._min), pointOf(box._max)});
        }
        BulletBroadPhase bullet(boxes);
        bullet.update();
        bullet.overlapping(_touching);
        std::erase_if(_touching, [&](const auto& pair) {
            const auto [a, b] = pair;
            return fclPairs(*_peers[kindOf(a)], _poses[a], *_peers[kindOf(b)], _poses[b], false) == 0;
        });
    }

    std::string compare() const {
        std::vector<std::array<std::uint32_t, 2>> ours;
        for (const ContactEvent& event : _world->events()) {
            const std::uint32_t a = event.a.object.index;
            const std::uint32_t b = event.b.object.index;
            ours.push_back({a, b});
            const osg::Matrixd moved = matrixOf(_poses[b]) * osg::Matrixd::translate(event.normal * event.depth);
            if (event.depth > 0 && intersects(_meshes[kindOf(a)], matrixOf(_poses[a]), _meshes[kindOf(b)], moved))
                throw std::runtime_error("a reported move does not clear its contact");
        }
        return agreement(differing(ours, _touching), kOverlaps, 0.01) + "; each move clears";
    }

private:
    static std::size_t kindOf(std::uint32_t index) { return index % 8 == 0 ? 1 : 0; }

    std::vector<Mesh> _meshes;
    std::vector<osg::ref_ptr<osg::Node>> _nodes;
    std::vector<PeerMeshPtr> _peers;
    std::vector<Pose> _poses;
    std::vector<osg::ref_ptr<osg::MatrixTransform>> _places;
    osg::ref_ptr<World> _world;
    std::vector<std::array<std::uint32_t, 2>> _touching;
};

Contest firstFrame(bool inParts) {
    const auto park = std::make_shared<CarPark>(inParts);
    return {1,
            {"ours", [=] { park->runOurs(); }, [=] { park->clear(); }},
            {{"Bullet and FCL", [=] { park->runPeers(); }}},
            [=] { return park->compare(); },
            5};
}

Soup boxSoup(const osg::Vec3f& low, const osg::Vec3f& high) {
    Soup soup{"box", {}, {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                          2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5}};
    for (unsigned corner = 0; corner < 8; ++corner)
        soup.vertices.push_back(pointOf(osg::BoundingBoxf(low, high).corner(corner)));
    return soup;
}

/// An outline of radii and heights, turned about the z axis. Where the radius is zero, the triangles make a fan.
Soup turnedSoup(const std::vector<osg::Vec2d>& outline, std::uint32_t sectors, double phase = 0) {
    Soup soup{"turned", {}, {}};
    for (std::uint32_t row = 0; row < outline.size(); ++row) {
        for (std::uint32_t sector = 0; sector < sectors; ++sector) {
            const double angle = 2 * osg::PI * (sector + phase) / sectors;
            const double radius = outline[row].x();
            soup.vertices.push_back(
                pointOf(osg::Vec3d(radius * std::cos(angle), radius * std::sin(angle), outline[row].y())));
            if (row + 1 == outline.size()) continue;
            const std::uint32_t own = row * sectors + sector;
            const std::uint32_t next = row * sectors + (sector + 1) % sectors;
            if (radius > 0) soup.indices.insert(soup.indices.end(), {own, next, next + sectors});
            if (outline[row + 1].x() > 0) soup.indices.insert(soup.indices.end(), {own, next + sectors, own + sectors});
        }
    }
    return soup;
}

Soup cylinderSoup(double radius, double low, double high, std::uint32_t sectors, double phase = 0) {
    return turnedSoup({{0, low}, {radius, low}, {radius, high}, {0, high}}, sectors, phase);
}

/// Returns its path.
std::string writeCliffFile(const std::string& name, const std::string& text) {
    std::filesystem::create_directories(modelFile("cliffs"));
    std::ofstream(modelFile("cliffs/" + name)) << text;
    return modelFile("cliffs/" + name);
}

/// Each soup is a part. OSG's loader turns OBJ files from y up to z up.
void writeCliffModel(const std::string& name, const std::vector<Soup>& parts) {
    std::ostringstream text;
    text << std::setprecision(9);
    std::size_t first = 1;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        text << "o p" << part << '\n';
        for (const auto& [x, y, z] : parts[part].vertices) text << "v " << x << ' ' << z << ' ' << 0 - y << '\n';
        for (std::size_t at = 0; at < parts[part].indices.size(); ++at)
            text << (at % 3 == 0 ? "f " : "") << first + parts[part].indices[at] << (at % 3 == 2 ? '\n' : ' ');
        first += parts[part].vertices.size();
    }
    writeCliffFile(name, text.str());
}

struct CliffRun {
    std::string name;
    std::string scene;
    std::string flags;
    std::size_t begins; ///< How many begin events are right.
};

/// Two runs of the tool on one thread, each from its start to its end.
Contest cliffContest(const CliffRun& steep, const CliffRun& beside) {
    const auto outputOf = [](const CliffRun& run) { return modelFile("cliffs/" + run.name + ".json"); };
    const auto contenderOf = [&](const CliffRun& run) {
        std::ostringstream line;
        line << std::quoted(OSGCOLLIDE_BUILD_DIR "/bin/osgcollide") << " run " << std::quoted(run.scene) << ' '
             << run.flags << " --threads 1 --json >" << std::quoted(outputOf(run));
        return Contender{run.name, [command = line.str()] {
                             if (std::system(command.c_str()) != 0) throw std::runtime_error("this failed: " + command);
                         }};
    };
    const auto compare = [=] {
        for (const CliffRun& run : {steep, beside}) {
            std::ifstream output(outputOf(run));
            std::size_t begins = 0;
            for (std::string word; output >> word;) begins += word == "\"begin\"," ? 1 : 0;
            if (begins != run.begins)
                throw std::runtime_error(run.name + " has " + std::to_string(begins) + " begin events");
        }
        return std::to_string(steep.begins) + " and " + std::to_string(beside.begins) + " contacts, as built";
    };
    return {1, contenderOf(steep), {contenderOf(beside)}, compare, 5};
}

Contest fannedDiscs() {
    const auto runOf = [](std::uint32_t sectors) {
        const std::string count = std::to_string(sectors);
        writeCliffModel("low" + count + ".obj", {cylinderSoup(0.05, -0.1, 0, sectors)});
        writeCliffModel("high" + count + ".obj", {cylinderSoup(0.05, 0, 0.1, sectors)});
        const std::string scene =
            "<scene><object model='low" + count + ".obj'/><object model='high" + count + ".obj'/></scene>";
        return CliffRun{count + " sectors", writeCliffFile("fans" + count + ".xml", scene), "", 1};
    };
    return cliffContest(runOf(3600), runOf(360));
}

Contest spinningShaft() {
    writeCliffModel("shaft.obj", {cylinderSoup(0.02, -0.1, 0.3, 128, 0.37)});
    writeCliffModel("bore.obj", {turnedSoup({{0.0201, 0.2}, {0.0201, 0}, {0.04, 0}, {0.04, 0.2}, {0.0201, 0.2}}, 128)});
    std::ostringstream path;
    path << "time,x,y,z,heading,pitch,roll\n";
    for (int key = 0; key <= 40; ++key) path << key / 40.0 << ",0,0,0," << key * 90 << ",0,0\n";
    writeCliffFile("spin.csv", path.str());
    const std::string scene = writeCliffFile(
        "spin.xml",
        "<scene><object model='bore.obj' static='true'/><object model='shaft.obj' path='spin.csv'/></scene>");
    return cliffContest({"swept", scene, "--continuous", 0}, {"unswept", scene, "", 0});
}

Contest legsOnFloor() {
    constexpr std::size_t kLegs = 5000;
    std::vector<Soup> legs;
    for (std::size_t leg = 0; leg < kLegs; ++leg) {
        const std::size_t row = leg / 70;
        const osg::Vec3f low(static_cast<float>(leg % 70), static_cast<float>(row), -0.01F);
        legs.push_back(boxSoup(low, low + osg::Vec3f(0.4F, 0.4F, 0.4F)));
    }
    writeCliffModel("legs.obj", legs);
    writeCliffModel("floor.obj", {boxSoup({-9, -9, -1}, {291, 291, 0})});
    const std::string scene = writeCliffFile(
        "legs.xml", "<scene><object model='floor.obj' static='true'/><object model='legs.obj'/></scene>");
    return cliffContest({"by parts", scene, "--parts", kLegs}, {"as wholes", scene, "", 1});
}

/// Two continuous objects of 2,000 cubes each, in rows that interleave. In each frame, one cube flies along its row,
/// from one end to the other, and clips the one cube of the other object that stands in its way.
class FlyingPart {
public:
    /// If `alone`, the flying cube is an object of its own.
    explicit FlyingPart(bool alone) : _world(World::create({.threads = 1})) {
        const Soup soup = boxSoup({0, 0, 0}, {0.4F, 0.4F, 0.4F});
        const std::vector<osg::Vec3f> vertices = verticesOf(soup.vertices);
        const osg::ref_ptr<osg::Geometry> cube = new osg::Geometry;
        cube->setVertexArray(new osg::Vec3Array(vertices.begin(), vertices.end()));
        cube->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, soup.indices.begin(), soup.indices.end()));
        const auto addCube = [&](osg::Group& object, const osg::Vec3d& place) {
            const osg::ref_ptr<osg::MatrixTransform> part = new osg::MatrixTransform(osg::Matrixd::translate(place));
            part->setName(std::to_string(object.getNumChildren()));
            part->addChild(cube);
            object.addChild(part);
            return part;
        };
        for (int index = 0; index < 2000; ++index) {
            const int row = index / 45;
            addCube(*_objects[0], osg::Vec3d(index % 45, 2 * row, 0));
            addCube(*_objects[1], osg::Vec3d(index % 45, 2 * row + 1, 0));
        }
        addCube(*_objects[0], {20, 40.5, 0.2});
        _flier = addCube(*_objects[alone ? 2 : 1], {-30, 40.5, 0});
        for (std::size_t index = 0; index < (alone ? 3U : 2U); ++index)
            _world->add(*_objects[index], {.continuous = true});
        _world->step(0);
    }

    void step() {
        _flier->setMatrix(osg::Matrixd::translate(++_frame % 2 == 0 ? -30 : 70, 40.5, 0));
        _world->step(_frame);
    }

    double timeOfImpact() const { return _world->events().empty() ? -1 : _world->events().front().time; }

private:
    std::array<osg::ref_ptr<osg::Group>, 3> _objects{new osg::Group, new osg::Group, new osg::Group};
    osg::ref_ptr<osg::MatrixTransform> _flier;
    osg::ref_ptr<World> _world;
    int _frame = 0;
};

Contest fastPart() {
    const auto among = std::make_shared<FlyingPart>(false);
    const auto alone = std::make_shared<FlyingPart>(true);
    const auto compare = [=] {
        const bool same = alone->timeOfImpact() > 0 && std::abs(among->timeOfImpact() - alone->timeOfImpact()) < 1e-6;
        return agreement(same ? 0 : 1, 1, 0);
    };
    return {1, {"ours", [=] { among->step(); }}, {{"as an object of its own", [=] { alone->step(); }}}, compare, 21};
}

} // namespace

void addContactContests() {
    addContest("first frame, 200 deep overlaps", "10k vehicles", [] { return firstFrame(false); });
    addContest("first frame, 200 deep overlaps", "10k vehicles in parts", [] { return firstFrame(true); });
    addContest("cliff: fans", "two discs of 3,600 sectors, face to face", fannedDiscs);
    addContest("cliff: spin", "a shaft that spins in its bore, swept", spinningShaft);
    addContest("cliff: legs", "5,000 parts on a floor, by parts", legsOnFloor);
    addContest("cliff: fast part", "one among 2,000 in a continuous object", fastPart);
}

} // namespace bench
