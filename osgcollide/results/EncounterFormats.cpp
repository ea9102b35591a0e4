#include "osgcollide/results/EncounterFormats.h"

#include <algorithm>

namespace osgcollide::results {

Json encounterJson(std::span<const PlayedEncounter> encounters) {
    const auto orNull = [](const std::optional<double>& value) { return value ? Json(*value) : Json(); };
    const auto sideOf = [](const PlayedPart& part, const std::string& type) {
        Json side = jsonOf(part);
        if (!type.empty()) side["type"] = type;
        return side;
    };
    Json list = Json::array();
    for (const PlayedEncounter& encounter : encounters) {
        list.push_back({{"a", sideOf(encounter.a, encounter.typeA)},
                        {"b", sideOf(encounter.b, encounter.typeB)},
                        {"clearance", encounter.clearance},
                        {"time", encounter.time},
                        {"frame", encounter.frame},
                        {"recordedTime", encounter.recordedTime},
                        {"pointA", jsonOf(encounter.pointA)},
                        {"pointB", jsonOf(encounter.pointB)},
                        {"timeToCollision", orNull(encounter.timeToCollision)},
                        {"postEncroachmentTime", orNull(encounter.postEncroachmentTime)}});
    }
    return list;
}

std::string encounterCsv(std::span<const PlayedEncounter> encounters) {
    report::Csv csv(
        "clearance,time,frame,recorded_time,time_to_collision,post_encroachment_time,a_object,a_part,a_path,"
        "a_type,b_object,b_part,b_path,b_type,a_x,a_y,a_z,b_x,b_y,b_z");
    for (const PlayedEncounter& encounter : encounters) {
        csv << encounter.clearance << encounter.time << encounter.frame << encounter.recordedTime;
        for (const std::optional<double>& time : {encounter.timeToCollision, encounter.postEncroachmentTime})
            time ? csv << *time : csv.skip(1);
        csv << encounter.a << encounter.typeA << encounter.b << encounter.typeB << encounter.pointA << encounter.pointB;
    }
    return csv.text();
}

std::vector<report::Row> encounterRows(std::span<const PlayedEncounter> encounters, const report::Units& units,
                                       std::size_t most) {
    using report::fixed;
    const auto orDash = [](const std::optional<double>& time) { return time ? fixed(*time, 2) : "-"; };
    const auto sideOf = [](const PlayedPart& part, const std::string& type) {
        return labelOf(part) + (type.empty() ? "" : " (" + type + ')');
    };
    const bool hasOwnClock = std::ranges::any_of(
        encounters, [](const PlayedEncounter& one) { return std::abs(one.recordedTime - one.time) > 1e-3; });
    std::vector<report::Row> rows{
        {"", units.ofLength("clearance"), "time (s)", "a", "b", "TTC (s)", "PET (s)", units.ofLength("point")}};
    if (hasOwnClock) rows[0].emplace_back("recorded time (s)");
    for (const PlayedEncounter& encounter : encounters.first(std::min(most, encounters.size()))) {
        rows.push_back({std::to_string(rows.size()), fixed(encounter.clearance, 3), fixed(encounter.time, 2),
                        sideOf(encounter.a, encounter.typeA), sideOf(encounter.b, encounter.typeB),
                        orDash(encounter.timeToCollision), orDash(encounter.postEncroachmentTime),
                        fixed((encounter.pointA + encounter.pointB) / 2, 2)});
        if (hasOwnClock) rows.back().push_back(fixed(encounter.recordedTime, 2));
    }
    return rows;
}

std::string encounterSummary(std::span<const PlayedEncounter> encounters, double distance, const report::Units& units) {
    const auto firstMiss =
        std::ranges::find_if(encounters, [](const PlayedEncounter& one) { return one.clearance > 0; });
    std::string text =
        report::counted(encounters.size(), "encounter") + " within " + units.afterLength(report::brief(distance));
    if (firstMiss != encounters.begin())
        text += ", of which " + std::to_string(firstMiss - encounters.begin()) + " met";
    if (firstMiss != encounters.end())
        text += "; the closest miss is by " + units.afterLength(report::fixed(firstMiss->clearance, 3));
    return text;
}

} // namespace osgcollide::results
