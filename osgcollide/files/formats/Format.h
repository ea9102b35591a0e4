// The table of file formats. All that loading knows about a format is in its row.
#pragma once

#include "core/support/FunctionRef.h"
#include "osgcollide/Scene.h"
#include "osgcollide/files/formats/ImportedModel.h"

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace osgcollide {

inline void noteFile(const LoadOptions& options, const std::string& file) {
    if (options.onFile) options.onFile(file);
}

/// One file to be read.
struct ReadRequest {
    std::string file;           ///< Where it was found, or empty if only a plugin of OSG can make sense of its name.
    const LoadOptions& options; ///< A reader that opens further files tells `onFile` of each.
    bool keepAxes = false;      ///< The user has given the up axis, so the reader must not turn the model.
    /// Reads the file with OSG's plugin, with these words added to the option string. It gives null on failure.
    core::FunctionRef<osg::ref_ptr<osg::Node>(std::string_view moreOptions)> readWithOsg;
};

/// What a precheck has learnt from a file, and the reader's library would lose.
struct Preview {
    std::optional<UpAxis> up = {};
    std::optional<double> metresPerUnit = {};
    std::map<std::string, std::string> trueNames = {}; ///< Node names, by the names that the library gives instead.
};

/// Prechecks and readers throw Error with the cause alone, and the caller adds the file's name.
struct Format {
    enum class Content {
        Model,
        Image,
        Xml,   ///< A scene or an attribute file.
        Other, ///< Fonts, shaders and the like, which a model may name.
    };

    /// What guardLoading does with the format.
    enum class Safety {
        Plain,    ///< Allowed: its reader runs no script or command, and opens no connection.
        Active,   ///< Refused: its reader does one of those.
        Unlisted, ///< Refused as having no reader.
        Wrapper,  ///< A pseudo-loader, judged by the name that is left without its extension, as in "a.obj.gz".
        WrapperWithParameter, ///< The same, with a parameter to take off as well, as in "a.obj.2.scale".
    };

    std::vector<std::string_view> extensions; ///< In lower case.
    Content content = Content::Model;
    Safety safety = Safety::Plain;
    /// Runs before the reader, and refuses a file on which the reader would take endless time or memory.
    Preview (*precheck)(const std::string& file) = nullptr;
    /// If it is null, OSG's plugin reads the file with nothing added.
    ImportedModel (*read)(const ReadRequest& request, const Preview& preview) = nullptr;
    /// The optional library that `read` needs. A plugin of OSG for the extension goes before it. If the build lacks
    /// the library, `read` is null.
    std::string_view library = {};
    /// Words for OSG's option string. Every load gets them, since any model may name a file of this format.
    std::string_view osgOptions = {};

    // What the format states for all its files. What a file itself states goes before it.
    std::optional<UpAxis> up = {};
    std::optional<double> metresPerUnit = {};
    /// Whether its reader turns y up to z up even when it is asked to keep the axes.
    bool isAlwaysTurned = false;

    /// What follows "there is no reader for such files", if there is something better to say than the general advice.
    std::string_view advice = {};
};

std::span<const Format> allFormats();
/// The row for the file's extension, in any letter case. Other extensions share one row of unlisted models.
const Format& formatOf(const std::string& file);

/// Runs the precheck and then the reader of the format of `name`. The node is null if OSG's plugin has failed.
ImportedModel importModel(const std::string& name, const ReadRequest& request);

/// Says that there is no reader for the file, and what to convert it to.
std::string whyNoReader(const std::string& file);

} // namespace osgcollide
