// A C++17 program that uses every public name of release 1.0. Its argument is this folder.

#include <osgcollide/osgcollide.h>

#include <osg/Camera>
#include <osg/CoordinateSystemNode>
#include <osg/MatrixTransform>
#include <osgUtil/UpdateVisitor>

#include <cmath>
#include <iostream>

#define EXPECT(condition) expect((condition), #condition)

namespace {

using namespace osgcollide;

int failures = 0;

void expect(bool holds, const char* what) {
    if (holds) return;
    std::cerr << "does not hold: " << what << '\n';
    ++failures;
}

bool near(double a, double b) {
    return std::abs(a - b) < 1e-4;
}
bool near(const osg::Vec3d& a, const osg::Vec3d& b) {
    return (a - b).length() < 1e-4;
}
osg::Matrixd at(double x, double y, double z) {
    return osg::Matrixd::translate(x, y, z);
}

void useMeshes(osg::Node& model) {
    MeshOptions options;
    options.nodeMask = 1;
    options.excludedNames = {"sky"};
    options.threads = 1;
    for (const TreeLayout tree : {TreeLayout::Wide, TreeLayout::Binary, TreeLayout::NoLeaf, TreeLayout::Quantized,
                                  TreeLayout::QuantizedNoLeaf, TreeLayout::Compressed, TreeLayout::Oriented}) {
        options.tree = tree;
        const Mesh cube = Mesh::fromNode(model, options);
        EXPECT(cube.triangleCount() == 12 && cube.isClosed() && cube.skipped().empty() && cube.bounds().xMax() == 0.5);
        EXPECT(cube.treeBytes() < cube.totalBytes());
        const TriangleSource source = cube.source(3);
        EXPECT(source.part.name() == "cube" && source.part.path() == "cube" && source.part.node() &&
               source.drawable.valid() && source.triangle == 3);
    }
    std::vector<osg::Vec3d> doubles{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}};
    const std::vector<osg::Vec3f> floats(doubles.begin(), doubles.end());
    Mesh mesh = Mesh::fromTriangles(doubles, {0, 1, 2}, options);
    doubles[2].z() = 1;
    mesh.setVertices(doubles);
    EXPECT(mesh.vertices() == doubles && mesh.corners(0)[2].z() == 1 && mesh.vertexIndices(0)[1] == 1);
    mesh.setVertices(floats);
    mesh.removeTriangles({mesh.splitTriangle(0, {1, 1, 0})[2]});
    EXPECT(mesh.triangleCount() == 2 && Mesh().empty() && !Mesh::fromTriangles(floats, {0, 1, 2}).empty());

    const ModelInfo info = inspect(model, options, at(1, 0, 0));
    const PartSummary& part = info.parts.at(0);
    EXPECT(info.triangles == 12 && near(info.area, 6) && info.bounds.xMax() == 1.5 && info.skipped.empty());
    EXPECT(part.part.name() == "cube" && part.triangles == 12 && part.closed && part.bounds.xMin() == 0.5);
    const Skipped skipped{"path", "reason", 2};
    EXPECT(skipped.path == "path" && skipped.reason == "reason" && skipped.count == 2 && Part().path().empty());
}

