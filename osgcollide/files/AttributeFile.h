#pragma once

#include "osgcollide/Breakdown.h"
#include "osgcollide/files/ModelFile.h"
#include "osgcollide/files/XmlFile.h"

namespace osgcollide {

/// The XML that describes a model's parts. Its faults name the file and the line.
class AttributeFile {
public:
    static constexpr int kVersion = 1;
    static constexpr const char* kRoot = "product";

    explicit AttributeFile(const std::string& file);

    /// Loads the model that the file names. Its `toZUp` turns it into metres too.
    LoadedModel loadModel(const LoadOptions& options) const;
    /// For a model in its file's own axes.
    osg::Matrixd conversion() const;
    /// The names of the model's nodes that are ignored.
    std::vector<std::string> ignoredIn(const osg::Node& model) const;
    /// Gives the components their attributes and assemblies. New assemblies are appended; `members` are left alone.
    void describe(std::vector<Component>& components) const;

private:
    double metresPerUnit() const;

    XmlFile _xml;
    XmlElement _root;
};

} // namespace osgcollide
