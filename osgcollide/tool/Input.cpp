#include "osgcollide/tool/Input.h"

#include <sstream>

namespace osgcollide::tool {

osg::Matrixd parsePose(const std::string& text, const std::string& flag) {
    std::vector<double> values;
    std::istringstream words(text);
    for (std::string word; std::getline(words, word, ',');) {
        std::istringstream number(word);
        if (char rest = 0; !(number >> values.emplace_back()) || number >> rest)
            throw Error(flag + ": '" + word + "' is not a finite number");
    }
    if (values.size() == 3) values.insert(values.end(), {0, 0, 0, 1});
    if (values.size() != 7) throw Error(flag + ": a pose is x,y,z or x,y,z,qx,qy,qz,qw, not '" + text + "'");
    const osg::Quat rotation(values[3], values[4], values[5], values[6]);
    if (!std::isnormal(rotation.length()))
        throw Error(flag + ": the quaternion is zero or out of range; no rotation is 0,0,0,1");
    return osg::Matrixd::rotate(rotation / rotation.length()) *
           osg::Matrixd::translate(values[0], values[1], values[2]);
}

} // namespace osgcollide::tool
