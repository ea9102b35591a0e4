#pragma once

#include <osgcollide/Export.h>

#include <stdexcept>

namespace osgcollide {

/// Thrown for bad input, with a message that names the offender. Whatever was being changed is left as it was.
class OSGCOLLIDE_API Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace osgcollide
