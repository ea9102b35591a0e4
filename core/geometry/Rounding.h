#pragma once

// Rounding allowances that several algorithms share. A constant with one use stands beside that use.
//
// Unless it says otherwise, each is relative: it is multiplied by the sum of the magnitudes of the terms that were
// combined, and not by the result, which may have cancelled. A chain of n operations then errs by at most about n * u,
// where u is the unit roundoff. Boxes and limits are widened by these amounts so that culling never discards what the
// exact test would accept. Too large an allowance costs only a few more exact tests, so most are well above the bound.

namespace osgcollide::core {

/// The unit roundoff u of each type: the greatest relative error of one operation.
inline constexpr double kFloatRounding = 0x1p-24;
inline constexpr double kDoubleRounding = 0x1p-53;

/// For a chain of up to 8 operations in double, such as a 3-term dot product and a division. It has little to spare.
inline constexpr double kShortChainRounding = 8 * kDoubleRounding;

/// For one affine map of a point, a box or a plane. A coordinate takes a product and three sums (4 u), and going to a
/// box's centre and half extent and back takes about 4 u more. So this is the bound with a margin of 4.
inline constexpr double kAffineMapRounding = 32 * kDoubleRounding;

/// For a point that two code paths carry through the same few poses, composed in different orders, and then project.
/// Each map or product of maps adds about 4 u. This is a generous margin, not a derived bound.
inline constexpr double kComposedPoseRounding = 512 * kDoubleRounding;

/// For results of long computations, such as the point where two triangles cross, where no bound has been derived.
/// It is a generous margin: about 1e-12, far above the usual error and far below a float vertex's own precision.
inline constexpr double kLongChainRounding = 8192 * kDoubleRounding;

/// For a length, or its square, that is compared with the same length worked out another way. Either takes under 10
/// operations, and this is 90 u.
inline constexpr double kLengthRounding = 1e-14;

/// Absolute, for a time from 0 to 1 at which swept boxes begin or cease to overlap. The quotient that gives the time
/// errs by a few u, and the rounding of the gaps is in the boxes' own margins, so this is a generous margin.
inline constexpr double kSweepTimeRounding = 1e-9;

/// Absolute. Products that underflow lose their relative precision, so a gap along an axis that is not of unit length
/// proves nothing below these. Each is a generous margin over the type's smallest normal value (1e-38 and 2e-308).
inline constexpr float kFloatUnderflow = 1e-30F;
inline constexpr double kDoubleUnderflow = 1e-290;

/// Absolute. Added to a length that must not be zero; its square and its cube are still normal doubles.
inline constexpr double kTinyLength = 1e-100;

} // namespace osgcollide::core
