#pragma once

#include "core/contact/ShapePair.h"

namespace osgcollide::core {

/// What the contact rule says of two parts whose surfaces meet, or miss by no more than rounding.
struct Verdict {
    enum class Kind { Contact, Interference, Duplicate };

    Kind kind = Kind::Contact;
    double depth = 0;
    double allowance = 0;
};

/// Whether a posed body, which does not meet the surface of A (0) or B (1), is in that one's solid.
using SolidTest = FunctionRef<bool(std::size_t which, const Body& body, const Affine& pose)>;

/// The poses are those of the shapes.
Verdict verdictOn(const ShapePair& pair, const ForBoth<Affine>& poses, SolidTest isInSolid);

} // namespace osgcollide::core
