#include "osgcollide/analysis/Roster.h"

#include "osgcollide/analysis/SceneUpdater.h"

#include <algorithm>

namespace osgcollide::analysis {

std::optional<ObjectId> Roster::add(World& world, const SceneObject& object, const Mesh*& newMesh) {
    const std::span<const osg::ref_ptr<TrackFollower>> followers = _timetable->followers();
    const TrackFollower& follower = *followerOf(object);
    if (isAnimated(follower) || follower.index() >= followers.size() || followers[follower.index()] != &follower)
        return std::nullopt;
    const MeshOptions& options = object.options.mesh;
    const auto [known, isNew] = _meshes.try_emplace({object.path.back(), options.excludedNames, options.excludedPaths});
    if (isNew) newMesh = &(known->second = Mesh::fromNode(*object.path.back(), options));
    const ObjectId id =
        world.add(object.options.parts.empty() ? Mesh() : known->second, follower.getMatrix(), object.options);
    world.setMesh(id, Mesh());
    _members.resize(followers.size());
    _members[follower.index()] = {id, &known->second};
    return id;
}

void Roster::update(World& world) {
    if (_members.empty()) return;
    const std::vector<std::uint32_t>& shown = _timetable->present();
    if (shown != _shown) {
        const auto setMeshes = [&](const std::vector<std::uint32_t>& among, const std::vector<std::uint32_t>& except,
                                   bool isShown) {
            for (const std::uint32_t index : among) {
                const Member& member = _members[index];
                if (member.object && !std::ranges::binary_search(except, index))
                    world.setMesh(member.object, isShown ? *member.mesh : Mesh());
            }
        };
        setMeshes(_shown, shown, false);
        setMeshes(shown, _shown, true);
        _shown = shown;
    }
    _present.clear();
    _poses.clear();
    for (const std::uint32_t index : shown) {
        if (!_members[index].object) continue;
        _present.push_back(_members[index].object);
        _poses.push_back(_timetable->followers()[index]->getMatrix());
    }
    world.setPoses(_present, _poses);
}

} // namespace osgcollide::analysis
