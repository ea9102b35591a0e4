#pragma once

#include <osg/StateSet>

#include <cstdint>
#include <optional>

namespace osgcollide::graph {

/// The state that makes an index end one primitive and start the next, as inherited down a path.
class PrimitiveRestart {
public:
    /// The state below a node with this StateSet, which may be null.
    PrimitiveRestart below(const osg::StateSet* state) const;

    /// For indices whose type goes up to `largestIndex`.
    std::optional<std::uint32_t> index(std::uint32_t largestIndex) const;

    auto operator<=>(const PrimitiveRestart&) const = default; // NOLINT(modernize-use-nullptr)

private:
    struct Setting {
        std::uint32_t value = 0;
        bool overrides = false;

        void inherit(std::uint32_t newValue, unsigned flags);
        auto operator<=>(const Setting&) const = default; // NOLINT(modernize-use-nullptr)
    };

    Setting _enabled;
    Setting _fixedIndexEnabled;
    Setting _index;
};

} // namespace osgcollide::graph
