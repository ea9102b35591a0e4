#include "osgcollide/Error.h"
#include "osgcollide/files/cad/Transfer.h"

#include <Interface_EntityIterator.hxx>
#include <Interface_Graph.hxx>
#include <STEPCAFControl_ExternFile.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <STEPConstruct_ExternRefs.hxx>
#include <StepBasic_Product.hxx>
#include <StepBasic_ProductDefinition.hxx>
#include <StepBasic_ProductDefinitionFormation.hxx>
#include <StepData_StepModel.hxx>
#include <StepRepr_ItemDefinedTransformation.hxx>
#include <StepRepr_NextAssemblyUsageOccurrence.hxx>
#include <StepRepr_PropertyDefinition.hxx>
#include <StepRepr_Representation.hxx>
#include <StepRepr_RepresentationItem.hxx>
#include <StepRepr_ShapeRepresentationRelationship.hxx>
#include <StepShape_ContextDependentShapeRepresentation.hxx>
#include <StepShape_FaceSurface.hxx>
#include <StepShape_ShapeDefinitionRepresentation.hxx>
#include <TColStd_IndexedMapOfTransient.hxx>
#include <TransferBRep.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>

#include <istream>

namespace osgcollide::cad {
namespace {

/// Hands the parser the request's bytes a megabyte at a time, and tells how far it has come.
class WatchedText : public std::streambuf {
public:
    explicit WatchedText(const CadRequest& request)
        : _request(request), _next(request.bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

private:
    int_type underflow() override {
        constexpr std::size_t kMegabyte = 1'000'000;
        _request.onProgress("megabyte", _next / kMegabyte, _request.bytes.size() / kMegabyte + 1);
        _chunk = _request.bytes.substr(_next, kMegabyte);
        _next += _chunk.size();
        setg(_chunk.data(), _chunk.data(), _chunk.data() + _chunk.size());
        return _chunk.empty() ? traits_type::eof() : traits_type::to_int_type(_chunk.front());
    }

    const CadRequest& _request;
    std::size_t _next;
    std::string _chunk;
};

/// Enters each external file as one that has been read and has no shape. The reader would otherwise open them itself,
/// past the guards, and pass over those that it cannot. It now only notes their names on the parts.
void withholdExternalFiles(STEPCAFControl_Reader& reader) {
    using Files = NCollection_DataMap<TCollection_AsciiString, Handle(STEPCAFControl_ExternFile)>;
    STEPConstruct_ExternRefs references(reader.Reader().WS());
    references.LoadExternRefs();
    for (int number = 1; number <= references.NbExternRefs(); ++number) {
        const char* const name = references.FileName(number);
        if (!name) continue;
        const Handle(STEPCAFControl_ExternFile) file = new STEPCAFControl_ExternFile;
        file->SetName(new TCollection_HAsciiString(name));
        const_cast<Files&>(reader.ExternFiles()).Bind(name, file);
    }
}

std::optional<std::string> productOf(const StepShape_ShapeDefinitionRepresentation& shape) {
    const Handle(StepRepr_PropertyDefinition) property = shape.Definition().PropertyDefinition();
    const Handle(StepBasic_ProductDefinition) definition =
        property ? property->Definition().ProductDefinition() : nullptr;
    if (!definition || !definition->Formation() || !definition->Formation()->OfProduct()) return std::nullopt;
    const Handle(StepBasic_Product) product = definition->Formation()->OfProduct();
    const Handle(TCollection_HAsciiString) name =
        product->Name() && !product->Name()->IsEmpty() ? product->Name() : product->Id();
    return name ? name->ToCString() : "";
}

/// The name of the nearest product whose shape holds the entity. Annotations and construction geometry have none.
std::optional<std::string> ownerOf(const Handle(Standard_Transient)& entity, const Interface_Graph& graph) {
    TColStd_IndexedMapOfTransient met;
    met.Add(entity);
    for (int next = 1; next <= met.Extent(); ++next) {
        const Handle(Standard_Transient) one = met(next);
        if (const auto shape = Handle(StepShape_ShapeDefinitionRepresentation)::DownCast(one)) {
            if (std::optional<std::string> name = productOf(*shape)) return name;
        } else if (one->IsInstance(STANDARD_TYPE(StepRepr_ShapeRepresentationRelationship))) {
            for (Interface_EntityIterator joined = graph.Shareds(one); joined.More(); joined.Next())
                met.Add(joined.Value());
        } else {
            for (Interface_EntityIterator users = graph.Sharings(one); users.More(); users.Next())
                met.Add(users.Value());
        }
    }
    return std::nullopt;
}

/// Open CASCADE follows every instance, so the uses of products are measured before it starts.
void checkUsesOfProducts(const StepData_StepModel& model, const CadRequest& request) {
    CadRequest::Uses uses;
    for (int number = 1; number <= model.NbEntities(); ++number) {
        if (const auto use = Handle(StepRepr_NextAssemblyUsageOccurrence)::DownCast(model.Value(number)))
            uses.emplace(use->RelatingProductDefinition().get(), use->RelatedProductDefinition().get());
    }
    request.checkUses(uses);
}

bool placesParts(const Handle(Standard_Transient)& entity) {
    return entity->IsKind(STANDARD_TYPE(StepRepr_NextAssemblyUsageOccurrence)) ||
           entity->IsKind(STANDARD_TYPE(StepShape_ContextDependentShapeRepresentation)) ||
           entity->IsKind(STANDARD_TYPE(StepRepr_ShapeRepresentationRelationship)) ||
           entity->IsKind(STANDARD_TYPE(StepRepr_ItemDefinedTransformation));
}

bool isGeometry(const Handle(Standard_Transient)& entity) {
    const std::string_view type = entity->DynamicType()->Name();
    return (type.starts_with("StepGeom_") || type.starts_with("StepShape_")) &&
           entity->IsKind(STANDARD_TYPE(StepRepr_RepresentationItem));
}

std::string labelOf(const Handle(Standard_Transient)& entity, const StepData_StepModel& model) {
    return "entity #" + std::to_string(model.IdentLabel(entity));
}

/// A shape may list an item of an unknown kind. That is mostly an annotation, but it is a solid if faces are left over.
void checkListsOfItems(const StepData_StepModel& model, const Interface_Graph& graph, const std::string& leftOver) {
    for (int number = 1; number <= model.NbEntities(); ++number) {
        const Handle(Standard_Transient)& entity = model.Value(number);
        if (!entity->IsKind(STANDARD_TYPE(StepRepr_Representation)) || !model.Check(number, true)->HasFailed())
            continue;
        if (const std::optional<std::string> owner = ownerOf(entity, graph))
            throw Error("part '" + *owner + "' is damaged at " + labelOf(entity, model) + ": " + leftOver);
    }
}

/// A fault in a date, a colour or the like is passed over, as real files have many.
void checkEntities(const StepData_StepModel& model, const Interface_Graph& graph) {
    for (int number = 1; number <= model.NbEntities(); ++number) {
        const Handle(Interface_Check)& check = model.Check(number, true);
        if (!check->HasFailed()) continue;
        const Handle(Standard_Transient)& entity = model.Value(number);
        const std::string cause = labelOf(entity, model) + ": " + check->CFail(1);
        if (placesParts(entity)) throw Error("its assembly is damaged at " + cause);
        if (const std::optional<std::string> owner = isGeometry(entity) ? ownerOf(entity, graph) : std::nullopt)
            throw Error("part '" + *owner + "' is damaged at " + cause);
    }
    if (const Handle(Interface_Check)& whole = model.GlobalCheck(); whole->HasFailed())
        throw Error(std::string("it is damaged: ") + whole->CFail(1));
}

} // namespace

std::optional<std::string> transferStep(const CadRequest& request, Handle(TDocStd_Document)& document,
                                        const Message_ProgressRange& progress) {
    if (request.bytes.substr(0, 1U << 16U).find("ISO-10303-21") == std::string::npos)
        throw Error("it is no STEP file of text: it does not start with ISO-10303-21");
    if (request.bytes.rfind("END-ISO-10303-21") == std::string::npos)
        throw Error("it is cut short: it does not end with END-ISO-10303-21");

    STEPCAFControl_Reader reader;
    reader.SetLayerMode(false);
    reader.SetPropsMode(false);
    reader.SetGDTMode(false);
    reader.SetMatMode(false);
    reader.SetViewMode(false);
    WatchedText watched(request);
    std::istream text(&watched);
    if (reader.ChangeReader().ReadStream("", text) != IFSelect_RetDone)
        throw Error("it is damaged: its text is not that of a STEP file");
    const Handle(XSControl_WorkSession) session = reader.Reader().WS();
    const Handle(StepData_StepModel) model = reader.Reader().StepModel();
    checkEntities(*model, session->Graph());
    checkUsesOfProducts(*model, request);
    withholdExternalFiles(reader);
    reader.Transfer(document, progress);

    std::optional<std::string> leftOver;
    const Handle(Transfer_TransientProcess) process = session->TransferReader()->TransientProcess();
    for (int number = 1; number <= model->NbEntities(); ++number) {
        const Handle(Standard_Transient)& entity = model->Value(number);
        if (!entity->IsKind(STANDARD_TYPE(StepShape_FaceSurface)) ||
            (process && !TransferBRep::ShapeResult(process, entity).IsNull()))
            continue;
        if (const std::optional<std::string> owner = ownerOf(entity, session->Graph()))
            throw Error("part '" + *owner + "' cannot be meshed: its face at " + labelOf(entity, *model) +
                        " is unsound");
        leftOver = "there are faces that belong to no part, such as " + labelOf(entity, *model);
    }
    if (leftOver) checkListsOfItems(*model, session->Graph(), *leftOver);
    if (leftOver || request.bytes.find("TRIANGULATED_FACE") == std::string::npos) return leftOver;
    return "its faces may be stored as triangles only, which this release of Open CASCADE does not read";
}

} // namespace osgcollide::cad
