#include "tests/bench/Cliffs.h"

#include "tests/bench/Contest.h"
#include "tests/bench/Scenes.h"

#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osg/Vec3i>
#include <osgUtil/UpdateVisitor>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

namespace bench {
namespace {

using namespace osgcollide;

Soup boxSoup(const osg::Vec3f& low, const osg::Vec3f& high) {
    Soup soup{"box", {}, {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                          2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5}};
    for (unsigned corner = 0; corner < 8; ++corner)
        soup.vertices.push_back(pointOf(osg::BoundingBoxf(low, high).corner(corner)));
    return soup;
}

osg::ref_ptr<osg::Geometry> drawableOfSoup(const Soup& soup) {
    const std::vector<osg::Vec3f> vertices = verticesOf(soup.vertices);
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(new osg::Vec3Array(vertices.begin(), vertices.end()));
    geometry->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, soup.indices.begin(), soup.indices.end()));
    return geometry;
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
std::string writeCliffModel(const std::string& name, const std::vector<Soup>& parts) {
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
    return writeCliffFile(name, text.str());
}

/// A run of the tool, from its start to its end.
struct ToolRun {
    std::string name;
    std::string command; ///< With its flags.
    std::string input;
    unsigned threads = 1;

    std::string outputFile() const { return modelFile("cliffs/" + name + ".json"); }
    /// Without the input's name, which a study gives in the commands that replay its trials.
    std::string output() const {
        std::string text = (std::ostringstream() << std::ifstream(outputFile()).rdbuf()).str();
        for (std::size_t at = text.find(input); at != std::string::npos; at = text.find(input, at))
            text.erase(at, input.size());
        return text;
    }

