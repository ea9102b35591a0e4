#pragma once

#include <osg/Vec2d>

#include <string>
#include <vector>

namespace osgcollide::report {

struct Series {
    std::string name;
    std::vector<osg::Vec2d> points; ///< By rising x. There is at least one, and no y is negative.
};

struct PlotLook {
    int width = 1140;
    int height = 330;
    std::vector<std::string> colours = {}; ///< If given, the reader knows what they stand for, and there is no key.
};

/// A line chart with its key, as HTML. `marks` are values of x, which are numbered from 1.
std::string htmlPlot(const std::vector<Series>& series, const std::vector<double>& marks, const std::string& xLabel,
                     const std::string& yLabel, const PlotLook& look = {});

} // namespace osgcollide::report
