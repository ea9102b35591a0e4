#pragma once

#include "core/body/Body.h"

#include <unordered_map>

namespace osgcollide::graph {

/// A body that instances of one model have in common for as long as none of them changes it. Their pairs then find it
/// in the processor's cache, and its tree is built once.
class SharedBody {
    struct Shared {
        core::Body body;
        std::uint64_t meshRevisions = 0;
        bool isEdited = false;
    };

public:
    class Pool {
    public:
        /// A body of these pieces. `meshRevisions` is a number that rises with every change of one of their meshes.
        SharedBody get(std::vector<core::Piece> pieces, std::uint64_t meshRevisions);

    private:
        std::unordered_map<std::size_t, std::weak_ptr<Shared>> _byHash;
        std::size_t _sizeAfterTidying = 0;
    };

    const core::Body& get() const;
    /// Makes the body this holder's own, which may move it.
    core::Body& edit();

private:
    std::shared_ptr<Shared> _shared;
};

} // namespace osgcollide::graph
