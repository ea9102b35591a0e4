#pragma once

#include "core/support/FunctionRef.h"
#include "nodevisitors/NodeStamps.h"

#include <osg/Observer>

#include <mutex>
#include <span>
#include <tuple>
#include <unordered_map>

namespace osgcollide::graph {

/// What a watcher has read of one node.
struct Dependency {
    osg::Node* node;
    Aspects aspects;
    /// The node is the last transform of the watcher's path, so that a new matrix alone can be handled as a move.
    bool carries = false;
};

/// Tells numbered watchers when something that they have read of the scene graph changes.
///
/// Each distinct node has one stamp, however many watchers depend on it. The stamps lie in one flat array for each
/// kind, and a check compares them all with their nodes, on all threads and with the nodes prefetched. It then marks
/// the watchers of what differs. So a frame costs one comparison for each node, and beyond that only what has changed.
///
/// It holds no node alive. It observes them all, and a thread that is about to delete one waits for a running check
/// before any destructor starts. The next check drops that node's stamps first. So no check reads freed memory.
class WatchList : private osg::Observer {
public:
    using Watcher = std::uint32_t;
    /// A watcher has one list of dependencies for the path down to its node, and one for the subgraph from there on.
    enum Side : std::uint8_t { Above, Below };
    using Marks = std::array<Aspects, 2>; ///< By side.

    /// Watchers for which nothing has changed but the matrix that carries them.
    struct Moves {
        std::vector<Watcher> watchers;
        std::vector<const osg::Matrixd*> matrices; ///< They last until the next call of `watch`.
    };

    WatchList() = default;
    ~WatchList() override;
    WatchList(const WatchList&) = delete;
    WatchList& operator=(const WatchList&) = delete;

    /// Replaces one list of the watcher's. The caller keeps the nodes alive, and calls `commit` later.
    void watch(Watcher watcher, Side side, std::span<const Dependency> dependencies);
    /// Leaves one side of the watcher only these aspects, in its dependencies and in its marks.
    void narrow(Watcher watcher, Side side, Aspects kept);
    /// Starts and stops observing nodes. The calling thread must have no node pinned.
    void commit();

    /// Checks one node, if it is watched. Whoever reads a node between two checks must call this, or a change that is
    /// undone before the next check would leave the reader with what it saw.
    void recheck(osg::Node& node);
    /// Checks all nodes. The calling thread must have no node pinned.
    const Moves& check();

    void mark(Watcher watcher, Side side, Aspects aspects);
    /// Clears the marks and hands them out, in the order of the watchers. Those that `visit` sets are for the next
    /// call.
    void takeMarks(core::FunctionRef<void(Watcher, Marks)> visit);

private:
    static constexpr std::uint32_t kNone = ~0U;

    template <class Stamp>
    struct Record {
        osg::Node* node;
        std::uint32_t entry;
        Watcher carried = kNone; ///< If one watcher alone depends on the matrix, and is carried by it.
        Stamp stamp = {};
    };
    template <class... Stamps>
    using ColumnsOf = std::tuple<std::vector<Record<Stamps>>...>;
    /// A node is in one of the first four, and in each of the last two if a watcher has ever asked for that.
    using Columns = ColumnsOf<GroupStamp, TransformStamp, DrawableStamp, ChoiceStamp, NameStamp, TopStamp>;
    enum Column : std::uint8_t { Groups, Transforms, Drawables, Choices, Names, Tops, ColumnCount };

    /// A dependency is listed by its node and by its watcher, and each knows its place in the other's list.
    struct Dependant {
        Watcher watcher;
        std::uint32_t place;
        Aspects aspects;
    };
    struct Subscription {
        std::uint32_t entry;
        std::uint32_t place;
        Aspects aspects;
        bool carries;
    };

    /// A node. It lasts as long as it has dependants, but has no records once the node has been deleted.
    struct Entry {
        osg::Node* node = nullptr;
        osg::ref_ptr<osg::ObserverSet> observers;
        std::array<std::uint32_t, ColumnCount> records{kNone, kNone, kNone, kNone, kNone, kNone};
        std::array<std::vector<Dependant>, 2> dependants; ///< By side.
        std::uint32_t matrixDependants = 0;
        /// The exclusive or, over those dependants, of each one's number if it is carried and of kNone otherwise.
        Watcher carriedSum = 0;
    };

    /// A stretch of one column, which one thread checks, and what it finds there.
    struct alignas(64) Batch {
        Column column = Groups;
        std::uint32_t begin = 0;
        std::vector<std::uint32_t> suspects; ///< Entries whose stamps may not match.
        std::vector<std::uint32_t> moved;    ///< Entries that have a new matrix, and carry no single watcher.
        Moves moves;
    };

    struct Observation {
        osg::ref_ptr<osg::ObserverSet> observers;
        const osg::Referenced* node;
        bool starts;
    };

    template <class Visit>
    void forEachColumn(const Visit& visit);
    template <class Stamp>
    static void scan(std::vector<Record<Stamp>>& records, Batch& batch);

    void objectDeleted(void* object) override;
    void retireDeleted();
    void retire(std::uint32_t entry);
    std::uint32_t entryOf(osg::Node& node);
    void addRecord(std::uint32_t entry, Column column);
    void countMatrixDependant(Watcher watcher, const Subscription& subscription, bool comes);
    void subscribe(Watcher watcher, Side side, const Dependency& dependency);
    void unsubscribe(Watcher watcher, Side side, const Subscription& subscription);
    void renew(std::uint32_t entry);
    void notify(const Entry& entry, Aspects changed);
    std::size_t planBatches();

    Columns _columns;
    std::vector<Entry> _entries;
    std::vector<std::uint32_t> _freeEntries;
    std::unordered_map<const osg::Referenced*, std::uint32_t> _entryOfNode;
    std::vector<std::array<std::vector<Subscription>, 2>> _subscriptions; ///< By watcher and side.
    std::vector<Marks> _marks;                                            ///< By watcher.
    std::vector<Watcher> _marked;
    std::vector<Watcher> _taken;
    std::vector<Observation> _uncommitted;
    std::vector<Batch> _batches;
    Moves _moves;
    Departures _departures;

    /// Held throughout a check. Whoever holds it takes no node's observer mutex, since a deleting thread has that
    /// first.
    std::mutex _deletionMutex;
    std::vector<const osg::Referenced*> _deleted;
};

} // namespace osgcollide::graph
