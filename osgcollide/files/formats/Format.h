// The table of file formats. All that loading knows about a format is in its row.
#pragma once

#include "osgcollide/files/formats/ReadRequest.h"

#include <span>
#include <vector>

namespace osgcollide {

struct Format {
    enum class Content {
        Model,
        Image,
        Xml, ///< A scene or an attribute file.
        Tracks,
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
    /// It throws Error with the cause alone, and the caller adds the file's name. If it is null, OSG's plugin reads
    /// the file.
    ImportedModel (*read)(const ReadRequest& request) = nullptr;
    /// The optional library that `read` needs. If the build lacks it, `read` is null.
    std::string_view library = {};
    /// Whether a plugin that the user has installed for the extension goes before `read`.
    bool yieldsToPlugin = false;
    /// What the format states for all its files. What a file itself states goes before it.
    ModelUnits stated = {};
    /// What follows "there is no reader for such files", if there is something better to say than the general advice.
    std::string_view advice = {};
};

std::span<const Format> allFormats();
/// The row for the file's extension, in any letter case. Other extensions share one row of unlisted models.
const Format& formatOf(const std::string& file);

/// Reads the file by the row of `name`, or of the name inside a ".gz", and records its units on the root. That is null
/// if OSG's plugin has failed.
osg::ref_ptr<osg::Node> importModel(const std::string& name, const ReadRequest& request);

/// Says that there is no reader for the file, and what to convert it to.
std::string whyNoReader(const std::string& file);

} // namespace osgcollide
