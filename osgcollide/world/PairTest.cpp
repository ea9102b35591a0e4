#include "osgcollide/world/PairTest.h"

#include "core/queries/Contacts.h"
#include "core/queries/Impacts.h"
#include "osgcollide/internal/Access.h"

namespace osgcollide {
namespace {

/// An impact this late in a step, of surfaces that are apart at its end, is left for the next step to begin.
/// They are only within the sweep's tolerance, so a Begin and an End now would be followed by another Begin.
constexpr double kLastMoment = 1 - 1e-8;

using core::Parts;

/// Finds the events of two objects in one step.
///
/// The pair is tested exactly at the step's end, and that is compared with the contacts that have begun. For a
/// continuous object, a contact that has not begun is also looked for along the motion, which gives the time of impact
/// and finds what was passed through. The invariant is that the events leave open just the contacts that stand at the
/// step's end.
class PairTester {
public:
    PairTester(const ObjectTable& objects, const core::IdPair& pair, const StepSpan& span,
               std::span<const ContactEvent> begun, std::vector<ContactEvent>& events)
        : _a(objects[pair.a]), _b(objects[pair.b]), _placedA(objects.scene()[pair.a]),
          _placedB(objects.scene()[pair.b]), _span(span), _begun(begun), _events(events),
          _bodies(core::bodiesOf(_placedA, _placedB)) {}

    void testAsWholes(core::BodyWitness& witness) {
        const bool meet = core::bodiesMeet(_bodies, witness);
        const std::optional<core::BodyNearest> inside = meet ? std::nullopt : enclosedCorner();
        const bool touching = meet || inside;
        if (!_begun.empty()) {
            for (const ContactEvent& begin : touching ? _begun.first(0) : _begun)
                _events.push_back(endOf(begin, _span.end));
            return;
        }
        if (isSwept()) {
            if (const auto impact = core::firstImpact(_placedA.moving(), _placedB.moving(), _span.sweepTolerance))
                return addImpact(*impact, touching);
        }
        if (meet && !addArrival(witness)) addContact(core::wholeContact(_bodies).value());
        if (inside) addInside(*inside);
    }

    void testByParts() {
        std::vector<Parts> touching = core::meetingParts(_bodies);
        const std::optional<core::BodyNearest> inside = touching.empty() ? enclosedCorner() : std::nullopt;
        if (inside) touching.push_back(inside->features.parts());
        for (const ContactEvent& begin : _begun) {
            if (std::none_of(touching.begin(), touching.end(), [&](const Parts& parts) { return isOf(begin, parts); }))
                _events.push_back(endOf(begin, _span.end));
        }
        const auto isNew = [&](const Parts& parts) {
            return std::none_of(_begun.begin(), _begun.end(),
                                [&](const ContactEvent& begin) { return isOf(begin, parts); });
        };
        if (isSwept()) {
            for (const core::BodyImpact& impact :
                 core::partImpacts(_placedA.moving(), _placedB.moving(), _span.sweepTolerance, isNew)) {
                addImpact(impact, std::erase(touching, impact.features.parts()) > 0);
            }
        }
        for (const Parts& parts : touching) {
            if (!isNew(parts)) continue;
            if (inside) {
                addInside(*inside);
            } else {
                addContact(core::partContact(_bodies, parts).value());
            }
        }
    }

private:
    bool travelled() const { return _span.timePassed() && !_placedA.hasJumped() && !_placedB.hasJumped(); }
    bool isSwept() const { return (_a.options.continuous || _b.options.continuous) && travelled(); }

