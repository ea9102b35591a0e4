#include "osgcollide/tool/Format.h"

#include <iostream>

namespace osgcollide::tool {

Json toJson(const osg::Vec3d& vector) {
    return {vector.x() + 0.0, vector.y() + 0.0, vector.z() + 0.0}; // adding zero turns -0 into 0
}

Json partJson(const std::string& object, const std::string& part, const std::string& path) {
    return {{"object", object}, {"part", part.empty() ? object : part}, {"path", path.empty() ? object : path}};
}

std::string document(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void warnOfSkipped(const std::string& owner, const std::vector<Skipped>& skipped) {
    constexpr std::size_t kMostListed = 10;
    for (std::size_t index = 0; index < std::min(skipped.size(), kMostListed); ++index) {
        const Skipped& skip = skipped[index];
        std::cerr << "osgcollide: warning: " << owner << (skip.path.empty() ? "" : ", in '" + skip.path + "'")
                  << ": left out " << skip.count << " x " << skip.reason << '\n';
    }
    if (skipped.size() > kMostListed)
        std::cerr << "osgcollide: warning: " << owner << ": " << skipped.size() - kMostListed
                  << " more; `osgcollide info` lists all\n";
}

} // namespace osgcollide::tool
