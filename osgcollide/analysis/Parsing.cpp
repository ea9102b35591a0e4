// Poses and ranges as users type them.

#include "osgcollide/analysis/Parsing.h"

#include "osgcollide/files/TextFile.h"

#include <osgDB/FileNameUtils>

#include <sstream>

namespace osgcollide {
namespace {

double typedNumber(const std::string& text) {
    const std::vector<std::string> words = split(text, " \t\r\n");
    const std::optional<double> number = words.size() == 1 ? parseNumber(words.front()) : std::nullopt;
    if (!number) throw Error("'" + text + "' is not a finite number");
    return *number;
}

} // namespace

std::string analysis::wordFor(VariedRange::Quantity quantity) {
    const auto index = static_cast<std::size_t>(quantity);
    if (index >= kQuantityNames.size()) throw Error("a range has an unknown quantity");
    return std::string(kQuantityNames[index]);
}

std::string VariedRange::name() const {
    return object + '.' + analysis::wordFor(quantity);
}

VariedRange VariedRange::parse(const std::string& text) {
    using analysis::kQuantityNames;
    const std::size_t equals = text.rfind('=');
    const std::size_t dot = text.rfind('.', equals);
    const std::size_t colon = text.find(':', equals);
    if (dot == std::string::npos || colon == std::string::npos)
        throw Error("a range is OBJECT.QUANTITY=LOW:HIGH, such as car.x=-1:1");
    const std::string word = osgDB::convertToLowerCase(text.substr(dot + 1, equals - dot - 1));
    const auto* const named = std::find(kQuantityNames.begin(), kQuantityNames.end(), word);
    if (named == kQuantityNames.end()) throw Error("'" + word + "' is not one of x, y, z, heading, speed, start");
    return {text.substr(0, dot), static_cast<Quantity>(named - kQuantityNames.begin()),
            typedNumber(text.substr(equals + 1, colon - equals - 1)), typedNumber(text.substr(colon + 1))};
}

osg::Matrixd parsePose(const std::string& text) {
    std::vector<double> values;
    std::istringstream words(text);
    for (std::string word; std::getline(words, word, ',');) values.push_back(typedNumber(word));
    if (values.size() == 3) values.insert(values.end(), {0, 0, 0, 1});
    if (values.size() != 7) throw Error("a pose is x,y,z or x,y,z,qx,qy,qz,qw, not '" + text + "'");
    const osg::Quat rotation(values[3], values[4], values[5], values[6]);
    if (!std::isnormal(rotation.length()))
        throw Error("the quaternion is zero or out of range; no rotation is 0,0,0,1");
    return osg::Matrixd::rotate(rotation / rotation.length()) *
           osg::Matrixd::translate(values[0], values[1], values[2]);
}

} // namespace osgcollide
