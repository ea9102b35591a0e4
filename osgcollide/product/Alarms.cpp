#include "osgcollide/product/Alarms.h"

#include <algorithm>

namespace osgcollide {

Alarms::Alarms(Breakdown breakdown, const RemovalOptions& options)
    : _breakdown(std::move(breakdown)), _byParts(options.partEvents), _wholes(options.wholes) {
    for (const ComponentId whole : _wholes) static_cast<void>(_breakdown[whole]);
}

Alarms::Group& Alarms::groupOf(ComponentId by, ComponentId other) {
    const auto whole =
        std::find_if(_wholes.begin(), _wholes.end(), [&](ComponentId one) { return _breakdown.isIn(other, one); });
    return _groups[{whole == _wholes.end() ? other : *whole, _byParts ? by : 0}];
}

void Alarms::change(const PairState& before, const PairState& after, RemovalEvent event) {
    using Type = RemovalEvent::Type;
    const auto tell = [&](Type type) {
        event.type = type;
        return _events.emplace_back(event);
    };

    Group& group = groupOf(event.by, event.other);
    const Group was = group;
    group.seated += int{after.seated} - int{before.seated};
    group.struck += int{after.struck} - int{before.struck};
    group.near += int{after.near} - int{before.near};
    group.leaving = group.seated > 0 || (was.leaving && group.near > 0 && group.struck == 0);

    if ((was.seated > 0) != (group.seated > 0)) tell(group.seated > 0 ? Type::Reseat : Type::Unseat);
    if (group.struck > 0) {
        if (was.struck == 0) group.raised = tell(Type::Strike);
    } else if (group.near > 0 && !group.leaving) {
        if (!group.raised) group.raised = tell(Type::Near);
        group.raised->type = Type::Near;
    } else if (group.raised) {
        tell(Type::Clear);
        group.raised.reset();
    }
}

std::vector<RemovalEvent> Alarms::raised() const {
    std::vector<RemovalEvent> all;
    for (const auto& [parts, group] : _groups) {
        if (group.raised) all.push_back(*group.raised);
    }
    return all;
}

} // namespace osgcollide