void usePairs(const Mesh& cube) {
    const osg::Matrixd sunk = at(0.9, 0.2, 0.1);
    PairCache cache;
    EXPECT(intersects(cube, {}, cube, sunk, &cache) && !isWithin(cube, {}, cube, at(3, 0, 0), 1, &cache));
    const std::vector<TrianglePair> pairs = intersectingTriangles(cube, {}, cube, sunk);
    const TestCounts counts = countTests(cube, {}, cube, sunk);
    EXPECT(pairs.at(0) != pairs.at(1) && pairs[0].a <= pairs[1].a && pairs[0].b < 12 &&
           selfIntersections(cube).empty());
    EXPECT(counts.boxes > 0 && counts.triangles >= pairs.size());
    const ClosestPoints closest = closestPoints(cube, {}, cube, at(3, 0, 0), &cache);
    EXPECT(closest.distance == 2 && closest.pointB.x() - closest.pointA.x() == 2 && closest.triangles.a < 12);
    EXPECT(contains(cube, osg::Matrixd::scale(2, 2, 2), cube, {}) && contains(cube, {}, osg::Vec3d()));

    const Contact met = contact(cube, {}, cube, sunk).value();
    EXPECT(near(met.depth, 0.1) && near(met.normal, {1, 0, 0}) && met.point.x() > 0.3 && met.centre.x() > 0.3);
    EXPECT(met.triangles.b < 12 && !met.segments.empty() && contactRegions(cube, {}, cube, sunk).size() == 1);

    Sweep sweep;
    sweep.from = at(3, 0, 0);
    sweep.to = at(-1, 0, 0);
    SweepOptions options;
    options.tolerance = 1e-7;
    const Impact impact = firstImpact(cube, {}, cube, sweep, options).value();
    EXPECT(near(impact.time, 0.5) && near(impact.point.x(), 0.5) && near(impact.centre.x(), 0.5));
    EXPECT(near(impact.normal, {1, 0, 0}) && near(impact.closingSpeed, 4) && impact.triangles.a < 12);
}

void useRaysAndVolumes(const Mesh& cube) {
    Ray ray = Ray::between({3, 0.1, 0.2}, {-3, 0.1, 0.2});
    EXPECT(ray.origin.x() == 3 && ray.direction.x() < 0 && ray.length == 6 && !ray.cullBackFaces);
    const RayHit hit = castRay(cube, {}, ray).value();
    EXPECT(near(hit.distance, 2.5) && near(hit.point.x(), 0.5) && near(hit.normal, {1, 0, 0}) && hit.frontFace &&
           hit.triangle < 12);
    EXPECT(intersects(cube, {}, ray) && castRayAll(cube, {}, ray).size() == 2 && castRays(cube, {}, {ray}, 1).at(0));

    const Sphere sphere{{1, 0, 0}, 0.6};
    const Capsule capsule{sphere.centre, {2, 0, 0}, sphere.radius};
    const AlignedBox box{{0, 0, 0}, capsule.end + osg::Vec3d(0, 1, 1)};
    const OrientedBox turned{osg::Matrixd::translate(capsule.start + box.min), box.max * capsule.radius};
    const PlaneSet planes{{osg::Plane(1, 0, 0, 0)}};
    EXPECT(turned.pose(3, 0) == 1 && turned.halfSize.y() == 0.6 && planes.planes.size() == 1);
    for (const Volume& volume : std::vector<Volume>{sphere, capsule, box, turned, planes})
        EXPECT(intersects(cube, {}, volume) &&
               firstTriangle(cube, {}, volume) == intersectingTriangles(cube, {}, volume).at(0));
}

void useIsectors(const World& world, const Mesh& cube) {
    const Isector isector(world, QueryFilter());
    EXPECT(near(isector.z(0, 0, Isector::kNoCeiling).value().point.z(), 0.5));
    const HeightAboveTerrain above = isector.hat({0, 0, 2}).value();
    EXPECT(near(above.height, 1.5) && above.ground.surface.object);
    const Stance stance = isector.zpr(0, 0, 30).value();
    EXPECT(near(stance.position.z(), 0.5) && near(stance.pose.getTrans(), stance.ground.point));
    const Attitude attitude = isector.tripod(0, 0, 90, 0.2, 0.2).value().attitude;
    EXPECT(near(attitude.heading, 90) && near(attitude.pitch, 0) && near(attitude.roll, 0));
    EXPECT(near(attitude.rotation() * osg::Vec3d(0, 1, 0), {-1, 0, 0}));
    EXPECT(near(isector.los({0, -3, 0}, Attitude(), 9).value().distance, 2.5));
    const Bumps bumps = isector.bump(at(0, -1, 0), 2, 2, 2);
    EXPECT(bumps.any() && bumps.front && !(bumps.back || bumps.left || bumps.right || bumps.top || bumps.bottom));
    EXPECT(isector.volume(Sphere{{}, 1}).size() >= 12);
    const osg::ref_ptr<osg::EllipsoidModel> earth = new osg::EllipsoidModel;
    const double radius = earth->getRadiusEquator();
    EXPECT(Isector(cube, at(radius, 0, 0)).xyzhpr({radius + 9, 0, 0}, 0, *earth).has_value());
}

