#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace osgcollide::core {

/// Union-find. A set is named by its smallest member, so names do not depend on the order of joins.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : _parent(size) { std::iota(_parent.begin(), _parent.end(), 0U); }

    std::uint32_t find(std::uint32_t member) {
        while (_parent[member] != member) member = _parent[member] = _parent[_parent[member]];
        return member;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        _parent[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::uint32_t> _parent;
};

} // namespace osgcollide::core
