#include "osgcollide/files/formats/Readers.h"

#include <osg/PositionAttitudeTransform>

namespace osgcollide {

/// The plugin turns its root to z up, by the file's own tag.
ImportedModel readCollada(const ReadRequest& request, const Preview& /*preview*/) {
    const osg::ref_ptr<osg::Node> node = request.readWithOsg("");
    if (auto* root = dynamic_cast<osg::PositionAttitudeTransform*>(node.get()); root && request.keepAxes)
        root->setAttitude({});
    return {node};
}

/// The plugin turns y up to z up, unless it is told not to.
ImportedModel readObj(const ReadRequest& request, const Preview& /*preview*/) {
    return {request.readWithOsg(request.keepAxes ? "noRotation" : "")};
}

/// The plugin converts to metres, unless the user's options ask for another unit or for none.
ImportedModel readOpenFlight(const ReadRequest& request, const Preview& /*preview*/) {
    const std::string words = request.options.readerOptions ? request.options.readerOptions->getOptionString() : "";
    const bool isInMetres =
        words.find("noUnitsConversion") == std::string::npos && words.find("convertTo") == std::string::npos;
    return {.node = request.readWithOsg(""), .metresPerUnit = isInMetres ? std::optional(1.0) : std::nullopt};
}

} // namespace osgcollide
