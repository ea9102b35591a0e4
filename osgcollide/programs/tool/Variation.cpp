#include "osgcollide/programs/tool/Variation.h"

#include "osgcollide/programs/tool/Input.h"

#include <osg/MatrixTransform>
#include <osgDB/FileNameUtils>
#include <osgUtil/UpdateVisitor>

#include <random>

namespace osgcollide::tool {
namespace {

using Quantity = Variation::Quantity;

constexpr std::array<std::string_view, 6> kQuantityNames{"x", "y", "z", "heading", "speed", "start"};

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

/// The place in the object's path of the highest node that is on no other object's.
std::size_t topOf(const SceneObject& object, const Scene& scene) {
    std::size_t top = 1;
    for (const SceneObject& other : scene.objects) {
        const auto parting =
            std::mismatch(object.path.begin(), object.path.end(), other.path.begin(), other.path.end());
        if (&other != &object) top = std::max(top, static_cast<std::size_t>(parting.first - object.path.begin()));
    }
    if (top == object.path.size()) throw Error("its node is another object's too");
    return top;
}

Variation::Range parseRange(const std::string& text, const Scene& scene) {
    const std::size_t equals = text.rfind('=');
    const std::size_t dot = text.rfind('.', equals);
    const std::size_t colon = text.find(':', equals);
    if (dot == std::string::npos || colon == std::string::npos)
        throw Error("a range is OBJECT.QUANTITY=LOW:HIGH, such as car.x=-1:1");
    const std::string word = osgDB::convertToLowerCase(text.substr(dot + 1, equals - dot - 1));
    const auto* const named = std::find(kQuantityNames.begin(), kQuantityNames.end(), word);
    if (named == kQuantityNames.end()) throw Error("'" + word + "' is not one of x, y, z, heading, speed, start");

    Variation::Range range{text.substr(0, dot + 1) + word, objectNamed(text.substr(0, dot), scene),
                           static_cast<Quantity>(named - kQuantityNames.begin()),
                           parseNumber(text.substr(equals + 1, colon - equals - 1)),
                           parseNumber(text.substr(colon + 1))};
    if (range.low > range.high) throw Error("LOW is greater than HIGH");
    if (std::max(-range.low, range.high) > 1e12) throw Error("its ends must be within 1e12 of zero");
    if (range.quantity == Quantity::Speed && !(range.low > 0))
        throw Error("a speed is a factor, and must be above zero");
    const SceneObject& object = scene.objects[range.object];
    if (const osg::Node& top = *object.path[topOf(object, scene)];
        range.quantity >= Quantity::Speed && !isAnimated(top))
        throw Error("the object has no path, so it has no " + word);
    return range;
}

} // namespace

void updateScene(osg::Node& root, unsigned frameNumber, double time) {
    thread_local const osg::ref_ptr<osgUtil::UpdateVisitor> visitor = new osgUtil::UpdateVisitor;
    thread_local const osg::ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    stamp->setFrameNumber(frameNumber);
    stamp->setSimulationTime(time);
    stamp->setReferenceTime(time);
    visitor->setFrameStamp(stamp);
    visitor->setTraversalNumber(frameNumber);
    root.accept(*visitor);
}

/// By Quantity.
struct Variation::Changes : std::array<double, kQuantityNames.size()> {
    Changes() : array{0, 0, 0, 0, 1, 0} {}

    double of(Quantity quantity) const { return (*this)[static_cast<std::size_t>(quantity)]; }
    double endOf(double duration) const { return of(Quantity::Start) + duration / of(Quantity::Speed); }
};

/// Shifts and turns an object's whole way, and gives what is below it a time of its own.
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

Variation::Variation(const VariationRequest& request, Scene& scene) : _seed(request.seed), _duration(scene.duration) {
    updateScene(*scene.root, 0, 0); // OSG's own paths count from their first update
    for (const std::string& text : request.ranges) {
        try {
            Range range = parseRange(text, scene);
            if (std::any_of(_ranges.begin(), _ranges.end(),
                            [&](const Range& other) { return other.name == range.name; }))
                throw Error(range.name + " is given twice");
            _ranges.push_back(std::move(range));
        } catch (const Error& error) {
            throw Error("--vary " + text + ": " + error.what());
        }
    }
    for (const Range& range : _ranges) {
        SceneObject& object = scene.objects[range.object];
        if (!varies(range.object)) _movers[range.object] = new Mover(object.path, topOf(object, scene));
    }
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

} // namespace osgcollide::tool
