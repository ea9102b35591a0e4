#include "osgcollide/analysis/Variation.h"

#include "osgcollide/analysis/Parsing.h"
#include "osgcollide/analysis/SceneUpdater.h"
#include "osgcollide/analysis/Warnings.h"
#include "osgcollide/files/Names.h"
#include "osgcollide/files/TextFile.h"

#include <osg/MatrixTransform>

#include <algorithm>
#include <charconv>
#include <numbers>
#include <random>
#include <set>

namespace osgcollide::analysis {
namespace {

using Quantity = VariedRange::Quantity;

/// The object of that name; or else those that each of a list of names, types or patterns stands for.
std::set<std::size_t> objectsNamed(const std::string& name, const Scene& scene) {
    constexpr std::size_t kMostListed = 20;
    NameIndex names;
    NameIndex types;
    std::string listed;
    for (std::size_t index = 0; index < scene.objects.size(); ++index) {
        const SceneObject& object = scene.objects[index];
        if (object.options.name == name) return {index};
        names.add(object.options.name);
        types.add(object.type);
        if (index < kMostListed) listed += (index == 0 ? "" : ", ") + object.options.name;
    }
    std::set<std::size_t> objects;
    const std::vector<std::string> words = split(name, ",");
    for (const std::string& word : words.empty() ? std::vector{name} : words) {
        std::vector<std::uint32_t> found = names.matching(word);
        if (found.empty() && !word.empty()) found = types.matching(word);
        if (found.empty())
            throw Error("the scene has no object '" + word + "'; it has " + listed +
                        (scene.objects.size() > kMostListed ? " and more" : ""));
        objects.insert(found.begin(), found.end());
    }
    return objects;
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

/// Returns its objects. Of a group, those that stand still have no speed or start.
std::set<std::size_t> checkRange(const VariedRange& range, const Scene& scene) {
    std::set<std::size_t> objects = objectsNamed(range.object, scene);
    if (range.normal && !(range.normal->deviation > 0 && range.normal->deviation <= 1e12))
        throw Error("the deviation must be above zero");
    if (range.quantity == Quantity::Speed && range.low <= 0 && range.low <= range.high)
        throw Error("a speed is a factor, and must be above zero");
    if (range.low > range.high) throw Error("LOW is greater than HIGH");
    if (!(range.low >= -1e12 && range.high <= 1e12)) throw Error("its ends must be within 1e12 of zero");
    if (range.normal && !(range.normal->mean >= range.low && range.normal->mean <= range.high))
        throw Error("the mean must be from LOW to HIGH");
    std::erase_if(objects, [&](std::size_t index) {
        const SceneObject& object = scene.objects[index];
        return !followerOf(object) && !isAnimated(*object.path[topOf(object, scene)]) &&
               range.quantity >= Quantity::Speed;
    });
    if (objects.empty()) throw Error("the object has no path, so it has no " + wordFor(range.quantity));
    return objects;
}

/// The value below which that share of the range's draws lie.
double quantileOf(const VariedRange& range, double share) {
    if (!range.normal) return range.low + (range.high - range.low) * share;
    const auto below = [&](double value) {
        return std::erfc((range.normal->mean - value) / (range.normal->deviation * std::numbers::sqrt2));
    };
    const double wanted = std::lerp(below(range.low), below(range.high), share);
    double low = std::max(range.low, range.normal->mean - 10 * range.normal->deviation);
    double high = std::min(range.high, range.normal->mean + 10 * range.normal->deviation);
    // So few halvings leave the result the same where two machines differ in the last bit of erfc.
    for (int halving = 0; halving < 26; ++halving) (below((low + high) / 2) < wanted ? low : high) = (low + high) / 2;
    return (low + high) / 2;
}

double drawFrom(const VariedRange& range, const std::string& name, std::uint64_t seed, std::uint64_t trial) {
    // The standard fixes seed_seq's every bit, which it does not for the distributions.
    std::vector<std::uint64_t> words{seed, seed >> 32U, trial, trial >> 32U};
    for (const char letter : name) words.push_back(static_cast<unsigned char>(letter));
    std::array<std::uint32_t, 16> mixed{};
    std::seed_seq(words.begin(), words.end()).generate(mixed.begin(), mixed.end());
    return quantileOf(range, std::ldexp(mixed.back() + 0.5, -32));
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
    const std::string normal =
        range.normal ? "normal:" + shortest(range.normal->mean) + ':' + shortest(range.normal->deviation) + ':' : "";
    return range.name() + '=' + normal + shortest(range.low) + ':' + shortest(range.high);
}

/// By Quantity.
struct Variation::Changes : std::array<double, kQuantityNames.size()> {
    Changes() : array{0, 0, 0, 0, 1, 0} {}

    double of(Quantity quantity) const { return (*this)[static_cast<std::size_t>(quantity)]; }
    /// Where ranges overlap, their factors of speed multiply, and the rest add up.
    void add(Quantity quantity, double value) {
        double& own = (*this)[static_cast<std::size_t>(quantity)];
        own = quantity == Quantity::Speed ? own * value : own + value;
    }
    osg::Vec3d shift() const { return {of(Quantity::X), of(Quantity::Y), of(Quantity::Z)}; }
    double turn() const { return osg::DegreesToRadians(of(Quantity::Heading)); }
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
        osg::Matrixd change = osg::Matrixd::rotate(changes.turn(), osg::Z_AXIS);
        change.setTrans(_origin - _origin * change + changes.shift());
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
    : _seed(options.seed), _duration(scene.duration), _varies(scene.objects.size()) {
    SceneUpdater(false).update(*scene.root, 0, 0); // OSG's own paths count from their first update
    for (const VariedRange& range : options.ranges) {
        const std::string name = range.name(); // it refuses an unknown quantity
        try {
            const std::set<std::size_t> objects = checkRange(range, scene);
            if (std::ranges::any_of(_ranges, [&](const VariedRange& other) { return other.name() == name; }))
                throw Error(name + " is given twice");
            for (const std::size_t object : objects)
                _objects.try_emplace(object, Varied{scene.objects[object].options.name})
                    .first->second.ranges.push_back(_ranges.size());
            _ranges.push_back(range);
        } catch (const Error& error) {
            throw Error(nameIn(monitor, "ranges") + ' ' + textOf(range) + ": " + error.what());
        }
    }
    for (auto& [index, varied] : _objects) {
        SceneObject& object = scene.objects[index];
        _varies[index] = true;
        varied.follower = followerOf(object);
        if (!varied.follower) varied.mover = new Mover(object.path, topOf(object, scene));
        if (varied.follower && !_timetable) _timetable = timetableOf(scene);
    }
}

std::vector<std::uint32_t> Variation::variedObjects() const {
    std::vector<std::uint32_t> objects;
    objects.reserve(_objects.size());
    for (const auto& [object, varied] : _objects) objects.push_back(static_cast<std::uint32_t>(object));
    return objects;
}

std::vector<double> Variation::valuesOf(std::uint64_t trial) const {
    std::vector<double> values(_ranges.size());
    std::ranges::transform(_ranges, values.begin(), [&](const VariedRange& range) {
        return range.each ? std::numeric_limits<double>::quiet_NaN() : drawFrom(range, range.name(), _seed, trial);
    });
    return values;
}

double Variation::choose(std::uint64_t trial) const {
    const std::vector<double> values = valuesOf(trial);
    double duration = _duration;
    for (const auto& [object, varied] : _objects) {
        Changes changes;
        for (const std::size_t index : varied.ranges) {
            const VariedRange& range = _ranges[index];
            changes.add(range.quantity,
                        range.each ? drawFrom(range, range.name() + '/' + varied.name, _seed, trial) : values[index]);
        }
        if (varied.follower) {
            varied.follower->change = {changes.shift(), changes.turn(), changes.of(Quantity::Start),
                                       changes.of(Quantity::Speed)};
        } else {
            varied.mover->set(changes);
            duration = std::max(duration, changes.endOf(_duration));
        }
    }
    if (!_timetable) return duration;
    _timetable->rearrange();
    return std::max(duration, _timetable->end());
}

double Variation::longestDuration() const {
    double duration = _duration;
    for (const auto& [object, varied] : _objects) {
        Changes slowest;
        for (const std::size_t index : varied.ranges) {
            const VariedRange& range = _ranges[index];
            slowest.add(range.quantity, range.quantity == Quantity::Speed ? range.low : range.high);
        }
        if (varied.mover) duration = std::max(duration, slowest.endOf(_duration));
    }
    return duration;
}

} // namespace osgcollide::analysis

void osgcollide::varyScene(Scene& scene, const PlayOptions& options, std::uint64_t trial,
                           const AnalysisMonitor& monitor) {
    analysis::checkScene(scene);
    scene.duration = analysis::Variation(options, scene, monitor).choose(trial);
}