void useWorldQueries(const World& world, ObjectId post, ObjectId crate) {
    QueryFilter filter;
    filter.mask = 1;
    filter.exclude = crate;
    const PartPair parts = world.touchingParts(post, crate).at(0);
    EXPECT(world.intersects(post, crate) && world.isWithin(post, crate, 0) && parts.a.name() == parts.b.name());
    const WorldClosestPoints closest = world.closestPoints(post, crate);
    EXPECT(closest.distance == 0 && closest.a.object == post && closest.b.object == crate);
    const WorldContact met = world.contact(post, crate).value();
    EXPECT(met.a.object == post && met.b.object == crate && world.contactRegions(post, crate).size() == 1);
    EXPECT(world.nearest(crate, 1, filter) && world.objectsWithin(crate, 1, filter).size() == 1);
    const WorldImpact impact = world.firstImpact(crate, at(-3, 0, 0), filter).value();
    EXPECT(impact.time == 0 && impact.a.object != impact.b.object && world.objectsContaining({}, filter).at(0) == post);

    const Ray ray{{-3, 0.1, 0.2}, {1, 0, 0}};
    const SurfaceRef surface = world.castRay(ray, filter).value().surface;
    EXPECT(surface.attribute == 7 && surface.part.name() == "cube" && surface.drawable.valid() &&
           surface.triangle < 12 && surface.instance == 0);
    EXPECT(world.corners(surface)[0].x() == -0.5 && world.intersects(ray, filter));
    EXPECT(world.castRayAll(ray, filter).size() == 2 && world.castRays({ray}, filter).at(0));
    const Sphere sphere{{}, 1};
    EXPECT(world.intersects(sphere, filter) && world.firstTriangle(sphere, filter) &&
           world.intersectingTriangles(sphere, filter).size() == 12);
}

