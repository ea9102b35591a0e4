#pragma once

// A reference tree is one of the published binary BVHs, kept as an attachment of a mesh beside its wide BVH. Its leaves
// hold the mesh's own leaf-order indices, so both kinds of walk report triangles alike. It is refitted when vertices
// move, and rebuilt when that has spoiled it or when the leaf order changes.

#include "core/mesh/TriangleMesh.h"
#include "core/reference/Layout.h"
#include "core/reference/LayoutKind.h"

namespace osgcollide::core::reference {

class ReferenceTree final : public MeshAttachment {
public:
    /// For a mesh that is not empty, and a kind other than Wide.
    static std::shared_ptr<const ReferenceTree> build(const TriangleMesh& mesh, LayoutKind kind);
    /// Null if the mesh has none. Meshes have no other kind of attachment.
    static const ReferenceTree* of(const TriangleMesh& mesh) {
        return static_cast<const ReferenceTree*>(mesh.attachment().get());
    }

    ReferenceTree(LayoutKind kind, std::unique_ptr<const Layout> layout, double builtCost)
        : _kind(kind), _layout(std::move(layout)), _builtCost(builtCost) {}

    LayoutKind kind() const { return _kind; }
    const Layout& layout() const { return *_layout; }

    std::shared_ptr<const MeshAttachment> afterEdit(const TriangleMesh& mesh, bool onlyMoved) const override;
    std::size_t bytes() const override { return _layout->bytes(); }

private:
    LayoutKind _kind;
    std::unique_ptr<const Layout> _layout;
    double _builtCost;
};

} // namespace osgcollide::core::reference
