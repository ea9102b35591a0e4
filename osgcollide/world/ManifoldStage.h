#pragma once

#include "core/manifold/Manifolds.h"
#include "osgcollide/Response.h"
#include "osgcollide/world/ObjectTable.h"

#include <map>

namespace osgcollide {

/// The manifolds of two objects, in the public types.
class PairManifolds {
public:
    const std::vector<Manifold>& update(const ObjectTable& objects, const Object& a, const Object& b,
                                        const core::BodyPair& bodies, double margin);
    const std::vector<Manifold>& clear();
    const std::vector<Manifold>& manifolds() const { return _manifolds; }

private:
    ObjectPair _objects;
    std::array<std::uint32_t, 2> _rulesRevisions{};
    core::PersistentManifolds _found;
    std::vector<Manifold> _manifolds;
};

/// The stage of a step that keeps the manifolds of the objects that have a margin. Each of them asks the broad phase
/// for its neighbours, and a pair has an entry while its bounds stay within the margin.
class ManifoldStage {
public:
    void find(const ObjectTable& objects);
    const std::vector<Manifold>& manifolds() const { return _manifolds; }

private:
    struct Entry {
        PairManifolds pair;
        double margin = 0;
        bool isNear = false;
    };
    using Entries = std::map<ObjectPair, Entry>;

    Entries _entries;
    std::vector<Entries::value_type*> _listed;
    std::vector<Manifold> _manifolds;
};

} // namespace osgcollide
