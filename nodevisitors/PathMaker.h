#pragma once

#include <string>
#include <unordered_map>

namespace osgcollide::graph {

/// Gives named nodes their unique paths, in the order in which they are met.
class PathMaker {
public:
    std::string below(const std::string& parentPath, const std::string& name) {
        const std::string plain = parentPath.empty() ? name : parentPath + '/' + name;
        std::string path = plain;
        // A node may itself be called "flap[2]" or "wing/flap", so a numbered path can be taken too.
        for (unsigned& uses = _uses[plain]; ++uses > 1;) {
            path = plain + '[' + std::to_string(uses) + ']';
            if (_uses.try_emplace(path, 1).second) break;
        }
        return path;
    }

private:
    std::unordered_map<std::string, unsigned> _uses;
};

} // namespace osgcollide::graph
