#include "osgcollide/analysis/Variation.h"

#include "osgcollide/analysis/Parsing.h"
#include "osgcollide/analysis/SceneUpdater.h"
#include "osgcollide/analysis/Warnings.h"

#include <osg/MatrixTransform>

#include <charconv>
#include <random>

namespace osgcollide::analysis {
namespace {

using Quantity = VariedRange::Quantity;

std::size_t objectNamed(const std::string& name, const Scene& scene) {
    constexpr std::size_t kMostListed = 20;
    std::string names;
    for (std::size_t index = 0; index < scene.objects.size(); ++index) {
        if (scene.objects[index].options.name == name) return index;
        if (index < kMostListed) names += (index == 0 ? "" : ", ") + scene.objects[index].options.name;
    }
    throw Error("the scene has no object '" + name + "'; it has " + names +
                (scene.objects.size() > kMostListed ? " and more" : ""));
}

/// The position in the object's path of the highest node that is on no other object's.
std::size_t topOf(const SceneObject& object, const Scene& scene) {
    std::size_t top = 1;
    for (const SceneObject& other : scene.objects) {
        const auto fork = std::mismatch(object.path.begin(), object.path.end(), other.path.begin(), other.path.end());
        if (&other != &object) top = std::max(top, static_cast<std::size_t>(fork.first - object.path.begin()));
    }
    if (top == object.path.size()) throw Error("its node is another object's too");
    return top;
}

/// Returns the index of its object.
std::size_t checkRange(const VariedRange& range, const Scene& scene) {
    const std::size_t index = objectNamed(range.object, scene);
    if (range.low > range.high) throw Error("LOW is greater than HIGH");
    if (!(range.low >= -1e12 && range.high <= 1e12)) throw Error("its ends must be within 1e12 of zero");
    if (range.quantity == Quantity::Speed && range.low <= 0) throw Error("a speed is a factor, and must be above zero");
    const SceneObject& object = scene.objects[index];
    if (const osg::Node& top = *object.path[topOf(object, scene)];
        range.quantity >= Quantity::Speed && !isAnimated(top))
        throw Error("the object has no path, so it has no " + wordFor(range.quantity));
    return index;
}

} // namespace

void checkScene(const Scene& scene) {
    if (!scene.root) throw Error("the scene has no root");
    for (const SceneObject& object : scene.objects) {
        if (object.path.size() < 2 || object.path.front() != scene.root)
            throw Error("the path of object '" + object.options.name + "' does not lead down from the scene's root");
    }
}

std::string textOf(const VariedRange& range) {
    const auto shortest = [](double number) {
        std::array<char, 32> digits{};
        return std::string(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    };
    return range.name() + '=' + shortest(range.low) + ':' + shortest(range.high);
}

/// By Quantity.
struct Variation::Changes : std::array<double, kQuantityNames.size()> {
    Changes() : array{0, 0, 0, 0, 1, 0} {}

    double of(Quantity quantity) const { return (*this)[static_cast<std::size_t>(quantity)]; }
    double endOf(double duration) const { return of(Quantity::Start) + duration / of(Quantity::Speed); }
};

/// Shifts and turns an object's whole path, and gives what is below it a time of its own.
class Variation::Mover : public osg::MatrixTransform {
public:
    Mover(osg::NodePath& path, std::size_t top)
        : _above(osg::computeLocalToWorld({path.begin(), path.begin() + static_cast<std::ptrdiff_t>(top)})),
          _origin(osg::computeLocalToWorld(path).getTrans()) {
        setDataVariance(DYNAMIC);
        addChild(path[top]);
        path[top - 1]->asGroup()->replaceChild(path[top], this);
        path.insert(path.begin() + static_cast<std::ptrdiff_t>(top), this);
    }

    void set(const Changes& changes) {
        _changes = changes;
        const osg::Vec3d shift(changes.of(Quantity::X), changes.of(Quantity::Y), changes.of(Quantity::Z));
        osg::Matrixd change = osg::Matrixd::rotate(osg::DegreesToRadians(changes.of(Quantity::Heading)), osg::Z_AXIS);
        change.setTrans(_origin - _origin * change + shift);
        setMatrix(_above * change * osg::Matrixd::inverse(_above));
    }

    void traverse(osg::NodeVisitor& visitor) override {
        const osg::ref_ptr<osg::FrameStamp> outer = const_cast<osg::FrameStamp*>(visitor.getFrameStamp());
        if (visitor.getVisitorType() != osg::NodeVisitor::UPDATE_VISITOR || !outer)
            return MatrixTransform::traverse(visitor);
        *_stamp = *outer;
        _stamp->setSimulationTime(std::max(outer->getSimulationTime() - _changes.of(Quantity::Start), 0.0) *
                                  _changes.of(Quantity::Speed));
        visitor.setFrameStamp(_stamp);
        MatrixTransform::traverse(visitor);
        visitor.setFrameStamp(outer);
    }

private:
    osg::Matrixd _above;
    osg::Vec3d _origin;
    Changes _changes;
    osg::ref_ptr<osg::FrameStamp> _stamp = new osg::FrameStamp;
};

Variation::Variation(const PlayOptions& options, Scene& scene, const AnalysisMonitor& monitor)
    : _seed(options.seed), _duration(scene.duration) {
    SceneUpdater(false).update(*scene.root, 0, 0); // OSG's own paths count from their first update
    for (const VariedRange& given : options.ranges) {
        try {
            Range range{given.name(), checkRange(given, scene), given.quantity, given.low, given.high};
            if (std::any_of(_ranges.begin(), _ranges.end(),
                            [&](const Range& other) { return other.name == range.name; }))
                throw Error(range.name + " is given twice");
            _ranges.push_back(std::move(range));
        } catch (const Error& error) {
            throw Error(nameIn(monitor, "ranges") + ' ' + textOf(given) + ": " + error.what());
        }
    }
    for (const Range& range : _ranges) {
        SceneObject& object = scene.objects[range.object];
        if (!varies(range.object)) _movers[range.object] = new Mover(object.path, topOf(object, scene));
    }
}

std::vector<std::uint32_t> Variation::variedObjects() const {
    std::vector<std::uint32_t> objects;
    objects.reserve(_movers.size());
    for (const auto& [object, mover] : _movers) objects.push_back(static_cast<std::uint32_t>(object));
    return objects;
}

std::vector<double> Variation::valuesOf(std::uint64_t trial) const {
    std::vector<double> values;
    for (const Range& range : _ranges) {
        // The standard fixes seed_seq's every bit, which it does not for the distributions.
        std::vector<std::uint64_t> words{_seed, _seed >> 32U, trial, trial >> 32U};
        for (const char letter : range.name) words.push_back(static_cast<unsigned char>(letter));
        std::array<std::uint32_t, 16> mixed{};
        std::seed_seq(words.begin(), words.end()).generate(mixed.begin(), mixed.end());
        values.push_back(range.low + (range.high - range.low) * std::ldexp(mixed.back() + 0.5, -32));
    }
    return values;
}

double Variation::choose(std::uint64_t trial) const {
    const std::vector<double> values = valuesOf(trial);
    double duration = _duration;
    for (const auto& [object, mover] : _movers) {
        Changes changes;
        for (std::size_t index = 0; index < _ranges.size(); ++index) {
            if (_ranges[index].object == object)
                changes[static_cast<std::size_t>(_ranges[index].quantity)] = values[index];
        }
        mover->set(changes);
        duration = std::max(duration, changes.endOf(_duration));
    }
    return duration;
}

double Variation::longestDuration() const {
    std::map<std::size_t, Changes> slowest;
    for (const Range& range : _ranges)
        slowest[range.object][static_cast<std::size_t>(range.quantity)] =
            range.quantity == Quantity::Speed ? range.low : range.high;
    double duration = _duration;
    for (const auto& [object, changes] : slowest) duration = std::max(duration, changes.endOf(_duration));
    return duration;
}

} // namespace osgcollide::analysis

void osgcollide::varyScene(Scene& scene, const PlayOptions& options, std::uint64_t trial,
                           const AnalysisMonitor& monitor) {
    analysis::checkScene(scene);
    analysis::Variation(options, scene, monitor).choose(trial);
}
