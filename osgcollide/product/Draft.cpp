#include "osgcollide/Breakdown.h"
#include "osgcollide/files/AttributeFile.h"
#include "osgcollide/product/BreakdownData.h"

#include <sstream>

namespace osgcollide {
namespace {

constexpr const char* kHelp = R"(
  An empty attribute says nothing, and members inherit from their assembly.
  up is y or z, and units is m, cm, mm, in, ft or a length in metres. They are filled in if the model states them.
  Axes and pivots are given after those two have been applied.
  motion is free, fixed, slide (with axis="x y z") or hinge (with axis and pivot); min and max limit the last two.
  <ignore name="disc"/>                                     leaves ghost geometry out
  <assembly name="engine"><part name="Motor*"/></assembly>  groups parts
  <key name="torque" value="25 Nm"/>                        in any of these, adds a key of your own
)";

void addMembers(const Breakdown& breakdown, ComponentId assembly, pugi::xml_node parent) {
    for (const ComponentId index : breakdown[assembly].members) {
        pugi::xml_node element = parent.append_child(breakdown[index].members.empty() ? "part" : "assembly");
        element.append_attribute("path") = breakdown[index].path.c_str();
        for (const char* blank : {"label", "material", "mass", "motion"}) element.append_attribute(blank);
        addMembers(breakdown, index, element);
    }
}

} // namespace

std::string Breakdown::draft(const std::string& modelFile) const {
    pugi::xml_document document;
    document.append_child(pugi::node_comment).set_value(kHelp);
    pugi::xml_node root = document.append_child(AttributeFile::kRoot);
    root.append_attribute("version") = AttributeFile::kVersion;
    root.append_attribute("model") = modelFile.c_str();
    const ModelUnits& stated = _data->stated;
    root.append_attribute("up") = stated.up && stated.up != UpAxis::X ? letterOf(*stated.up) : "";
    if (stated.up == UpAxis::X) root.append_attribute("convert") = true; // which `up` cannot say
    root.append_attribute("units") = (stated.metresPerUnit ? unitsAttributeFor(*stated.metresPerUnit) : "").c_str();
    addMembers(*this, 0, root);

    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

} // namespace osgcollide
