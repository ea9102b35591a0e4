#include "osgcollide/Error.h"
#include "osgcollide/Motion.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/product/MotionValidator.h"

namespace osgcollide {

struct MotionCheck::Data {
    osg::ref_ptr<const Product> product;
    MotionValidator validator;

    Stroke strokeOf(const osg::Matrixd& from, const Move& move) const {
        return Stroke::of(checkedOffset(from), move, validator.bounds().center());
    }
};

MotionCheck::MotionCheck(const Product& product, const std::vector<ComponentId>& moving, const MotionOptions& options) {
    const Access::ProductState& state = Access::state(product);
    std::set<ComponentId> parts;
    for (const ComponentId component : moving) {
        for (const ComponentId part : state.partsOf(component, false)) parts.insert(part);
    }
    if (parts.empty()) throw Error("there are no parts to move: none is given, or they are ignored or detached");
    _data = std::make_shared<const Data>(Data{&product, {state, {parts.begin(), parts.end()}, options}});
}

std::optional<Obstruction> MotionCheck::firstObstruction(const osg::Matrixd& from, const Move& move) const {
    const Stroke stroke = _data->strokeOf(from, move);
    const std::optional<MotionValidator::Block> block =
        _data->validator.firstBlock(stroke, _data->validator.pairsAlong(stroke, 0));
    if (!block) return std::nullopt;
    const core::Interference& at = block->interference;
    return Obstruction{block->pair.other, block->pair.by,   at.touchTime,
                       toOsg(at.point),   toOsg(at.normal), toOsg(stroke.at(at.touchTime))};
}

bool MotionCheck::isFree(const osg::Matrixd& offset) const {
    const Stroke still = _data->strokeOf(offset, {});
    const std::vector<MovingPair> pairs = _data->validator.pairsAlong(still, 0);
    return std::none_of(pairs.begin(), pairs.end(),
                        [&](const MovingPair& pair) { return _data->validator.interferesAt(pair, still.end); });
}

bool MotionCheck::isOut(const osg::Matrixd& offset) const {
    return _data->validator.isOut(checkedOffset(offset));
}

osg::Matrixd MotionCheck::offsetAfter(const osg::Matrixd& from, const Move& move) const {
    return toOsg(_data->strokeOf(from, move).end);
}

std::vector<RestInterference> MotionCheck::interferences() const {
    return _data->validator.interferences();
}

} // namespace osgcollide
