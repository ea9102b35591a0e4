#pragma once

#include "osgcollide/world/ObjectTable.h"

namespace osgcollide {

/// World::setPoses: it checks all ids and poses, and only then moves anything. Its lists are kept between calls.
class PoseBatch {
public:
    void apply(ObjectTable& objects, std::span<const ObjectId> ids, std::span<const osg::Matrixd> poses);

private:
    void checkIds(ObjectTable& objects, std::span<const ObjectId> ids);

    std::vector<core::BodyId> _bodies;
    std::vector<std::uint64_t> _lastListed; ///< For each object, the number of a call.
    std::uint64_t _calls = 0;
};

} // namespace osgcollide
