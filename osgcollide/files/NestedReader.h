#pragma once

#include "osgcollide/Scene.h"
#include "osgcollide/files/LoadingGuard.h"
#include "osgcollide/files/formats/GraphSize.h"

#include <map>

namespace osgcollide {

/// Reads a model's own file and every file that it names, within the limits.
///
/// It is the ReadFileCallback of the load, so OSG's readers come back to it for each nested file. Each file is checked,
/// read through the table of formats, and measured before anything else walks it. The children that OSG leaves to its
/// pager are then loaded in the same way. A file is read and measured once, however often it is named. The first
/// refusal is kept and ends the load, because OSG's readers pass over the failure of a nested file.
class NestedReader : public GuardedReader {
public:
    /// `keepAxes` is as in ReadRequest, and holds for the outermost file only.
    NestedReader(LoadOptions options, bool keepAxes) : _options(std::move(options)), _keepAxes(keepAxes) {}

    ReadResult readNode(const std::string& file, const osgDB::Options* options) override;
    ReadResult readImage(const std::string& file, const osgDB::Options* options) override;

    /// Why the model is refused, or empty if it is not.
    const std::string& refusal() const { return _refusal; }

    struct Outermost {
        osg::ref_ptr<osg::Node> node;
        GraphSize size;
    };
    /// Ends the load, and gives the outermost model. From then on, reads are only guarded: the loaded nodes keep their
    /// options, and the pager may use those later on its own threads.
    Outermost finish();

private:
    ReadResult readChecked(const std::string& file, const osgDB::Options* options);

    LoadOptions _options;
    bool _keepAxes;
    bool _active = true;
    std::uint64_t _depth = 0;
    std::string _refusal;
    Outermost _outermost;
    std::map<std::string, osg::ref_ptr<osg::Node>> _read; ///< By real path.
    GraphSize::ByNode _measured;                          ///< Those of `_read` that have nothing left to load.
};

} // namespace osgcollide
