// The parts of an OBJ file as polygons, which can be cut into other facets without changing the design.

#pragma once

#include "tests/support/Support.h"

#include <iomanip>
#include <iterator>
#include <numbers>
#include <sstream>

namespace test::faceting {

using Polygon = std::vector<osg::Vec3d>;

struct NamedPolygons {
    std::string name;
    std::vector<Polygon> polygons;
};

/// OBJ has y up. The result has z up, as a loaded model does.
inline std::vector<NamedPolygons> parseObj(const std::string& text) {
    std::vector<NamedPolygons> parts;
    std::vector<osg::Vec3d> points;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream stream(line);
        const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
        if (line.starts_with("o ")) parts.push_back({words[1], {}});
        if (line.starts_with("v ")) points.emplace_back(std::stod(words[1]), -std::stod(words[3]), std::stod(words[2]));
        if (!line.starts_with("f ")) continue;
        Polygon& polygon = parts.back().polygons.emplace_back();
        for (std::size_t word = 1; word < words.size(); ++word) polygon.push_back(points[std::stoul(words[word]) - 1]);
    }
    return parts;
}

inline std::string objText(const std::vector<NamedPolygons>& parts) {
    std::ostringstream out;
    out << std::setprecision(9);
    std::size_t written = 0;
    for (const NamedPolygons& part : parts) {
        out << "o " << part.name << '\n';
        for (const Polygon& polygon : part.polygons) {
            for (const osg::Vec3d& point : polygon)
                out << "v " << point.x() << ' ' << point.z() << ' ' << -point.y() << '\n';
            out << 'f';
            for (std::size_t corner = 0; corner < polygon.size(); ++corner) out << ' ' << ++written;
            out << '\n';
        }
    }
    return out.str();
}

/// Cuts each polygon into one quadrilateral for each corner, in its own plane.
inline std::vector<Polygon> subdivided(const std::vector<Polygon>& polygons) {
    std::vector<Polygon> cut;
    for (const Polygon& polygon : polygons) {
        const std::size_t count = polygon.size();
        osg::Vec3d middle;
        for (const osg::Vec3d& corner : polygon) middle += corner / static_cast<double>(count);
        for (std::size_t at = 0; at < count; ++at) {
            cut.push_back({polygon[at], (polygon[at] + polygon[(at + 1) % count]) / 2, middle,
                           (polygon[at] + polygon[(at + count - 1) % count]) / 2});
        }
    }
    return cut;
}

/// If the polygons were turned about z with 12 facets or more, turns their profile again with that many.
inline std::optional<std::vector<Polygon>> turnedAgain(const std::vector<Polygon>& polygons, unsigned facets,
                                                       double phase) {
    const auto radius = [](const osg::Vec3d& point) { return std::hypot(point.x(), point.y()); };
    const osg::Vec3d meridian = *std::max_element(polygons[0].begin(), polygons[0].end(),
                                                  [&](const auto& a, const auto& b) { return radius(a) < radius(b); });
    const auto turnOf = [&](const osg::Vec3d& point) {
        return std::atan2((meridian ^ point).z(), meridian.x() * point.x() + meridian.y() * point.y());
    };
    const auto isOnMeridian = [&](const osg::Vec3d& point) {
        return radius(point) == 0 || std::abs(turnOf(point)) < 1e-6;
    };
    const auto isAhead = [&](const osg::Vec3d& point) { return isOnMeridian(point) || turnOf(point) > 0; };

    std::vector<std::array<osg::Vec3d, 2>> profile;
    for (const Polygon& polygon : polygons) {
        Polygon edge;
        std::copy_if(polygon.begin(), polygon.end(), std::back_inserter(edge), isOnMeridian);
        if (edge.size() == 2 && std::all_of(polygon.begin(), polygon.end(), isAhead))
            profile.push_back({edge[0], edge[1]});
    }
    const double pitch =
        2 * std::numbers::pi * static_cast<double>(profile.size()) / static_cast<double>(polygons.size());
    const auto isPitchAway = [&](const osg::Vec3d& point) { return near(std::abs(turnOf(point)), pitch, 1e-6); };
    if (profile.empty() || pitch > 0.53 || std::none_of(polygons[0].begin(), polygons[0].end(), isPitchAway))
        return std::nullopt;

    std::vector<Polygon> turned;
    const auto at = [&](const osg::Vec3d& point, unsigned facet) {
        return osg::Quat(2 * std::numbers::pi * (facet % facets + phase) / facets, osg::Z_AXIS) * point;
    };
    for (const auto& [from, to] : profile) {
        for (unsigned facet = 0; facet < facets; ++facet) {
            Polygon& polygon = turned.emplace_back(Polygon{at(from, facet), at(to, facet)});
            if (radius(to) > 0) polygon.push_back(at(to, facet + 1));
            if (radius(from) > 0) polygon.push_back(at(from, facet + 1));
        }
    }
    return turned;
}

} // namespace test::faceting
