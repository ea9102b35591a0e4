#include "osgcollide/overlay/Survey.h"

#include "core/queries/Contacts.h"
#include "core/queries/Overlaps.h"
#include "osgcollide/overlay/Marks.h"

#include <iomanip>
#include <sstream>

namespace osgcollide::overlay {
namespace {

constexpr std::size_t kMostContactLines = 8;
constexpr std::size_t kMostImpactLines = 5;
constexpr std::size_t kMostMarkedPairs = 500;
/// Normals are worked out for this many pairs of triangles in all, which keeps a deep overlap from stalling a frame.
constexpr std::size_t kNormalBudget = 1500;

std::string labelOf(const std::string& name, ObjectId id, const Part& part) {
    return (name.empty() ? "object " + std::to_string(id.index) : name) +
           (part.path().empty() ? "" : ": " + part.path());
}

class Surveyor {
public:
    explicit Surveyor(const World& world) : _world(world), _marks(world) { _text << std::fixed; }

    void picked(const SurfaceRef& surface) {
        const ObjectId object = surface.object;
        _marks.light(object, surface.part, Ink::PickedPart);
        _text << "\n\npicked  " << nameOf(object, surface.part);
        const std::optional<WorldClosestPoints> nearest =
            _world.nearest(object, core::kInfinity, {.mask = _world.options(object).mask});
        if (!nearest) return;
        _marks.clearance(toCore(nearest->pointA), toCore(nearest->pointB));
        _text << "\n  clearance " << std::setprecision(3) << nearest->distance << " to "
              << nameOf(nearest->b.object, nearest->b.part);
    }

    void contacts() {
        const std::vector<ObjectPair>& pairs = _world.touchingPairs();
        _text << "\n\ntouching" << (pairs.empty() ? ": nothing" : "");
        for (const ObjectPair& pair : std::span(pairs).first(std::min(pairs.size(), kMostMarkedPairs))) {
            if (_world.has(pair.a) && _world.has(pair.b) && _world.isPresent(pair.a) && _world.isPresent(pair.b))
                contact(pair.a, pair.b);
        }
        if (_contactLines > kMostContactLines) _text << "\n  and " << _contactLines - kMostContactLines << " more";
    }

    void impacts(const std::deque<ContactEvent>& events, double time) {
        if (!events.empty()) _text << "\n\nlatest impacts";
        for (std::size_t index = 0; index < events.size(); ++index) {
            const ContactEvent& event = events[index];
            if (index < kMostImpactLines) {
                _text << "\n  " << std::setprecision(3) << event.time << " s  "
                      << labelOf(event.a.name, event.a.object, event.a.part) << "  >  "
                      << labelOf(event.b.name, event.b.object, event.b.part) << "  at " << std::setprecision(1)
                      << event.closingSpeed << "/s";
            }
            // A contact that began while time stood still has no speed, and its flash would never end.
            if (time - event.time > kFlashTime || event.closingSpeed == 0) continue;
            if (!_world.has(event.a.object) || !_world.has(event.b.object)) continue;
            for (const EventSide* side : {&event.a, &event.b})
                _marks.light(side->object, side->part, Ink::TouchingPart);
            if (std::binary_search(_world.touchingPairs().begin(), _world.touchingPairs().end(),
                                   ObjectPair{event.a.object, event.b.object}))
                continue;
            _marks.contact(toCore(event.point), toCore(event.normal), event.a.object, event.b.object);
        }
    }

    void structures(const Choices& choices) {
        if (choices.octree) _marks.cells();
        if (choices.treeDepth == 0) return;
        _text << "\n\ntree boxes at depth " << choices.treeDepth;
        for (const ObjectId object : _world.objects()) {
            if (!choices.picked || choices.picked->object == object) _marks.treeBoxes(object, choices.treeDepth);
        }
    }

    Survey finish() const { return {_marks.node(), _text.str()}; }

private:
    std::string nameOf(ObjectId object, const Part& part) const {
        return labelOf(_world.options(object).name, object, part);
    }

    void line(ObjectId a, ObjectId b, const core::Parts& parts, const char* relation) {
        const Part partA = partOf(_world, a, parts.first);
        const Part partB = partOf(_world, b, parts.second);
        _marks.light(a, partA, Ink::TouchingPart);
        _marks.light(b, partB, Ink::TouchingPart);
        if (++_contactLines <= kMostContactLines) _text << "\n  " << nameOf(a, partA) << relation << nameOf(b, partB);
    }

    void contact(ObjectId a, ObjectId b) {
        const core::BodyPair bodies = core::bodiesOf(sceneOf(_world)[a.index], sceneOf(_world)[b.index]);
        core::Overlaps overlaps = core::Overlaps::of(bodies, [](const core::PiecePair& /*pieces*/) { return true; });
        if (overlaps.pairs.empty()) {
            if (const auto inside = _world.options(a).solid ? core::enclosedCorner(bodies, true) : std::nullopt)
                line(a, b, inside->features.parts(), "  holds  ");
            if (const auto inside = _world.options(b).solid ? core::enclosedCorner(bodies, false) : std::nullopt)
                line(a, b, inside->features.parts(), "  is in  ");
            return;
        }
        for (std::size_t index = 0; index < overlaps.pairs.size(); ++index) {
            const core::Parts parts = overlaps.pairs[index].features.parts();
            if (index == 0 || parts != overlaps.pairs[index - 1].features.parts()) line(a, b, parts, "  +  ");
        }
        for (core::Segment& segment : overlaps.segments)
            segment = {segment[0] + bodies.origin(), segment[1] + bodies.origin()};
        _marks.lines(overlaps.segments, Ink::Curve);
        if (overlaps.pairs.size() > _budget)
            return _marks.contact(overlaps.segments.front()[0], core::Vec3::Zero(), a, b);
        _budget -= overlaps.pairs.size();
        const core::BodyContact whole = core::wholeContact(bodies).value();
        _marks.contact(whole.point, whole.normal, a, b);
    }

    const World& _world;
    Marks _marks;
    std::ostringstream _text;
    std::size_t _contactLines = 0;
    std::size_t _budget = kNormalBudget;
};

} // namespace

Survey Survey::of(const World& world, const Choices& choices, const std::deque<ContactEvent>& impacts, double time) {
    Surveyor surveyor(world);
    if (choices.picked && world.has(choices.picked->object)) surveyor.picked(*choices.picked);
    surveyor.contacts();
    surveyor.impacts(impacts, time);
    surveyor.structures(choices);
    return surveyor.finish();
}

} // namespace osgcollide::overlay
