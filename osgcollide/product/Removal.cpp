#include "osgcollide/Removal.h"

#include "osgcollide/internal/Checks.h"
#include "osgcollide/product/Watch.h"

#include <numbers>

namespace osgcollide {
namespace {

using core::Affine;
using core::Vec3;

/// The nearest move to `wanted` that goes into none of the surfaces. It leans a little away from them, so as not to
/// graze them again.
Vec3 slideAlong(std::span<const Vec3> normals, const Vec3& wanted) {
    Vec3 best = Vec3::Zero();
    const auto offer = [&](const Vec3& move, const Vec3& away) {
        const bool free = std::all_of(normals.begin(), normals.end(),
                                      [&](const Vec3& normal) { return normal.dot(move) <= 1e-9 * move.norm(); });
        if (free && move.norm() > best.norm()) best = move - 1e-3 * move.norm() * away;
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

/// How far the offset has turned about the axis, within half a turn of `near`.
double twistOf(const Affine& offset, const Vec3& axis, const Vec3& arm, const Vec3& pivot, double near) {
    const Vec3 turned = offset(Vec3(pivot + arm)) - pivot;
    const Vec3 radial = arm - arm.dot(axis) * axis;
    return near +
           std::remainder(std::atan2(radial.cross(turned).dot(axis), radial.dot(turned)) - near, 2 * std::numbers::pi);
}

} // namespace

class Removal::Hand {
public:
    Hand(Product& product, ComponentId component, RemovalOptions options)
        : _product(&product), _component(component), _options(std::move(options)) {
        _watch = std::make_unique<Watch>(state(), _component, _options);
        _revision = state().revision();
    }

    Alarms& alarms() { return _watch->alarms(); }

    const std::vector<RemovalEvent>& drag(const Affine& target, const std::optional<Vec3>& grip) {
        begin();
        const Mobility mobility = state().breakdown()[_component].attributes.motion.value_or(Mobility());
        if (mobility.kind == Mobility::Kind::Free) dragFreely(target);
        if (mobility.kind == Mobility::Kind::Slide) slide(mobility, target, grip.value_or(middle()));
        if (mobility.kind == Mobility::Kind::Hinge) swing(mobility, target, grip.value_or(middle()));
        return end();
    }

    const std::vector<RemovalEvent>& moveTo(const Affine& target) {
        begin();
        _watch->move(target, middle(), false);
        return end();
    }

private:
    Access::ProductState& state() const { return Access::state(*_product); }
    Vec3 middle() const { return _watch->bounds().center(); }
    /// Slides and hinges are fixed to the assembly, wherever that has been taken.
    Affine mount() const {
        return _component == 0 ? Affine() : state()[state().breakdown()[_component].assembly].offset;
    }

    void begin() {
        if (state().revision() != _revision) {
            const bool same =
                state()[_component].offset == _watch->offset() && state().partsOf(_component, false) == _watch->parts();
            if (!same) _watch = std::make_unique<Watch>(state(), _component, _options);
            _watch->forgetGaps();
        }
        alarms().events().clear();
    }

    const std::vector<RemovalEvent>& end() {
        if (state()[_component].offset != _watch->offset()) state().move(_component, _watch->offset());
        _revision = state().revision();
        return alarms().events();
    }

    void dragFreely(const Affine& target) {
        constexpr int kMostTries = 8;
        std::vector<Vec3> normals;
        Affine goal = target;
        for (int attempt = 0; attempt < kMostTries; ++attempt) {
            const Vec3 start = _watch->offset()(middle());
            const std::optional<Vec3> blocked = _watch->move(goal, middle(), true);
            const Vec3 reached = _watch->offset()(middle());

            // What blocked it before a long way is no longer there.
            const bool wentFar = (reached - start).norm() > _watch->bounds().sizes().norm() / 50;
            if (!blocked && (goal == target || !wentFar)) return;
            if (wentFar) normals.clear();
            if (!blocked) {
                goal = target;
                continue;
            }

            normals.push_back(*blocked);
            const Vec3 next = reached + slideAlong(normals, target(middle()) - reached);
            goal.linear = normals.size() == 1 ? target.linear : _watch->offset().linear;
            goal.translation = next - goal.direction(middle());
            if (core::farthestMove(_watch->offset(), goal, _watch->bounds()) < _options.tolerance / 100) return;
        }
    }

    void slide(const Mobility& mobility, const Affine& target, const Vec3& grip) {
        const Vec3 axis = toCore(mobility.axis);
        const double along =
            std::clamp((core::relativePose(target, mount())(grip) - grip).dot(axis), mobility.min, mobility.max);
        _watch->move(mount() * Affine::shift(along * axis), middle(), true);
    }

    void swing(const Mobility& mobility, const Affine& target, const Vec3& grip) {
        const Vec3 axis = toCore(mobility.axis);
        const Vec3 pivot = toCore(mobility.pivot);
        const bool gripOnAxis = (grip - pivot).cross(axis).norm() < _options.tolerance;
        const Vec3 arm = gripOnAxis ? Vec3(axis.unitOrthogonal() * _watch->bounds().sizes().norm()) : grip - pivot;
        const auto turnedBy = [&](double angle) {
            return mount() * Affine{Eigen::AngleAxisd(angle, axis).toRotationMatrix(), pivot} * Affine::shift(-pivot);
        };
        const auto present = [&] {
            return twistOf(core::relativePose(_watch->offset(), mount()), axis, arm, pivot, _angle);
        };

        _angle = present();
        const double wanted = std::clamp(twistOf(core::relativePose(target, mount()), axis, arm, pivot, _angle),
                                         osg::DegreesToRadians(mobility.min), osg::DegreesToRadians(mobility.max));
        // A move turns the short way, which is in doubt for half a turn.
        if (std::abs(wanted - _angle) < 2 || !_watch->move(turnedBy((_angle + wanted) / 2), pivot, true))
            _watch->move(turnedBy(wanted), pivot, true);
        _angle = present();
    }

    osg::ref_ptr<Product> _product;
    ComponentId _component;
    RemovalOptions _options;
    std::unique_ptr<Watch> _watch;
    std::uint64_t _revision = 0;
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
    std::vector<Affine> checked(offsets.size());
    std::transform(offsets.begin(), offsets.end(), checked.begin(), checkedOffset);
    Watch watch(Access::state(product), component, options);
    for (const Affine& offset : checked) watch.move(offset, Vec3::Zero(), false);
    return std::move(watch.alarms().events());
}

} // namespace osgcollide
