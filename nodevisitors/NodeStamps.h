#pragma once

// What a WatchList remembers of a node. Each kind of stamp has two functions:
//   matches  is quick, writes nothing and runs on any thread. It may say no when nothing has changed.
//   renew    takes the node's present state, and says what differs from before.
// A stamp holds nothing alive, and the addresses in it are only compared.

#include <osg/Geometry>
#include <osg/MatrixTransform>

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

namespace osgcollide::graph {

/// A set of the things about a node that can change.
using Aspects = std::uint8_t;

namespace aspect {
inline constexpr Aspects kOwn = 1U << 0U;      ///< Its mask, and an LOD's ranges and files.
inline constexpr Aspects kMatrix = 1U << 1U;   ///< With the reference frame.
inline constexpr Aspects kChildren = 1U << 2U; ///< Which they are, their order, and which are switched on.
inline constexpr Aspects kTiles = 1U << 3U;    ///< The same, for a watcher that follows paging and nothing else.
inline constexpr Aspects kArrays = 1U << 4U;   ///< A drawable's positions and primitive sets.
inline constexpr Aspects kName = 1U << 5U;
inline constexpr Aspects kLink = 1U << 6U; ///< That its parent still has it, and still shows or hides it.
inline constexpr Aspects kTop = 1U << 7U;  ///< Whether it has a parent in the scene.
inline constexpr Aspects kAll = 0xffU;
} // namespace aspect

/// Children that may have left a group, or been switched. They may have been deleted.
using Departures = std::vector<const osg::Node*>;

inline const std::vector<osg::ref_ptr<osg::Node>>& childrenOf(const osg::Group& group) {
    struct Opened : osg::Group {
        static const auto& of(const osg::Group& group) { return group.*&Opened::_children; }
    };
    return Opened::of(group);
}

/// The mask and the children of a group that shows them all.
class GroupStamp {
public:
    static void prefetch(const osg::Node& node) {
        // The mask is among the last members of a Node, just before a Group's list.
        const auto* list = reinterpret_cast<const char*>(&childrenOf(static_cast<const osg::Group&>(node)));
        __builtin_prefetch(list - 16);
        __builtin_prefetch(list + 8);
    }
    /// For a node that has arrived in the cache.
    static void prefetchFurther(const osg::Node& node) {
        __builtin_prefetch(childrenOf(static_cast<const osg::Group&>(node)).data());
    }

    bool matches(const osg::Node& node) const {
        const auto& children = childrenOf(static_cast<const osg::Group&>(node));
        if (node.getNodeMask() != _mask || children.size() != _count) return false;
        if (_count > _few.size()) return hasMany(children);
        return _count == 0 || (children.front() == _few.front() && children.back() == _few.back());
    }
    Aspects renew(osg::Node& node, Departures& departures);

private:
    bool hasMany(const std::vector<osg::ref_ptr<osg::Node>>& children) const;

    osg::Node::NodeMask _mask = 0;
    std::uint32_t _count = 0;
    std::array<const osg::Node*, 2> _few{};               ///< The first and the last, which for most groups are all.
    std::unique_ptr<std::vector<const osg::Node*>> _many; ///< Otherwise, all.
};

/// A transform of one of OSG's own classes, whose matrix can be had without running the application's code.
class TransformStamp {
public:
    static bool suits(const osg::Node& node);

    static void prefetch(const osg::Node& node) {
        GroupStamp::prefetch(node);
        // A transform's own members follow the list of children.
        const auto* members = reinterpret_cast<const char*>(&childrenOf(static_cast<const osg::Group&>(node)) + 1);
        __builtin_prefetch(members + 8);
        __builtin_prefetch(members + 72);
        __builtin_prefetch(members + 128);
    }
    static void prefetchFurther(const osg::Node& node) { GroupStamp::prefetchFurther(node); }

    /// In place of `matches`, it has the two functions below, so that a new matrix is taken on the thread that finds
    /// it.
    Aspects renew(osg::Node& node, Departures& departures);

    bool matchesButForMatrix(const osg::Node& node) const {
        return _group.matches(node) && static_cast<const osg::Transform&>(node).getReferenceFrame() == _frame;
    }
    /// Returns whether it has changed.
    bool renewMatrix(const osg::Node& node) {
        if (!_isStored) return take(computedMatrix(node));
        return take(static_cast<const osg::MatrixTransform&>(node).getMatrix());
    }
    const osg::Matrixd& matrix() const { return _matrix; }

private:
    static osg::Matrixd computedMatrix(const osg::Node& node);

    /// By bits, so that a NaN that stays is no change. The translation is the likeliest to differ.
    bool has(const osg::Matrixd& matrix) const {
        const auto* own = reinterpret_cast<const char*>(_matrix.ptr());
        const auto* other = reinterpret_cast<const char*>(matrix.ptr());
        constexpr std::size_t kRow = 4 * sizeof(double);
        return std::memcmp(own + 3 * kRow, other + 3 * kRow, kRow) == 0 && std::memcmp(own, other, 3 * kRow) == 0;
    }
    bool take(const osg::Matrixd& matrix) {
        if (has(matrix)) return false;
        std::memcpy(_matrix.ptr(), matrix.ptr(), 16 * sizeof(double));
        return true;
    }

    GroupStamp _group;
    osg::Transform::ReferenceFrame _frame = osg::Transform::RELATIVE_RF;
    bool _isStored = false; ///< It is a MatrixTransform.
    osg::Matrixd _matrix;
};

/// One array or primitive set. Its modified count does not tell of a new size, mode or range.
struct DataStamp {
    const osg::BufferData* data = nullptr;
    std::array<unsigned, 5> state{};

    static DataStamp of(const osg::Array* array);
    static DataStamp of(const osg::PrimitiveSet* set);
    bool operator==(const DataStamp&) const = default;
};

class DrawableStamp {
public:
    static void prefetch(const osg::Node& node);
    void prefetchFurther(const osg::Node& node) const;

    bool matches(osg::Node& node) const;
    Aspects renew(osg::Node& node, Departures& departures);

private:
    bool hasArraysOf(osg::Node& node) const;

    osg::Node::NodeMask _mask = 0;
    std::uint32_t _setCount = 0;
    DataStamp _positions;
    DataStamp _firstSet;
    std::vector<DataStamp> _otherSets;
};

/// For nodes that are seldom many, and whose stamps need no prefetching.
struct RareStamp {
    static void prefetch(const osg::Node& /*node*/) {}
    static void prefetchFurther(const osg::Node& /*node*/) {}
};

/// A node that chooses among its children, such as a Switch or an LOD, or that can have none.
class ChoiceStamp : public RareStamp {
public:
    static bool suits(const osg::Node& node);

    bool matches(const osg::Node& node) const;
    Aspects renew(osg::Node& node, Departures& departures);

private:
    struct State {
        std::vector<double> own;
        std::vector<const osg::Node*> children;
        std::vector<const osg::Node*> shown; ///< Of a selector.

        void read(const osg::Node& node);
        bool operator==(const State&) const = default;
    };

    State _state;
};

class NameStamp : public RareStamp {
public:
    bool matches(const osg::Node& node) const { return node.getName() == _name; }
    Aspects renew(osg::Node& node, Departures& departures);

private:
    std::string _name;
};

class TopStamp : public RareStamp {
public:
    /// Parents are not followed here, since that takes a lock.
    bool matches(const osg::Node& node) const { return !_isBelowTop && node.getNumParents() == 0; }
    Aspects renew(osg::Node& node, Departures& departures);

private:
    bool _isBelowTop = false;
};

} // namespace osgcollide::graph
