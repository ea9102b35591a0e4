#pragma once

#include "core/contact/RestOverlap.h"
#include "osgcollide/Breakdown.h"

#include <deque>

namespace osgcollide {

/// How a product's parts touch as assembled. Each shape and each pair is surveyed once, when it is first asked for, and
/// never changes. Const functions are safe from several threads.
class ContactSurvey {
public:
    /// The body must outlive the survey. `chordError` is that of its facets, or 0 if it is not known.
    void add(ComponentId part, const core::Body& body, const core::Affine& home, double chordError);

    /// Instances of one mesh share theirs.
    const core::ContactShape& shapeOf(ComponentId part) const;
    /// The pose of that shape, as assembled.
    core::Affine shapeHome(ComponentId part) const { return _parts[part].home * shapeOf(part).toBody(); }
    /// How far apart two parts that are meant to touch may be, for the rounding of their vertices and poses.
    double roundingOf(ComponentId a, ComponentId b) const { return _parts[a].rounding + _parts[b].rounding; }

    /// The greatest of any one part.
    double mostRounding() const { return _mostRounding; }

    /// Two parts as assembled. The lower of them is the A of the overlap.
    struct Rest {
        /// They are *seated* if they come this near each other as assembled.
        double seatGap = 0;
        bool seated = false;
        std::optional<core::RestOverlap> overlap;
    };
    const Rest& restOf(ComponentId a, ComponentId b, double tolerance) const;

private:
    struct Shared {
        const core::Body* body;
        core::Mat3 stretch;
        double chordError;
        core::Lazy<std::unique_ptr<core::ContactShape>> shape = {};
    };

    struct SurveyedPart {
        const Shared* shared = nullptr;
        core::Affine home;
        double rounding = 0;
    };

    Rest survey(ComponentId a, ComponentId b, double tolerance) const;

    std::deque<Shared> _shared;
    std::multimap<const core::TriangleMesh*, const Shared*> _byFirstMesh;
    std::vector<SurveyedPart> _parts; ///< By ComponentId.
    double _mostRounding = 0;

    mutable std::mutex _mutex;
    mutable std::map<std::tuple<ComponentId, ComponentId, double>, Rest> _rests;
};

} // namespace osgcollide
