#pragma once

#include "osgcollide/planning/Search.h"

namespace osgcollide::planning {

/// A breadth-first search over chains of straight moves, so the chain that it finds has few links.
///
/// A link ends where it is stopped, or where an end of the mover lines up with a face of something else, as with the
/// edge of an opening. That finds the way of a snug box round the corners of its duct, which no random pose would.
class ChainSearch {
public:
    explicit ChainSearch(const Task& task);

    /// Goes on until it has tried about so many more poses.
    FoundMoves advance(std::size_t effort, Heartbeat heartbeat);
    bool isExhausted() const { return _next >= _nodes.size(); }

private:
    struct Node {
        Vec3 at;
        std::size_t parent;
        std::size_t direction;
        int links;
    };

    /// The travels along a direction at which the mover lines up with a face, each with that face's area.
    using Alignments = std::vector<std::pair<double, double>>;

    FoundMoves expand(std::size_t index);
    bool isFreeAt(const Vec3& at);
    bool isSweptFree(const Vec3& from, const Vec3& by);
    double freeTravel(const Vec3& from, const Vec3& direction, double most);
    std::vector<double> stopsOn(const Vec3& from, std::size_t direction, double travel);
    const Alignments& alignmentsOf(MoverId other, std::size_t direction);
    std::vector<Move> movesTo(std::size_t index, const Vec3& last) const;

    const Task& _task;
    double _shortest; ///< No link is shorter.
    std::vector<Node> _nodes;
    std::size_t _next = 0;
    std::size_t _effort = 0;
    std::map<std::pair<MoverId, std::size_t>, Alignments> _alignments;
};

} // namespace osgcollide::planning
