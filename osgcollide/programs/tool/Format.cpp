#include "osgcollide/programs/tool/Format.h"

#include <iostream>
#include <set>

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

std::vector<std::string> warningsOf(const std::string& owner, const std::vector<Skipped>& skipped) {
    constexpr std::size_t kMostListed = 10;
    std::vector<std::string> warnings;
    for (std::size_t index = 0; index < std::min(skipped.size(), kMostListed); ++index) {
        const Skipped& skip = skipped[index];
        warnings.push_back(owner + (skip.path.empty() ? "" : ", in '" + skip.path + "'") + ": left out " +
                           std::to_string(skip.count) + " x " + skip.reason);
    }
    if (skipped.size() > kMostListed)
        warnings.push_back(owner + ": " + std::to_string(skipped.size() - kMostListed) +
                           " more; `osgcollide info` lists all");
    return warnings;
}

void warnOnce(const std::vector<std::string>& warnings) {
    static std::set<std::string> given;
    for (const std::string& warning : warnings) {
        if (given.insert(warning).second) std::cerr << "osgcollide: warning: " << warning << '\n';
    }
}

} // namespace osgcollide::tool
