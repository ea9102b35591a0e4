#include "nodevisitors/PrimitiveRestart.h"

#include <osg/PrimitiveRestartIndex>

namespace osgcollide::graph {
namespace {

constexpr GLenum kRestartMode = 0x8F9D;
constexpr GLenum kFixedIndexRestartMode = 0x8D69;

} // namespace

void PrimitiveRestart::Setting::inherit(std::uint32_t newValue, unsigned flags) {
    if ((flags & osg::StateAttribute::INHERIT) != 0 || (overrides && (flags & osg::StateAttribute::PROTECTED) == 0))
        return;
    value = newValue;
    overrides = (flags & osg::StateAttribute::OVERRIDE) != 0;
}

PrimitiveRestart PrimitiveRestart::below(const osg::StateSet* state) const {
    PrimitiveRestart next = *this;
    if (!state) return next;
    const unsigned restart = state->getMode(kRestartMode);
    const unsigned fixed = state->getMode(kFixedIndexRestartMode);
    next._enabled.inherit(restart & osg::StateAttribute::ON, restart);
    next._fixedIndexEnabled.inherit(fixed & osg::StateAttribute::ON, fixed);
    if (const auto* entry = state->getAttributePair(osg::StateAttribute::PRIMITIVERESTARTINDEX)) {
        if (const auto* attribute = dynamic_cast<const osg::PrimitiveRestartIndex*>(entry->first.get())) {
            next._index.inherit(attribute->getRestartIndex(), entry->second);
        }
    }
    return next;
}

std::optional<std::uint32_t> PrimitiveRestart::index(std::uint32_t largestIndex) const {
    if (_fixedIndexEnabled.value != 0) return largestIndex;
    return _enabled.value != 0 ? std::optional(_index.value) : std::nullopt;
}

} // namespace osgcollide::graph
