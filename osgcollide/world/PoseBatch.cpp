#include "osgcollide/world/PoseBatch.h"

#include "core/support/Workers.h"
#include "nodevisitors/Convert.h"
#include "osgcollide/Error.h"
#include "osgcollide/internal/Checks.h"

#include <atomic>

namespace osgcollide {

void PoseBatch::checkIds(ObjectTable& objects, std::span<const ObjectId> ids) {
    ++_calls;
    _lastListed.resize(objects.all().size());
    _bodies.resize(ids.size());
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const ObjectId id = ids[index];
        if (!objects.isPlacedByHand(id)) objects.placedByHand(id); // which says what is wrong
        if (std::exchange(_lastListed[id.index], _calls) == _calls)
            throw Error(objects[id.index].label() + " is given two poses at once");
        _bodies[index] = id.index;
    }
}

void PoseBatch::apply(ObjectTable& objects, std::span<const ObjectId> ids, std::span<const osg::Matrixd> poses) {
    if (ids.size() != poses.size())
        throw Error("there are " + std::to_string(poses.size()) + " poses for " + std::to_string(ids.size()) +
                    " objects");
    checkIds(objects, ids);

    constexpr std::size_t kPosesInRange = 1024;
    std::atomic<bool> anyBad = false;
    core::Workers::current().forRanges(poses.size(), kPosesInRange, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            if (!graph::isUsablePose(poses[index])) anyBad = true;
        }
    });
    for (std::size_t index = 0; anyBad && index < poses.size(); ++index)
        checkedPose(poses[index], "the pose of " + objects[ids[index].index].label());

    objects.scene().moveAll(_bodies, [&](std::size_t index) { return poses[index].ptr(); });
}

} // namespace osgcollide
