#pragma once

#include <osg/AnimationPath>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace osgcollide {

/// Which cell of a path's rows holds what. Its faults are thrown as Error, with the cause alone.
class PathColumns {
public:
    using Cells = std::vector<std::string>;

    /// OSG's: time x y z qx qy qz qw.
    PathColumns();
    explicit PathColumns(const Cells& header);

    /// How many of the cells name a column.
    static std::size_t namesAmong(const Cells& cells);
    static bool namesTimeAndPlace(const Cells& cells);

    std::size_t width() const { return _width; }
    /// Whether the row holds only units, as loggers write below the header. Throws if they are not the right ones.
    bool isRowOfUnits(const Cells& row) const;
    /// Appends the row, in which a comma is a decimal one.
    void read(const Cells& row, osg::AnimationPath& path);

private:
    enum Quantity : std::size_t { Time, X, Y, Z, Qx, Qy, Qz, Qw, Heading, Pitch, Roll, QuantityCount };

    static void checkUnit(std::size_t quantity, const std::string& unit);
    void require(Quantity first, Quantity last) const;
    bool hasAny(Quantity first, Quantity last) const;
    double numberIn(const Cells& row, Quantity quantity);

    std::array<std::optional<std::size_t>, QuantityCount> _cells;
    std::size_t _width = 0;
    char _decimalMark = 0;
};

} // namespace osgcollide
