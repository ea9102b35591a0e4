#include "osgcollide/files/cad/Assembly.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/Limits.h"

#include <BRepBuilderAPI_Sewing.hxx>
#include <Quantity_ColorRGBA.hxx>
#include <TDF_ChildIterator.hxx>
#include <TDF_LabelSequence.hxx>
#include <TDataStd_Name.hxx>
#include <TDataStd_UAttribute.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS_Iterator.hxx>
#include <XCAFDoc.hxx>
#include <XCAFDoc_ColorTool.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>

#include <variant>

namespace osgcollide::cad {
namespace {

using Shapes = XCAFDoc_ShapeTool;

/// In millimetres. The faces of an IGES file whose edges are this near are joined.
constexpr double kSewingTolerance = 0.01;

bool hasFaces(const TopoDS_Shape& shape) {
    return !shape.IsNull() && TopExp_Explorer(shape, TopAbs_FACE).More();
}

std::optional<std::string> nameOf(const TDF_Label& label) {
    Handle(TDataStd_Name) name;
    if (!label.FindAttribute(TDataStd_Name::GetID(), name)) return std::nullopt;
    TCollection_AsciiString text(name->Get()); // as UTF-8
    text.LeftAdjust();
    text.RightAdjust();
    return text.ToCString();
}

std::string externalFileOf(const TDF_Label& label) {
    for (TDF_ChildIterator below(label, true); below.More(); below.Next()) {
        if (below.Value().Father().IsAttribute(XCAFDoc::ExternRefGUID())) return nameOf(below.Value()).value_or("");
    }
    return "";
}

osg::Matrixd poseOf(const TopLoc_Location& location) {
    osg::Matrixd pose;
    for (int entry = 0; entry < 12; ++entry)
        pose(entry / 3, entry % 3) = location.Transformation().Value(entry % 3 + 1, entry / 3 + 1);
    pose.setTrans(pose.getTrans() * kMetresPerMillimetre);
    return pose;
}

/// What the walks of both formats do.
class AssemblyWalk {
public:
    explicit AssemblyWalk(const Handle(TDocStd_Document)& document)
        : _colours(XCAFDoc_DocumentTool::ColorTool(document->Main())) {}

    Assembly result;

protected:
    using Identity = std::variant<int, const TopoDS_TShape*>; ///< The tag of a product's label, or a shape.

    std::optional<osg::Vec4f> colourOf(const TDF_Label& label) const {
        Quantity_ColorRGBA given;
        if (!_colours->GetColor(label, XCAFDoc_ColorSurf, given) && !_colours->GetColor(label, XCAFDoc_ColorGen, given))
            return std::nullopt;
        osg::Vec4d colour(0, 0, 0, given.Alpha());
        given.GetRGB().Values(colour.r(), colour.g(), colour.b(), Quantity_TOC_sRGB);
        return colour;
    }

    /// A face's own colour goes before that of its solid.
    void colourFaces(const TDF_Label& label) {
        const std::optional<osg::Vec4f> colour = colourOf(label);
        const TopoDS_Shape shape = Shapes::GetShape(label);
        for (TopExp_Explorer faces(shape, TopAbs_FACE); colour && faces.More(); faces.Next()) {
            const auto entry = result.faceColours.emplace(faces.Current().TShape().get(), *colour).first;
            if (shape.ShapeType() == TopAbs_FACE) entry->second = *colour;
        }
    }

    std::size_t add(CadModel::Definition definition) {
        result.model.definitions.push_back(std::move(definition));
        return result.model.definitions.size() - 1;
    }

    std::size_t addBody(CadModel::Definition definition, const TopoDS_Shape& shape, const std::string& owner) {
        result.bodies.push_back({add(std::move(definition)), shape, owner});
        return result.bodies.back().definition;
    }

    /// Each shape is defined once, however often it is used. There is no definition of one without faces.
    std::optional<std::size_t> once(const Identity& shape, core::FunctionRef<std::optional<std::size_t>()> define) {
        if (const auto known = _known.find(shape); known != _known.end()) return known->second;
        if (++_depth > limits::kNodeNesting)
            throw Error("it is past the limit of " + std::to_string(limits::kNodeNesting) + " levels of nested nodes");
        const std::optional<std::size_t> defined = define();
        --_depth;
        return _known[shape] = defined;
    }

private:
    Handle(XCAFDoc_ColorTool) _colours;
    std::map<Identity, std::optional<std::size_t>> _known;
    std::uint64_t _depth = 0;
};

/// Follows the products. An instance goes by the name of its part, since its own is mostly a serial such as "NAUO11".
class StepWalk : public AssemblyWalk {
public:
    using AssemblyWalk::AssemblyWalk;

