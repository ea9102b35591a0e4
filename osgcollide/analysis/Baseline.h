#pragma once

#include "osgcollide/Inspection.h"

namespace osgcollide::analysis {

/// An earlier result of a clash check, as its JSON has it.
///
/// A clash is known by the paths of its two parts, without the numbers that tell namesakes apart, since those change
/// when parts are reordered. Among namesakes, it is known by where its parts are.
class Baseline {
public:
    /// Throws for a file that is no such result, or is one of another model.
    Baseline(const std::string& file, const Product& product);

    /// Fills in the result's reviews, which must be there, and lists what is resolved.
    void compare(ClashResult& result, const AnalysisMonitor& monitor) const;

    struct Entry {
        ResolvedClash clash;
        double distance = 0;
        osg::Vec3d point;
        std::optional<std::array<osg::Vec3d, 2>> centres;
    };

private:
    std::string _file;
    std::vector<Entry> _entries;
    std::optional<double> _tolerance;
    std::optional<double> _clearance;
};

} // namespace osgcollide::analysis
