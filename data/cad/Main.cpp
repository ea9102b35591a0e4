// Writes a small CAD assembly into the folder that it is given, in each of the forms that CAD programs export.
//
// A shaft lies in two supports, each of which is a block and the bolt that holds it to the plate. All of them fit
// exactly, but the bore of the collar on the shaft is 0.5 mm too small in radius. Lengths are in millimetres.

#include <BRepAlgoAPI_Cut.hxx>
#include <BRepAlgoAPI_Fuse.hxx>
#include <BRepPrimAPI_MakeBox.hxx>
#include <BRepPrimAPI_MakeCylinder.hxx>
#include <BRepPrimAPI_MakeSphere.hxx>
#include <IGESCAFControl_Writer.hxx>
#include <IGESControl_Controller.hxx>
#include <Interface_Static.hxx>
#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <STEPCAFControl_Controller.hxx>
#include <STEPCAFControl_Writer.hxx>
#include <TDataStd_Name.hxx>
#include <TDocStd_Document.hxx>
#include <TopExp_Explorer.hxx>
#include <XCAFDoc_ColorTool.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XSControl_WorkSession.hxx>

#include <filesystem>
#include <iostream>

namespace {

TopoDS_Shape rod(const gp_Pnt& start, const gp_Dir& direction, double radius, double length) {
    return BRepPrimAPI_MakeCylinder(gp_Ax2(start, direction), radius, length).Shape();
}

TopoDS_Shape without(TopoDS_Shape shape, std::initializer_list<TopoDS_Shape> holes) {
    for (const TopoDS_Shape& hole : holes) shape = BRepAlgoAPI_Cut(shape, hole).Shape();
    return shape;
}

Handle(TDocStd_Document) shaftMount() {
    Handle(TDocStd_Document) document = new TDocStd_Document("XCAF");
    XCAFDoc_DocumentTool::Set(document->Main());
    XCAFDoc_DocumentTool::SetLengthUnit(document, 0.001);
    const Handle(XCAFDoc_ShapeTool) shapes = XCAFDoc_DocumentTool::ShapeTool(document->Main());
    const auto named = [](const TDF_Label& label, const char* name) {
        TDataStd_Name::Set(label, TCollection_ExtendedString(name, true));
        return label;
    };
    const auto part = [&](const char* name, const TopoDS_Shape& shape, double red, double green, double blue) {
        const TDF_Label label = named(shapes->AddShape(TopExp_Explorer(shape, TopAbs_SOLID).Current(), false), name);
        XCAFDoc_DocumentTool::ColorTool(document->Main())
            ->SetColor(label, Quantity_Color(red, green, blue, Quantity_TOC_sRGB), XCAFDoc_ColorSurf);
        return label;
    };

    const TopoDS_Shape plate = without(BRepPrimAPI_MakeBox(120, 60, 10).Shape(),
                                       {rod({20, 30, 0}, gp::DZ(), 4, 10), rod({100, 30, 0}, gp::DZ(), 4, 10)});
    const TopoDS_Shape block = without(BRepPrimAPI_MakeBox({5, 10, 10}, 30, 40, 40).Shape(),
                                       {rod({20, 30, 10}, gp::DZ(), 4, 12), rod({0, 30, 38}, gp::DX(), 6, 40)});
    const TopoDS_Shape bolt = BRepAlgoAPI_Fuse(rod({0, 0, -5}, gp::DZ(), 7, 5), rod({}, gp::DZ(), 4, 20)).Shape();
    const TopoDS_Shape collar =
        without(BRepPrimAPI_MakeSphere({60, 30, 38}, 11).Shape(), {rod({40, 30, 38}, gp::DX(), 5.5, 40)});

    gp_Trsf toBore;
    toBore.SetTranslation({20, 30, 0});
    const TDF_Label support = named(shapes->NewShape(), "support");
    shapes->AddComponent(support, part("block", block, 0.8, 0.6, 0.2), TopLoc_Location());
    shapes->AddComponent(support, part("bolt", bolt, 0.4, 0.4, 0.4), toBore);

    gp_Trsf toOtherEnd;
    toOtherEnd.SetRotation({{60, 30, 0}, gp::DZ()}, M_PI);
    const TDF_Label mount = named(shapes->NewShape(), "shaft mount");
    shapes->AddComponent(mount, part("plate", plate, 0.2, 0.4, 0.8), TopLoc_Location());
    shapes->AddComponent(mount, support, TopLoc_Location());
    shapes->AddComponent(mount, support, toOtherEnd);
    shapes->AddComponent(mount, part("shaft", rod({0, 30, 38}, gp::DX(), 6, 120), 0.8, 0.8, 0.8), TopLoc_Location());
    shapes->AddComponent(mount, part("collar", collar, 0.2, 0.6, 0.4), TopLoc_Location());
    shapes->UpdateAssemblies();
    return document;
}

/// With `partFiles`, each part goes into a file of its own beside that one.
bool writeStep(const std::filesystem::path& file, const char* schema, const char* unit, bool partFiles = false) {
    Interface_Static::SetCVal("write.step.schema", schema);
    Interface_Static::SetCVal("write.step.unit", unit);
    STEPCAFControl_Writer writer;
    return writer.Transfer(shaftMount(), STEPControl_AsIs, partFiles ? "" : nullptr) &&
           writer.Write(file.c_str()) == IFSelect_RetDone;
}

bool writeIges(const std::filesystem::path& file, bool asSolids) {
    Interface_Static::SetIVal("write.iges.brep.mode", asSolids ? 1 : 0);
    return IGESCAFControl_Writer(new XSControl_WorkSession, true).Perform(shaftMount(), file.c_str());
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "usage: make_cad FOLDER\n";
        return 2;
    }
    Message::DefaultMessenger()->ChangePrinters().Clear();
    STEPCAFControl_Controller::Init();
    IGESControl_Controller::Init();
    const std::filesystem::path folder = std::filesystem::absolute(argv[1]);
    std::filesystem::create_directories(folder / "in_parts");
    if (writeStep(folder / "mount.step", "AP214IS", "MM") &&
        writeStep(folder / "mount_203_inches.stp", "AP203", "INCH") &&
        writeStep(folder / "mount_242.stp", "AP242DIS", "M") &&
        writeStep(folder / "in_parts/mount.stp", "AP214IS", "MM", true) &&
        writeIges(folder / "mount_solids.igs", true) && writeIges(folder / "mount_faces.igs", false))
        return 0;
    std::cerr << "make_cad: cannot write into " << folder << '\n';
    return 2;
} catch (const Standard_Failure& failure) {
    std::cerr << "make_cad: " << failure.GetMessageString() << '\n';
    return 2;
} catch (const std::exception& error) {
    std::cerr << "make_cad: " << error.what() << '\n';
    return 2;
}