    Contender contender() const {
        std::filesystem::create_directories(modelFile("cliffs"));
        std::ostringstream line;
        line << "OSG_NOTIFY_LEVEL=FATAL " << std::quoted(OSGCOLLIDE_BUILD_DIR "/bin/osgcollide") << ' ' << command
             << ' ' << std::quoted(input) << " --threads " << threads << " --json >" << std::quoted(outputFile());
        return {name, [text = line.str()] {
                    if (std::system(text.c_str()) != 0) throw std::runtime_error("this failed: " + text);
                }};
    }
};

Contest sameOutputContest(const ToolRun& steep, const ToolRun& beside) {
    const auto compare = [=] {
        if (steep.output().empty() || steep.output() != beside.output()) throw std::runtime_error("the outputs differ");
        return "the same bytes";
    };
    return {1, steep.contender(), {beside.contender()}, compare, 5};
}

struct CliffRun {
    ToolRun tool;
    std::size_t begins; ///< How many begin events are right.
};

Contest cliffContest(const CliffRun& steep, const CliffRun& beside) {
    const auto compare = [=] {
        for (const CliffRun& run : {steep, beside}) {
            std::ifstream output(run.tool.outputFile());
            std::size_t begins = 0;
            for (std::string word; output >> word;) begins += word == "\"begin\"," ? 1 : 0;
            if (begins != run.begins)
                throw std::runtime_error(run.tool.name + " has " + std::to_string(begins) + " begin events");
        }
        return std::to_string(steep.begins) + " and " + std::to_string(beside.begins) + " contacts, as built";
    };
    return {1, steep.tool.contender(), {beside.tool.contender()}, compare, 5};
}

Contest fannedDiscs() {
    const auto runOf = [](std::uint32_t sectors) {
        const std::string count = std::to_string(sectors);
        writeCliffModel("low" + count + ".obj", {cylinderSoup(0.05, -0.1, 0, sectors)});
        writeCliffModel("high" + count + ".obj", {cylinderSoup(0.05, 0, 0.1, sectors)});
        const std::string scene =
            "<scene><object model='low" + count + ".obj'/><object model='high" + count + ".obj'/></scene>";
        return CliffRun{{count + " sectors", "run", writeCliffFile("fans" + count + ".xml", scene)}, 1};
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
    return cliffContest({{"swept", "run --continuous", scene}, 0}, {{"unswept", "run", scene}, 0});
}

constexpr std::size_t kLegs = 5000;

std::string writeLegs() {
    std::vector<Soup> legs;
    for (std::size_t leg = 0; leg < kLegs; ++leg) {
        const std::size_t row = leg / 70;
        const osg::Vec3f low(static_cast<float>(leg % 70), static_cast<float>(row), -0.01F);
        legs.push_back(boxSoup(low, low + osg::Vec3f(0.4F, 0.4F, 0.4F)));
    }
    writeCliffModel("legs.obj", legs);
    writeCliffModel("floor.obj", {boxSoup({-9, -9, -1}, {291, 291, 0})});
    return writeCliffFile("legs.xml",
                          "<scene><object model='floor.obj' static='true'/><object model='legs.obj'/></scene>");
}

Contest legsOnFloor() {
    const std::string scene = writeLegs();
    return cliffContest({{"by parts", "run --parts", scene}, kLegs}, {{"as wholes", "run", scene}, 1});
}

/// Two continuous objects of 2,000 cubes each, in rows that interleave. In each frame, one cube flies along its row,
/// from one end to the other, and clips the one cube of the other object that stands in its way.
class FlyingPart {
public:
    /// If `alone`, the flying cube is an object of its own.
    explicit FlyingPart(bool alone) : _world(World::create({.threads = 1})) {
        const osg::ref_ptr<osg::Geometry> cube = drawableOfSoup(boxSoup({0, 0, 0}, {0.4F, 0.4F, 0.4F}));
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

/// A cube that passes a field of others, which stand.
std::string writeYard(int count) {
    writeCliffModel("cube.obj", {boxSoup({-0.4F, -0.4F, -0.4F}, {0.4F, 0.4F, 0.4F})});
    writeCliffFile("go.path", "0 -3 0 0 0 0 0 1\n10 30 0 0 0 0 0 1\n");
    const auto side = static_cast<int>(std::sqrt(count));
    std::ostringstream text;
    text << "<scene><object name='mover' model='cube.obj' path='go.path'/>\n";
    for (int index = 0; index < count; ++index) {
        text << "<object name='o" << index << "' model='cube.obj' position='" << index % side * 2 << ' '
             << index / side * 2 + 2 << " 0' static='true'/>\n";
    }
    return writeCliffFile("yard" + std::to_string(count) + ".xml", text.str() + "</scene>");
}

Contest studyOfYard() {
    const auto runOf = [](int count) {
        return ToolRun{std::to_string(count) + " cubes", "study --vary=mover.y=-1:0 --trials 200", writeYard(count)};
    };
    return sameOutputContest(runOf(10'000), runOf(100));
}

Contest loadingOfYard() {
    const auto runOf = [](int count) {
        return ToolRun{std::to_string(count) + " cubes", "run --duration 0", writeYard(count)};
    };
    return sameOutputContest(runOf(100'000), runOf(10'000));
}

Contest namedParts() {
    std::vector<Soup> boxes;
    std::ostringstream text;
    text << "<product model='stack.obj'>\n";
    for (int index = 0; index < 15'000; ++index) {
        const osg::Vec3i place(index % 25, index / 25 % 25, index / 625);
        const osg::Vec3f low = osg::Vec3d(place.x(), place.y(), place.z());
        boxes.push_back(boxSoup(low, low + osg::Vec3f(1, 1, 0.9F)));
        text << "<part name='p" << index << "' mass='1'/>\n";
    }
    const std::string model = writeCliffModel("stack.obj", boxes);
    return sameOutputContest({"named", "clash", writeCliffFile("stack.xml", text.str() + "</product>")},
                             {"the bare model", "clash", model});
}

Contest picturedClashes() {
    const std::string page = writeCliffFile("clashes.html", "");
    const ToolRun plain{"no report", "clash --clearance 0.02", ownFile("aircraft.xml")};
    std::ostringstream pictured;
    pictured << plain.command << " --report " << std::quoted(page);
    return sameOutputContest({"report", pictured.str(), plain.input}, plain);
}

Contest onTwoWorkers(const std::string& command, const std::string& input, int rounds) {
    Contest contest = sameOutputContest({"two workers", command, input, 2}, {"one worker", command, input});
    contest.rounds = rounds;
    return contest;
}

/// Walls that stand in a terrain, and a cube that drives through it, with an overlay.
class WalledTerrain {
public:
    WalledTerrain(std::size_t triangles, int bystanders) : _world(World::create({.threads = 1})) {
        const auto addAt = [&](osg::Node* node, const osg::Vec3d& place, bool isStatic) {
            const osg::ref_ptr<osg::MatrixTransform> placed = new osg::MatrixTransform(osg::Matrixd::translate(place));
            placed->addChild(node);
            _root->addChild(placed);
            _world->add(osg::NodePath{_root, placed}, {.isStatic = isStatic, .rigid = true});
            return placed;
        };
        addAt(drawableOfSoup(terrain(triangles)), {}, true);
        const osg::BoundingBoxd ground = _world->bounds(_world->objects().front());
        const auto low = static_cast<float>(ground.zMin() - 0.01);
        const auto high = static_cast<float>(ground.zMax() + 0.01);
        _start = {ground.xMin() + 0.1, ground.yMin() + 0.05, 0};
        const osg::ref_ptr<osg::Node> wall = drawableOfSoup(boxSoup({0, 0, low}, {0.02F, 0.002F, high}));
        for (int index = 0; index < kWalls; ++index) {
            const int row = index / 10;
            addAt(wall, _start + osg::Vec3d(index % 10, row + 1, 0) * 0.08, false);
        }
        for (int index = 0; index < bystanders; ++index) {
            const int row = index / 100;
            addAt(wall, osg::Vec3d(index % 100 + 5, row, 0), true);
        }
        _mover = addAt(drawableOfSoup(boxSoup({0, 0, low}, {0.002F, 0.002F, high})), _start, false);
        _overlay = Overlay::create(*_world, {.hud = false});
        frame();
    }

    /// Returns the overlay's share of the time.
    double frame() {
        _mover->setMatrix(osg::Matrixd::translate(_start + osg::Vec3d(0.001 * (++_frame % 500), 0, 0)));
        _world->step(_frame);
        return secondsOf([&] { _overlay->accept(*_updater); });
    }

    bool allTouch() const { return _world->touchingPairs().size() == kWalls + 1; }

private:
    static constexpr int kWalls = 100;

    osg::ref_ptr<osg::Group> _root = new osg::Group;
    osg::ref_ptr<World> _world;
    osg::ref_ptr<osg::MatrixTransform> _mover;
    osg::ref_ptr<Overlay> _overlay;
    osg::ref_ptr<osgUtil::UpdateVisitor> _updater = new osgUtil::UpdateVisitor;
    osg::Vec3d _start;
    int _frame = 0;
};

Contest overlayOnTerrain() {
    const auto large = std::make_shared<WalledTerrain>(1'000'000, 10'000);
    const auto small = std::make_shared<WalledTerrain>(10'000, 0);
    return {1,
            {.name = "ours", .timedJob = [=] { return large->frame(); }},
            {{.name = "10k triangles and no bystanders", .timedJob = [=] { return small->frame(); }}},
            [=] { return agreement(large->allTouch() && small->allTouch() ? 0 : 1, 1, 0); },
            101};
}

} // namespace

void addCliffContests() {
    addContest("cliff: fans", "two discs of 3,600 sectors, face to face", fannedDiscs);
    addContest("cliff: spin", "a shaft that spins in its bore, swept", spinningShaft);
    addContest("cliff: legs", "5,000 parts on a floor, by parts", legsOnFloor);
    addContest("cliff: fast part", "one among 2,000 in a continuous object", fastPart);
    addContest("cliff: scenery", "200 trials among 10,000 standing cubes", studyOfYard);
    addContest("cliff: loading", "a scene of 100,000 objects", loadingOfYard);
    addContest("cliff: names", "an attribute file that names 15,000 parts", namedParts);
    addContest("cliff: report", "30 pictures of an aircraft's clashes", picturedClashes);
}

void addWorkerContests() {
    const auto add = [](const std::string& workload, const std::function<Contest()>& setUp) {
        addContest("run on two workers", workload, setUp);
    };
    add("the crash", [] { return onTwoWorkers("run", ownFile("crash.xml"), 21); });
    add("the crash at 1,000 Hz", [] { return onTwoWorkers("run --rate 1000", ownFile("crash.xml"), 5); });
    add("10,000 standing cubes", [] { return onTwoWorkers("run", writeYard(10'000), 15); });
    add("10,000 standing cubes, 3M frames", [] { return onTwoWorkers("run --rate 300000", writeYard(10'000), 3); });
    add("5,000 standing contacts", [] { return onTwoWorkers("run --parts --duration 60", writeLegs(), 9); });
}

void addOverlayContests() {
    addContest("overlay", "100 walls and a mover in 1M triangles, with 10k bystanders", overlayOnTerrain);
}

} // namespace bench
