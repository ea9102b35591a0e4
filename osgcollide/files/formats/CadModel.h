// What passes between the library and the module that reads STEP and IGES. The two are built and installed together.
#pragma once

#include "core/support/FunctionRef.h"
#include "osgcollide/files/formats/PolygonMesh.h"

#include <osg/Matrixd>

#include <map>
#include <optional>
#include <string>

namespace osgcollide {

/// All lengths are in metres.
struct CadModel {
    struct Instance {
        std::size_t definition;
        osg::Matrixd pose = {};
        std::optional<osg::Vec4f> colour = {};
    };

    /// A part or an assembly, however often it is used.
    struct Definition {
        std::string name = {}; ///< It is empty for a body that belongs to the definition that uses it.
        std::optional<osg::Vec4f> colour = {};
        PolygonMesh mesh = {};
        double chordError = 0; ///< As measured on the mesh.
        std::vector<Instance> members = {};
        std::string externalFile = {}; ///< If its shape is in another file, as this one names that.
    };

    std::vector<Definition> definitions;
    std::vector<Instance> tops;
    std::vector<std::string> warnings;
};

struct CadRequest {
    enum class Format { Step, Iges };
    using Uses = std::multimap<const void*, const void*>; ///< From an assembly to each of its members.

    Format format;
    const std::string& file;
    const std::string& bytes;
    std::optional<double> chordError;
    bool isAlone; ///< Only one thread may work.
    /// Calls the function once for each index below the count, on any threads.
    core::FunctionRef<void(std::size_t count, core::FunctionRef<void(std::size_t)>)> forEach;
    /// It must not be called from two threads at once.
    core::FunctionRef<void(const std::string& unit, std::size_t done, std::size_t total)> onProgress;
    /// Throws if an assembly is among its own members, or is past the limits with each instance counted.
    void (*checkUses)(const Uses& uses);
};

/// The module's one function. It throws Error with the cause alone, and opens no file but the request's.
extern "C" [[gnu::visibility("default")]] void osgcollideReadCad(const CadRequest& request, CadModel& model);

} // namespace osgcollide
