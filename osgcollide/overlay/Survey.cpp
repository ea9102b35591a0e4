#include "osgcollide/overlay/Survey.h"

#include "osgcollide/internal/Access.h"
#include "osgcollide/world/WorldControl.h"

#include <iomanip>
#include <set>
#include <sstream>

namespace osgcollide::overlay {
namespace {

constexpr std::size_t kMostContactLines = 8;
constexpr std::size_t kMostImpactLines = 5;
constexpr std::size_t kMostMarkedPairs = 500;

std::string labelOf(const std::string& name, ObjectId id, const Part& part) {
    return (name.empty() ? "object " + std::to_string(id.index) : name) +
           (part.path().empty() ? "" : ": " + part.path());
}

class Surveyor {
public:
    Surveyor(const World& world, MarkCache& cache) : _world(world), _cache(cache) {
        _cache.begin();
        _text << std::fixed;
    }

    void picked(const SurfaceRef& surface) {
        const ObjectId object = surface.object;
        light(object, surface.part, Ink::PickedPart);
        _text << "\n\npicked  " << nameOf(object, surface.part);
        const std::optional<WorldClosestPoints> nearest =
            _world.nearest(object, core::kInfinity, {.mask = _world.options(object).mask});
        if (!nearest) return;
        const core::Segment gap{toCore(nearest->pointA), toCore(nearest->pointB)};
        Mark::lines({&gap, 1}, Ink::Clearance).addTo(*_marks);
        Mark::points({gap[0], gap[1]}).addTo(*_marks);
        _text << "\n  clearance " << std::setprecision(3) << nearest->distance << " to "
              << nameOf(nearest->b.object, nearest->b.part);
    }

    /// Those that began with a blow come first, so that what merely stands about does not crowd them out.
    void contacts(const std::deque<ContactEvent>& events) {
        const std::vector<ObjectPair>& pairs = _world.touchingPairs();
        _text << "\n\ntouching" << (pairs.empty() ? ": nothing" : "");
        std::set<ObjectPair> struck;
        for (const ContactEvent& event : events) {
            const ObjectPair pair{event.a.object, event.b.object};
            if (event.closingSpeed != 0 && touches(pair) && struck.insert(pair).second) contact(pair);
        }
        std::size_t marked = struck.size();
        for (auto pair = pairs.begin(); pair != pairs.end() && marked < kMostMarkedPairs; ++pair) {
            if (struck.contains(*pair)) continue;
            contact(*pair);
            ++marked;
        }
        const std::size_t unlisted = _contactLines - std::min(_contactLines, kMostContactLines) + pairs.size() - marked;
        if (unlisted > 0) _text << "\n  and " << unlisted << " more";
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
            const ObjectPair pair{event.a.object, event.b.object};
            lightTouching(pair, event.a.part, event.b.part);
            if (!touches(pair)) _cache.markPoint(toCore(event.point), toCore(event.normal), pair, *_marks);
        }
    }

    void structures(const Choices& choices) {
        if (choices.octree) {
            for (const core::Box& cell : sceneOf(_world).cells()) Mark::cell(cell).addTo(*_marks);
        }
        if (choices.treeDepth == 0) return;
        _text << "\n\ntree boxes at depth " << choices.treeDepth;
        for (const ObjectId object : choices.picked ? std::vector{choices.picked->object} : _world.objects()) {
            if (isShown(object)) _marks->addChild(_cache.treeBoxes(object, choices.treeDepth));
        }
    }

    Survey finish() const { return {_marks, _text.str()}; }

private:
    std::string nameOf(ObjectId object, const Part& part) const {
        return labelOf(_world.options(object).name, object, part);
    }

    bool isShown(ObjectId object) const { return _world.has(object) && _world.isPresent(object); }
    bool touches(const ObjectPair& pair) const {
        return std::binary_search(_world.touchingPairs().begin(), _world.touchingPairs().end(), pair);
    }

    /// A part keeps the first ink that it is given.
    void light(ObjectId object, const Part& part, Ink ink) {
        if (isShown(object) && _lit.emplace(object, Access::info(part)).second)
            _marks->addChild(_cache.litPart(object, part, ink));
    }

    void lightTouching(const ObjectPair& pair, const Part& ofA, const Part& ofB) {
        if (!isShown(pair.a) || !isShown(pair.b)) return;
        if (!_cache.isBackdrop(pair.a, ofA, pair.b)) light(pair.a, ofA, Ink::TouchingPart);
        if (!_cache.isBackdrop(pair.b, ofB, pair.a)) light(pair.b, ofB, Ink::TouchingPart);
    }

    void contact(const ObjectPair& pair) {
        if (!isShown(pair.a) || !isShown(pair.b)) return;
        const MarkCache::Contact& known = _cache.contact(pair);
        _marks->addChild(known.marks);
        for (const auto& [ofA, ofB, relation] : known.touches) {
            lightTouching(pair, ofA, ofB);
            if (++_contactLines <= kMostContactLines)
                _text << "\n  " << nameOf(pair.a, ofA) << relation << nameOf(pair.b, ofB);
        }
    }

    const World& _world;
    MarkCache& _cache;
    osg::ref_ptr<osg::Group> _marks = new osg::Group;
    std::set<std::pair<ObjectId, const graph::PartInfo*>> _lit;
    std::ostringstream _text;
    std::size_t _contactLines = 0;
};

} // namespace

Survey Survey::of(const World& world, MarkCache& cache, const Choices& choices, const std::deque<ContactEvent>& impacts,
                  double time) {
    Surveyor surveyor(world, cache);
    if (choices.picked && world.has(choices.picked->object)) surveyor.picked(*choices.picked);
    surveyor.contacts(impacts);
    surveyor.impacts(impacts, time);
    surveyor.structures(choices);
    return surveyor.finish();
}

} // namespace osgcollide::overlay
