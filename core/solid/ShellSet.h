#pragma once

#include "core/solid/Shells.h"
#include "core/support/FunctionRef.h"

#include <optional>

namespace osgcollide::core {

/// In rising order, so that a union takes the greatest.
enum class Enclosure : std::uint8_t { Outside, Unknown, Inside };

/// The shells of a mesh, each on its own, under one BVH. Points are in the mesh's vertex coordinates.
class ShellSet {
public:
    /// What one shell makes of a point.
    struct Verdict {
        std::uint32_t shell;
        Enclosure enclosure;
        bool onSurface;
    };

    /// The mesh must outlive this, unchanged.
    ShellSet(const TriangleMesh& mesh, const Skin& skin, const Shells& shells);

    /// Replaces `verdicts` by those of the shells that the point is not outside, in their order. Exact.
    void judge(const Vec3& point, std::vector<Verdict>& verdicts) const;

    /// Visits the shells, other than `own`, that have a triangle within `gap` of this one, once for each triangle.
    void visitNear(const Triangle& triangle, double gap, std::uint32_t own,
                   FunctionRef<void(std::uint32_t shell)> visit) const;

private:
    const TriangleMesh& surface() const { return _mended ? *_mended : *_source; }
    const ShellLabel& labelAt(LeafOrderIndex index) const { return _labels[raw(surface().idAt(index))]; }

    const TriangleMesh* _source;
    std::optional<TriangleMesh> _mended; ///< The shells with their seams closed, if any had seams.
    std::vector<ShellLabel> _labels;     ///< By the surface's ids.
    std::vector<bool> _wound;            ///< By shell.
};

} // namespace osgcollide::core
