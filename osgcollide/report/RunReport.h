#pragma once

#include "osgcollide/report/Gallery.h"
#include "osgcollide/report/Plot.h"

#include <map>

namespace osgcollide::report {

/// Gathers a run into one page: its impacts, its clearances over time, and a picture of each impact.
class RunReport {
public:
    bool wantsPictures() const { return !_gallery.isFull(); }

    /// Notes how far each moving object is from its nearest other.
    void sampleClearances(const World& world, double time);

    /// With the world posed as at the impact or just after, when its point is at `pointNow`.
    void addImpact(const World& world, const ContactEvent& impact, const osg::Vec3d& pointNow);

    std::string page(const std::string& title, const std::string& summary) const;

private:
    std::vector<Series> plotted() const;

    std::map<ObjectId, Series> _clearances;
    std::vector<ContactEvent> _impacts;
    Gallery _gallery;
};

} // namespace osgcollide::report
