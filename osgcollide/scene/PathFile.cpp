#include "osgcollide/Error.h"
#include "osgcollide/Scene.h"
#include "osgcollide/scene/TextFile.h"

#include <algorithm>
#include <iterator>
#include <sstream>

namespace osgcollide {
namespace {

/// A title or a row of column names. A row with a slip in it is still mostly numbers, and must not pass for one.
bool isHeading(std::string row) {
    std::replace_if(
        row.begin(), row.end(), [](char character) { return character == ',' || character == ';'; }, ' ');
    std::istringstream stream(row);
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    const auto numbers = std::count_if(words.begin(), words.end(),
                                       [](const std::string& word) { return parseNumber(word).has_value(); });
    return numbers < std::min<std::ptrdiff_t>(5, std::ssize(words));
}

void addRow(osg::AnimationPath& path, const std::vector<double>& row) {
    if (row.size() != 8)
        throw Error("a row needs 8 numbers, time x y z qx qy qz qw, but this one has " + std::to_string(row.size()));
    const osg::Quat rotation(row[4], row[5], row[6], row[7]);
    if (!std::isnormal(rotation.length()))
        throw Error("the quaternion is zero or out of range; no rotation is 0 0 0 1");
    const osg::AnimationPath::ControlPoint point({row[1], row[2], row[3]}, rotation / rotation.length());
    if (!path.empty() && row[0] <= path.getLastTime()) {
        const osg::AnimationPath::ControlPoint& last = path.getTimeControlPointMap().rbegin()->second;
        if (row[0] < path.getLastTime()) throw Error("time runs backwards: this row is earlier than the one before");
        if (last.getPosition() != point.getPosition() || last.getRotation() != point.getRotation())
            throw Error("this row has the time of the one before, but another pose");
    }
    path.insert(row[0], point);
}

} // namespace

osg::ref_ptr<osg::AnimationPath> loadPath(const std::string& file) {
    std::string text = readBytes(file);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (text.find('\0') != std::string::npos) throw Error(file + ": is not UTF-8 text; save it as that");
    if (text.find('\n') == std::string::npos) std::replace(text.begin(), text.end(), '\r', '\n');

    osg::ref_ptr<osg::AnimationPath> path = new osg::AnimationPath;
    path->setLoopMode(osg::AnimationPath::NO_LOOPING);
    std::istringstream rows(text);
    std::size_t line = 0;
    for (std::string row; std::getline(rows, row);) {
        ++line;
        row.resize(std::min(row.find('#'), row.size()));
        if (row.find_first_not_of(" \t\r,;") == std::string::npos || (path->empty() && isHeading(row))) continue;
        try {
            addRow(*path, parseNumbers(row));
        } catch (const Error& error) {
            failAt(file, line, error.what());
        }
    }
    if (path->empty()) throw Error(file + ": the path has no rows of time x y z qx qy qz qw");
    return path;
}

} // namespace osgcollide
