#include "osgcollide/world/PairTest.h"

#include "core/queries/Contacts.h"
#include "core/queries/Impacts.h"
#include "osgcollide/internal/Access.h"
#include "osgcollide/world/NearPairTable.h"

#include <set>

namespace osgcollide {
namespace {

/// An impact this late in a step, of surfaces that are apart at its end, is left for the next step to begin.
/// They are only within the sweep's tolerance, so a Begin and an End now would be followed by another Begin.
constexpr double kLastMoment = 1 - 1e-8;

using core::Parts;

bool masksParts(const ObjectOptions& options) {
    return std::ranges::any_of(options.parts, [](const PartOptions& part) { return part.group || part.mask; });
}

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
        : _pair(pair), _a(objects[pair.a]), _b(objects[pair.b]), _placedA(objects.scene()[pair.a]),
          _placedB(objects.scene()[pair.b]), _span(span), _begun(begun), _events(events),
          _bodies(core::bodiesOf(_placedA, _placedB)) {}

    void testAsWholes(core::BodyWitness& witness) {
        const bool meet = unlessProvedApart([&](core::TestCounts* counts) {
            return hasPartMasks() ? admittedPartsMeet(witness, counts)
                                  : core::bodiesWithin(_bodies, 0, witness, counts);
        });
        const std::optional<core::BodyNearest> inside = meet ? std::nullopt : enclosedCorner();
        const bool touching = meet || inside;
        if (!_begun.empty()) {
            for (const ContactEvent& begin : touching ? _begun.first(0) : _begun)
                _events.push_back(endOf(begin, _span.end));
            return;
        }
        if (isSwept()) {
            if (const std::optional<core::BodyImpact> impact = firstImpact()) return addImpact(*impact, touching);
        }
        if (meet) addMeeting(witness);
        if (inside) addInside(*inside);
    }

    void testByParts() {
        std::vector<Parts> meeting;
        unlessProvedApart([&](core::TestCounts* counts) {
            if (core::BodyWitness witness; !counts || admittedPartsMeet(witness, counts))
                meeting = admittedMeetingParts();
            return !meeting.empty();
        });
        std::set<Parts> touching(meeting.begin(), meeting.end());
        const std::optional<core::BodyNearest> inside = touching.empty() ? enclosedCorner() : std::nullopt;
        if (inside) touching.insert(inside->features.parts());

        std::set<PartsKey> standing;
        for (const Parts& parts : touching) standing.insert(keyOf(parts));
        std::set<PartsKey> begun;
        for (const ContactEvent& begin : _begun) {
            begun.insert(partsKeyOf(begin));
            if (!standing.contains(partsKeyOf(begin))) _events.push_back(endOf(begin, _span.end));
        }
        const auto isNew = [&](const Parts& parts) { return admits(parts) && !begun.contains(keyOf(parts)); };
        if (isSwept()) {
            for (const core::BodyImpact& impact :
                 core::partImpacts(_placedA.moving(), _placedB.moving(), _span.sweepTolerance, isNew)) {
                addImpact(impact, touching.erase(impact.features.parts()) > 0);
            }
        }
        std::erase_if(touching, [&](const Parts& parts) { return !isNew(parts); });
        if (touching.empty()) return;
        if (inside) return addInside(*inside);
        if (!_span.describesEvents) return addUndescribed(std::move(touching));
        for (const Parts& parts : touching) addContact(core::partContact(_bodies, parts).value());
    }

private:
    /// False if a proof shows that the surfaces are apart, and else what `meet` says.
    bool unlessProvedApart(const core::NearPair::Query& meet) const {
        return _span.nearPairs && _begun.empty() ? _span.nearPairs->meet(_pair.a, _pair.b, _bodies, meet)
                                                 : meet(nullptr);
    }

    bool hasPartMasks() const { return masksParts(_a.options) || masksParts(_b.options); }
    bool admits(const Parts& parts) const { return _a.rules[parts.first].admits(_b.rules[parts.second]); }

    std::vector<Parts> admittedMeetingParts() const {
        std::vector<Parts> meeting = core::meetingParts(_bodies);
        std::erase_if(meeting, [&](const Parts& parts) { return !admits(parts); });
        return meeting;
    }

    bool admittedPartsMeet(core::BodyWitness& witness, core::TestCounts* counts) const {
        return _bodies.walkPieces(0, [&](const core::PiecePair& pieces) {
            core::Witness indices = pieces == witness.pieces ? witness.indices : core::kNoWitness;
            if (!admits(_bodies.parts(pieces)) || !core::meshesWithin(_bodies.meshes(pieces), 0, indices, counts))
                return core::Walk::Continue;
            witness = {pieces, indices};
            return core::Walk::Stop;
        }) == core::Walk::Stop;
    }

