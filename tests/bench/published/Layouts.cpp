// The published trees against each other, all through the one generic walk, and the marked front.

#include "core/queries/Dispatch.h"
#include "core/queries/MeshPairQueries.h"
#include "core/reference/InheritedBounds.h"
#include "core/reference/MarkedFront.h"
#include "core/reference/NodeOverlap.h"
#include "core/reference/Skeleton.h"
#include "nodevisitors/Convert.h"
#include "osgcollide/PairQueries.h"
#include "tests/bench/PairWorkloads.h"
#include "tests/bench/Quiz.h"
#include "tests/bench/Scenes.h"
#include "tests/bench/Suites.h"

#include <numeric>

namespace bench {
namespace {

namespace core = osgcollide::core;
namespace reference = core::reference;
using osgcollide::TreeLayout;

/// Compression alone: inherited bounds, with the leaves kept.
class CompressedWithLeaves : public reference::Layout {
public:
    explicit CompressedWithLeaves(const reference::Skeleton& skeleton)
        : _root{reference::TreeNode::Kind::Branch, 0, skeleton.boxOf(0).cast<double>()} {
        for (const reference::Skeleton::Branch& branch : skeleton.branches) {
            const auto [first, second] = branch.children;
            _pairs.push_back(
                {reference::NewBounds::of(skeleton.boxOf(first), skeleton.boxOf(second)), branch.children});
        }
    }

    reference::TreeNode root() const override { return _root; }
    std::uint32_t open(const reference::TreeNode& branch, Children& children) const override {
        const Siblings& pair = _pairs[branch.index];
        for (std::size_t side = 0; side < 2; ++side)
            children[side] = reference::nodeOf(pair.refs[side], reference::TreeNode::Kind::BoxedTriangle);
        reference::NewBounds::decode(pair.bounds[0], pair.bounds[1], branch.box, children);
        return 2;
    }
    std::size_t bytes() const override { return _pairs.size() * sizeof(Siblings); }

private:
    struct Siblings {
        std::array<reference::NewBounds, 2> bounds;
        std::array<reference::Skeleton::Ref, 2> refs;
    };

