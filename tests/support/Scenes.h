#pragma once

#include "tests/support/Support.h"

namespace test {

/// Cubes of unit size that go back and forth through each other for 12 s, so that contacts cross the ends of spans.
/// They are moved by OSG's own animation paths, and
/// `withState` adds a Sequence, whose frame depends on all the updates before.
std::string writeShuttles(const Scratch& scratch, bool withState);

/// A cube, "mover", goes along y at 4 m/s past another, "post", with a gap of 1 between them. Both stand on "ground".
std::string writeNearMiss(const Scratch& scratch);

} // namespace test
