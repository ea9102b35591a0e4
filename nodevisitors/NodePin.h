#pragma once

// OSG's pager takes an expired tile out of the scene on the update thread, and then deletes it on a thread of its own
// while we run. Two rules keep us out of freed memory. A node that is known only through an observer_ptr is pinned
// before it is read, which also keeps all that is below it. Parents are followed only under a ParentsLock.

#include <osg/Node>
#include <osg/observer_ptr>

#include <mutex>

namespace osgcollide::graph {

/// Keeps one observed node from being deleted.
///
/// Unlike observer_ptr::lock, it also serves a node that has no references, such as a root held by a raw pointer. That
/// cannot be told from a node whose deletion has just begun, so its observers' mutex is held instead: a deleting
/// thread waits for that before it runs any destructor. A thread must therefore not pin a node twice at once.
class NodePin {
public:
    NodePin() = default;
    template <class NodeType>
    explicit NodePin(const osg::observer_ptr<NodeType>& node) {
        reset(node);
    }
    ~NodePin() { release(); }
    NodePin(const NodePin&) = delete;
    NodePin& operator=(const NodePin&) = delete;

    /// Null if the node had already been deleted.
    osg::Node* get() const { return _node; }

    template <class NodeType>
    void reset(const osg::observer_ptr<NodeType>& node) {
        // An observer_ptr shows its set only to subclasses, and the node cannot be asked before it is pinned.
        struct Opened : osg::observer_ptr<NodeType> {
            static osg::ObserverSet& setOf(const osg::observer_ptr<NodeType>& of) { return *(of.*&Opened::_reference); }
        };
        release();
        if (osg::Node* address = node.get()) pin(address, Opened::setOf(node));
    }
    void release();

private:
    void pin(osg::Node* address, osg::ObserverSet& observers);

    osg::Node* _node = nullptr;
    osg::ref_ptr<osg::ObserverSet> _locked; ///< Null if a reference holds the node.
};

/// While it lives, no thread changes any node's list of parents, and no group on such a list is freed. The thread
/// that holds it must not add, remove, pin or release a node.
class ParentsLock {
public:
    ParentsLock() : _lock(*osg::Referenced::getGlobalReferencedMutex()) {}

private:
    std::lock_guard<OpenThreads::Mutex> _lock;
};

/// Under a ParentsLock: whether a node's parent is neither a camera nor being deleted.
bool isParentInScene(const osg::Group* parent);
/// Under a ParentsLock: whether the node has such a parent.
bool isBelowTop(const osg::Node& node);

/// For two nodes that the caller keeps alive. It takes a ParentsLock, and searches the shorter of their two lists.
bool isChildOf(const osg::Node& node, const osg::Node& parent);

} // namespace osgcollide::graph
