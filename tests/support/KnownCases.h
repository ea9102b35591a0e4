// tests/cases/README.md says how the expectations of the known commands are written.
#pragma once

#include "tests/support/Program.h"

namespace test {

/// A key of `want` is a dotted path, or several with '|' between them, of which any may fit.
bool fitsRow(const nlohmann::json& row, const nlohmann::json& want);

} // namespace test
