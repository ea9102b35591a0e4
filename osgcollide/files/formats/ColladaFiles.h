#pragma once

#include "osgcollide/files/formats/GeometryMaker.h"
#include "osgcollide/files/formats/XmlText.h"

#include <map>

namespace osgcollide {

/// A COLLADA document and those that it refers to, with the meshes and materials in them.
class ColladaFiles {
public:
    explicit ColladaFiles(const ReadRequest& request);

    pugi::xml_node root() const { return _root; }

    /// The element of this name that the URL leads to from the document of `user`. It may be null.
    pugi::xml_node find(const pugi::xml_node& user, const std::string& url, std::string_view name);
    /// The same for the URL in an attribute of `user`. Throws if there is none.
    pugi::xml_node follow(const pugi::xml_node& user, const char* attribute, std::string_view name);

    /// For a <triangles>, <polylist> or the like.
    PolygonMesh meshOf(const pugi::xml_node& primitives);
    Look lookOf(const pugi::xml_node& material);

private:
    struct Input {
        pugi::xml_node source;
        std::uint32_t offset = 0;
    };
    using Inputs = std::array<Input, 4>; ///< By CornerTable::Attribute.

    pugi::xml_node add(const std::string& name, std::string&& bytes);
    std::vector<osg::Vec3d> vectorsOf(const pugi::xml_node& source);
    const PolygonMesh& attributesOf(const Inputs& inputs);
    /// Returns how many indices a corner has.
    std::size_t readInputs(const pugi::xml_node& primitives, Inputs& inputs);

    const ReadRequest& _request;
    std::map<std::string, XmlText> _documents;
    /// By the root of the document and the id, which some programs give to elements of several kinds.
    std::multimap<std::pair<pugi::xml_node, std::string>, pugi::xml_node> _byId;
    std::array<pugi::xml_node, 4> _lastSources; ///< The groups of a mesh mostly share theirs.
    PolygonMesh _lastAttributes;
    pugi::xml_node _root;
};

} // namespace osgcollide
