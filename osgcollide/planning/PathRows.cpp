#include "osgcollide/planning/PathRows.h"

namespace osgcollide::planning {
namespace {

/// How far a row may stray from its move at first, as a share of the part's size.
constexpr double kStrayOfSize = 0.002;
constexpr double kMostTurnOfRow = 1.5; // radians
/// Each halving quarters the straying.
constexpr int kMostHalvings = 7;

struct Row {
    const Stroke* stroke;
    core::Interval span;
};

void follow(const Judge& judge, const Stage& stage, const Row& row, int halvings, PathRows& rows) {
    const Stroke asPulled = Stroke::between(row.stroke->at(row.span.min), row.stroke->at(row.span.max), Vec3::Zero());
    if (halvings == 0 || row.stroke->offset.spin.isZero(0)) {
        rows.blockers = judge.blockersOf({&asPulled, 1}, stage);
    } else if (!judge.isFree(asPulled, stage)) {
        const double middle = (row.span.min + row.span.max) / 2;
        follow(judge, stage, {row.stroke, {row.span.min, middle}}, halvings - 1, rows);
        if (rows.blockers.empty()) follow(judge, stage, {row.stroke, {middle, row.span.max}}, halvings - 1, rows);
        return;
    }
    rows.offsets.push_back(asPulled.end);
}

} // namespace

PathRows checkedRowsOf(const Judge& judge, std::span<const Move> moves, const Stage& stage) {
    const std::vector<Stroke> strokes = judge.strokesOf(moves);
    std::vector<Row> rows;
    for (const Stroke& stroke : strokes) {
        // The origin goes round an arc, and `pull` takes its chord.
        const Vec3& spin = stroke.offset.spin;
        const double sagitta = spin.cross(stroke.offset.shape.translation).norm() * spin.norm() / 8;
        const auto count = static_cast<std::size_t>(
            1 + std::max(spin.norm() / kMostTurnOfRow, std::sqrt(sagitta / (kStrayOfSize * judge.size()))));
        const auto timeOf = [&](std::size_t row) { return static_cast<double>(row) / static_cast<double>(count); };
        for (std::size_t row = 0; row < count; ++row) rows.push_back({&stroke, {timeOf(row), timeOf(row + 1)}});
    }

    std::vector<PathRows> followed(rows.size());
    core::Workers::current().forEach(
        rows.size(), 1, [&](std::size_t index) { follow(judge, stage, rows[index], kMostHalvings, followed[index]); });
    PathRows whole{{Affine()}, {}};
    for (const PathRows& some : followed) {
        if (!some.blockers.empty()) return some;
        whole.offsets.insert(whole.offsets.end(), some.offsets.begin(), some.offsets.end());
    }
    return whole;
}

} // namespace osgcollide::planning
