#pragma once

#include "osgcollide/report/Gallery.h"
#include "osgcollide/report/Plot.h"
#include "osgcollide/report/Units.h"

#include <map>

namespace osgcollide::report {

/// Gathers a run into one page: its impacts, its clearances over time, and a picture of each impact.
class RunPage {
public:
    /// Without clearances, the page has no section on them.
    explicit RunPage(bool withClearances, Units units = {})
        : _withClearances(withClearances), _units(std::move(units)) {}

    bool wantsPictures() const { return !_gallery.isFull(); }

    /// How far a moving object is from its nearest other.
    struct Clearance {
        ObjectId object;
        double time;
        double distance;
    };
    static std::vector<Clearance> clearancesIn(const World& world, double time);
    void addClearance(const std::string& name, const Clearance& clearance);

    struct Impact {
        Subject subject; ///< With no normal if one is inside the other.
        double time;
        osg::Vec3d point; ///< At that time. The subject's is where the world has it now.
        double closingSpeed;
        std::array<ObjectId, 2> objects; ///< As the clearances name them, which may be by the ids of another world.
    };
    /// With the world posed as at the impact, or just after.
    void addImpact(const World& world, const Impact& impact);

    /// `sections` are HTML, and come first.
    std::string page(const std::string& title, const std::string& summary, const std::string& sections = "") const;

private:
    std::vector<Series> plotted() const;

    bool _withClearances;
    Units _units;
    std::map<ObjectId, Series> _clearances;
    std::vector<Impact> _impacts;
    Gallery _gallery;
};

} // namespace osgcollide::report