    std::optional<core::BodyImpact> firstImpact() const {
        const core::MovingBody a = _placedA.moving();
        const core::MovingBody b = _placedB.moving();
        if (!hasPartMasks()) {
            return _span.describesEvents ? core::firstImpact(a, b, _span.sweepTolerance)
                                         : core::timeOfImpact(a, b, _span.sweepTolerance, 1);
        }
        const std::vector<core::BodyImpact> all =
            core::partImpacts(a, b, _span.sweepTolerance, [&](const Parts& parts) { return admits(parts); });
        const auto first = std::ranges::min_element(all, {}, &core::BodyImpact::time);
        return first == all.end() ? std::nullopt : std::optional(*first);
    }

    /// For objects whose surfaces meet, and whose contact has not begun.
    void addMeeting(const core::BodyWitness& witness) {
        const std::optional<Parts> parts =
            hasPartMasks() ? std::optional(admittedMeetingParts().front()) : std::nullopt;
        if (!_span.describesEvents) {
            const core::BodyNearest first = core::firstMeeting(_bodies, witness, parts).value();
            addBegin(first.features, first.points.onA, first.points.onA);
        } else if (!addArrival(witness)) {
            addContact((parts ? core::partContact(_bodies, *parts) : core::boundedContact(_bodies)).value());
        }
    }

    /// In one pass over the pieces, however many parts there are.
    void addUndescribed(std::set<Parts> wanted) {
        for (const core::PiecePair& pieces : _bodies.piecesInOrder()) {
            if (!wanted.contains(_bodies.parts(pieces))) continue;
            const core::MeshPair meshes = _bodies.meshes(pieces);
            const std::optional<core::LeafOrderPair> indices = core::firstMeetingTriangles(meshes);
            if (!indices) continue;
            const core::Vec3 point = core::nearestOfMeeting(meshes, *indices).points.onA + _bodies.origin();
            addBegin(_bodies.features(pieces, meshes.ids(*indices)), point, point);
            wanted.erase(_bodies.parts(pieces));
        }
    }

    bool travelled() const { return _span.timePassed() && !_placedA.hasJumped() && !_placedB.hasJumped(); }
    bool isSwept() const { return (_a.options.continuous || _b.options.continuous) && travelled(); }

    /// For objects that have run into each other: the normal where they first touched describes the impact better than
    /// the direction of least penetration does, and is far cheaper. Returns false if they did not get here by moving.
    bool addArrival(const core::BodyWitness& witness) {
        if (!travelled()) return false;
        const std::vector<Parts> touching =
            _bodies.isOfSinglePieces() ? std::vector{_bodies.parts({0, 0})} : admittedMeetingParts();
        const std::optional<core::BodyImpact> impact =
            core::arrivalImpact(_placedA.moving(), _placedB.moving(), _span.sweepTolerance, touching, _bodies, witness);
        if (!impact) return false;

        ContactEvent& event = addBegin(impact->features, impact->point, impact->centre);
        event.normal = toOsg(impact->normal);
        event.depth = impact->closingSpeed * (1 - impact->time);
        event.closingSpeed = impact->closingSpeed / (_span.end - _span.start);
        return true;
    }

    PartsKey keyOf(const Parts& parts) const {
        return {Access::info(_a.part(parts.first)), Access::info(_b.part(parts.second))};
    }

    std::optional<core::BodyNearest> enclosedCorner() const {
        const auto within = [&](const Object& outer) {
            auto inside = outer.options.solid ? core::enclosedCorner(_bodies, &outer == &_a) : std::nullopt;
            return inside && admits(inside->features.parts()) ? inside : std::nullopt;
        };
        const std::optional<core::BodyNearest> inA = within(_a);
        return inA ? inA : within(_b);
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
        ContactEvent& event =
            addBegin(impact.features, impact.point, _span.describesEvents ? impact.centre : impact.point);
        event.time = std::min(_span.start + impact.time * (_span.end - _span.start), _span.end);
        if (_span.describesEvents) {
            event.normal = toOsg(impact.normal);
            event.closingSpeed = impact.closingSpeed / (_span.end - _span.start);
        }
        if (!stillTouching) _events.push_back(endOf(event, _span.end));
    }

    core::IdPair _pair;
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

PartsKey partsKeyOf(const ContactEvent& event) {
    return {Access::info(event.a.part), Access::info(event.b.part)};
}

} // namespace osgcollide
