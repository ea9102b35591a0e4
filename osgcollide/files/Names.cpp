#include "osgcollide/files/Names.h"

#include "osgcollide/Error.h"

#include <osgDB/FileNameUtils>
#include <osgDB/XmlParser>

#include <algorithm>
#include <fnmatch.h>
#include <functional>
#include <numeric>
#include <set>
#include <utility>

namespace osgcollide {
namespace {

/// Levenshtein's distance, by dynamic programming. After each letter of `a`, `row[n]` is the distance from the letters
/// so far to the first n of `b`.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t replaced = diagonal + (letter == b[column - 1] ? 0 : 1);
            diagonal = std::exchange(row[column], std::min({replaced, row[column] + 1, row[column - 1] + 1}));
        }
    }
    return row.back();
}

std::string qualifiedPath(const Component& component) {
    return component.path.empty() ? component.object : component.object + '/' + component.path;
}

std::string folded(const std::string& name) {
    return osgDB::convertToLowerCase(osgDB::trimEnclosingSpaces(name));
}

std::string lastWordOf(const std::string& path) {
    return folded(path.substr(path.rfind('/') + 1));
}

bool isWholeObject(std::span<const Component> components, const Component& one) {
    return &one == components.data() || components[one.assembly].object != one.object;
}

} // namespace

void NameIndex::add(const std::string& name) {
    if (!name.empty()) _byFolded[folded(name)].push_back(static_cast<std::uint32_t>(_names.size()));
    _names.push_back(name);
}

std::vector<std::uint32_t> NameIndex::matching(const std::string& name) const {
    std::string pattern;
    for (const char character : name)
        pattern += character == '[' || character == '\\' ? std::string{'\\', character} : std::string{character};

    const std::string start = osgDB::convertToLowerCase(name.substr(0, name.find_first_of("*?")));
    const auto mayMatch = [&](const std::string& key) {
        return start.size() == name.size() ? key == start : key.starts_with(start);
    };
    std::vector<std::uint32_t> found;
    for (const int flags : {0, FNM_CASEFOLD}) {
        for (auto entry = _byFolded.lower_bound(start); entry != _byFolded.end() && mayMatch(entry->first); ++entry) {
            for (const std::uint32_t index : entry->second) {
                if (fnmatch(pattern.c_str(), osgDB::trimEnclosingSpaces(_names[index]).c_str(), flags) == 0)
                    found.push_back(index);
            }
        }
        if (!found.empty()) break;
    }
    std::sort(found.begin(), found.end());
    return found;
}

std::string closestTo(std::span<const std::string> names, const std::string& name) {
    constexpr std::size_t kLongestCompared = 80;
    const std::string wanted = osgDB::convertToLowerCase(name.substr(0, kLongestCompared));
    std::set<std::tuple<bool, std::size_t, std::string>> ranked;
    for (const std::string& candidate : names) {
        const std::string lower = osgDB::convertToLowerCase(candidate.substr(0, kLongestCompared));
        const std::size_t distance = editDistance(wanted, lower);
        if (!candidate.empty())
            ranked.emplace(distance > 2 && lower.find(wanted) == std::string::npos, distance, candidate);
        if (ranked.size() > 3) ranked.erase(std::prev(ranked.end()));
    }

    std::string list;
    for (const auto& entry : ranked) list += (list.empty() ? "; the closest are '" : ", '") + std::get<2>(entry) + "'";
    return list;
}

ComponentIndex::ComponentIndex(std::span<const Component> components) {
    for (ComponentId index = 0; index < components.size(); ++index) {
        const Component& one = components[index];
        const auto list = [&](const std::string& spelling) {
            std::vector<ComponentId>& listed = _byLastWord[lastWordOf(spelling)];
            if (listed.empty() || listed.back() != index) listed.push_back(index);
        };
        list(one.name);
        list(qualifiedPath(one));
        if (isWholeObject(components, one)) list(one.object);
    }
}

ComponentId ComponentIndex::find(std::span<const Component> components, const std::string& name) const {
    constexpr std::size_t kMostListed = 30;
    const std::string lower = folded(name);
    const std::array<std::function<bool(const Component&)>, 4> tests{
        [&](const Component& one) { return one.path == name; },
        [&](const Component& one) {
            return qualifiedPath(one) == name || (isWholeObject(components, one) && one.object == name);
        },
        [&](const Component& one) { return one.name == name || one.path.ends_with('/' + name); },
        [&](const Component& one) {
            return osgDB::convertToLowerCase('/' + qualifiedPath(one)).ends_with('/' + lower);
        }};

    std::vector<ComponentId> found;
    if (const auto listed = _byLastWord.find(lastWordOf(name)); listed != _byLastWord.end() && !lower.empty()) {
        for (const auto* test = tests.begin(); test != tests.end() && found.empty(); ++test) {
            for (const ComponentId index : listed->second) {
                if ((*test)(components[index])) found.push_back(index);
            }
        }
    }
    if (found.size() == 1) return found.front();

    if (found.empty()) {
        std::vector<std::string> names;
        for (const Component& component : components) names.push_back(component.name);
        throw Error("no part or assembly is called '" + name + "'" +
                    closestTo(names, name.substr(name.rfind('/') + 1)));
    }
    const bool oneObject = components.front().object == components.back().object;
    std::string message = "'" + name + "' is ambiguous; choose one of these paths:";
    for (const ComponentId index : std::span(found).first(std::min(found.size(), kMostListed)))
        message += "\n  " + (oneObject ? components[index].path : qualifiedPath(components[index]));
    throw Error(message +
                (found.size() > kMostListed ? "\n  and " + std::to_string(found.size() - kMostListed) + " more" : ""));
}

} // namespace osgcollide
