#pragma once

#include "osgcollide/files/Names.h"
#include "osgcollide/files/XmlFile.h"

namespace osgcollide {

/// Finds the components that the attributes of an XML file name. A failure has the file and the line.
class PartFinder {
public:
    explicit PartFinder(const Breakdown& breakdown);

    /// As Breakdown::find.
    ComponentId one(const XmlElement& element, const std::string& attribute) const;
    /// All that have the name, which may have wildcards; or else the one that has it as its path.
    std::vector<ComponentId> all(const XmlElement& element, const std::string& attribute) const;
    /// The parts in those components, in rising order.
    std::vector<ComponentId> partsIn(std::vector<ComponentId> components) const;

private:
    const Breakdown& _breakdown;
    NameIndex _names;
};

/// As Breakdown::find takes it. In a product of one object, it holds whatever that object's file is called.
std::string findableName(const Breakdown& breakdown, ComponentId component);

} // namespace osgcollide