    reference::TreeNode _root;
    std::vector<Siblings> _pairs;
};

std::shared_ptr<const core::TriangleMesh> coreMeshOf(const Soup& soup, core::LayoutKind kind) {
    core::VertexSet vertices;
    for (const Point& point : soup.vertices) vertices.offsets.emplace_back(point.data());
    std::vector<core::Face> faces(soup.triangleCount());
    for (std::size_t at = 0; at < soup.indices.size(); ++at) faces[at / 3][at % 3] = soup.indices[at];
    return std::make_shared<core::TriangleMesh>(core::makeMesh(std::move(vertices), faces, {}, kind));
}

/// Gives the number of meeting triangles with B at a pose.
using PairCounter = std::function<std::size_t(const osg::Matrixd&)>;

struct Entrant {
    std::string name;
    std::function<PairCounter(const PairWorkload&)> prepare;
};

Entrant withLayout(const std::string& name, TreeLayout tree) {
    return {name, [tree](const PairWorkload& work) -> PairCounter {
                const auto built = [&](const Soup& soup) {
                    return osgcollide::Mesh::fromTriangles(verticesOf(soup.vertices), soup.indices,
                                                           {.threads = 1, .tree = tree});
                };
                return [a = built(work.soupA), b = built(work.soupB)](const osg::Matrixd& pose) {
                    return intersectingTriangles(a, {}, b, pose).size();
                };
            }};
}

PairCounter compressedWithLeaves(const PairWorkload& work) {
    const auto a = coreMeshOf(work.soupA, core::LayoutKind::Binary);
    const auto b = coreMeshOf(work.soupB, core::LayoutKind::Binary);
    const auto compress = [](const core::TriangleMesh& mesh) {
        return CompressedWithLeaves(reference::Skeleton::of(reference::ReferenceTree::of(mesh)->layout(), mesh));
    };
    return [a, b, ofA = compress(*a), ofB = compress(*b)](const osg::Matrixd& pose) {
        const core::MeshPair pair(*a, {}, *b, osgcollide::graph::toCore(pose));
        const auto treeOf = [&](core::Role role) {
            return reference::NodeTree(pair.mesh(role), role == pair.roleOfA() ? &ofA : &ofB);
        };
        const reference::NodeTree host = treeOf(core::Host);
        const reference::NodeTree guest = treeOf(core::Guest);
        const reference::NodeWalk walk(host, &guest);
        std::vector<core::TriangleIdPair> found;
        walk.from(walk.roots(), reference::NodeOverlap(host, guest, pair.guestToHost()), 0,
                  [&](const core::LeafOrderPair& indices) {
                      if (pair.meet(indices)) found.push_back(pair.ids(indices));
                      return core::Walk::Continue;
                  });
        std::sort(found.begin(), found.end());
        return found.size();
    };
}

/// Yes or no, from the roots or from the last frame's front.
Entrant askingOften(const std::string& name, core::LayoutKind kind, bool withFront) {
    return {withFront ? name + " with a front" : name, [=](const PairWorkload& work) -> PairCounter {
                return [withFront, a = coreMeshOf(work.soupA, kind), b = coreMeshOf(work.soupB, kind),
                        front = std::make_shared<reference::MarkedFront>()](const osg::Matrixd& pose) {
                    const core::MeshPair pair(*a, {}, *b, osgcollide::graph::toCore(pose));
                    const auto stop = [](const core::LeafOrderPair& /*indices*/) { return core::Walk::Stop; };
                    core::Witness witness = core::kNoWitness;
                    return withFront ? front->walk(pair, stop) == core::Walk::Stop : meshesMeet(pair, witness);
                };
            }};
}

const PairWorkload& publishedPair() {
    static const PairWorkload work = pairOf(ring(44'782), ring(8994));
    return work;
}

std::vector<osg::Matrixd> deepPoses() {
    return matricesOf(publishedPair().colliding);
}
std::vector<osg::Matrixd> closePoses() {
    return matricesOf(publishedPair().nearMisses);
}

/// B circles for 50 frames about each of 20 near misses, and goes this share of its radius a frame.
std::vector<osg::Matrixd> hoveringPoses(double step) {
    constexpr double kRadius = 0.002;
    std::vector<osg::Matrixd> poses(1000);
    for (std::size_t frame = 0; frame < poses.size(); ++frame) {
        const double angle = step / kRadius * static_cast<double>(frame);
        poses[frame] = matrixOf(publishedPair().nearMisses.at(frame / 50)) *
                       osg::Matrixd::translate(kRadius * std::cos(angle), kRadius * std::sin(angle), 0);
    }
    return poses;
}

void addDuel(const std::string& work, const Entrant& ours, const Entrant& peer,
             const std::function<std::vector<osg::Matrixd>()>& makePoses) {
    addContest(work, ours.name + " against " + peer.name, [=] {
        const std::vector<osg::Matrixd> poses = makePoses();
        Quiz quiz(poses.size());
        for (const Entrant& entrant : {ours, peer}) {
            quiz.enter(entrant.name, [poses, count = entrant.prepare(publishedPair())](std::size_t index) {
                return count(poses[index]);
            });
        }
        return quiz.contest(0, 0, 0, 7);
    });
}

std::string queryRate(const Entrant& entrant) {
    static const PairWorkload work = pairOf(ring(100'000), ring(10'000));
    const PairCounter count = entrant.prepare(work);
    std::vector<double> times;
    for (const osg::Matrixd& pose : matricesOf(work.colliding))
        times.push_back(medianSecondsOf([&] { count(pose); }, 3));
    const auto rateOf = [](double seconds) { return std::to_string(std::lround(1 / seconds)); };
    return rateOf(std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size())) +
           " a second, and " + rateOf(*std::max_element(times.begin(), times.end())) + " at the worst pose";
}

} // namespace

void addLayoutContests() {
    const Entrant wide = withLayout("wide", TreeLayout::Wide);
    const Entrant binary = withLayout("binary", TreeLayout::Binary);
    const Entrant noLeaf = withLayout("no-leaf", TreeLayout::NoLeaf);
    const Entrant compressed = withLayout("compressed", TreeLayout::Compressed);
    const Entrant oriented = withLayout("oriented", TreeLayout::Oriented);

    for (const Entrant& aligned : {binary, noLeaf}) addDuel("method 2, deep overlap", aligned, oriented, deepPoses);
    for (const Entrant& aligned : {binary, noLeaf}) addDuel("method 2, near miss", aligned, oriented, closePoses);

    for (const Entrant& entrant : {{"compressed with leaves", compressedWithLeaves}, noLeaf, compressed, wide})
        addDuel("method 3, trees", entrant, binary, deepPoses);
    addDuel("method 3, trees", noLeaf, compressed, deepPoses);
    for (const Entrant& entrant : {compressed, wide})
        addFigure("method 3, 10k x 100k", entrant.name, [=] { return queryRate(entrant); });

    for (const auto& [name, step] : {std::pair("0.01%", 1e-4), {"0.3%", 3e-3}}) {
        const std::string work = std::string("method 5, front, steps of ") + name;
        for (const auto& [tree, kind] : {std::pair("oriented", core::LayoutKind::Oriented),
                                         {"binary", core::LayoutKind::Binary},
                                         {"wide", core::LayoutKind::Wide}}) {
            addDuel(work, askingOften(tree, kind, true), askingOften(tree, kind, false),
                    [way = step] { return hoveringPoses(way); });
        }
    }
}

} // namespace bench
