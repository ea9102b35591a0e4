#pragma once

#include "osgcollide/Breakdown.h"
#include "osgcollide/files/ModelFile.h"
#include "osgcollide/files/XmlFile.h"

#include <memory>
#include <span>

namespace osgcollide {

/// The XML that describes a model's parts. Its faults name the file and the line.
class AttributeFile {
public:
    static constexpr int kVersion = 1;
    static constexpr const char* kRoot = "product";

    explicit AttributeFile(const std::string& file);
    /// Takes over a file that has been parsed already.
    explicit AttributeFile(std::unique_ptr<const XmlFile> xml);

    const ModelSettings& settings() const { return _settings; }
    /// Loads the model that the file names, with the settings that it gives, and else with `outer`.
    LoadedModel loadModel(const LoadOptions& options, const ModelSettings& outer) const;
    /// Takes the model to z up and to metres, as far as this file asks.
    osg::Matrixd conversionOf(const osg::Node& model) const;
    /// Gives those of a model's node names and paths that the file ignores as the excluded ones.
    MeshOptions ignoredAmong(std::span<const std::string> names, std::span<const std::string> paths) const;
    /// Gives the components their attributes and assemblies. New assemblies are appended; `members` are left alone.
    void describe(std::vector<Component>& components) const;

private:
    std::unique_ptr<const XmlFile> _xml;
    XmlElement _root;
    ModelSettings _settings;
};

} // namespace osgcollide
