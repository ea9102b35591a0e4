#pragma once

#include "osgcollide/Units.h"

#include <array>
#include <cmath>

namespace osgcollide::report {

/// Puts a scene's unit of length into a report's words, if the scene states one.
class Units {
public:
    Units() = default;
    explicit Units(const ModelUnits& units) {
        constexpr std::array<std::pair<double, const char*>, 5> kNamed{
            {{1, "m"}, {0.01, "cm"}, {0.001, "mm"}, {0.0254, "in"}, {0.3048, "ft"}}};
        for (const auto& [metres, name] : kNamed) {
            if (std::abs(units.metresPerUnit.value_or(0) / metres - 1) < 1e-6) _length = name;
        }
    }

    /// Empty if it is not known.
    const std::string& length() const { return _length; }
    /// Such as "clearance (m)".
    std::string ofLength(const std::string& title) const {
        return _length.empty() ? title : title + " (" + _length + ')';
    }
    std::string ofSpeed(const std::string& title) const {
        return _length.empty() ? title : title + " (" + _length + "/s)";
    }
    /// Such as "1.5 m".
    std::string afterLength(const std::string& number) const {
        return _length.empty() ? number : number + ' ' + _length;
    }

private:
    std::string _length;
};

} // namespace osgcollide::report
