// Turned and milled parts whose fits are known by construction, and a bench that tilts and scales them.

#pragma once

#include "tests/support/Support.h"

#include <numbers>

namespace test::machined {

/// A profile of (radius, z), turned about z. The vertices lie on the true surface.
inline Soup turned(const std::vector<osg::Vec2d>& profile, std::uint32_t facets, double phase = 0) {
    Soup soup;
    for (std::uint32_t ring = 0; ring < profile.size(); ++ring) {
        for (std::uint32_t facet = 0; facet < facets; ++facet) {
            const double angle = 2 * std::numbers::pi * (facet + phase) / facets;
            soup.vertices.emplace_back(osg::Vec3d(profile[ring].x() * std::cos(angle),
                                                  profile[ring].x() * std::sin(angle), profile[ring].y()));
            if (ring == 0) continue;
            const std::uint32_t from = (ring - 1) * facets + facet;
            const std::uint32_t to = (ring - 1) * facets + (facet + 1) % facets;
            soup.indices.insert(soup.indices.end(), {from, to, to + facets, from, to + facets, from + facets});
        }
    }
    return soup;
}

inline Soup rod(double radius, double bottom, double top, std::uint32_t facets, double phase = 0) {
    return turned({{0, bottom}, {radius, bottom}, {radius, top}, {0, top}}, facets, phase);
}

/// Leaves out the faces that lie in the plane at that height.
inline Soup openAt(Soup soup, float z) {
    std::vector<std::uint32_t> kept;
    for (auto corner = soup.indices.begin(); corner != soup.indices.end(); corner += 3) {
        if (!std::all_of(corner, corner + 3, [&](std::uint32_t index) { return soup.vertices[index].z() == z; }))
            kept.insert(kept.end(), corner, corner + 3);
    }
    soup.indices = kept;
    return soup;
}

/// The parts "mover" and "other", designed in metres. They are tilted, put into other units, rounded to floats again
/// and wound at random. Arguments and results are in the design's own axes and metres.
class Rig {
public:
    Rig(Random& random, const Soup& moving, const Soup& still)
        : _scale(std::array{1.0, 1000.0, 1 / 0.0254}[random.below(3)]),
          _turn(random.chance(0.2) ? osg::Quat() : random.rotation()) {
        const auto recast = [&](const Soup& design) {
            Soup soup =
                Soup().append(design, osg::Matrixd::rotate(_turn) * osg::Matrixd::scale(_scale, _scale, _scale));
            for (std::size_t first = 0; first < soup.indices.size(); first += 3) {
                if (random.chance(0.5)) std::swap(soup.indices[first], soup.indices[first + 1]);
            }
            return soup;
        };
        const osg::ref_ptr<osg::Node> mover = recast(moving).geometry("mover");
        const osg::ref_ptr<osg::Node> other = recast(still).geometry("other");
        _product = Product::create(*(random.chance(0.5) ? group({mover, other}) : group({other, mover})));
    }

    /// The share of the move at which it is obstructed, or -1 if it is free.
    double obstruction(Move move) const {
        move = {_turn * move.by * _scale, move.turn, _turn * move.axis,
                _turn * move.about.value_or(osg::Vec3d()) * _scale};
        const std::optional<Obstruction> found = check().firstObstruction({}, move);
        return found ? found->fraction : -1;
    }

    /// How far a straight pull goes before its first strike, or -1 if it is clear. The motion check must agree.
    double strike(const osg::Vec3d& by) const {
        const std::vector<RemovalEvent> events =
            pull(*_product, mover(), {osg::Matrixd::translate(_turn * by * _scale)}, {.tolerance = tolerance()});
        const auto isStrike = [](const RemovalEvent& event) { return event.type == RemovalEvent::Type::Strike; };
        const auto first = std::find_if(events.begin(), events.end(), isStrike);
        CHECK((first == events.end()) == (obstruction({by}) < 0));
        return first == events.end() ? -1 : first->travel / _scale;
    }

    /// In metres; 0 for none.
    double overlap() const {
        const std::vector<RestInterference> found = check().interferences();
        return found.empty() ? 0 : found.front().depth / _scale;
    }

    /// With its lengths in metres.
    ClashAssessment assessment() const {
        const std::vector<Clash> clashes = _product->clashes();
        REQUIRE(clashes.size() == 1);
        ClashAssessment found = _product->assess(clashes.front(), tolerance());
        found.depth /= _scale;
        found.allowance /= _scale;
        return found;
    }

private:
    ComponentId mover() const { return _product->breakdown().find("mover"); }
    double tolerance() const { return 0.001 * _scale; }
    MotionCheck check() const { return {*_product, {mover()}, {.tolerance = tolerance()}}; }

    double _scale;
    osg::Quat _turn;
    osg::ref_ptr<Product> _product;
};

} // namespace test::machined
