#include "ImpactLog.h"

namespace vehicles {

using namespace osgcollide::report;

ImpactLog::ImpactLog()
    : _rows{{"time s", "a", "b", "point m", "closing m/s", "dv of a m/s", "dv of b m/s", "energy kJ"}},
      _csv("scenario,time,a_object,a_part,a_path,b_object,b_part,b_path,point_x,point_y,point_z,normal_x,normal_y,"
           "normal_z,"
           "closing_speed,a_dv_x,a_dv_y,a_dv_z,b_dv_x,b_dv_y,b_dv_z,impulse,energy") {}

void ImpactLog::add(const std::string& scenario, const Impact& impact) {
    const osgcollide::BulletImpact& event = impact.event;
    _rows.push_back({fixed(event.time, 4), labelOf(event.a), labelOf(event.b), fixed(event.point, 2),
                     fixed(event.closingSpeed, 2), fixed(impact.changeA.length(), 2), fixed(impact.changeB.length(), 2),
                     fixed(event.energy / 1000, 1)});
    _csv << scenario << event.time << event.a << event.b << event.point << event.normal << event.closingSpeed
         << impact.changeA << impact.changeB << event.impulse.length() << event.energy;
}

} // namespace vehicles
