#include "osgcollide/files/VehicleSizes.h"

#include "osgcollide/files/TextFile.h"

#include <osgDB/FileNameUtils>

#include <algorithm>

namespace osgcollide {

/// Those on the road are SUMO's defaults for its classes, since its output leaves sizes out.
std::optional<VehicleSize> usualSizeOf(const std::string& type) {
    static const std::vector<std::pair<std::vector<std::string>, VehicleSize>> sizes{
        {{"pedtype"}, {0.215, 0.478, 1.719}},
        {{"pedestrian", "ped", "person", "walker"}, {0.5, 0.5, 1.7}},
        {{"motorcycle", "motorbike"}, {2.2, 0.9, 1.5}},
        {{"moped", "scooter"}, {2.1, 0.78, 1.7}},
        {{"bicycle", "bike", "biketype", "cyclist"}, {1.6, 0.65, 1.7}},
        {{"trailer"}, {16.5, 2.55, 4}},
        {{"truck", "lorry"}, {7.1, 2.4, 2.4}},
        {{"coach"}, {14, 2.6, 4}},
        {{"bus"}, {12, 2.5, 3.4}},
        {{"delivery", "van", "emergency"}, {6.5, 2.16, 2.86}},
        {{"tram"}, {22, 2.4, 3.2}},
        {{"aircraft", "airliner"}, {38, 36, 12}},
        {{"car", "passenger", "taxi", "taxitype", "veh", "vehicle", "vehtype"}, kCarSize}};
    const std::vector<std::string> words = split(osgDB::convertToLowerCase(type), " _-./0123456789");
    for (const auto& [names, size] : sizes) {
        if (std::ranges::find_first_of(words, names) != words.end()) return size;
    }
    return std::nullopt;
}

} // namespace osgcollide
