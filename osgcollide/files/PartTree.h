#pragma once

#include "nodevisitors/FlattenVisitor.h"
#include "osgcollide/Breakdown.h"
#include "osgcollide/Units.h"

#include <memory>

namespace osgcollide {

class AttributeFile;

/// A model's named nodes that have triangles in or below them, with the attribute file that describes them.
///
/// One extraction of the model finds the nodes, and all the objects that share the model then share this. Each node is
/// recorded by its index in the order of traversal, which is the same in any copy of the model. So a product can find
/// the nodes again in its own copy without reading a triangle.
class PartTree {
public:
    /// Where a node is in a graph.
    struct Source {
        osg::NodePath path;    ///< From the model's root; empty if the attribute file has made the component.
        ComponentId owner = 0; ///< That of the nearest named node above.
    };

    /// `attributes` may be null. Throws if the model has no triangles, or an <ignore> of the file is faulty.
    PartTree(osg::Node& model, osg::Node::NodeMask mask, std::shared_ptr<const AttributeFile> attributes);
    /// Reads the attribute file, unless its name is empty.
    static PartTree of(osg::Node& model, osg::Node::NodeMask mask, const std::string& attributeFile);

    /// As Breakdown::conversion.
    const osg::Matrixd& conversion() const { return _conversion; }
    /// What the model's file states.
    const ModelUnits& stated() const { return _stated; }
    /// Adds what the attribute file ignores to the excluded names and paths, which are then sorted and there once.
    MeshOptions withIgnored(MeshOptions options) const;
    /// One component for each node, parents first, and then the assemblies that the attribute file makes. `members`
    /// and `attributes` are left empty. Throws if the attribute file does not fit the model.
    std::vector<Component> components(const std::string& objectName, const MeshOptions& options) const;
    /// One for each node, in the model itself or in an unchanged copy of it.
    std::vector<Source> sourcesIn(osg::Node& model) const;

private:
    struct Entry {
        std::string name;
        std::string path;
        std::uint32_t visit; ///< In the flattened nodes.
        ComponentId owner;
        bool hasOwnTriangles;
    };

    std::shared_ptr<const AttributeFile> _attributes;
    ModelUnits _stated;
    osg::Matrixd _conversion;
    MeshOptions _ignored;
    graph::FlattenedNodes _flattened;
    std::vector<Entry> _entries;
};

} // namespace osgcollide
