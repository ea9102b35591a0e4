#pragma once

#include "Simulation.h"

#include <osgcollide/ReportKit.h>

namespace vehicles {

class ImpactLog {
public:
    ImpactLog();

    void add(const std::string& scenario, const Impact& impact);

    std::size_t size() const { return _rows.size() - 1; }
    std::string table() const { return osgcollide::report::table(_rows); }
    std::string csv() const { return _csv.text(); }

private:
    std::vector<osgcollide::report::Row> _rows;
    osgcollide::report::Csv _csv;
};

} // namespace vehicles
