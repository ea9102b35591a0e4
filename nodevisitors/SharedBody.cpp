#include "nodevisitors/SharedBody.h"

#include <algorithm>
#include <bit>

namespace osgcollide::graph {
namespace {

std::size_t hashOf(std::span<const core::Piece> pieces) {
    std::uint64_t hash = 0;
    const auto mix = [&](std::uint64_t word) { hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15U, 29); };
    for (const core::Piece& piece : pieces) {
        mix(std::hash<const void*>()(piece.mesh.get()) + piece.part);
        mix(std::bit_cast<std::uint64_t>(piece.local.direction({1, 0.37, 0.11}).dot(core::Vec3(1, 0.71, 0.23))));
        for (int axis = 0; axis < 3; ++axis) mix(std::bit_cast<std::uint64_t>(piece.local.translation[axis]));
    }
    return hash;
}

bool isSamePiece(const core::Piece& a, const core::Piece& b) {
    return a.mesh == b.mesh && a.part == b.part && a.local == b.local;
}

} // namespace

SharedBody SharedBody::Pool::get(std::vector<core::Piece> pieces, std::uint64_t meshRevisions) {
    if (_byHash.size() > 2 * _sizeAfterTidying + 64) {
        std::erase_if(_byHash, [](const auto& entry) { return entry.second.expired(); });
        _sizeAfterTidying = _byHash.size();
    }
    std::weak_ptr<Shared>& entry = _byHash[hashOf(pieces)];
    SharedBody found;
    found._shared = entry.lock();
    const Shared* known = found._shared.get();
    if (!known || known->isEdited || known->meshRevisions != meshRevisions ||
        !std::ranges::equal(known->body.pieces(), pieces, isSamePiece))
        entry = found._shared = std::make_shared<Shared>(Shared{core::Body(std::move(pieces)), meshRevisions});
    return found;
}

const core::Body& SharedBody::get() const {
    static const core::Body kEmpty;
    return _shared ? _shared->body : kEmpty;
}

core::Body& SharedBody::edit() {
    if (_shared.use_count() != 1) {
        _shared = std::make_shared<Shared>(Shared{get()});
        if (get().pieces().size() > 1) get().rayTree(); // a copy has none, and a scan must not allocate it
    }
    _shared->isEdited = true;
    return _shared->body;
}

} // namespace osgcollide::graph