    /// For objects that have run into each other: the normal where they first touched describes the impact better than
    /// the direction of least penetration does, and is far cheaper. Returns false if they did not get here by moving.
    bool addArrival(const core::BodyWitness& witness) {
        if (!travelled()) return false;
        const std::vector<Parts> touching =
            _bodies.isOfSinglePieces() ? std::vector{_bodies.parts({0, 0})} : core::meetingParts(_bodies);
        const core::MovingBody movingA = _placedA.moving();
        const std::optional<core::BodyImpact> impact =
            core::firstImpactAmong(movingA, _placedB.moving(), _span.sweepTolerance, touching);
        if (!impact || impact->time == 0) return false;

        const core::BodyNearest now = core::firstMeeting(_bodies, witness, impact->features.parts()).value();
        const core::Motion carrier = movingA.motionOf(impact->features.a.piece);
        ContactEvent& event =
            addBegin(now.features, now.points.onA, carrier.at(1)(carrier.at(impact->time).inverse()(impact->centre)));
        event.normal = toOsg(impact->normal);
        event.depth = impact->closingSpeed * (1 - impact->time);
        event.closingSpeed = impact->closingSpeed / (_span.end - _span.start);
        return true;
    }

    bool isOf(const ContactEvent& event, const Parts& parts) const {
        return Access::info(event.a.part) == Access::info(_a.part(parts.first)) &&
               Access::info(event.b.part) == Access::info(_b.part(parts.second));
    }

    std::optional<core::BodyNearest> enclosedCorner() const {
        std::optional<core::BodyNearest> inside = _a.options.solid ? core::enclosedCorner(_bodies, true) : std::nullopt;
        return inside || !_b.options.solid ? inside : core::enclosedCorner(_bodies, false);
    }

    ContactEvent& addBegin(const core::FeaturePair& features, const core::Vec3& point, const core::Vec3& centre) {
        ContactEvent& event = _events.emplace_back();
        event.time = _span.end;
        event.a = {_a.surface(features.a), _a.options.name};
        event.b = {_b.surface(features.b), _b.options.name};
        event.point = toOsg(point);
        event.centre = toOsg(centre);
        return event;
    }

    void addInside(const core::BodyNearest& inside) {
        addBegin(inside.features, inside.points.onA, inside.points.onA).inside = true;
    }

    void addContact(const core::BodyContact& contact) {
        ContactEvent& event = addBegin(contact.features, contact.point, contact.centre);
        event.normal = toOsg(contact.normal);
        event.depth = contact.depth;
        if (!_span.timePassed()) return;
        event.closingSpeed = core::closingSpeed(_placedA.moving(), _placedB.moving(), contact.features, 1,
                                                contact.point, contact.normal) /
                             (_span.end - _span.start);
    }

    void addImpact(const core::BodyImpact& impact, bool stillTouching) {
        if (!stillTouching && impact.time > kLastMoment) return;
        ContactEvent& event = addBegin(impact.features, impact.point, impact.centre);
        event.time = std::min(_span.start + impact.time * (_span.end - _span.start), _span.end);
        event.normal = toOsg(impact.normal);
        event.closingSpeed = impact.closingSpeed / (_span.end - _span.start);
        if (!stillTouching) _events.push_back(endOf(event, _span.end));
    }

    const Object& _a;
    const Object& _b;
    const core::PlacedBody& _placedA;
    const core::PlacedBody& _placedB;
    const StepSpan& _span;
    std::span<const ContactEvent> _begun;
    std::vector<ContactEvent>& _events;
    core::BodyPair _bodies;
};

} // namespace

void testPair(const ObjectTable& objects, const core::IdPair& pair, const StepSpan& span,
              std::span<const ContactEvent> begun, core::BodyWitness& witness, std::vector<ContactEvent>& events) {
    PairTester tester(objects, pair, span, begun, events);
    if (objects[pair.a].options.partEvents || objects[pair.b].options.partEvents) {
        tester.testByParts();
    } else {
        tester.testAsWholes(witness);
    }
}

ContactEvent endOf(ContactEvent begin, double time) {
    begin.type = ContactEvent::Type::End;
    begin.time = time;
    begin.depth = 0;
    begin.closingSpeed = 0;
    return begin;
}

bool sameParts(const ContactEvent& left, const ContactEvent& right) {
    return Access::info(left.a.part) == Access::info(right.a.part) &&
           Access::info(left.b.part) == Access::info(right.b.part);
}

} // namespace osgcollide
