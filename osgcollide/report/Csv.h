#pragma once

#include <osgcollide/WorldTypes.h>

namespace osgcollide::report {

/// Rows for a spreadsheet, in UTF-8.
class Csv {
public:
    /// The columns' names, parted by commas. A row ends when all its cells have been given.
    /// `usersColumns` follow them, and are written as text.
    explicit Csv(const std::string& header, const std::vector<std::string>& usersColumns = {});

    /// Leaves so many cells empty.
    Csv& skip(std::size_t cells);

    /// Text that a spreadsheet would run as a formula gets an apostrophe before it.
    Csv& operator<<(const std::string& text);
    Csv& operator<<(double number);
    /// Three cells.
    Csv& operator<<(const osg::Vec3d& vector);
    /// Three cells: the object, the part and its path.
    Csv& operator<<(const EventSide& side);

    const std::string& text() const { return _text; }
    /// With a byte-order mark if it needs one, without which spreadsheets misread names that are not ASCII.
    std::string fileBytes() const;

private:
    void cell(const std::string& encoded);

    std::size_t _columns;
    std::size_t _cells = 0;
    std::string _text;
};

} // namespace osgcollide::report
