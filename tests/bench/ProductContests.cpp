#include "tests/bench/Contest.h"
#include "tests/bench/Models.h"
#include "tests/bench/Suites.h"
#include "tests/bench/peers/Peers.h"

#include <algorithm>
#include <fstream>
#include <set>

namespace bench {
namespace {

using namespace osgcollide;
using PartPairs = std::set<std::pair<ComponentId, ComponentId>>;

struct PeerPart {
    ComponentId id;
    osg::BoundingBoxd bounds;
    Soup soup;
    PeerMeshPtr tree = {};
};

std::vector<PeerPart> peerPartsOf(const Product& product) {
    std::vector<PeerPart> parts;
    for (ComponentId id = 0; id < product.breakdown().components().size(); ++id) {
        if (!product.object(id)) continue;
        MeshOptions own;
        for (const ComponentId member : product.breakdown()[id].members)
            own.excludedNames.push_back(product.breakdown()[member].name);
        Soup soup = soupOf("", *product.node(id), own);
        if (soup.triangleCount() > 0)
            parts.push_back({id, product.world().bounds(product.object(id)), std::move(soup)});
    }
    return parts;
}

void buildTrees(std::vector<PeerPart>& parts, bool forDistances) {
    for (PeerPart& part : parts) part.tree = forDistances ? fclObbRss(part.soup) : fclObb(part.soup);
}

/// FCL is spared the search for what lies inside, and for a point of each contact.
PartPairs fclClashes(const std::vector<PeerPart>& parts, double clearance) {
    PartPairs found;
    const osg::Vec3d margin(clearance, clearance, clearance);
    for (auto a = parts.begin(); a != parts.end(); ++a) {
        const osg::BoundingBoxd reach(a->bounds._min - margin, a->bounds._max + margin);
        for (auto b = a + 1; b != parts.end(); ++b) {
            if (!reach.intersects(b->bounds)) continue;
            if (fclPairs(*a->tree, {}, *b->tree, {}, false) > 0 ||
                (clearance > 0 &&
                 fclDistance(*a->tree, *b->tree, {}, static_cast<float>(clearance)) < static_cast<float>(clearance)))
                found.emplace(a->id, b->id);
        }
    }
    return found;
}

/// If `whole`, we start from the loaded model and FCL from each part's triangles. Otherwise the trees are there.
Contest clash(double clearance, bool whole) {
    const osg::ref_ptr<osg::Node> model = loadModel(modelFile("spitfireIIa.ac"), {.textures = false});
    const osg::ref_ptr<Product> product = Product::create(*model, {}, {.threads = 1});
    const auto parts = std::make_shared<std::vector<PeerPart>>(peerPartsOf(*product));
    buildTrees(*parts, clearance > 0);
    const auto ours = std::make_shared<std::vector<Clash>>();
    const auto theirs = std::make_shared<PartPairs>();
    const auto compare = [=] {
        PartPairs differing = *theirs;
        for (const Clash& one : *ours) {
            if (one.distance <= clearance && differing.erase({one.a, one.b}) == 0) differing.emplace(one.a, one.b);
        }
        return agreement(differing.size(), ours->size(), 0.005);
    };
    const auto ourJob = [=] {
        *ours = (whole ? Product::create(*model, {}, {.threads = 1}) : product)->clashes(clearance);
    };
    const auto theirJob = [=] {
        if (whole) buildTrees(*parts, clearance > 0);
        *theirs = fclClashes(*parts, clearance);
    };
    return {1, {"ours", ourJob}, {{"FCL", theirJob}}, compare, whole ? 9 : 41};
}

/// A shaky hand pulls the engine against its mounts, lifts it out through whatever is in the way, and then rubs it
/// along the fuselage and the wing. Steps are 5 mm long.
std::string engineDrag() {
    const std::string attributes = modelFile("dromader.xml");
    std::ofstream(attributes) << "<product model='M18B_Dromader.ac'><ignore name='GiroHelice'/><assembly "
                                 "name='engine'><part name='Motor*'/></assembly></product>";
    const osg::ref_ptr<Product> product = Product::load(attributes, {.textures = false}, {.threads = 1});
    const ComponentId engine = product->breakdown().find("engine");
    const osg::Vec3d middle = product->bounds(engine).center();

    std::vector<std::vector<double>> runs(5);
    std::size_t strikes = 0;
    const auto run = [&](std::vector<double>& steps, const std::vector<osg::Vec3d>& way, bool solid) {
        Random random(4);
        Removal removal(*product, engine, {.clearance = 0.02});
        osg::Vec3d from = product->offset(engine).getTrans();
        for (const osg::Vec3d& to : way) {
            const int count = static_cast<int>((to - from).length() / 0.005);
            for (int step = 1; step <= count; ++step) {
                const osg::Matrixd hand = osg::Matrixd::translate(-middle) *
                                          osg::Matrixd::rotate(0.002, randomDirection(random)) *
                                          osg::Matrixd::translate(middle + from + (to - from) * step / count +
                                                                  randomDirection(random) * 0.001);
                steps.push_back(secondsOf([&] {
                    for (const RemovalEvent& event : solid ? removal.drag(hand) : removal.moveTo(hand))
                        strikes += event.type == RemovalEvent::Type::Strike ? 1 : 0;
                }));
            }
            from = to;
        }
    };
    for (std::vector<double>& steps : runs) {
        strikes = 0;
        product->putBack(engine);
        run(steps, {{0, 0.1, 0}, {}}, true);
        run(steps, {{0, 2.5, 0}}, false);
        run(steps, {{1.5, 2.5, 0}, {1.5, 1, 0}, {1.5, 1.5, 2.5}, {2.5, 0, 2.5}}, true);
    }

    std::vector<double> steps = medians(runs);
    std::sort(steps.begin(), steps.end());
    return duration(steps[steps.size() / 2]) + " at the median, " + duration(steps[steps.size() * 99 / 100]) +
           " at the 99th percentile, " + duration(steps.back()) + " at worst; " + std::to_string(steps.size()) +
           " steps, " + std::to_string(strikes) + " strikes";
}

} // namespace

void addProductContests() {
    for (const bool whole : {true, false}) {
        const std::string work = whole ? "clash" : "clash, with trees built";
        addContest(work, "Spitfire", [=] { return clash(0, whole); });
        addContest(work, "Spitfire, within 2 cm", [=] { return clash(0.02, whole); });
    }
    addFigure("drag step", "Dromader's engine, 2 cm watch", engineDrag);
}

} // namespace bench
