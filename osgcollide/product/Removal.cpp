#include "osgcollide/Removal.h"

#include "osgcollide/internal/Checks.h"
#include "osgcollide/product/Joint.h"
#include "osgcollide/product/RemovalTracker.h"

namespace osgcollide {
namespace {

using core::Affine;
using core::Vec3;

/// The nearest move to `wanted` that goes into none of the surfaces. It leans a little away from them, so as not to
/// graze them again.
Vec3 slideAlong(std::span<const Vec3> normals, const Vec3& wanted) {
    constexpr double kLean = 1e-3;
    constexpr double kParallel = 1e-9; // the rounding of a move that has been projected onto a surface
    Vec3 best = Vec3::Zero();
    const auto offer = [&](const Vec3& move, const Vec3& away) {
        const bool free = std::all_of(normals.begin(), normals.end(),
                                      [&](const Vec3& normal) { return normal.dot(move) <= kParallel * move.norm(); });
        if (free && move.norm() > best.norm()) best = move - kLean * move.norm() * away;
    };
    for (std::size_t first = 0; first < normals.size(); ++first) {
        offer(wanted - std::max(normals[first].dot(wanted), 0.0) * normals[first], normals[first]);
        for (std::size_t second = 0; second < first; ++second) {
            const Vec3 crease = normals[first].cross(normals[second]).normalized();
            offer(crease.dot(wanted) * crease, (normals[first] + normals[second]).normalized());
        }
    }
    return best;
}

} // namespace

/// Turns where a hand wants the component into strokes that keep to its joint and slide along what blocks them.
class Removal::Hand {
public:
    Hand(Product& product, ComponentId component, RemovalOptions options)
        : _product(&product), _component(component), _options(std::move(options)),
          _tracker(std::make_unique<RemovalTracker>(state(), _component, _options)), _revision(state().revision()) {}

    Alarms& alarms() { return _tracker->alarms(); }

    const std::vector<RemovalEvent>& drag(const Affine& target, const std::optional<Vec3>& grip) {
        begin();
        const Joint joint(state(), _component);
        const Vec3 held = grip.value_or(_tracker->middle());
        if (joint.kind() == Mobility::Kind::Free) dragFreely(target);
        if (joint.kind() == Mobility::Kind::Slide)
            pushTo(joint.offsetAt(joint.withinLimits(joint.positionOf(target, held, 0))), _tracker->middle());
        if (joint.kind() == Mobility::Kind::Hinge) swing(joint, target, held);
        _tracker->ease();
        return end();
    }

    const std::vector<RemovalEvent>& moveTo(const Affine& target) {
        begin();
        _tracker->passThrough(Stroke::between(_tracker->offset(), target, _tracker->middle()));
        return end();
    }

private:
    Access::ProductState& state() const { return Access::state(*_product); }

    /// If someone else has moved the component, its history no longer holds.
    void begin() {
        if (state().revision() != _revision && (state()[_component].offset != _tracker->offset() ||
                                                state().partsOf(_component, false) != _tracker->validator().parts()))
            _tracker = std::make_unique<RemovalTracker>(state(), _component, _options);
        alarms().events().clear();
    }

    const std::vector<RemovalEvent>& end() {
        if (state()[_component].offset != _tracker->offset()) state().move(_component, _tracker->offset());
        _revision = state().revision();
        return alarms().events();
    }

    std::optional<Vec3> pushTo(const Affine& goal, const Vec3& pivot) {
        return _tracker->push(Stroke::between(_tracker->offset(), goal, pivot));
    }

    void dragFreely(const Affine& target) {
        constexpr int kMostTries = 8;
        constexpr double kFarOfSize = 0.02;
        constexpr double kStillOfTolerance = 0.01;
        const Vec3 middle = _tracker->middle();
        const core::Box& bounds = _tracker->validator().bounds();
        std::vector<Vec3> normals;
        Affine goal = target;
        for (int attempt = 0; attempt < kMostTries; ++attempt) {
            const Vec3 start = _tracker->offset()(middle);
            const std::optional<Vec3> blocked = pushTo(goal, middle);
            const Vec3 reached = _tracker->offset()(middle);
            // What blocked it before a long move is no longer there.
            const bool wentFar = (reached - start).norm() > kFarOfSize * bounds.sizes().norm();
            if (!blocked && (goal == target || !wentFar)) return;
            if (wentFar) normals.clear();
            if (!blocked) {
                goal = target;
                continue;
            }

            normals.push_back(*blocked);
            const Vec3 next = reached + slideAlong(normals, target(middle) - reached);
            goal.linear = normals.size() == 1 ? target.linear : _tracker->offset().linear;
            goal.translation = next - goal.direction(middle);
            if (core::farthestMove(_tracker->offset(), goal, bounds) <= kStillOfTolerance * _options.tolerance) return;
        }
    }

    void swing(const Joint& hinge, const Affine& target, const Vec3& grip) {
        _angle = hinge.positionOf(_tracker->offset(), grip, _angle);
        const double wanted = hinge.withinLimits(hinge.positionOf(target, grip, _angle));
        // A stroke turns the short way, which is in doubt for half a turn.
        constexpr double kSurelyShort = 2;
        if (std::abs(wanted - _angle) < kSurelyShort || !pushTo(hinge.offsetAt((_angle + wanted) / 2), hinge.pivot()))
            pushTo(hinge.offsetAt(wanted), hinge.pivot());
        _angle = hinge.positionOf(_tracker->offset(), grip, _angle);
    }

    osg::ref_ptr<Product> _product;
    ComponentId _component;
    RemovalOptions _options;
    std::unique_ptr<RemovalTracker> _tracker;
    std::uint64_t _revision;
    double _angle = 0; ///< Of a hinge; it tells which turn it is on.
};

Removal::Removal(Product& product, ComponentId component, const RemovalOptions& options)
    : _hand(std::make_unique<Hand>(product, component, options)) {}

Removal::~Removal() = default;
Removal::Removal(Removal&& other) noexcept = default;
Removal& Removal::operator=(Removal&& other) noexcept = default;

const std::vector<RemovalEvent>& Removal::drag(const osg::Matrixd& offset, const std::optional<osg::Vec3d>& grip) {
    return _hand->drag(checkedOffset(offset), grip ? std::optional(checkedPoint(*grip, "the grip")) : std::nullopt);
}

const std::vector<RemovalEvent>& Removal::moveTo(const osg::Matrixd& offset) {
    return _hand->moveTo(checkedOffset(offset));
}

std::vector<RemovalEvent> Removal::alarms() const {
    return _hand->alarms().raised();
}

std::vector<RemovalEvent> pull(const Product& product, ComponentId component, const std::vector<osg::Matrixd>& offsets,
                               const RemovalOptions& options) {
    RemovalTracker tracker(Access::state(product), component, options);
    for (const Stroke& stroke : strokesOf(tracker, offsets, {})) tracker.passThrough(stroke);
    return std::move(tracker.alarms().events());
}

} // namespace osgcollide