void useWorld(osg::Node& model, const Mesh& cube) {
    WorldOptions worldOptions;
    worldOptions.threads = 1;
    worldOptions.sweep.tolerance = 1e-6;
    const osg::ref_ptr<World> world = World::create(worldOptions);
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    const osg::ref_ptr<osg::MatrixTransform> place = new osg::MatrixTransform;
    root->addChild(place);
    place->addChild(&model);
    world->attach(*root);

    ObjectOptions options;
    options.name = "post";
    options.group = options.mask = 1;
    options.isStatic = options.rigid = options.continuous = options.solid = options.partEvents = false;
    options.attribute = 7;
    options.mesh = MeshOptions();
    world->remove(world->add(osg::NodePath{root.get(), place.get()}));
    const ObjectId post = world->add(*place, options);
    useIsectors(*world, cube);
    const ObjectId crate = world->add(Mesh(), at(3, 0.2, 0.1));
    world->setMesh(crate, cube);
    world->setOptions(crate, world->options(post));
    world->teleport(crate);
    world->refresh(post);
    world->ignorePair(post, crate, false);
    world->step(0);
    world->setPose(crate, at(0.9, 0.2, 0.1));
    world->step(1);

    const ContactEvent event = world->events().at(0);
    const EventSide& side = event.a;
    EXPECT(event.type == ContactEvent::Type::Begin && event.time == 1 && side.name == "post" &&
           event.b.object == crate);
    EXPECT(event.point.x() > 0.3 && event.centre.x() > 0.3 && near(event.normal, {1, 0, 0}) && near(event.depth, 0.1));
    EXPECT(near(event.closingSpeed, 2.1) && !event.inside);
    const ObjectPair pair = world->touchingPairs().at(0);
    EXPECT(pair.a == post && pair.b == crate && post < crate && pair != ObjectPair() && !(pair < ObjectPair()));
    EXPECT(post.index == 0 && post.generation > 0 && world->has(post) && world->objects().size() == 2);
    const FrameStatistics& frame = world->statistics();
    EXPECT(frame.objects == 2 && frame.changedObjects == 1 && frame.refittedDrawables == 0 &&
           frame.candidatePairs == 1 && frame.touchingPairs == 1);
    EXPECT(frame.graphSeconds + frame.broadPhaseSeconds + frame.narrowPhaseSeconds <= 2 * frame.totalSeconds);
    EXPECT(world->isPresent(post) && world->pose(crate)(3, 0) == 0.9 && near(world->bounds(post).xMax(), 0.5));
    EXPECT(world->parts(post).size() == 1 && world->skipped(post).empty());
    useWorldQueries(*world, post, crate);

    OverlayOptions overlayOptions;
    overlayOptions.hud = overlayOptions.controls = false;
    const osg::ref_ptr<Overlay> overlay = Overlay::create(*world, overlayOptions);
    root->addChild(overlay);
    root->setCullCallback(createCullCallback(*world));
    world->moveVertices(world->intersectingTriangles(Sphere{{}, 1}, {~0U, crate}),
                        [](const osg::Vec3d& point) { return point * 0.1; });
    osgUtil::UpdateVisitor update;
    root->accept(update);
    EXPECT(world->events().at(0).type == ContactEvent::Type::End);
    world->detach();

    const osg::ref_ptr<osg::Camera> camera = new osg::Camera;
    camera->setProjectionMatrixAsPerspective(30, 1, 1, 9);
    EXPECT(rayThrough(*camera, 0, 0).direction.z() < 0);
}

void useBreakdown(const Breakdown& breakdown) {
    const ComponentId id = breakdown.find("lid");
    const Component& lid = breakdown[id];
    const Attributes& attributes = lid.attributes;
    EXPECT(lid.name == "lid" && lid.path == "lid" && lid.isPart && lid.members.empty() &&
           lid.object == breakdown[0].object);
    EXPECT(breakdown.isIn(id, lid.assembly) && breakdown.components().size() == 7 && !lid.given.mass);
    EXPECT(attributes.label == "Moving parts" && attributes.material == "glass" && attributes.mass == 2.5 &&
           attributes.keys.at("manual") == "chapter 25");
    const Mobility hinge = attributes.motion.value();
    EXPECT(hinge.kind == Mobility::Kind::Hinge && hinge.axis.y() == 1 && hinge.pivot.z() == 1 && hinge.min == 0 &&
           hinge.max == 90);
    const auto kindOf = [&](const char* name) {
        return breakdown[breakdown.find(name)].attributes.motion.value().kind;
    };
    EXPECT(kindOf("floor") == Mobility::Kind::Fixed && kindOf("drawer") == Mobility::Kind::Slide &&
           kindOf("stop") == Mobility::Kind::Free);
    EXPECT(near(breakdown.conversion()(0, 0), 0.01) && breakdown.meshOptions().excludedNames.at(0) == "ghost");
    EXPECT(breakdown.draft("shelf.obj").find("<product") != std::string::npos);
}

