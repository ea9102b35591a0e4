#include "core/support/Workers.h"
#include "osgcollide/Error.h"
#include "osgcollide/files/formats/CadModel.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/Format.h"
#include "osgcollide/files/formats/GeometryMaker.h"
#include "osgcollide/files/formats/GraphSize.h"
#include "osgcollide/files/formats/Limits.h"
#include "osgcollide/files/formats/Readers.h"
#include "osgcollide/files/formats/SharedNodes.h"

#include <osg/MatrixTransform>
#include <osgDB/Registry>

#include <dlfcn.h>

#include <filesystem>

namespace osgcollide {
namespace {

/// The module lies beside the library. It is loaded when it is first needed, and stays.
decltype(&osgcollideReadCad) cadModule() {
    static const char inLibrary = 0;
    Dl_info library{};
    dladdr(&inLibrary, &library);
    const std::filesystem::path file = std::filesystem::path(library.dli_fname).replace_filename(OSGCOLLIDE_CAD_MODULE);
    const std::string lack = "STEP and IGES are read through Open CASCADE, by the module " + file.string();
    if (!std::filesystem::exists(file))
        throw Error(lack + ", which is missing; install Open CASCADE's development files (on Debian, "
                           "libocct-data-exchange-dev) and build osgcollide again");
    void* const handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* const function = handle ? dlsym(handle, "osgcollideReadCad") : nullptr;
    if (!function) throw Error(lack + ", which cannot be loaded: " + dlerror());
    return reinterpret_cast<decltype(&osgcollideReadCad)>(function);
}

/// Each instance is a transform with its part's name, above nodes that all the instances share.
class CadGraph {
public:
    CadGraph(const CadModel& model, const ReadRequest& request) : _model(model), _request(request) {}

    osg::ref_ptr<osg::Node> root() {
        const bool hasOneTop = _model.tops.size() == 1;
        const osg::ref_ptr<osg::Group> root =
            hasOneTop ? instanceOf(_model.tops.front()) : osg::ref_ptr(new osg::MatrixTransform);
        if (!hasOneTop) {
            for (const CadModel::Instance& top : _model.tops) root->addChild(instanceOf(top));
        } else {
            const osg::ref_ptr<osg::Group> members = root->getChild(0)->asGroup();
            // The members of the one assembly are the model's top-level children, and so the objects of a scene.
            root->removeChild(members);
            for (unsigned at = 0; at < members->getNumChildren(); ++at) root->addChild(members->getChild(at));
        }
        if (!root->getStateSet()) root->setStateSet(stateOf({}, _request));
        return root;
    }

private:
    osg::ref_ptr<osg::MatrixTransform> instanceOf(const CadModel::Instance& instance) {
        const CadModel::Definition& definition = _model.definitions[instance.definition];
        osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(instance.pose);
        transform->setName(definition.name);
        osg::Node& content = _shared.get(&definition, [&] { return contentOf(definition); });
        transform->addChild(&content);
        setChordError(*transform, _chordErrors[&definition]);
        if (const std::optional<osg::Vec4f> colour = instance.colour ? instance.colour : definition.colour) {
            osg::ref_ptr<osg::StateSet>& state = _states[*colour];
            if (!state) state = stateOf({*colour}, _request);
            transform->setStateSet(state);
        }
        return transform;
    }

    osg::ref_ptr<osg::Node> contentOf(const CadModel::Definition& definition) {
        const osg::ref_ptr<osg::Group> content = new osg::Group;
        double& chordError = _chordErrors[&definition] = definition.chordError;
        if (!definition.mesh.triangles.empty())
            content->addChild(GeometryMaker({&definition.mesh, 1}).nodeOf(definition.mesh));
        if (!definition.externalFile.empty()) content->addChild(external(definition));
        for (const CadModel::Instance& member : definition.members) content->addChild(instanceOf(member));
        for (unsigned at = 0; at < content->getNumChildren(); ++at) {
            if (content->getChild(at)->getName().empty())
                chordError = std::max(chordError, chordErrorOf(*content->getChild(at)));
        }
        return content;
    }

    /// The other file's top is this definition again, so it does not add its name to the paths.
    osg::ref_ptr<osg::Node> external(const CadModel::Definition& definition) const {
        const std::string file = _request.locate(definition.externalFile);
        std::optional<std::string> cause = whyUnreadable(file, limits::kModelMegabytes);
        if (!cause && formatOf(file).read != readStep && formatOf(file).read != readIges)
            cause = "it is neither STEP nor IGES";
        if (cause) noteFile(_request.options, file);
        const osg::ref_ptr<osg::Node> read =
            cause ? nullptr : osgDB::Registry::instance()->readNode(file, _request.nested).getNode();
        if (!read)
            throw Error("part '" + definition.name + "' is in the external file " + definition.externalFile + ": " +
                        cause.value_or("cannot be read"));
        osg::ref_ptr<osg::Node> top = osg::clone(read.get(), osg::CopyOp::SHALLOW_COPY);
        top->setName("");
        return top;
    }

    const CadModel& _model;
    const ReadRequest& _request;
    SharedNodes _shared;
    std::map<const CadModel::Definition*, double> _chordErrors; ///< With those of the bodies that belong to each.
    std::map<osg::Vec4f, osg::ref_ptr<osg::StateSet>> _states;
};

/// Empty groups stand for the products.
osg::Node& groupFor(const void* product, const CadRequest::Uses& uses, SharedNodes& groups) {
    return groups.get(product, [&]() -> osg::ref_ptr<osg::Node> {
        const osg::ref_ptr<osg::Group> group = new osg::Group;
        for (auto [use, end] = uses.equal_range(product); use != end; ++use)
            group->addChild(&groupFor(use->second, uses, groups));
        return group;
    });
}

void checkUses(const CadRequest::Uses& uses) {
    SharedNodes groups;
    GraphSize::ByNode measured;
    for (const auto& [assembly, member] : uses) {
        osg::Node& group = groupFor(assembly, uses, groups);
        measured[&group] = GraphSize::of(group, measured);
    }
}

ImportedModel readCad(const ReadRequest& request, CadRequest::Format format) {
    const core::Workers& workers = core::Workers::upTo(request.options.threads);
    const auto forEach = [&](std::size_t count, core::FunctionRef<void(std::size_t)> work) {
        workers.forEach(count, 1, work);
    };
    const auto onProgress = [&](const std::string& unit, std::size_t done, std::size_t total) {
        noteProgress(request.options, unit, done, total);
    };
    CadModel model;
    cadModule()({format, request.file, readModelBytes(request.file), request.options.chordError, workers.count() == 1,
                 forEach, onProgress, checkUses},
                model);
    for (const std::string& warning : model.warnings) request.warn(warning);
    return {CadGraph(model, request).root()};
}

} // namespace

ImportedModel readIges(const ReadRequest& request) {
    if (isGzipped(request.file)) throw Error("an IGES file must be unpacked before it can be read");
    return readCad(request, CadRequest::Format::Iges);
}

ImportedModel readStep(const ReadRequest& request) {
    return readCad(request, CadRequest::Format::Step);
}

} // namespace osgcollide
