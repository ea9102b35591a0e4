// The entry of the module, which the library loads when it first meets a STEP or an IGES file.

#include "osgcollide/Error.h"
#include "osgcollide/files/cad/Assembly.h"
#include "osgcollide/files/cad/Transfer.h"

#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <Message_ProgressIndicator.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>

#include <mutex>

namespace osgcollide::cad {
namespace {

/// Open CASCADE's settings are those of the whole process. While this lives, it prints nothing and invents no names.
class SettingsScope {
public:
    SettingsScope() {
        _printers.Append(Message::DefaultMessenger()->ChangePrinters()); // which empties that list
        XCAFDoc_ShapeTool::SetAutoNaming(false);
    }
    ~SettingsScope() {
        Message::DefaultMessenger()->ChangePrinters().Append(_printers);
        XCAFDoc_ShapeTool::SetAutoNaming(_wasNaming);
    }
    SettingsScope(const SettingsScope&) = delete;
    SettingsScope& operator=(const SettingsScope&) = delete;

private:
    static inline std::mutex mutex;
    std::scoped_lock<std::mutex> _lock{mutex};
    Message_SequenceOfPrinters _printers;
    bool _wasNaming = XCAFDoc_ShapeTool::AutoNaming();
};

class TransferProgress : public Message_ProgressIndicator {
public:
    explicit TransferProgress(const CadRequest& request) : _request(request) {}

private:
    void Show(const Message_ProgressScope& /*scope*/,
              bool /*isForced*/) override { // NOLINT(readability-identifier-naming)
        const auto step = static_cast<std::size_t>(100 * GetPosition());
        if (std::exchange(_shown, step) != step) _request.onProgress("reading shapes, step", step, 100);
    }

    const CadRequest& _request;
    std::size_t _shown = 0;
};

std::string causeOf(const Standard_Failure& failure) {
    return std::string("Open CASCADE gave up (") + failure.DynamicType()->Name() + ' ' + failure.GetMessageString() +
           ')';
}

/// Of several failures, that of the first part is thrown, whichever thread meets it.
void meshAll(Assembly& assembly, const CadRequest& request) {
    std::vector<std::string> failures(assembly.bodies.size());
    std::vector<std::uint8_t> isWhole(failures.size());
    std::mutex mutex;
    std::size_t done = 0;
    request.forEach(failures.size(), [&](std::size_t index) {
        const Assembly::Body& body = assembly.bodies[index];
        try {
            isWhole[index] =
                meshShape(body.shape, assembly.faceColours, request, assembly.model.definitions[body.definition]);
        } catch (const Error& error) {
            failures[index] = error.what();
        } catch (const Standard_Failure& failure) {
            failures[index] = causeOf(failure);
        }
        const std::scoped_lock lock(mutex);
        request.onProgress("meshing part", ++done, failures.size());
    });
    for (std::size_t index = 0; index < failures.size(); ++index) {
        const std::string part = "part '" + assembly.bodies[index].owner + '\'';
        if (!failures[index].empty()) throw Error(part + " cannot be meshed: " + failures[index]);
        if (!isWhole[index])
            assembly.model.warnings.push_back(part +
                                              " is a solid, but its mesh has gaps; another chord error may close them");
    }
}

CadModel read(const CadRequest& request) try {
    const SettingsScope settings;
    Handle(TDocStd_Document) document = new TDocStd_Document("XCAF");
    XCAFDoc_DocumentTool::Set(document->Main());
    XCAFDoc_DocumentTool::SetLengthUnit(document, kMetresPerMillimetre);
    const Handle(Message_ProgressIndicator) progress = new TransferProgress(request);
    std::optional<std::string> whyEmpty;
    if (request.format == CadRequest::Format::Step) {
        whyEmpty = transferStep(request, document, progress->Start());
    } else {
        transferIges(request, document, progress->Start());
    }

    Assembly assembly = Assembly::of(document, request.format);
    for (const std::string& part : assembly.emptyParts) {
        if (whyEmpty) throw Error("part '" + part + "' comes out empty: " + *whyEmpty);
        assembly.model.warnings.push_back("part '" + part + "' is left out, since the file gives it no faces");
    }
    if (assembly.model.tops.empty()) throw Error(whyEmpty.value_or("it has no faces, and so no triangles"));
    meshAll(assembly, request);
    return std::move(assembly.model);
} catch (const Standard_Failure& failure) {
    throw Error("it is damaged: " + causeOf(failure));
}

} // namespace
} // namespace osgcollide::cad

void osgcollide::osgcollideReadCad(const CadRequest& request, CadModel& model) {
    model = cad::read(request);
}
