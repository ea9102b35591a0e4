// Poses and ranges as users type them.

#include "osgcollide/analysis/Parsing.h"

#include "osgcollide/detail/ForPrograms.h"
#include "osgcollide/files/TextFile.h"

#include <osgDB/FileNameUtils>

#include <sstream>

namespace osgcollide {
namespace {

const std::string kEach = "each:";

double typedNumber(const std::string& text) {
    const std::vector<std::string> words = split(text, " \t\r\n");
    const std::optional<double> number = words.size() == 1 ? parseNumber(words.front()) : std::nullopt;
    if (!number) throw Error("'" + text + "' is not a finite number");
    return *number;
}

void readNormal(const std::string& text, VariedRange& range) {
    constexpr double kDeviationsToEnd = 6;
    std::vector<double> numbers;
    std::istringstream words(text);
    for (std::string word; std::getline(words, word, ':');) numbers.push_back(typedNumber(word));
    if (numbers.size() != 2 && numbers.size() != 4)
        throw Error("a normal distribution is normal:MEAN:DEVIATION, which may be followed by :LOW:HIGH");
    range.normal = {numbers[0], numbers[1]};
    range.low = numbers.size() == 4 ? numbers[2] : numbers[0] - kDeviationsToEnd * numbers[1];
    range.high = numbers.size() == 4 ? numbers[3] : numbers[0] + kDeviationsToEnd * numbers[1];
    if (numbers.size() == 2 && range.quantity == VariedRange::Quantity::Speed)
        range.low = std::max(range.low, numbers[0] / 10);
}

} // namespace

std::string analysis::wordFor(VariedRange::Quantity quantity) {
    const auto index = static_cast<std::size_t>(quantity);
    if (index >= kQuantityNames.size()) throw Error("a range has an unknown quantity");
    return std::string(kQuantityNames[index]);
}

std::string VariedRange::name() const {
    return (each ? kEach : "") + object + '.' + analysis::wordFor(quantity);
}

VariedRange VariedRange::parse(const std::string& text) {
    using analysis::kQuantityNames;
    const std::size_t equals = text.rfind('=');
    const std::size_t dot = text.rfind('.', equals);
    const std::size_t colon = text.find(':', equals);
    if (dot == std::string::npos || colon == std::string::npos)
        throw Error(
            "a range is OBJECT.QUANTITY=LOW:HIGH, such as car.x=-1:1, or OBJECT.QUANTITY=normal:MEAN:DEVIATION");
    const std::string word = osgDB::convertToLowerCase(text.substr(dot + 1, equals - dot - 1));
    const auto* const named = std::find(kQuantityNames.begin(), kQuantityNames.end(), word);
    if (named == kQuantityNames.end()) throw Error("'" + word + "' is not one of x, y, z, heading, speed, start");
    VariedRange range{text.substr(0, dot), static_cast<Quantity>(named - kQuantityNames.begin())};
    range.each = range.object.starts_with(kEach);
    if (range.each) range.object.erase(0, kEach.size());
    const std::string first = text.substr(equals + 1, colon - equals - 1);
    if (osgDB::convertToLowerCase(first) == "normal") {
        readNormal(text.substr(colon + 1), range);
    } else {
        std::tie(range.low, range.high) = std::pair(typedNumber(first), typedNumber(text.substr(colon + 1)));
    }
    return range;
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
