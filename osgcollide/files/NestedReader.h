#pragma once

#include "osgcollide/Scene.h"
#include "osgcollide/files/LoadingGuard.h"

#include <map>

namespace osgcollide {

/// Reads a model's own file and every file that it names, within the limits, and those that OSG leaves to its pager.
class NestedReader : public GuardedReader {
public:
    explicit NestedReader(const LoadOptions& options) : _options{options.textures, {}, options.onFile} {}

    ReadResult readNode(const std::string& file, const osgDB::Options* options) override;
    ReadResult readImage(const std::string& file, const osgDB::Options* options) override;

    /// Why the model is refused, if it is. OSG's readers pass over the failure of a nested file.
    const std::string& refusal() const { return _refusal; }
    /// The loaded nodes keep their options, and the pager may use them later on its own threads.
    void standDown();

private:
    ReadResult readChecked(const std::string& file, const osgDB::Options* options);

    LoadOptions _options;
    bool _active = true;
    std::uint64_t _depth = 0;
    std::string _refusal;
    std::map<std::string, osg::ref_ptr<osg::Node>> _read; ///< So that a file that is named often is read once.
};

} // namespace osgcollide
