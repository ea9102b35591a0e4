#include "osgcollide/Error.h"
#include "osgcollide/files/cad/Transfer.h"

#include <IGESCAFControl_Reader.hxx>
#include <IGESData_IGESEntity.hxx>
#include <IGESData_IGESModel.hxx>
#include <IGESToBRep.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>

namespace osgcollide::cad {
namespace {

/// Each line has the letter of its section in column 73, and the last section is T.
bool hasTerminateSection(std::string_view text) {
    constexpr std::size_t kColumn = 72;
    text = text.substr(0, text.find_last_of("0123456789") + 1);
    return text.size() > kColumn && text[text.size() - 8] == 'T';
}

bool isSolidOfPrimitives(int type) {
    return (type >= 150 && type <= 168) || type == 180 || type == 184 || type == 430;
}

} // namespace

void transferIges(const CadRequest& request, Handle(TDocStd_Document)& document,
                  const Message_ProgressRange& progress) {
    constexpr int kExternalReference = 416;
    if (!hasTerminateSection(request.bytes))
        throw Error("it is cut short, or is no IGES file: it does not end with a terminate section");
    IGESCAFControl_Reader reader;
    if (reader.ReadFile(request.file.c_str()) != IFSelect_RetDone)
        throw Error("it is damaged: its text is not that of an IGES file");
    const Handle(IGESData_IGESModel) model = reader.IGESModel();
    const auto damageAt = [](int number, const std::string& cause) {
        return Error("the entity at line D" + std::to_string(2 * number - 1) + ' ' + cause);
    };
    for (int number = 1; number <= model->NbEntities(); ++number) {
        const Handle(IGESData_IGESEntity) entity = model->Entity(number);
        const int type = entity->TypeNumber();
        if (type == kExternalReference) throw damageAt(number, "refers to another file, which is read only for STEP");
        if (isSolidOfPrimitives(type)) throw damageAt(number, "is a solid of primitives (CSG), which is not supported");
        const bool isShape = type >= 100 && (type < 200 || type == 308 || type == 402 || type == 408 || type > 500);
        if (const Handle(Interface_Check)& check = model->Check(number, true); isShape && check->HasFailed())
            throw damageAt(number, std::string("is damaged: ") + check->CFail(1));
    }
    reader.Transfer(document, progress);

    const Handle(Transfer_TransientProcess) process = reader.WS()->TransferReader()->TransientProcess();
    for (int number = 1; process && number <= model->NbEntities(); ++number) {
        const Handle(IGESData_IGESEntity) entity = model->Entity(number);
        const Handle(Transfer_Binder) binder = process->Find(entity);
        if (binder && !binder->HasResult() && binder->Check()->HasFailed() &&
            (IGESToBRep::IsTopoSurface(entity) || IGESToBRep::IsBRepEntity(entity)))
            throw damageAt(number, std::string("cannot be meshed: ") + binder->Check()->CFail(1));
    }
}

} // namespace osgcollide::cad
