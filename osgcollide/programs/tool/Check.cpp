#include "osgcollide/programs/tool/Commands.h"
#include "osgcollide/programs/tool/Format.h"
#include "osgcollide/programs/tool/Input.h"

namespace osgcollide::tool {
namespace {

struct Findings {
    std::size_t trianglePairs = 0;
    ClosestPoints closest;
    std::optional<Contact> contact;
    bool inside = false;
    bool insideUnknown = false; ///< Then `inside` is false only for want of an answer.
    bool swept = false;
    std::optional<Impact> impact;
    std::array<Part, 2> parts; ///< At the contact's point, or else at the closest points.
};

Findings examine(const CheckRequest& request, const Context& context) {
    osg::Matrixd poseA = poseOf(request.poseA, "--pose-a");
    osg::Matrixd poseB = poseOf(request.poseB, "--pose-b");
    osg::Matrixd toB = request.toB ? poseOf(*request.toB, "--to-b") : poseB;
    const auto [inputA, inputB] = loadMeshes(request.modelA, request.modelB, request.tree, context);
    const Mesh& a = inputA.mesh;
    const Mesh& b = inputB.mesh;
    poseA.preMult(inputA.placement);
    poseB.preMult(inputB.placement);
    toB.preMult(inputB.placement);

    Findings found;
    found.trianglePairs = intersectingTriangles(a, poseA, b, poseB).size();
    found.closest = closestPoints(a, poseA, b, poseB);
    found.contact = contact(a, poseA, b, poseB);
    const Containment ofB = containment(a, poseA, b, poseB);
    const Containment ofA = containment(b, poseB, a, poseA);
    found.inside = ofA == Containment::Inside || ofB == Containment::Inside;
    found.insideUnknown = !found.inside && (ofA == Containment::Unknown || ofB == Containment::Unknown);
    found.swept = request.toB.has_value();
    if (found.swept) found.impact = firstImpact(a, {poseA, poseA}, b, {poseB, toB});
    if (found.contact) found.closest = {0, found.contact->point, found.contact->point, found.contact->triangles};
    found.parts = {a.source(found.closest.triangles.a).part, b.source(found.closest.triangles.b).part};
    return found;
}

std::string asJson(const Findings& found) {
    const auto side = [](const Part& part, const osg::Vec3d& point) {
        return Json{{"part", part.name()}, {"path", part.path()}, {"point", jsonOf(point)}};
    };
    Json json{{"intersects", found.contact.has_value()},
              {"trianglePairs", found.trianglePairs},
              {"distance", found.closest.distance},
              {"inside", found.inside},
              {"insideUnknown", found.insideUnknown},
              {"normal", found.contact ? jsonOf(found.contact->normal) : Json()},
              {"depth", found.contact ? Json(found.contact->depth) : Json()},
              {"a", side(found.parts[0], found.closest.pointA)},
              {"b", side(found.parts[1], found.closest.pointB)}};
    if (found.swept) json["firstContact"] = found.impact ? Json(found.impact->time) : Json();
    return document(json);
}

std::string asText(const Findings& found) {
    const auto side = [](const Part& part, const osg::Vec3d& point) {
        return fixed(point, 4) + (part.path().empty() ? "" : "  on " + part.path());
    };
    const std::string unknown = "cannot say: one surrounds the other, but has a hole or a doubtful cavity";
    std::vector<Row> rows{{"intersects", yesOrNo(found.contact.has_value())},
                          {"triangle pairs", std::to_string(found.trianglePairs)},
                          {"distance", brief(found.closest.distance)},
                          {"inside", found.insideUnknown ? unknown : yesOrNo(found.inside)},
                          {"point of A", side(found.parts[0], found.closest.pointA)},
                          {"point of B", side(found.parts[1], found.closest.pointB)}};
    if (found.contact)
        rows.insert(rows.end(), {{"normal", fixed(found.contact->normal, 4)}, {"depth", brief(found.contact->depth)}});
    if (found.swept)
        rows.push_back(
            {"first contact",
             found.impact ? brief(found.impact->time) + " of the way, at " + fixed(found.impact->point, 4) : "none"});
    return table(rows);
}

} // namespace

Outcome check(const CheckRequest& request, const Context& context) {
    const Findings found = examine(request, context);
    return {request.json ? asJson(found) : asText(found), found.contact || found.inside || found.impact};
}

} // namespace osgcollide::tool
