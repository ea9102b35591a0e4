#pragma once

#include "core/support/FunctionRef.h"
#include "osgcollide/Scene.h"
#include "osgcollide/files/formats/FileUnits.h"

#include <string>
#include <string_view>

namespace osgcollide {

inline void noteFile(const LoadOptions& options, const std::string& file) {
    if (options.onFile) options.onFile(file);
}

/// Tells `onWarning`, or else OSG's notify handler.
void warn(const LoadOptions& options, const std::string& warning);

inline void noteProgress(const LoadOptions& options, const std::string& unit, std::size_t done, std::size_t total) {
    if (options.onProgress) options.onProgress(unit, done, total);
}

/// One file to be read.
struct ReadRequest {
    std::string file; ///< Where it was found, or empty if only a plugin of OSG can make sense of its name.
    const LoadOptions& options;
    /// For the models and images that the file names. Reads with these pass the guards and the limits.
    const osgDB::Options* nested = nullptr;
    bool keepAxes = false; ///< The user has given the up axis, so the reader need not turn the model.
    /// Reads the file with OSG's plugin. It gives null on failure.
    core::FunctionRef<osg::ref_ptr<osg::Node>()> readWithOsg;

    /// Where a file is that this one names. The name may be written for Windows, and in another letter case.
    std::string locate(const std::string& name) const;
    /// The bytes of a further file that the geometry needs. `onFile` is told of it, and a failure names it.
    std::string bytesOfNamed(const std::string& name) const;
    /// Whether the user's options for OSG's readers hold these letters.
    bool hasOption(std::string_view word) const;
    void warn(const std::string& cause) const { osgcollide::warn(options, file + ": " + cause); }
};

/// What a format's reader gives back.
struct ImportedModel {
    osg::ref_ptr<osg::Node> node;
    FileUnits units = {};
};

} // namespace osgcollide
