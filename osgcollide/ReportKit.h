// Pieces for a program that reports on a simulation of its own, in the manner of Report.h. Numbers are written the same
// in every locale. <osgcollide/osgcollide.h> does not include this header.

#pragma once

#include <osgcollide/Removal.h>
#include <osgcollide/Units.h>

namespace osgcollide::report {

/// With so many decimals, and no minus sign before a zero.
OSGCOLLIDE_API std::string fixed(double value, int decimals);
OSGCOLLIDE_API std::string fixed(const osg::Vec3d& vector, int decimals);
/// To six significant digits.
OSGCOLLIDE_API std::string brief(double value);
/// Such as "1 impact" or "2 impacts".
OSGCOLLIDE_API std::string counted(std::size_t count, const std::string& noun);
/// The object's name, followed by the part's path if it has one.
OSGCOLLIDE_API std::string labelOf(const EventSide& side);
/// The word that the JSON has for it.
OSGCOLLIDE_API const char* nameOf(RemovalEvent::Type type);
OSGCOLLIDE_API const char* nameOf(Severity severity);

using Row = std::vector<std::string>;

/// Lines of text with the columns aligned.
OSGCOLLIDE_API std::string table(const std::vector<Row>& rows);

/// Rows for a spreadsheet, in UTF-8. A row ends when all its cells have been given.
class OSGCOLLIDE_API Csv {
public:
    /// The header is the columns' names with commas between them. `usersColumns` follow those, and are quoted as text.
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

private:
    OSGCOLLIDE_HIDDEN void cell(const std::string& encoded);

    std::size_t _columns;
    std::size_t _cells = 0;
    std::string _text;
};

class RunPage;

/// Records a world while the program steps it, for a page like the one that toHtml makes of a run.
class OSGCOLLIDE_API RunRecorder {
public:
    /// The page names the unit of length if that is given.
    explicit RunRecorder(const ModelUnits& units = {});
    ~RunRecorder();
    RunRecorder(const RunRecorder&) = delete;
    RunRecorder& operator=(const RunRecorder&) = delete;

    /// Notes how far each moving object is from its nearest other. Ground that has a group of its own does not count.
    void addClearances(const World& world, double time);
    /// Adds a row, and pictures the world as it is posed now. `pointNow` is where the event's point has got to.
    void addImpact(const World& world, const ContactEvent& event, const osg::Vec3d& pointNow);

    /// The title and the summary are plain text.
    std::string html(const std::string& title, const std::string& summary) const;

private:
    std::unique_ptr<RunPage> _page;
};

} // namespace osgcollide::report