void useRemoval(Product& product, ComponentId drawer) {
    using Type = RemovalEvent::Type;
    RemovalOptions options;
    options.clearance = 0.1;
    options.hysteresis = 0.01;
    options.tolerance = 0.001;
    options.partEvents = true;
    options.wholes = {};
    const std::vector<RemovalEvent> events = pull(product, drawer, {at(0, 0, 0.55), at(0, 0, 0)}, options);
    std::vector<Type> types(events.size());
    for (std::size_t index = 0; index < events.size(); ++index) types[index] = events[index].type;
    EXPECT((types ==
            std::vector{Type::Unseat, Type::Near, Type::Strike, Type::Clear, Type::Near, Type::Reseat, Type::Clear}));
    const RemovalEvent& strike = events.at(2);
    EXPECT(strike.other == product.breakdown().find("lid") && strike.by == drawer && near(strike.travel, 0.5));
    EXPECT(near(strike.point.z(), 1) && near(strike.offset(3, 2), 0.5));

    Removal removal(product, drawer, options);
    Removal moved(std::move(removal));
    removal = std::move(moved);
    EXPECT(!removal.drag(at(1, 0, 0), osg::Vec3d()).empty() && !removal.alarms().empty());
    EXPECT(!removal.moveTo({}).empty());
}

void useProduct(const std::string& folder) {
    ProductOptions options;
    options.threads = 1;
    options.tree = TreeLayout::Wide;
    const osg::ref_ptr<Product> product = Product::load(folder + "/shelf.xml", LoadOptions(), options);
    const osg::ref_ptr<osg::Node> model = loadModel(folder + "/shelf.obj");
    const Breakdown breakdown = Breakdown::of(*model, folder + "/shelf.xml");
    useBreakdown(breakdown);
    EXPECT(breakdown.indexOf(inspect(*model).parts.at(0).part) != 0);
    EXPECT(Product::create(*model, folder + "/shelf.xml", options)->clashes().size() == 2);

    const ComponentId drawer = product->breakdown().find("drawer");
    const ComponentId floor = product->breakdown().find("floor");
    EXPECT(product->node().getNumChildren() > 0 && product->node(drawer) &&
           product->world().has(product->object(drawer)));
    const Clash clash = product->clash(drawer, floor, 0).value();
    EXPECT(clash.type == Clash::Type::Touch && clash.type != Clash::Type::Inside && clash.a < clash.b &&
           clash.distance == 0 && clash.pointA == clash.pointB);
    EXPECT(product->intersects(drawer, floor) && product->clashCandidates(0).size() >= 2);
    product->setOffset(drawer, at(0, 0, 0.1));
    EXPECT(product->offset(drawer)(3, 2) == 0.1 && near(product->bounds(drawer).zMin(), 0.1));
    EXPECT(near(product->closestPoints(drawer, floor).distance, 0.1) &&
           product->clash(drawer, floor, 1).value().type == Clash::Type::Near);
    product->putBack(drawer);
    useRemoval(*product, drawer);
}

void useScenes(const std::string& folder) {
    int files = 0;
    LoadOptions options;
    options.textures = false;
    options.readerOptions = new osgDB::Options;
    options.onFile = [&](const std::string& /*file*/) { ++files; };
    const Scene scene = loadScene(folder + "/scene.xml", options);
    const SceneObject& shelf = scene.objects.at(4);
    EXPECT(files >= 7 && scene.duration == 2 && scene.skipped.empty() && shelf.path.front() == scene.root.get());
    EXPECT(shelf.options.name == "shelf" && shelf.attributeFile == folder + "/shelf.xml");
    EXPECT(viewableScene(scene) && Product::create(scene)->breakdown()[0].members.size() == 5);
    EXPECT(loadPath(folder + "/east.path")->getLastTime() == 2);
    try {
        loadPath(folder + "/lost.path");
        expect(false, "a lost file throws");
    } catch (const Error& error) {
        EXPECT(std::string(error.what()).find("lost.path") != std::string::npos);
    }
}

} // namespace

int main(int argc, char** argv) try {
    const std::string folder = argc > 1 ? argv[1] : ".";
    guardLoading();
    const osg::ref_ptr<osg::Node> model = loadModel(folder + "/cube.obj");
    const Mesh cube = Mesh::fromNode(*model);
    useMeshes(*model);
    usePairs(cube);
    useRaysAndVolumes(cube);
    useWorld(*model, cube);
    useProduct(folder);
    useScenes(folder);
    return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
