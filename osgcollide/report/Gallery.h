#pragma once

#include "osgcollide/report/Picture.h"

namespace osgcollide::report {

/// An SVG element, in whole pixels.
std::string curvePath(const PixelSegments& segments, const std::string& colour, int width);

/// Opens a figure, and in it an SVG element that shows the picture and can be drawn on.
std::string figureStart(std::size_t number, const std::string& png, const std::string& idStart = "picture");

/// The pictures of a report: one for each of the first rows of its table.
class Gallery {
public:
    bool isFull() const { return _count >= kMostPictures; }
    /// With the world posed as it is to be shown. It does nothing once the gallery is full.
    void add(const World& world, const Subject& subject, std::size_t row, const std::string& caption);
    /// A section with its heading, or nothing if it has no pictures.
    std::string html(std::size_t rows) const;

private:
    static constexpr std::size_t kMostPictures = 60;

    std::size_t _count = 0;
    std::string _figures;
};

} // namespace osgcollide::report
