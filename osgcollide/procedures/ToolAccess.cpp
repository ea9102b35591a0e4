// The turn is cut into sectors, and each is swept. Runs of free sectors are the arcs in which the tool can swing.

#include "osgcollide/procedures/ToolAccess.h"

#include "core/queries/BodyQueries.h"
#include "core/queries/Impacts.h"
#include "nodevisitors/Convert.h"
#include "osgcollide/procedures/ToolModels.h"

namespace osgcollide {
namespace procedures {
namespace {

constexpr int kSectors = 72;
constexpr double kSectorDegrees = 360.0 / kSectors;

/// A tool on one head.
class ToolTrial {
public:
    ToolTrial(const Access::ProductState& product, std::span<const ComponentId> ignored, const HandTool& tool,
              const Head& head)
        : _product(product), _ignored(ignored), _head(head), _tool(tool) {
        const double metres = product.units().metresPerUnit.value_or(1);
        _model->setMatrix(osg::Matrixd::scale(osg::Vec3d(1, 1, 1) / metres));
        _model->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
        _model->addChild(
            modelOf(tool, {head.top, head.axis, head.radius * metres, head.height * metres, head.crown * metres}));
        _solids = Product::create(*_model, {}, {1});
        _length = Access::state(*_solids)[0].bounds.sizes().norm();
    }

    ToolAccess best() {
        std::array<bool, kSectors> free{};
        for (int sector = 0; sector < kSectors; ++sector) {
            const Move turn{{}, kSectorDegrees, graph::toOsg(_head.axis), graph::toOsg(_head.top)};
            free[sector] = isFree(Stroke::of(poseAt(sector), turn, Vec3::Zero()));
        }
        const bool isAllFree = std::ranges::all_of(free, std::identity());
        ToolAccess best = onArc(0, isAllFree ? kSectors : 0);
        for (int first = 0; first < kSectors && !isAllFree; ++first) {
            if (!free[first] || free[(first + kSectors - 1) % kSectors]) continue;
            int count = 0;
            while (free[(first + count) % kSectors]) ++count;
            const ToolAccess access = onArc(first, count);
            if (std::tie(access.reaches, access.swing) > std::tie(best.reaches, best.swing)) best = access;
        }
        best.blockers.assign(_blockers.begin(), _blockers.end());
        return best;
    }

private:
    Affine poseAt(double sector) const {
        const Vec3 x =
            Eigen::AngleAxisd(osg::DegreesToRadians(sector * kSectorDegrees), _head.axis) * _head.axis.unitOrthogonal();
        return {(core::Mat3() << x, _head.axis.cross(x), _head.axis).finished(), _head.top};
    }

    bool isFree(const Stroke& stroke) {
        const Access::ProductState& solids = Access::state(*_solids);
        bool free = true;
        for (const ComponentId solid : solids.partsOf(0, true)) {
            const core::PlacedBody& own = solids.bodyOf(solid);
            const core::MovingBody moving(*own.body, stroke.offset.carrying(own.pose));
            _product.forEachPartIn(stroke.sweptBounds(own.bounds), [&](ComponentId part) {
                if (std::ranges::binary_search(_ignored, part) || (!free && _blockers.contains(part))) return;
                const core::PlacedBody& other = _product.bodyOf(part);
                if (!core::timeOfImpact(moving, other.standing(), _head.radius / 1000, 1) &&
                    !core::enclosedCorner({*other.body, other.pose, *own.body, stroke.end * own.pose}, true))
                    return;
                free = false;
                _blockers.insert(part);
            });
        }
        return free;
    }

    /// Along the axis; or off the head and any stud in it, and then along the handle.
    bool canWithdrawFrom(const Affine& pose) {
        if (isFree(Stroke::shift(pose, _length * _head.axis))) return true;
        for (const double radii : {0.1, 1.0, 2.0, 3.5}) {
            const Stroke lift = Stroke::shift(pose, (_head.height + _head.crown + radii * _head.radius) * _head.axis);
            if (!isFree(lift)) return false;
            if (isFree(Stroke::shift(lift.end, _length * pose.linear.col(0)))) return true;
        }
        return false;
    }

    ToolAccess onArc(int first, int count) {
        ToolAccess access{{}, 0, _tool, graph::toOsg(_head.top), graph::toOsg(_head.axis), count * kSectorDegrees};
        for (int tried = 0; tried < count && !access.reaches; tried += 3)
            access.reaches = canWithdrawFrom(poseAt(first + (count / 2 + tried) % count));
        access.usable = access.reaches && access.swing >= _tool.leastSwing.value_or(0);
        const osg::ref_ptr<osg::MatrixTransform> placed =
            new osg::MatrixTransform(graph::toOsg(poseAt(first + count / 2.0)));
        placed->addChild(_model);
        access.node = placed;
        return access;
    }

    const Access::ProductState& _product;
    std::span<const ComponentId> _ignored;
    const Head& _head;
    const HandTool& _tool;
    osg::ref_ptr<osg::MatrixTransform> _model = new osg::MatrixTransform;
    osg::ref_ptr<Product> _solids;
    double _length = 0;
    std::set<ComponentId> _blockers;
};

} // namespace

ToolAccess toolAccessOf(const Product& product, ComponentId fastener, std::span<const ComponentId> absent,
                        HandTool tool) {
    const Access::ProductState& state = Access::state(product);
    const std::vector<ComponentId> parts = state.partsOf(fastener, true);
    if (parts.empty()) throw Error("'" + state.breakdown()[fastener].name + "' has no triangles, so no tool fits it");
    std::vector<ComponentId> ignored;
    std::ranges::set_union(parts, absent, std::back_inserter(ignored));
    if (!tool.leastSwing) tool.leastSwing = std::array{30.0, 15.0, 60.0}.at(static_cast<std::size_t>(tool.kind));

    std::vector<ToolAccess> trials;
    for (const Head& head : headsOf(state, parts)) {
        if (!(head.radius > 0))
            throw Error("'" + state.breakdown()[fastener].name + "' has no width, so no tool fits it");
        trials.push_back(ToolTrial(state, ignored, tool, head).best());
    }
    ToolAccess best = *std::ranges::max_element(trials, {}, [](const ToolAccess& one) {
        return std::tuple(one.reaches, one.swing, -std::ssize(one.blockers));
    });
    best.product = &product;
    best.fastener = fastener;
    return best;
}

} // namespace procedures

ToolAccess findToolAccess(const Product& product, ComponentId fastener, const HandTool& tool,
                          const std::vector<ComponentId>& without) {
    std::set<ComponentId> absent;
    for (const ComponentId component : without) {
        for (const ComponentId part : Access::state(product).partsOf(component, true)) absent.insert(part);
    }
    return procedures::toolAccessOf(product, fastener, std::vector(absent.begin(), absent.end()), tool);
}

} // namespace osgcollide
