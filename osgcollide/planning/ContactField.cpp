#include "osgcollide/planning/ContactField.h"

#include "core/kernels/DistanceWalk.h"
#include "core/queries/BodyQueries.h"

namespace osgcollide::planning {

struct ContactField::Meeting {
    MovingPair parts;
    core::PiecePair pieces;
    core::MeshPair meshes;
    Vec3 origin; ///< Of the coordinates that the meshes' poses lead to.
    double gap;
    const Seat* seat;

    bool isExcused(const core::TriangleIdPair& faces) const {
        if (!seat || !seat->patches) return false;
        return parts.by < parts.other ? seat->patches->excuses({pieces.a, pieces.b}, faces)
                                      : seat->patches->excuses({pieces.b, pieces.a}, {faces.b, faces.a});
    }

    core::Triangle triangle(core::Role role, const core::LeafOrderPair& indices) const {
        return meshes.hostToWorld()(meshes.triangle(role, indices));
    }

    /// By their ids.
    std::vector<core::LeafOrderPair> crossings() const {
        std::vector<core::LeafOrderPair> found = core::meetingTriangles(meshes);
        std::erase_if(found, [&](const core::LeafOrderPair& indices) { return isExcused(meshes.ids(indices)); });
        if (gap == 0 || !found.empty()) return found;
        core::wide::walkNearPairs(meshes, gap, [&](const core::LeafOrderPair& indices) {
            const core::PointPair points =
                core::closestPointsApart(triangle(core::Host, indices), triangle(core::Guest, indices));
            if (points.squaredDistance() <= gap * gap) found.push_back(indices);
            return core::Walk::Continue;
        });
        std::ranges::sort(found, {}, [&](const core::LeafOrderPair& indices) { return meshes.ids(indices); });
        return found;
    }
};

ContactField::ContactField(const Task& task) : _problem(task.judge.problem()), _validator(task.judge.validator()) {
    for (const Placed& other : task.stage) {
        if (task.judge.moves(other.id)) continue;
        for (const ComponentId part : _problem[other.id].parts) {
            const Affine offset = other.opened.value_or(Affine());
            const Box bounds = core::grown(offset(_problem.product().bodyOf(part).bounds),
                                           _problem.options().clearance + task.judge.allowance());
            _obstacles.push_back({part, offset, bounds});
            for (const ComponentId by : _validator.parts()) addSeat(by, _obstacles.back());
        }
    }
}

core::ForBoth<Affine> ContactField::shapePoses(ComponentId by, const Affine& offset, const Obstacle& obstacle) const {
    const Access::ProductState& product = _problem.product();
    return {offset * product.survey().shapeHome(by),
            obstacle.offset * product[obstacle.part].offset * product.survey().shapeHome(obstacle.part)};
}

void ContactField::addSeat(ComponentId by, const Obstacle& obstacle) {
    const MovingPair pair{obstacle.part, by};
    std::vector<Affine> rests = _problem.restsOf(by);
    std::erase_if(rests,
                  [&](const Affine& rest) { return !core::overlap(rest(_validator.boundsOf(by)), obstacle.bounds); });
    if (rests.empty() || _problem.gapOf(pair)) return;

    const ContactSurvey& survey = _problem.product().survey();
    const std::optional<core::RestOverlap>& overlap = _validator.restOf(pair).overlap;
    Seat seat{{survey.shapeOf(by), survey.shapeOf(obstacle.part), _validator.tolerance()},
              {},
              overlap ? &overlap->patches() : nullptr};
    const double allowance = seat.shapes.allowance();
    bool isNear = false;
    for (const Affine& rest : rests) {
        const core::ForBoth<Affine> poses = shapePoses(by, rest, obstacle);
        const core::BodyPair surfaces(seat.shapes.shape(0).surface(), poses[0], seat.shapes.shape(1).surface(),
                                      poses[1]);
        surfaces.walkPieces(core::kMostCornerOffset * allowance, [&](const core::PiecePair& pieces) {
            const core::SheetPair sheets{pieces.a, pieces.b};
            core::Witness unused = core::kNoWitness;
            if (!core::meshesWithin(surfaces.meshes(pieces), core::kMostCornerOffset * allowance, unused))
                return core::Walk::Continue;
            isNear = isNear || core::meshesWithin(surfaces.meshes(pieces), allowance, unused);
            seat.sides.emplace(sheets, seat.shapes.partingSides(poses, sheets).value_or(core::kSidePairs[0]));
            return core::Walk::Continue;
        });
    }
    if (isNear) _seats.emplace(pair, std::move(seat));
}

core::Walk ContactField::walkMeetings(const Affine& offset, core::FunctionRef<core::Walk(const Meeting&)> visit) const {
    for (const ComponentId by : _validator.parts()) {
        const Box box = offset(_validator.boundsOf(by));
        for (const Obstacle& obstacle : _obstacles) {
            if (core::overlap(box, obstacle.bounds) && walkMeetings(by, offset, obstacle, visit) == core::Walk::Stop)
                return core::Walk::Stop;
        }
    }
    return core::Walk::Continue;
}

core::Walk ContactField::walkMeetings(ComponentId by, const Affine& offset, const Obstacle& obstacle,
                                      core::FunctionRef<core::Walk(const Meeting&)> visit) const {
    const MovingPair parts{obstacle.part, by};
    const auto known = _seats.find(parts);
    if (known == _seats.end()) {
        const Access::ProductState& product = _problem.product();
        const core::PlacedBody& other = product.bodyOf(obstacle.part);
        const core::BodyPair bodies(*product.bodyOf(by).body, offset * product[by].home, *other.body,
                                    obstacle.offset * other.pose);
        const double gap = _problem.options().clearance > 0 ? _problem.gapOf(parts).value_or(0) : 0;
        return bodies.walkPieces(gap, [&](const core::PiecePair& pieces) {
            return visit({parts, pieces, bodies.meshes(pieces), bodies.origin(), gap, nullptr});
        });
    }

    const Seat& seat = known->second;
    const core::ForBoth<Affine> poses = shapePoses(by, offset, obstacle);
    const core::BodyPair surfaces(seat.shapes.shape(0).surface(), poses[0], seat.shapes.shape(1).surface(), poses[1]);
    return surfaces.walkPieces(0.0, [&](const core::PiecePair& pieces) {
        const core::SheetPair sheets{pieces.a, pieces.b};
        const auto sides = seat.sides.find(sheets);
        const core::MeshPair meshes = sides == seat.sides.end()
                                          ? seat.shapes.offsetSurfacesAt(poses, sheets, core::kSidePairs[0])
                                          : seat.shapes.offsetSurfacesAt(poses, sheets, sides->second);
        return visit({parts, pieces, meshes, Vec3::Zero(), 0, &seat});
    });
}

bool ContactField::isFree(const Affine& offset) const {
    return walkMeetings(offset, [](const Meeting& meeting) {
               core::Witness unused = core::kNoWitness;
               const bool crosses = meeting.seat && meeting.seat->patches
                                        ? !meeting.crossings().empty()
                                        : core::meshesWithin(meeting.meshes, meeting.gap, unused);
               return crosses ? core::Walk::Stop : core::Walk::Continue;
           }) == core::Walk::Continue;
}

void ContactField::findCrossings(const Affine& offset, std::vector<FacePair>& found) const {
    constexpr std::size_t kPairsOfMeeting = 6;
    walkMeetings(offset, [&](const Meeting& meeting) {
        const std::vector<core::LeafOrderPair> crossings = meeting.crossings();
        const Affine back{offset.linear.transpose(), offset.linear.transpose() * (meeting.origin - offset.translation)};
        for (std::size_t index = 0; index < crossings.size(); index += 1 + crossings.size() / kPairsOfMeeting) {
            const core::TriangleIdPair faces = meeting.meshes.ids(crossings[index]);
            found.push_back(
                {{meeting.parts.by, meeting.parts.other, meeting.pieces.a, meeting.pieces.b, core::raw(faces.a),
                  core::raw(faces.b)},
                 back(meeting.triangle(meeting.meshes.roleOfA(), crossings[index])),
                 core::shifted(meeting.triangle(meeting.meshes.roleOfB(), crossings[index]), meeting.origin),
                 meeting.gap,
                 meeting.seat ? meeting.seat->shapes.allowance() / 2 : core::kInfinity});
        }
        return core::Walk::Continue;
    });
}

} // namespace osgcollide::planning