    /// `owner` is the name of the nearest product above them.
    std::vector<CadModel::Instance> instancesOf(const TDF_LabelSequence& uses, const std::string& owner) {
        std::vector<CadModel::Instance> instances;
        for (const TDF_Label& use : uses) {
            TDF_Label label = use;
            const bool isReference = Shapes::GetReferredShape(use, label);
            const std::optional<std::size_t> definition = once(label.Tag(), [&] { return define(label, owner); });
            if (definition && isReference)
                instances.push_back({*definition, poseOf(Shapes::GetLocation(use)), colourOf(use)});
            if (definition && !isReference) instances.push_back({*definition});
        }
        return instances;
    }

private:
    std::optional<std::size_t> define(const TDF_Label& label, const std::string& above) {
        // Only the bodies within a product have no name at all.
        const std::optional<std::string> given = nameOf(label);
        CadModel::Definition definition{given.value_or(""), colourOf(label)};
        if (definition.name.empty() && (given || above.empty()))
            definition.name = Shapes::IsAssembly(label) ? "group" : "body";
        const std::string owner = definition.name.empty() ? above : definition.name;

        TDF_LabelSequence below;
        if (Shapes::GetComponents(label, below)) {
            definition.members = instancesOf(below, owner);
        } else if (hasFaces(Shapes::GetShape(label))) {
            Shapes::GetSubShapes(label, below);
            for (const TDF_Label& piece : below) colourFaces(piece);
            return addBody(std::move(definition), Shapes::GetShape(label), owner);
        }
        if (definition.members.empty()) definition.externalFile = externalFileOf(label);
        if (!definition.members.empty() || !definition.externalFile.empty()) return add(std::move(definition));
        if (given) result.emptyParts.push_back(owner);
        return std::nullopt;
    }
};

/// Follows the groups, since IGES has no products. Each solid is a part. Most files are heaps of faces, so those of a
/// group are sewn, and each set that hangs together is a part too.
class IgesWalk : public AssemblyWalk {
public:
    IgesWalk(const Handle(TDocStd_Document)& document, const TDF_LabelSequence& tops) : AssemblyWalk(document) {
        for (TDF_ChildIterator labels(XCAFDoc_DocumentTool::ShapesLabel(document->Main()), true); labels.More();
             labels.Next()) {
            const TopoDS_Shape shape = Shapes::GetShape(labels.Value());
            if (shape.IsNull() || Shapes::IsReference(labels.Value())) continue;
            _labels[shape.TShape().get()] = labels.Value();
            if (shape.ShapeType() == TopAbs_FACE) colourFaces(labels.Value());
        }
        std::vector<TopoDS_Shape> shapes;
        for (const TDF_Label& top : tops) shapes.push_back(Shapes::GetShape(top));
        result.model.tops = instancesOf(shapes);
    }

private:
    std::vector<CadModel::Instance> instancesOf(const std::vector<TopoDS_Shape>& shapes) {
        std::vector<CadModel::Instance> instances;
        std::vector<TopoDS_Shape> loose;
        for (const TopoDS_Shape& shape : shapes) {
            if (!hasFaces(shape)) continue;
            if (shape.ShapeType() == TopAbs_FACE) {
                loose.push_back(shape);
            } else if (const auto definition = once(shape.TShape().get(), [&] { return define(shape.Located({})); })) {
                instances.push_back({*definition, poseOf(shape.Location())});
            }
        }
        if (!loose.empty()) addSewn(loose, instances);
        return instances;
    }

    std::size_t define(const TopoDS_Shape& shape) {
        CadModel::Definition definition;
        if (const auto label = _labels.find(shape.TShape().get()); label != _labels.end())
            definition = {nameOf(label->second).value_or(""), colourOf(label->second)};
        const bool isNamed = !definition.name.empty() && !definition.name.starts_with("=>"); // or it is a serial
        if (!isNamed) definition.name = "body";
        if (shape.ShapeType() != TopAbs_COMPOUND) return addBody(definition, shape, definition.name);

        std::vector<TopoDS_Shape> members;
        for (TopoDS_Iterator member(shape); member.More(); member.Next()) members.push_back(member.Value());
        const std::size_t firstNew = result.model.definitions.size();
        definition.members = instancesOf(members);
        if (definition.members.size() > 1) {
            if (!isNamed) definition.name = "group";
        } else if (const std::size_t only = definition.members.at(0).definition;
                   only >= firstNew && result.model.definitions[only].name == "body") {
            result.model.definitions[only].name.clear(); // the group is that body
        }
        return add(std::move(definition));
    }

    void addSewn(const std::vector<TopoDS_Shape>& faces, std::vector<CadModel::Instance>& instances) {
        BRepBuilderAPI_Sewing sewing(kSewingTolerance);
        for (const TopoDS_Shape& face : faces) sewing.Add(face);
        sewing.Perform();
        for (const TopoDS_Shape& face : faces) {
            const auto colour = result.faceColours.find(face.TShape().get());
            if (colour != result.faceColours.end())
                result.faceColours.emplace(sewing.ModifiedSubShape(face).TShape().get(), colour->second);
        }
        for (const auto& [kind, outside] : {std::pair(TopAbs_SHELL, TopAbs_SHAPE), {TopAbs_FACE, TopAbs_SHELL}}) {
            for (TopExp_Explorer pieces(sewing.SewedShape(), kind, outside); pieces.More(); pieces.Next())
                instances.push_back({addBody({"body"}, pieces.Current(), "body")});
        }
    }

    std::map<const TopoDS_TShape*, TDF_Label> _labels;
};

} // namespace

Assembly Assembly::of(const Handle(TDocStd_Document)& document, CadRequest::Format format) {
    TDF_LabelSequence tops;
    XCAFDoc_DocumentTool::ShapeTool(document->Main())->GetFreeShapes(tops);
    if (format == CadRequest::Format::Iges) return std::move(IgesWalk(document, tops).result);
    StepWalk walk(document);
    walk.result.model.tops = walk.instancesOf(tops, "");
    return std::move(walk.result);
}

} // namespace osgcollide::cad
