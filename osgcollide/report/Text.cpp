#include "osgcollide/ReportKit.h"

#include <cmath>
#include <iomanip>
#include <sstream>

namespace osgcollide::report {
namespace {

/// Counts UTF-8 characters, and takes those of three bytes from U+3000 on, the East Asian ones, as two columns.
std::size_t widthOf(const std::string& text) {
    std::size_t width = 0;
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        width += (byte & 0xC0U) == 0x80 ? 0 : (byte >= 0xE3 ? 2 : 1);
    }
    return width;
}

} // namespace

std::string fixed(double value, int decimals) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << std::fixed << std::setprecision(decimals)
         << (std::abs(value) < 0.5 * std::pow(10, -decimals) ? 0.0 : value);
    return text.str();
}

std::string fixed(const osg::Vec3d& vector, int decimals) {
    return fixed(vector.x(), decimals) + ' ' + fixed(vector.y(), decimals) + ' ' + fixed(vector.z(), decimals);
}

std::string brief(double value) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << value;
    return text.str();
}

std::string counted(std::size_t count, const std::string& noun) {
    return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::string table(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], widthOf(row[column]));
    }
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            text += row[column];
            if (column + 1 < row.size()) text.append(widths[column] - widthOf(row[column]) + 2, ' ');
        }
        text += '\n';
    }
    return text;
}

const char* nameOf(Severity severity) {
    return std::array{"clearance", "contact", "interference", "duplicate"}[static_cast<std::size_t>(severity)];
}

const char* nameOf(RemovalEvent::Type type) {
    return std::array{"near", "strike", "clear", "unseat", "reseat"}[static_cast<std::size_t>(type)];
}

std::string labelOf(const EventSide& side) {
    return side.part.path().empty() ? side.name : side.name + ": " + side.part.path();
}

} // namespace osgcollide::report
