#include "osgcollide/ReportKit.h"

#include <csv.h>

#include <algorithm>
#include <charconv>

namespace osgcollide::report {

Csv::Csv(const std::string& header, const std::vector<std::string>& usersColumns)
    : _columns(1 + static_cast<std::size_t>(std::count(header.begin(), header.end(), ',')) + usersColumns.size()) {
    _cells = _columns - usersColumns.size() - 1;
    cell(header);
    for (const std::string& name : usersColumns) *this << name;
}

Csv& Csv::skip(std::size_t cells) {
    while (cells-- > 0) cell("");
    return *this;
}

void Csv::cell(const std::string& encoded) {
    _text += encoded;
    _text += ++_cells % _columns == 0 ? '\n' : ',';
}

Csv& Csv::operator<<(const std::string& text) {
    const std::size_t start = text.find_first_not_of(' ');
    const bool formula = start != std::string::npos && text.find_first_of("=+-@\t\r") == start;
    const std::string safe = formula ? '\'' + text : text;
    std::string quoted(csv_write(nullptr, 0, safe.data(), safe.size()), '\0');
    csv_write(quoted.data(), quoted.size(), safe.data(), safe.size());
    cell(quoted);
    return *this;
}

Csv& Csv::operator<<(double number) {
    std::array<char, 32> digits{};
    cell({digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), number + 0.0, std::chars_format::general, 15)
              .ptr});
    return *this;
}

Csv& Csv::operator<<(const osg::Vec3d& vector) {
    return *this << vector.x() << vector.y() << vector.z();
}

Csv& Csv::operator<<(const EventSide& side) {
    return *this << side.name << side.part.name() << side.part.path();
}

} // namespace osgcollide::report
